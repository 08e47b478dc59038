/** WITH queries: those that are computed once for several readers, and the recursive ones. */

import { assert, type HashTableState } from '@ordinaldb/runtime';
import { BATCH_ROWS } from '../../expression/batch.ts';
import { isRepeatable } from '../../optimizer/cte/inline.ts';
import { type Demand, EVERYTHING, reading, runtimeFiltersThrough } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, projected, rowsIn, united } from '../../pipeline/flow.ts';
import type { CteScan, Recursive, With } from '../../plan/cte.ts';
import type { Join } from '../../plan/join.ts';
import { inputsOf, outputOf, type Plan } from '../../plan/plan.ts';
import { nodesOf } from '../../plan/walk.ts';
import { withRuntimeFilters } from '../join/apply-runtime-filters.ts';
import type { BuildSide, Built } from '../join/plan-build.ts';
import type { RuntimeFilter } from '../join/runtime-filter.ts';
import { flowOf, type Materialized, materialize, materializedOf, reread } from '../materialize/plan.ts';
import { shareUnder } from './selectivity.ts';

/** After so many rounds, their rows are put together if they are few. */
const ROUNDS_PER_MERGE = 64;
/** The share of a definition's work that is its scans, which runtime filters do not save. */
const SCAN_SHARE = 1 / 8;

interface Cache {
  /** Run when the first reader comes. */
  readonly compute: () => Promise<Materialized>;
  /** Present if a reader may run it for itself instead. */
  readonly definition?: Plan;
  materialized?: Materialized;
  readersLeft: number;
}

/** A recursion that is under way. */
interface Loop {
  /** The CTEs whose rows are the same in all of its rounds. */
  readonly fixed: ReadonlySet<number>;
  readonly tables: Map<Join, Built>;
}

const byExecution = new WeakMap<Execution, Ctes>();

export class Ctes {
  readonly #run: Execution;
  readonly #caches = new Map<number, Cache>();
  #loop: Loop | undefined;

  private constructor(run: Execution) {
    this.#run = run;
  }

  static of(run: Execution): Ctes {
    const ctes = byExecution.get(run) ?? new Ctes(run);
    byExecution.set(run, ctes);
    return ctes;
  }

  with(plan: With, demand: Demand): Promise<Flow> {
    const { cte, definition, input } = plan;
    const run = this.#run;
    const compute = async (): Promise<Materialized> => {
      const flow = await run.flow(definition, EVERYTHING);
      const budget = Math.min(run.settings.cteCacheLimit, run.scheduler.mostMaterializedBytes);
      return materialize(run, plan, flow, outputOf(definition), run.scheduler.newBuffer(budget));
    };
    const mayRepeat = !plan.materialized && isRepeatable(nodesOf(definition));
    const cache = { compute, definition: mayRepeat ? definition : undefined, readersLeft: readerCount(input, cte.id) };
    return this.#within(cte.id, cache, input, demand);
  }

  async read({ cte, columns }: CteScan, { reads, runtimeFilters }: Demand): Promise<Flow> {
    const cache = this.#caches.get(cte.id);
    assert(cache, `${cte.name} is defined around its reader`);
    const wanted = columns.filter(({ column }) => reads(column.id));
    const assignments = wanted.map(({ column, source }) => ({ column, value: source }));
    const passed = runtimeFiltersThrough(runtimeFilters, assignments);
    if (cache.definition && !cache.materialized && this.#isCheaperAlone(cache.definition, passed, cache.readersLeft)) {
      cache.readersLeft--;
      const demand = { reads: reading(() => wanted.map(({ source }) => source)), runtimeFilters: passed };
      return projected(await this.#run.flow(cache.definition, demand), assignments);
    }
    cache.materialized ??= await cache.compute();
    const flow = reread(cache.materialized, wanted);
    if (--cache.readersLeft === 0) forget(cache);
    return withRuntimeFilters(flow, runtimeFilters);
  }

  /**
   * A cache must hold the rows of all readers, so it cannot use one's runtime filters. That reader runs the definition
   * for itself if all those still to come could do the same for less than the cache costs.
   */
  #isCheaperAlone(definition: Plan, filters: readonly RuntimeFilter[], readersLeft: number): boolean {
    if (readersLeft <= 1) return readersLeft === 1;
    const shares = filters.map((filter) =>
      shareUnder(definition, filter, (scan, source) => this.#run.domains.stored(scan, source)),
    );
    return readersLeft * (SCAN_SHARE + Math.min(1, ...shares)) < 1;
  }

  async recursive(plan: Recursive, { cutoff }: Demand): Promise<Flow> {
    const run = this.#run;
    const { cte, columns, seed, step } = plan;
    const seen = plan.distinct ? run.scheduler.newBuffer() : undefined;
    let table: HashTableState | undefined;
    const materializeRound = async (flow: Flow): Promise<Materialized> => {
      if (!seen) return materialize(run, plan, flow, columns);
      const plain = { columns: columns.map((column) => ({ column })) };
      const sink = { ...plain, kind: 'unseen', tableArena: seen.arena.address, table } as const;
      const { results, buffer } = await run.drain(plan, flow, () => sink, { mostThreads: 1 });
      table = results[0].table;
      return materializedOf(plain.columns, results, buffer);
    };

    let round = await materializeRound(await run.flow(seed, EVERYTHING));
    const [outer, loop] = [this.#loop, { fixed: new Set(this.#caches.keys()), tables: new Map<Join, Built>() }];
    this.#loop = loop;
    const [earlier, recent]: Flow[][] = [[], [flowOf(round)]];
    for (let rowCount = round.rowCount; round.rowCount > 0; rowCount += round.rowCount) {
      if (cutoff && rowCount >= cutoff.rowCount) {
        cutoff.wasReached = true;
        break;
      }
      const last = round;
      const compute = async (): Promise<Materialized> => ({ ...last, buffer: last.buffer.share() });
      const cache = { compute, readersLeft: Number.POSITIVE_INFINITY };
      try {
        round = await materializeRound(await this.#within(cte.id, cache, step, EVERYTHING));
      } catch (error) {
        if (!cutoff) throw error;
        Object.assign(cutoff, { wasReached: true, failure: error });
        break;
      }
      if (recent.length === ROUNDS_PER_MERGE) {
        const all = united(recent.splice(0));
        earlier.push(rowsIn(all) < BATCH_ROWS ? flowOf(await materialize(run, plan, all, columns)) : all);
      }
      recent.push(flowOf(round));
    }
    this.#loop = outer;
    for (const { buffer } of loop.tables.values()) buffer.release();
    seen?.release();
    return united([...earlier, ...recent]);
  }

  /** Builds a join's table: in a recursion only once, if its rows do not change. It then cannot use a round's runtime filters. */
  async table(
    plan: Join,
    demand: Demand,
    build: (demand: Demand) => Promise<Built | BuildSide>,
  ): Promise<Built | BuildSide> {
    const loop = this.#loop;
    if (!loop || nodesOf(plan.right).some((node) => node.kind === 'cteScan' && !loop.fixed.has(node.cte.id)))
      return build(demand);
    const built = loop.tables.get(plan) ?? (await build({ ...demand, runtimeFilters: [], cutoff: undefined }));
    if (!('table' in built)) return built;
    loop.tables.set(plan, built);
    built.buffer.share();
    return built;
  }

  /** Every reader has its own share of the rows by the time the plan has a flow. */
  async #within(id: number, cache: Cache, plan: Plan, demand: Demand): Promise<Flow> {
    this.#caches.set(id, cache);
    const flow = await this.#run.flow(plan, demand);
    this.#caches.delete(id);
    forget(cache);
    return flow;
  }
}

function forget(cache: Cache): void {
  cache.materialized?.buffer.release();
  cache.materialized = undefined;
}

/** A reader in a recursive step comes any number of times. */
function readerCount(plan: Plan, id: number): number {
  if (plan.kind === 'cteScan') return Number(plan.cte.id === id);
  if (plan.kind === 'recursive' && readerCount(plan.step, id) > 0) return Number.POSITIVE_INFINITY;
  return inputsOf(plan).reduce((sum, input) => sum + readerCount(input, id), 0);
}
