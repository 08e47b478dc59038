/**
 * Puts merges of cached states in place of the aggregates that have been asked before. It runs between the pure phase of
 * planning and the adaptive one, which would look at every segment.
 *
 *   Aggregate [count(*)] by service         Aggregate [total(n)] by service
 *     Scan logs where time >= '12:00'  =>     Read the aggregate cache of logs: reused 3 entries for 9000000 rows, ...
 */

import { BIGINT, isFloating, isNumeric } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Snapshot } from '@ordinaldb/storage';
import { followsInput, isCollected } from '../functions/aggregate/catalog.ts';
import { inTwoSteps } from '../functions/aggregate/partial.ts';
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
  type Scan,
  withInputs,
} from '../plan/plan.ts';
import { nodesOf } from '../plan/walk.ts';
import { branchesOf, fragmentOf } from './fragment.ts';
import { type Host, Refresh } from './refresh.ts';
import { CachedStates } from './states.ts';
import { treesOf } from './tree.ts';

/** A table is worth remembering from this many times the rows of the least entry. */
const ENTRIES_PER_TABLE = 16;
/** All the values of a key are kept, whichever of them are asked for, if they are no more than these. */
const FEW_VALUES = 1024;
/** After a failure, this many uses of a fragment go by before the cache is tried again. */
const RESTING_USES = 32;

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
  const nodes = nodesOf(root);
  const tables = nodes.flatMap((node) => (node.kind === 'scan' ? node.table : []));
  if (!nodes.some(({ kind }) => kind === 'aggregate') || !isWorthCaching(host, tables)) return root;
  const visit = async (node: Plan): Promise<Plan> => {
    const cached = node.kind === 'aggregate' && (await cachedAggregate(node, host));
    if (cached) return cached;
    const inputs: Plan[] = [];
    for (const input of inputsOf(node)) inputs.push(await visit(input));
    return inputs.every((input, index) => input === inputsOf(node)[index]) ? node : withInputs(node, inputs);
  };
  return visit(root);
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
  const merging = inTwoSteps(final).partial;

  const partials = branchesOf(aggregate.input).map(
    (input): Aggregate => ({ ...aggregate, input, calls: steps.partial, strategy: undefined }),
  );
  const cached: (Plan | undefined)[] = [];
  for (const partial of partials) cached.push(await cachedStates(partial, merging, subtracts, host));
  if (!cached.some(Boolean)) return undefined;
  const inputs = partials.map((partial, index) => cached[index] ?? partial);
  const input: Plan = inputs.length === 1 ? inputs[0] : { kind: 'union', inputs, columns: outputOf(partials[0]) };
  const merged: Plan = {
    kind: 'aggregate',
    input,
    keys: passOn(aggregate.keys.map(({ column }) => column)),
    calls: final,
  };
  if (!subtracts) return merged;
  const predicate = compare(rows.column, '>', constant(0n, BIGINT));
  const present: Plan = aggregate.keys.length > 0 ? { kind: 'filter', input: merged, predicate } : merged;
  return { kind: 'project', input: present, assignments: passOn(outputOf(aggregate)) };
}

async function cachedStates(
  partial: Aggregate,
  merging: readonly AggregateCall[],
  subtracts: boolean,
  host: CacheHost,
): Promise<Plan | undefined> {
  const { cache, snapshot, statistics } = host;
  const hasFewValues = ({ table }: Scan, source: number): boolean =>
    statistics.distinctCount(table, source) <= FEW_VALUES;
  const fragment = fragmentOf(partial, snapshot, hasFewValues);
  if (!fragment) return undefined;
  const history = cache.use(fragment.key);
  const tests = fragment.rangeTests.map((test) => ({ ...test, ...history.test(test.key) }));
  if ((history.useCount === 1 && !host.isRepeated) || history.useCount < history.resumesAt) return undefined;
  try {
    const trees = treesOf(fragment, history, { tests, subtracts, leastRows: cache.tuning.cachedRows });
    const states = trees.kept.length > 0 && (await new Refresh(host, fragment, history, merging, subtracts).run(trees));
    if (!states) return undefined;
    const name = `the aggregate cache of ${fragment.table.schema.name}: ${states.account}`;
    return CachedStates.plan(name, outputOf(partial), states.pieces, conditionOf(fragment.groupTests));
  } catch (error) {
    // The query itself may not fail so: the rows may be deleted ones, or it may need less memory. If it does, it says so.
    host.scheduler.check();
    if (!(error instanceof OrdinalError)) throw error;
    history.resumesAt = history.useCount + RESTING_USES;
    return undefined;
  }
}
