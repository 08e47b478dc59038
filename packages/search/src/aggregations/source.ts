import { type Expression, newColumn, type Plan } from '@ordinaldb/exec';
import type { Field } from '../fields/field.ts';

/** Spreads the values of a multi-valued field over rows. */
export type Unnesting = Omit<Extract<Plan, { kind: 'unnest' }>, 'kind' | 'input'>;

/** One value to a row, once any unnesting is done. */
export interface ValuesSource {
  readonly value: Expression;
  readonly unnesting?: Unnesting;
}

/** A field's values, one to a row. See `Unnest` for the flags. */
export function sourceOf(
  { name, value: list }: Pick<Field, 'name' | 'value'>,
  flags: { distinct: boolean; outer: boolean },
): ValuesSource {
  if (list.type.kind !== 'list') return { value: list };
  const item = newColumn(name, list.type.item);
  return { value: item, unnesting: { list, item, ...flags } };
}
