import { isFloating, isNumeric, MAX_PRECISION } from '@ordinaldb/columns';
import { isVolatile } from '../../expression/properties.ts';
import { combinesResults, combining } from '../../functions/aggregate/partial.ts';
import {
  type Column,
  type ColumnId,
  columnsOf,
  conjunctsOf,
  type Expression,
  newColumn,
  readsOnly,
  substitute,
} from '../../plan/expression.ts';
import { type Aggregate, outputOf, type Plan, passOn } from '../../plan/plan.ts';
import { idsOf, mapExpressions, readsOf } from '../../plan/walk.ts';
import type { Estimates } from '../join-order/estimates.ts';
import { lowerAggregate } from './lower-aggregates.ts';
import { isWidening } from './simplify.ts';

/** A second aggregate pays for itself only on so many rows, and if it leaves at most this share of them. */
const LEAST_ROWS = 100_000;
const MOST_GROUP_SHARE = 1 / 4;
const CACHED_GROUPS = 2 ** 16;

/**
 * Eager aggregation (Yan and Larson, 1995): rows are grouped by their join keys first, so that the join, and the wide
 * keys that it brings, see one row for each group.
 *
 *   Aggregate [sum(price)] by name, city          Aggregate [total(t)] by name, city
 *     Join where buyer = id                 =>      Join where buyer = id
 *       Scan sales                                    Aggregate [total(price) AS t] by buyer (Scan sales)
 *       Scan customers                                Scan customers
 */
export function aggregateEarly(plan: Aggregate, estimates: Estimates): Plan {
  const mayCombine =
    plan.keys.length > 0 && plan.calls.every((call) => combinesResults(call) && !call.distinct && !call.order?.length);
  const direct = mayCombine && overJoin(plan);
  if (!direct || readsOf(direct).some(isVolatile)) return plan;
  const lowered = lowerAggregate(direct);
  const upper = (lowered.kind === 'project' ? lowered.input : lowered) as Aggregate;
  const operands = readsOf({ ...upper, keys: [] });
  // The operands are now evaluated for rows that the join will drop, too.
  if (!upper.calls.every(combinesResults) || !operands.every(cannotFail)) return plan;
  const states = upper.calls.map(({ column }) => newColumn(column.name, column.type));

  /** The node with the partial aggregate as deep in it as pays. `above` is what later operators read, and `rivalCount` the groups that it would have higher up. */
  const grouped = (node: Plan, above: readonly Expression[], rivalCount?: number): Plan | undefined => {
    if (node.kind !== 'join' || node.type !== 'inner') return undefined;
    const reads = [...above, ...conjunctsOf(node.condition)];
    for (const side of ['left', 'right'] as const) {
      const input = node[side];
      const ids = idsOf(outputOf(input));
      if (!operands.every((operand) => readsOnly(operand, ids))) continue;
      const keys = columnsOf(reads).filter(({ id }) => ids.has(id));
      const calls = upper.calls.map((call, index) => ({ ...call, column: states[index] }));
      const groupCount = groupsAtMost(input, keys, estimates);
      const here: Plan | undefined = groupCount ? { kind: 'aggregate', input, keys: passOn(keys), calls } : undefined;
      const done =
        grouped(input, reads, groupCount ?? rivalCount) ?? (isBetter(groupCount, rivalCount) ? here : undefined);
      if (done) return { ...node, [side]: done };
    }
    return undefined;
  };
  const input = grouped(
    upper.input,
    upper.keys.map(({ value }) => value),
  );
  if (!input) return plan;
  const calls = upper.calls.map((call, index) => ({ ...combining(call), argument: states[index] }));
  const final: Plan = { ...upper, input, calls };
  return lowered.kind === 'project' ? { ...lowered, input: final } : final;
}

/** The aggregate straight over the join beneath its projections, if there is one. */
function overJoin(plan: Aggregate): Aggregate | undefined {
  const { input } = plan;
  if (input.kind === 'join') return plan;
  // To put a computed value in place of each use would compute it again for each.
  if (input.kind !== 'project' || input.assignments.some(({ value }) => value.args.length > 0)) return undefined;
  const values = new Map<ColumnId, Expression>(input.assignments.map(({ column, value }) => [column.id, value]));
  return overJoin(mapExpressions({ ...plan, input: input.input }, (value) => substitute(value, values)) as Aggregate);
}

/**
 * The most groups that there can be, if those are few enough to pay. A guess at the likely number could add an aggregate
 * that saves nothing.
 */
function groupsAtMost(input: Plan, keys: readonly Column[], estimates: Estimates): number | undefined {
  const { rows, columns } = estimates.of(input);
  const mostGroups = keys.reduce((product, { id }) => product * (columns.get(id)?.distinct ?? rows), 1);
  return keys.length > 0 && rows >= LEAST_ROWS && mostGroups <= rows * MOST_GROUP_SHARE ? mostGroups : undefined;
}

/** Grouping before one more join saves that join's work, unless the groups then outgrow the processor's cache. */
const isBetter = (groupCount = 0, rivalCount = Number.POSITIVE_INFINITY): boolean =>
  groupCount <= Math.max(CACHED_GROUPS, rivalCount);

const ARITHMETIC: ReadonlySet<string> = new Set(['add', 'subtract', 'multiply']);

/** A DECIMAL result of any other precision has room for every value of its operands. */
const CAPPED_PRECISIONS = [18, MAX_PRECISION];

function cannotFail(value: Expression): boolean {
  const { type, args } = value;
  if (!args.every(cannotFail)) return false;
  if (value.kind === 'cast') return isWidening(value) || (type.kind === 'double' && isNumeric(args[0].type));
  if (value.kind !== 'call') return true;
  if (value.name === 'divide') return isFloating(type) && args[1].kind === 'constant' && Boolean(args[1].value);
  return (
    ARITHMETIC.has(value.name) &&
    (isFloating(type) || (type.kind === 'decimal' && !CAPPED_PRECISIONS.includes(type.precision)))
  );
}
