/** Signatures over lists of any type. */

import { type DataType, itemType, listOf, type Scalar } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { constant, type Expression } from '../../../plan/expression.ts';
import { coercesTo, commonType, isLiteral, isNullLiteral, literal } from '../../coercion.ts';
import type { Resolver } from '../function.ts';

/** `list` and `item` stand for the types that the arguments so marked have in common. */
type Parameter = 'list' | 'item' | DataType;

/** An expression that has the type of a list of this one, and gives way to others as this one would. */
export function listOfOne(item: Expression): Expression {
  if (item.type.kind === 'list') throw new OrdinalError('UNSUPPORTED', 'Arrays of arrays are not supported.');
  return isLiteral(item)
    ? literal([item.value as Scalar | null], listOf(item.type))
    : constant(null, listOf(item.type));
}

/** The parameters from `required` on may be left out. */
export function generic(all: readonly Parameter[], returns: Parameter, required = all.length): Resolver {
  const suits = (arg: Expression, parameter: Parameter): boolean =>
    typeof parameter === 'string'
      ? isNullLiteral(arg) || (arg.type.kind === 'list') === (parameter === 'list')
      : coercesTo(arg, parameter);
  return (args) => {
    const parameters = all.slice(0, args.length);
    if (
      args.length < required ||
      args.length > all.length ||
      !args.every((arg, index) => suits(arg, parameters[index]))
    )
      return undefined;
    const list = commonType(
      args.flatMap((arg, index) =>
        typeof parameters[index] !== 'string' ? [] : arg.type.kind === 'list' ? arg : listOfOne(arg),
      ),
    );
    if (!list) return undefined;
    const typeOf = (parameter: Parameter): DataType =>
      parameter === 'list' ? list : parameter === 'item' ? itemType(list) : parameter;
    return { parameters: parameters.map(typeOf), returns: typeOf(returns) };
  };
}
