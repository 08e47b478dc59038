import { type Frame, sliceFrame } from '@ordinaldb/columns';
import { withWorkspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, type Snapshot } from '@ordinaldb/storage';
import type { Domains } from '../operators/aggregate/domains.ts';
import type { CollectSink } from '../operators/materialize/sink.ts';
import type { Column } from '../plan/expression.ts';
import { inputsOf, outputOf, type Plan } from '../plan/plan.ts';
import type { Settings } from '../plan/settings.ts';
import { nodesOf, readsOf } from '../plan/walk.ts';
import { type Cutoff, type Demand, reading } from './demand.ts';
import { type Flow, release, rowsIn, type SpillBuffer, withSteps } from './flow.ts';
import { chunkOf, loadedFlow } from './load.ts';
import { METER_BYTES, readMeter } from './meter.ts';
import type { Scheduler } from './scheduler.ts';
import { type Piece, SpillWriter } from './spill-buffer.ts';
import { type Sinks, sinkTask } from './tasks.ts';
import { markUnbounded } from './unbounded.ts';

const CUTOFF_GROWTH = 4;

/** Gives the flow of one node, and asks `run` for those of its inputs. */
export type Operators = (run: Execution, plan: Plan, demand: Demand) => Promise<Flow>;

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
  readonly snapshot: Snapshot;
  /** Nodes that stand for rows which are already at hand. */
  readonly provided = new WeakMap<Plan, () => Flow>();
  readonly #operators: Operators;
  readonly #meters = new Map<Plan, { meter: number; consumer: number }>();

  constructor(operators: Operators, snapshot: Snapshot, scheduler: Scheduler, domains: Domains, settings: Settings) {
    this.#operators = operators;
    this.snapshot = snapshot;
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
      mayBeEndless ? this.#firstRows(input, columns, demand) : this.flow(input, demand),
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
    const flow = this.provided.get(plan)?.() ?? (await this.#operators(this, plan, demand));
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
          pieces.push(...space.scope(() => writer.put(chunkOf(space, part))));
        }
      });
      await this.scheduler.runtime.pause();
    }
    return loadedFlow(columns, pieces, buffer);
  }

  /**
   * At least `rowLimit` rows of a plan, or all of them, though a recursion in it may have no end. Nothing says how many
   * of that one's rows the operators above will drop, so it is cut off ever later until they give enough.
   */
  async #firstRows(plan: Plan, columns: readonly Column[], demand: Demand & { rowLimit: number }): Promise<Flow> {
    for (let rowCount = demand.rowLimit; ; rowCount *= CUTOFF_GROWTH) {
      const cutoff: Cutoff = { rowCount, wasReached: false };
      const flow = await this.flow(plan, { ...demand, cutoff });
      if (!cutoff.wasReached) return flow;
      const first = await this.gathered(this.scheduler.output(flow, columns, 0, demand.rowLimit), columns);
      if (rowsIn(first) === demand.rowLimit) return first;
      if (cutoff.failure) throw cutoff.failure;
      release(first);
    }
  }
}
