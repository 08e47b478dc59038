import { type Frame, frameColumnOf, sliceFrame, toVector } from '@ordinaldb/columns';
import { type Allocator, withWorkspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, type Snapshot } from '@ordinaldb/storage';
import type { Domains } from '../operators/aggregate/domains.ts';
import { aggregateFlow } from '../operators/aggregate/plan.ts';
import { Ctes, firstRows } from '../operators/cte/plan.ts';
import { externalFlow } from '../operators/external/plan.ts';
import { withinRanges, withRuntimeFilters } from '../operators/join/apply-runtime-filters.ts';
import { joinFlow } from '../operators/join/plan.ts';
import type { CollectSink } from '../operators/materialize/sink.ts';
import { scanPipeline } from '../operators/scan/plan.ts';
import { seriesLength } from '../operators/series/source.ts';
import { sortFlow } from '../operators/sort/plan.ts';
import { windowFlow } from '../operators/window/plan.ts';
import type { Column, Constant } from '../plan/expression.ts';
import { inputsOf, type Limit, outputOf, type Plan, type Scan, type Series, type Values } from '../plan/plan.ts';
import type { Settings } from '../plan/settings.ts';
import { nodesOf, readsOf } from '../plan/walk.ts';
import { OPEN, rangeOf, type StatisticsByColumn, statisticsOfValue } from './column-statistics.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn, runtimeFiltersThrough } from './demand.ts';
import {
  type Flow,
  materializedPipeline,
  NO_ROWS,
  projected,
  release,
  type SpillBuffer,
  united,
  withSteps,
} from './flow.ts';
import { METER_BYTES, readMeter } from './meter.ts';
import type { Scheduler } from './scheduler.ts';
import { type Chunk, type Piece, piecesOf, SpillWriter } from './spill-buffer.ts';
import { type Sinks, sinkTask } from './tasks.ts';
import { markUnbounded } from './unbounded.ts';

/** A series that depends on its row may be of any length. It is taken to be too long for the calling thread. */
const SERIES_ROWS = 2 ** 17;

type AnySink = Sinks[keyof Sinks][0];

export interface DrainOptions {
  readonly mostThreads?: number;
  /** Where the result goes, if not to a new buffer. */
  readonly into?: SpillBuffer;
}

/** One run of an optimized plan. It runs the operators that must see all of their input, and leaves pipelines for the rest. */
export class Execution {
  readonly scheduler: Scheduler;
  readonly domains: Domains;
  readonly settings: Settings;
  readonly ctes = new Ctes(this);
  /** Nodes that stand for rows which are already at hand. */
  readonly provided = new WeakMap<Plan, () => Flow>();
  readonly #snapshot: Snapshot;
  readonly #meters = new Map<Plan, { meter: number; consumer: number }>();

  constructor(snapshot: Snapshot, scheduler: Scheduler, domains: Domains, settings: Settings) {
    this.#snapshot = snapshot;
    this.scheduler = scheduler;
    this.domains = domains;
    this.settings = settings;
  }

  async *frames(plan: Plan, columns = outputOf(plan)): AsyncIterable<Frame> {
    const { input, offset, count } =
      plan.kind === 'limit' ? plan : { input: plan, offset: 0, count: Number.POSITIVE_INFINITY };
    if (count === 0) return;
    const demand = { reads: reading(() => columns), runtimeFilters: [], rowLimit: offset + count };
    const mayBeEndless = Number.isFinite(count) && nodesOf(input).some(({ kind }) => kind === 'recursive');
    const flow = await this.scheduler.track(() =>
      mayBeEndless ? firstRows(this, input, columns, demand) : this.flow(input, demand),
    );
    yield* this.scheduler.output(flow, columns, offset, count, this.meterOf(plan));
  }

  /** Runs a plan for nothing but its operators' rows and times. */
  async analyze(plan: Plan): Promise<(node: Plan) => string> {
    const { arena } = this.scheduler;
    this.scheduler.check();
    const own = (node: Plan, consumer?: number): void => {
      const meter = arena.zeroed(METER_BYTES);
      this.#meters.set(node, { meter, consumer: consumer ?? meter });
    };
    own(plan);
    for (const node of nodesOf(plan)) for (const input of inputsOf(node)) own(input, this.meterOf(node));
    // A limit is metered only as an operator's input.
    const columns = outputOf(plan);
    for await (const _ of this.frames({ kind: 'union', inputs: [plan], columns }, columns));
    this.scheduler.check();
    return (node) => readMeter(arena.heap, this.meterOf(node));
  }

  meterOf(plan: Plan): number {
    return this.#meters.get(plan)?.meter ?? 0;
  }

  async flow(plan: Plan, demand: Demand): Promise<Flow> {
    const flow = this.provided.get(plan)?.() ?? (await this.#flow(plan, demand));
    const meters = this.#meters.get(plan);
    return meters ? withSteps(flow, { kind: 'meter', ...meters }) : flow;
  }

  /** Feeds a flow to a sink of the operator `owner`, and releases it. Gives each thread's result, in memory of its own. */
  async drain<Sink extends AnySink>(
    owner: Plan,
    flow: Flow,
    sinkFor: (threadCount: number) => Sink & { kind: keyof Sinks },
    { mostThreads = Number.POSITIVE_INFINITY, into }: DrainOptions = {},
  ): Promise<{ sink: Sink; results: Sinks[Sink['kind']][1][]; buffer: SpillBuffer }> {
    const { scheduler } = this;
    const pipelines = scheduler.spread(flow.pipelines);
    const threadCount = Math.min(mostThreads, scheduler.threadsFor(pipelines));
    const [sink, buffer] = [sinkFor(threadCount), into ?? scheduler.newBuffer()];
    const job = { sink, target: buffer.target, meter: this.meterOf(owner) };
    const copied =
      sink.kind === 'collect'
        ? (sink as CollectSink).columns.flatMap(({ column, keySpace }) => (keySpace ? [] : column))
        : [];
    const evaluated = owner.kind === 'aggregate' ? readsOf(owner) : [];
    const marked = pipelines.map((pipeline) => markUnbounded(pipeline, evaluated, copied));
    const results = await scheduler.share(sinkTask, marked, job, threadCount);
    release(flow);
    return { sink, results, buffer };
  }

  /** Keeps frames, in their order. */
  async gathered(frames: AsyncIterable<Frame>, columns: readonly Column[]): Promise<Flow> {
    const buffer = this.scheduler.newBuffer();
    const pieces: Piece[] = [];
    for await (const frame of frames) {
      withWorkspace(buffer.arena.heap, (space) => {
        const writer = new SpillWriter(space, buffer.target);
        for (let first = 0; first < frame.rowCount; first += BLOCK_ROWS) {
          const part = sliceFrame(frame, first, Math.min(frame.rowCount, first + BLOCK_ROWS));
          pieces.push(...space.scope(() => writer.put(load(space, part))));
        }
      });
    }
    return loaded(columns, pieces, buffer);
  }

  async #flow(plan: Plan, demand: Demand): Promise<Flow> {
    const through = (input: Plan): Promise<Flow> =>
      this.flow(input, {
        reads: reading(() => readsOf(plan), demand.reads),
        runtimeFilters:
          demand.runtimeFilters.length > 0 ? runtimeFiltersOn(demand.runtimeFilters, outputOf(input)) : [],
        cutoff: demand.cutoff,
      });
    switch (plan.kind) {
      case 'scan':
        return this.#scan(plan, demand);
      case 'external':
        return externalFlow(this, plan, demand);
      case 'values':
        return this.#values(plan);
      case 'filter':
        return withSteps(await through(plan.input), { kind: 'filter', predicate: plan.predicate });
      case 'project': {
        const assignments = plan.assignments.filter(({ column }) => demand.reads(column.id));
        const reads = reading(() => assignments.map(({ value }) => value));
        const runtimeFilters = runtimeFiltersThrough(demand.runtimeFilters, assignments);
        return projected(await this.flow(plan.input, { ...demand, reads, runtimeFilters }), assignments);
      }
      case 'unnest': {
        const { input, ...step } = plan;
        const flow = await through(input);
        const statistics: StatisticsByColumn = (id) =>
          id === plan.item.id ? statisticsOfValue(flow.statistics, plan.list) : flow.statistics(id);
        return { ...withSteps(flow, { ...step, carried: columnsRead(input, demand.reads) }), statistics };
      }
      case 'series':
        return constantSeries(plan, demand) ?? seriesByRow(plan, await through(plan.input), demand);
      case 'union': {
        const flows: Flow[] = [];
        for (const input of plan.inputs) flows.push(await this.flow(input, demand));
        return united(flows);
      }
      case 'limit':
        return this.#limit(plan, demand);
      case 'aggregate':
        return aggregateFlow(this, plan, demand);
      case 'sort':
      case 'topN':
        return sortFlow(this, plan, demand);
      case 'join':
        return joinFlow(this, plan, demand);
      case 'window':
        return windowFlow(this, plan, demand);
      case 'with':
        return this.ctes.with(plan, demand);
      case 'cteScan':
        return this.ctes.read(plan, demand);
      case 'recursive':
        return this.ctes.recursive(plan, demand);
    }
  }

  #scan(scan: Scan, { runtimeFilters }: Demand): Flow {
    const table = this.#snapshot.table(scan.table);
    const statistics: StatisticsByColumn = (id) => {
      const found = scan.columns.find(({ column }) => column.id === id);
      return found ? this.domains.stored(scan, found.source) : OPEN;
    };
    const pipeline = scanPipeline(table, withinRanges(table, scan, runtimeFilters), this.scheduler.batchRows);
    return withRuntimeFilters({ pipelines: [pipeline], statistics, buffers: [] }, runtimeFilters);
  }

  #values({ columns, rows }: Values): Flow {
    const series = columns.map(({ type }, index) =>
      frameColumnOf(
        rows.map((row) => row[index]),
        type,
      ),
    );
    const buffer = this.scheduler.newBuffer();
    return loaded(
      columns,
      piecesOf(buffer.arena, load(buffer.arena, { rowCount: rows.length, columns: series })),
      buffer,
    );
  }

  #limit(plan: Limit, { reads }: Demand): Promise<Flow> {
    const columns = columnsRead(plan, reads);
    return this.gathered(this.frames(plan, columns), columns);
  }
}

function load(target: Allocator, { rowCount, columns }: Frame): Chunk {
  return { length: rowCount, vectors: columns.map((series) => toVector(target, series)) };
}

function loaded(columns: readonly Column[], pieces: readonly Piece[], buffer: SpillBuffer): Flow {
  return {
    pipelines: [
      materializedPipeline(
        columns.map((column) => ({ column })),
        pieces,
      ),
    ],
    statistics: () => OPEN,
    buffers: [buffer],
  };
}

/** A series that stands alone is a source, so that threads can share it. */
function constantSeries(plan: Series, { reads }: Demand): Flow | undefined {
  const { input } = plan;
  const operands = [plan.start, plan.stop, plan.step];
  const standsAlone = input.kind === 'values' && input.rows.length === 1 && columnsRead(input, reads).length === 0;
  if (!standsAlone || operands.some(({ kind }) => kind !== 'constant')) return undefined;
  const [start, stop, step] = operands.map((operand) => (operand as Constant).value as bigint);
  const length = Number(seriesLength(start, stop, step));
  if (length === 0) return NO_ROWS;
  const range = step > 0n ? rangeOf(start, stop) : rangeOf(stop, start);
  const source = { kind: 'series', start, step, length } as const;
  return {
    pipelines: [{ source, steps: [], rowCount: length }],
    statistics: (id) => (id === plan.item.id ? range : OPEN),
    buffers: [],
  };
}

function seriesByRow({ input, ...series }: Series, flow: Flow, { reads }: Demand): Flow {
  const { pipelines } = withSteps(flow, { ...series, carried: columnsRead(input, reads) });
  return {
    pipelines: pipelines.map((pipeline) => ({ ...pipeline, rowCount: pipeline.rowCount * SERIES_ROWS })),
    statistics: (id) => (id === series.item.id ? OPEN : flow.statistics(id)),
    buffers: flow.buffers,
  };
}
