import { BIGINT, DOUBLE, INTEGER, listOf } from '@ordinaldb/columns';
import { type Column, call, cast, constant, type Expression, type Plan } from '@ordinaldb/exec';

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

/** Of a document's DOUBLEs, the one at an object's number. */
export const ofObject = (values: Expression, object: Expression): Expression =>
  cast(call('list_extract', [values, call('add', [cast(object, BIGINT), constant(1n, BIGINT)])]), DOUBLE);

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
