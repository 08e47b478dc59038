/**
 * A filter may test a function of a column. If the function is monotonic, the values that pass are a range, whose ends a
 * search finds by evaluating the test. Block bounds and the aggregate cache can then use it.
 *
 *   Scan t where time::DATE = '2024-03-10'    =>    Scan t where time >= '2024-03-10' AND time < '2024-03-11'
 */

import {
  BOOLEAN,
  type DataType,
  isBig,
  isFloating,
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
import { Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { scalarFunction } from '../../functions/scalar/catalog.ts';
import {
  and,
  type Column,
  type Compare,
  compare,
  conjunctsOf,
  constant,
  type Expression,
} from '../../plan/expression.ts';
import type { Plan, Scan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';

/** The values that each round of the search tries. */
const PROBES = 64n;
const DAY_MILLIS = 86_400_000;
/** A search costs about as much as testing so many rows. */
const LEAST_ROWS = 100_000;

export function unwrapColumns(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'scan' || !plan.filter || statistics.rowCount(plan.table) < LEAST_ROWS) return plan;
  const tests = unwrappedTests(plan, statistics);
  const written = conjunctsOf(plan.filter);
  return tests.every((test, index) => test === written[index]) ? plan : { ...plan, filter: and(tests) };
}

/** The tests of a scan's filter, on bare columns wherever that gives the same rows. */
export function unwrappedTests({ table, columns, filter }: Scan, statistics: Statistics): Expression[] {
  const rangeOf = ({ id }: Column): Range | undefined => {
    const read = columns.find(({ column }) => column.id === id);
    return read && statistics.column(table, read.source).range;
  };
  return conjunctsOf(filter).flatMap((test) => {
    if (test.kind !== 'compare' || test.operator === '<>') return test;
    const operators = test.operator === '=' ? (['>=', '<='] as const) : [test.operator];
    const bounds = operators.map((operator) => ofBareColumn({ ...test, operator }, rangeOf));
    return bounds.every((bound) => bound !== undefined) ? bounds : test;
  });
}

type Range = readonly [bigint, bigint];

const isMoment = (type: DataType): boolean => isTimestamp(type) || type.kind === 'date';
const hasZone = (value: Expression): boolean => zoneOf(value.type) !== undefined;

/** Whether a node's value never falls as that of its one operand which is no constant rises, or else never rises. */
function isMonotonic(node: Expression, operand: Expression): boolean {
  // The clocks of a zone turn back, so it must be known where: at the column's own values.
  const isPlaced = operand.kind === 'column' || ![node, operand].some(hasZone);
  if (node.kind === 'cast')
    return isMoment(node.type) ? isMoment(operand.type) && isPlaced : isNumeric(node.type) && isNumeric(operand.type);
  // Zero and infinity can make a NaN of one value between the others.
  const isOdd = (arg: Expression): boolean =>
    arg.kind === 'constant' && isFloating(arg.type) && !Number.isFinite(Math.log(Math.abs(arg.value as number)));
  if (node.kind !== 'call' || node.args.some(isOdd)) return false;
  switch (node.name) {
    case 'epoch':
    case 'epoch_ms':
    case 'epoch_us':
    case 'to_timestamp':
      return node.args.length === 1 && (isMoment(operand.type) || isNumeric(operand.type));
    case 'divide':
      return isNumeric(node.type) && operand === node.args[0];
    case 'time_bucket':
      return isMoment(operand.type) && operand === node.args[1] && node.args[2]?.type.kind !== 'interval' && isPlaced;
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
      return isPlaced && 'isMonotonic' in (scalarFunction(node.name)?.bounds?.(node) ?? {});
  }
}

/** The nodes from a value down to its column, if each is a monotonic function of the next. */
function pathOf(value: Expression): Expression[] | undefined {
  if (value.kind === 'column') return [value];
  const [operand, other] = value.args.filter(({ kind }) => kind !== 'constant');
  const rest = operand && !other && isMonotonic(value, operand) && pathOf(operand);
  return rest ? [value, ...rest] : undefined;
}

/** A comparison of a bare column that is the same test for all the values in the column's range. */
function ofBareColumn(test: Compare, rangeOf: (column: Column) => Range | undefined): Expression | undefined {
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
  [least, greatest]: Range,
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
