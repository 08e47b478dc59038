/**
 * Puts cached states in place of the aggregates that have been asked before. It runs between the pure phase of
 * planning and the adaptive one, which would look at every segment.
 *
 *   Aggregate [count(*)] by service
 *     Scan logs where time >= '12:00'  =>  Read the aggregate cache of logs: reused 1 entry for 9000000 rows, ...
 */

import { BIGINT, isFloating, isNumeric } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { BLOCK_ROWS, type Snapshot } from '@ordinaldb/storage';
import { followsInput, isCollected } from '../functions/aggregate/catalog.ts';
import { combinesResults, inTwoSteps } from '../functions/aggregate/partial.ts';
import { groupByValue, takesCounts } from '../optimizer/rules/group-by-value.ts';
import { lowerAggregate } from '../optimizer/rules/lower-aggregates.ts';
import { pruneColumns } from '../optimizer/rules/prune-columns.ts';
import { pushFilters } from '../optimizer/rules/push-filters.ts';
import { useFooters } from '../optimizer/rules/use-footers.ts';
import type { Statistics } from '../optimizer/statistics.ts';
import { conditionOf } from '../plan/build.ts';
import { compare, constant, newColumn } from '../plan/expression.ts';
import {
  type Aggregate,
  type AggregateCall,
  inputsOf,
  mapInputs,
  outputOf,
  type Plan,
  passOn,
  withInputs,
} from '../plan/plan.ts';
import { nodesOf } from '../plan/walk.ts';
import { branchesOf, fragmentOf } from './fragment.ts';
import { type Groups, groupingOf, type Merging } from './groups.ts';
import { byOwnWindows } from './own-windows.ts';
import { type Host, rowCountOf, type Use } from './reading.ts';
import { Refresh, type Tally } from './refresh.ts';
import { CachedStates } from './states.ts';
import { Totals } from './totals.ts';
import { type KnownTest, rowCountOfSpans, treesOf } from './tree.ts';

/** A table is worth remembering from this many times the rows of the least entry. */
const ENTRIES_PER_TABLE = 16;
/** After a failure, this many uses of a fragment go by before the cache is tried again. */
const RESTING_USES = 32;
/** Keys that repeat too little for a segment's entry may still repeat enough in the table, unless they hardly do at all. */
const MOST_GROUPS_PER_ROW = 3 / 4;
/** A window so short may have no whole block, and so no entry in a tree. */
const FEW_ROWS = 2 * BLOCK_ROWS;
/** If a total made straight from the rows was of no use, the next waits for this many times the uses. */
const READ_ALL_BACKOFF = 8;

export interface CacheHost extends Host {
  readonly snapshot: Snapshot;
  readonly statistics: Statistics;
  /** Whether the request that the plan is part of is known to have come before. */
  readonly isRepeated: boolean;
}

export const isWorthCaching = (
  { cache, statistics }: Pick<CacheHost, 'cache' | 'statistics'>,
  tables: readonly string[],
): boolean =>
  tables.reduce((sum, table) => sum + statistics.rowCount(table), 0) >= cache.tuning.cachedRows * ENTRIES_PER_TABLE;

export async function useAggregateCache(root: Plan, host: CacheHost): Promise<Plan> {
  const visit = async (node: Plan): Promise<Plan> => {
    const cached = node.kind === 'aggregate' && (await cachedWindows(node, host));
    if (cached) return cached;
    const inputs: Plan[] = [];
    for (const input of inputsOf(node)) inputs.push(await visit(input));
    return inputs.every((input, index) => input === inputsOf(node)[index]) ? node : withInputs(node, inputs);
  };
  return visit(root);
}

async function cachedWindows(written: Aggregate, host: CacheHost): Promise<Plan | undefined> {
  const split = byOwnWindows(written);
  if (!split) return cachedAggregate(written, host);
  const parts: (Plan | undefined)[] = [];
  for (const part of split.parts) parts.push(await cachedAggregate(part, host));
  return parts.every((part) => part !== undefined) ? split.combine(parts) : undefined;
}

/** Distinct values and quantiles are kept as counts of values, and the rest as their states. */
async function cachedAggregate(written: Aggregate, host: CacheHost): Promise<Plan | undefined> {
  const below = nodesOf(written.input);
  if (written.calls.some((call) => followsInput(call) || (isCollected(call) && !takesCounts(call)))) return undefined;
  if (
    !isWorthCaching(
      host,
      below.flatMap((node) => (node.kind === 'scan' ? node.table : [])),
    )
  )
    return undefined;
  const hasTestsToPush = below.some(({ kind }) => kind === 'filter' || kind === 'join');
  const lowered = lowerAggregate(hasTestsToPush ? pruneColumns(pushFilters(written), outputOf(written)) : written);
  const aggregate = lowered.kind === 'project' ? lowered.input : lowered;
  if (aggregate.kind !== 'aggregate' || useFooters(aggregate, host.statistics) !== aggregate) return undefined;
  const counted = groupByValue(aggregate, 'everywhere') ?? aggregate;

  const merges = new Map<Plan, Plan>();
  for (const node of nodesOf(counted)) {
    const merged = node.kind === 'aggregate' && node.input === aggregate.input && (await mergedStates(node, host));
    if (merged) merges.set(node, merged);
  }
  if (merges.size === 0) return undefined;
  const replace = (node: Plan): Plan =>
    merges.get(node) ?? (node === aggregate.input ? node : mapInputs(node, replace));
  return lowered === aggregate ? replace(counted) : withInputs(lowered, [replace(counted)]);
}

/** Exact counts and sums, from which those of deleted rows can be taken away again. */
const isInvertible = ({ name, column: { type } }: AggregateCall): boolean =>
  (name === 'count' || name === 'total') && isNumeric(type) && !isFloating(type);

async function mergedStates(aggregate: Aggregate, host: CacheHost): Promise<Plan | undefined> {
  const subtracts = aggregate.calls.every(isInvertible);
  // A group whose rows have all been deleted is left with a count of 0.
  const rows = aggregate.calls.find(({ name, argument }) => name === 'count' && !argument) ?? {
    name: 'count',
    column: newColumn('rows', BIGINT),
  };
  const steps = inTwoSteps(subtracts ? [...new Set([...aggregate.calls, rows])] : aggregate.calls);
  const final = steps.final.map((call) => (subtracts ? { ...call, name: 'total' } : call));
  const hasRows = subtracts ? compare(rows.column, '>', constant(0n, BIGINT)) : undefined;

  const partials = branchesOf(aggregate.input).map(
    (input): Aggregate => ({ ...aggregate, input, calls: steps.partial, strategy: undefined }),
  );
  const mergingOf = (partial: Aggregate): Merging => ({
    grouping: groupingOf(partial, inTwoSteps(final).partial),
    hasRows,
  });
  const cached: (Plan | undefined)[] = [];
  for (const partial of partials) cached.push(await cachedStates(partial, mergingOf, host));
  if (!cached.some(Boolean)) return undefined;
  const inputs = partials.map((partial, index) => cached[index] ?? partial);
  const input: Plan = inputs.length === 1 ? inputs[0] : { kind: 'union', inputs, columns: outputOf(partials[0]) };
  const keys = passOn(aggregate.keys.map(({ column }) => column));
  const areResults = inputs.length === 1 && aggregate.calls.every(combinesResults);
  const merged: Plan = areResults ? input : { kind: 'aggregate', input, keys, calls: final };
  return { kind: 'project', input: merged, assignments: passOn(outputOf(aggregate)) };
}

async function cachedStates(
  partial: Aggregate,
  mergingOf: (partial: Aggregate) => Merging,
  host: CacheHost,
): Promise<Plan | undefined> {
  const { cache, snapshot, statistics } = host;
  const fragment = fragmentOf(partial, snapshot, statistics);
  if (!fragment) return undefined;
  const history = cache.use(fragment.key);
  const tests = fragment.rangeTests.map((test) => ({ ...test, ...history.test(test.key) }));
  if ((history.useCount === 1 && !host.isRepeated) || history.useCount < history.resumesAt) return undefined;
  try {
    const merging = mergingOf(partial);
    const found = await history.queue.run(() => statesOf({ host, fragment, history, merging }, tests));
    if (!found) return undefined;
    const { groups, entries, reused, read, stored } = found;
    const { id, name } = fragment.table.schema;
    const counts = cache.countsOf(id);
    counts.hits += entries;
    counts.misses += stored;
    const account = `reused ${entries} ${entries === 1 ? 'entry' : 'entries'} for ${reused} rows, read ${read} rows`;
    return CachedStates.plan(
      `the aggregate cache of ${name}: ${account}${stored > 0 ? `, stored ${stored}` : ''}`,
      outputOf(partial),
      groups.flow(merging),
      conditionOf(fragment.groupTests),
    );
  } catch (error) {
    // The query itself may not fail so: the rows may be deleted ones, or it may need less memory. If it does, it says so.
    host.scheduler.check();
    if (!(error instanceof OrdinalError)) throw error;
    history.resumesAt = history.useCount + RESTING_USES;
    return undefined;
  }
}

/** From a running total, or else from the trees, or else from all the rows, in the hope that their total will last. */
async function statesOf(use: Use, tests: readonly KnownTest[]): Promise<(Tally & { groups: Groups }) | undefined> {
  const { host, fragment, history, merging } = use;
  host.scheduler.check();
  const totals = new Totals(use);
  const advanced = await totals.advance();
  if (advanced) {
    history.readsAllAt = 0;
    return { ...advanced, entries: 1, stored: 0 };
  }
  const subtracts = merging.hasRows !== undefined;
  const trees = treesOf(fragment, history, { tests, subtracts, leastRows: host.cache.tuning.cachedRows });
  const refresh = new Refresh(use);
  const gather = trees.kept.length > 0 && (await refresh.prepare(trees));
  if (gather) return { groups: await totals.add(gather), ...refresh.tally };

  const { aggregate, table, others } = fragment;
  const read = rowCountOfSpans(fragment, trees.rest) + rowCountOf(trees.kept);
  const mayLast = read <= FEW_ROWS || history.groupsPerRow <= MOST_GROUPS_PER_ROW;
  if (!mayLast || history.useCount < history.readsAllAt) return undefined;
  history.readsAllAt = history.useCount * READ_ALL_BACKOFF;
  const groups = await totals.add((emit) => host.read([table, ...others], aggregate, emit));
  return { groups, entries: 0, reused: 0, read, stored: 1 };
}
