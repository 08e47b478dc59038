import { BOOLEAN, canCast, converter, type DataType, inZone, isNumeric, typeName } from '@ordinaldb/columns';
import { cast, coerce, constant, type Expression, typeNames } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Context } from './context.ts';
import { isTypeless } from './literals.ts';

export function inSessionZone(value: Expression, { catalog }: Context): Expression {
  const type = inZone(value.type, catalog.zone);
  return type === value.type ? value : { ...value, type };
}

export function isCastable(input: Expression, type: DataType): boolean {
  return canCast(input.type, type) || (isTypeless(input) && (input.type.kind !== 'list' || type.kind === 'list'));
}

export function explicitCast(input: Expression, type: DataType, orNull: boolean): Expression {
  if (!isCastable(input, type)) {
    throw new OrdinalError('TYPE_MISMATCH', `Cannot cast ${typeName(input.type)} to ${typeName(type)}.`);
  }
  if (isTypeless(input) || (type.kind === 'blob' && 'blob' in input)) return coerce(input, type);
  // A constant that does not convert keeps its cast: it is an error only if some row gets that far.
  const value = input.kind === 'constant' ? converter(input.type, type)(input.value) : undefined;
  return value === undefined ? cast(input, type, orNull) : constant(value, type);
}

/** As in DuckDB, a number or text may stand where a truth value is wanted. */
export function condition(input: Expression): Expression {
  if (['boolean', 'varchar', 'json'].includes(input.type.kind) || isNumeric(input.type)) return coerce(input, BOOLEAN);
  throw new OrdinalError('TYPE_MISMATCH', `A condition must be a BOOLEAN, not ${typeNames([input])}.`);
}
