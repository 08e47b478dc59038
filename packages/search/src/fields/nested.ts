import { INTEGER, listOf } from '@ordinaldb/columns';
import type { Column, Expression, Plan } from '@ordinaldb/exec';

/** The type of a column that numbers nested objects. */
export const OBJECT_NUMBERS = listOf(INTEGER);

/** The objects of one nested path, a row for each. */
export interface NestedLevel {
  readonly path: string;
  /** Its number among its document's objects of that path. */
  readonly object: Column;
  /** Those numbers, of the document or of the object of the level above. */
  readonly objects: Expression;
}

/** Turns each row into one for each of its objects, level by level. */
export const unnestLevels = (plan: Plan, levels: readonly NestedLevel[]): Plan =>
  levels.reduce(
    (input, { object, objects }): Plan => ({
      kind: 'unnest',
      input,
      list: objects,
      item: object,
      distinct: false,
      outer: false,
    }),
    plan,
  );
