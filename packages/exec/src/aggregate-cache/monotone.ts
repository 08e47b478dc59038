/**
 * A window may be written over a function of its column. If the function never turns back, the values that pass are a
 * range, whose end a search finds by evaluating the test.
 *
 *   epoch(time) > 1700000000.5    =>    time >= '2023-11-14 22:13:20.500001'
 */

import {
  BOOLEAN,
  type DataType,
  isBig,
  isInteger,
  isNumeric,
  isTimestamp,
  unpackInterval,
  valuesOf,
  vectorOf,
  zoneNamed,
  zoneOf,
} from '@ordinaldb/columns';
import { OrdinalError, withScratchWorkspace } from '@ordinaldb/runtime';
import { Batch } from '../expression/batch.ts';
import { compile } from '../expression/compile.ts';
import { type Column, compare, constant, type Expression } from '../plan/expression.ts';

/** The values that each round of the search tries. */
const PROBES = 64n;
const DAY_MILLIS = 86_400_000;

const isMoment = (type: DataType): boolean => isTimestamp(type) || type.kind === 'date';
const hasZone = (value: Expression): boolean => zoneOf(value.type) !== undefined;

/** Whether a node's value never falls as that of its one operand which is no constant rises, or else never rises. */
function isMonotone(node: Expression, operand: Expression): boolean {
  // The clocks of a zone turn back, so it must be known where: at the column's own values.
  const isPlaced = operand.kind === 'column' || ![node, operand].some(hasZone);
  if (node.kind === 'cast')
    return isMoment(node.type) ? isMoment(operand.type) && isPlaced : isNumeric(node.type) && isNumeric(operand.type);
  if (node.kind !== 'call') return false;
  switch (node.name) {
    case 'epoch':
    case 'epoch_ms':
    case 'epoch_us':
    case 'to_timestamp':
      return node.args.length === 1 && (isMoment(operand.type) || isNumeric(operand.type));
    case 'add':
    case 'subtract':
    case 'multiply':
      return isNumeric(node.type);
    case 'divide':
      return isNumeric(node.type) && operand === node.args[0];
    case 'date_trunc':
    case 'time_bucket':
      return isMoment(operand.type) && operand === node.args[1] && isPlaced;
    case 'date_add':
    case 'subtract_times': {
      const step = node.args[1];
      if (!isMoment(operand.type)) return false;
      if (node.args.every(({ type }) => isMoment(type))) return isPlaced;
      if (step.kind !== 'constant' || step.type.kind !== 'interval' || step.value === null) return false;
      const { months, days } = unpackInterval(step.value as bigint);
      return months === 0 && (days === 0 || !hasZone(node));
    }
    case 'comparison_key':
      return operand.kind === 'call' && operand.name === 'subtract_times';
    default:
      return false;
  }
}

/** The nodes from a value down to its column, if each is a monotone function of the next. */
function pathOf(value: Expression): Expression[] | undefined {
  if (value.kind === 'column') return [value];
  const [operand, other] = value.args.filter(({ kind }) => kind !== 'constant');
  const rest = operand && !other && isMonotone(value, operand) && pathOf(operand);
  return rest ? [value, ...rest] : undefined;
}

/** A comparison of a bare column that is the same test for all the values in the column's range. */
export function ofBareColumn(
  test: Expression,
  rangeOf: (column: Column) => readonly [bigint, bigint] | undefined,
): Expression | undefined {
  if (test.kind !== 'compare' || test.operator === '=' || test.operator === '<>') return undefined;
  const path = test.args[1].kind === 'constant' && test.args[0].kind !== 'column' ? pathOf(test.args[0]) : undefined;
  const column = path?.at(-1) as Column | undefined;
  const range = column && (isMoment(column.type) || isInteger(column.type)) ? rangeOf(column) : undefined;
  if (!path || !column || !range) return undefined;
  const boxed = (value: bigint): bigint | number => (isBig(column.type) ? value : Number(value));
  const found = turnOf(test, column, range, boxed);
  if (!found) return undefined;

  const reader = path[path.length - 2];
  const readsClock = isMoment(column.type) && !(reader.kind === 'call' && reader.name.startsWith('epoch'));
  const zone = readsClock ? (zoneOf(column.type) ?? zoneOf(reader.type)) : undefined;
  const edges = found.first === range[0] ? range : [found.first];
  if (zone && edges.some((edge) => isNearChange(zone, edge, column.type))) return undefined;
  return compare(column, found.passes ? '>=' : '<', constant(boxed(found.first), column.type));
}

function isNearChange(zone: string, value: bigint, type: DataType): boolean {
  const millis = type.kind === 'date' ? Number(value) * DAY_MILLIS : Number(value / 1000n);
  const { offsetAt } = zoneNamed(zone);
  return offsetAt(millis - 2 * DAY_MILLIS) !== offsetAt(millis + 2 * DAY_MILLIS);
}

/** The value from which on a test is what it is for the greatest, and what that is. */
function turnOf(
  test: Expression,
  { type }: Column,
  [least, greatest]: readonly [bigint, bigint],
  boxed: (value: bigint) => bigint | number,
): { first: bigint; passes: boolean } | undefined {
  try {
    return withScratchWorkspace((space) => {
      const evaluate = compile(space, test);
      const resultsAt = (values: readonly bigint[]) =>
        valuesOf(
          space,
          evaluate(new Batch(space, values.length, () => vectorOf(space, values.map(boxed), type))),
          BOOLEAN,
        );
      const [atLeast, passes] = resultsAt([least, greatest]);
      if (atLeast === null || passes === null) return undefined;
      if (atLeast === passes) return { first: least, passes: passes as boolean };
      let [low, high] = [least, greatest];
      while (high - low > 1n) {
        const step = (high - low + PROBES - 1n) / PROBES;
        const values: bigint[] = [];
        for (let value = low + step; value < high; value += step) values.push(value);
        const turn = resultsAt(values).indexOf(passes);
        [low, high] = turn < 0 ? [values[values.length - 1], high] : [values[turn - 1] ?? low, values[turn]];
      }
      return { first: high, passes: passes as boolean };
    });
  } catch (error) {
    if (error instanceof OrdinalError) return undefined;
    throw error;
  }
}
