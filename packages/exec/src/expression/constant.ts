import { castError, compareScalars, converter, type Scalar, type Value } from '@ordinaldb/columns';
import { assert } from '@ordinaldb/runtime';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { Comparison, Expression } from '../plan/expression.ts';

const HOLDS: Record<Comparison, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

/** Lists compare item by item, with NULL after any value. */
function compareValues(left: Value, right: Value): number {
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  if (typeof left !== 'object' || typeof right !== 'object') return compareScalars(left as Scalar, right as Scalar);
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const order = compareValues(left[index], right[index]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** The value of an expression that reads no column. Within `any`, its one column is `item`. */
export function evaluateConstant(node: Expression, item?: Scalar | null): Value {
  const operand = (index: number): Value => evaluateConstant(node.args[index], item);
  switch (node.kind) {
    case 'constant':
      return node.value;
    case 'column':
    case 'routine':
    case 'subquery':
      assert(item !== undefined, 'a constant expression reads no column');
      return item;
    case 'call': {
      const definition = scalarFunction(node.name);
      assert(definition, 'a call names a function');
      const values = node.args.map((_, index) => operand(index));
      return values.includes(null) && !definition.takesNulls ? null : definition.implement(node)(...values);
    }
    case 'cast': {
      const value = operand(0);
      const converted = converter(node.args[0].type, node.type)(value);
      if (converted === undefined && !node.orNull) throw castError(value, node.args[0].type, node.type);
      return converted ?? null;
    }
    case 'compare': {
      const [left, right] = [operand(0), operand(1)];
      return left === null || right === null ? null : HOLDS[node.operator](compareValues(left, right));
    }
    case 'and':
    case 'or': {
      const decisive = node.kind === 'or';
      let result: boolean | null = !decisive;
      for (let index = 0; index < node.args.length; index++) {
        const value = operand(index);
        if (value === decisive) return decisive;
        if (value === null) result = null;
      }
      return result;
    }
    case 'not': {
      const value = operand(0);
      return value === null ? null : !value;
    }
    case 'isNull':
      return operand(0) === null;
    case 'isTrue':
      return operand(0) === true;
    case 'in': {
      const value = operand(0) as Scalar | null;
      return value === null ? null : node.values.includes(value);
    }
    case 'case': {
      let index = 0;
      while (index + 1 < node.args.length && operand(index) !== true) index += 2;
      return operand(Math.min(index + 1, node.args.length - 1));
    }
    case 'any':
      return ((operand(0) ?? []) as (Scalar | null)[]).some((each) => evaluateConstant(node.args[1], each) === true);
  }
}
