import { type Frame, sliceFrame } from '@ordinaldb/columns';
import {
  allFinished,
  isOutOfMemory,
  newAccount,
  OrdinalError,
  OwnedArena,
  type Part,
  type Runtime,
  stopAccount,
  type Task,
} from '@ordinaldb/runtime';
import { BLOCK_ROWS } from '@ordinaldb/storage';
import { BATCH_ROWS } from '../expression/batch.ts';
import type { Column } from '../plan/expression.ts';
import { type Flow, release, SpillBuffer } from './flow.ts';
import { outputTask } from './output.ts';
import { morselCount, type Pipeline, partOf, type QueryMemory } from './pipeline.ts';
import type { Share } from './share.ts';
import { byteCountOf } from './spill-buffer.ts';
import { markUnbounded } from './unbounded.ts';

/** Output tasks grow to this many morsels, starting from one so that the first rows come soon. */
const MAX_OUTPUT_MORSELS = 8;
/** A morsel that joins may make more rows of than this is split: a little to keep threads busy, much to stream. */
const MORSEL_ROWS = 2 ** 20;
const SPLITS_PER_THREAD = 4;
const MAX_OUTPUT_SPLITS = 4096;

/** Groups can be read just once, and a partition would be sorted again for each part. */
export const isSplittable = ({ source }: Pipeline): boolean => source.kind !== 'groups' && source.kind !== 'partitions';

/** So many bytes cost about as much as a row of a scan, and a row that is sorted as much as so many. */
const ROW_BYTES = 256;
const SORTED_ROW_COST = 4;

function workOf({ source, rowCount }: Pipeline): number {
  if (source.kind === 'blocks' || source.kind === 'gathered') return rowCount + source.bytes / ROW_BYTES;
  if (source.kind === 'materialized') return rowCount + byteCountOf(source.pieces) / ROW_BYTES;
  if (source.kind !== 'partitions') return rowCount;
  return SORTED_ROW_COST * (rowCount + byteCountOf(source.partitions.flat()) / ROW_BYTES);
}

function split(pipeline: Pipeline, most: number): Pipeline {
  const splits = Math.min(most, Math.ceil(pipeline.rowCount / morselCount(pipeline) / MORSEL_ROWS));
  return splits > 1 && isSplittable(pipeline) ? { ...pipeline, splits } : pipeline;
}

export interface SchedulerTuning {
  /** Work on fewer rows stays on the calling thread. */
  readonly inlineRows: number;
  /** The most that an operator keeps in memory, if that is less than its share. */
  readonly operatorBytes: number;
}

/** An operator may have a third of the spare memory, within these shares of all of it. */
const LEAST_SHARE = 1 / 32;
const GREATEST_SHARE = 1 / 4;

/** With this much memory for each thread, a scan's batch is a whole block. */
const AMPLE_THREAD_BYTES = 256 * 2 ** 20;

/** A cursor past any pipeline's last morsel. */
const NO_MORE_MORSELS = 2 ** 31;

/** Made once, since taking an error's stack is a twentieth of a small query. */
const ENDED = new OrdinalError('CLOSED', 'The query has ended.');

type Rest = NonNullable<Part<Frame[]>['rest']>;

/** Runs one query's tasks, and owns its memory. */
export class Scheduler {
  readonly runtime: Runtime;
  readonly arena: OwnedArena;
  readonly memory: QueryMemory;
  readonly account: number;
  readonly #tuning: SchedulerTuning;
  readonly #running = new Set<Promise<unknown>>();
  readonly #buffers = new Set<SpillBuffer>();
  /** The output tasks that wait to be asked for more. */
  readonly #paused = new Set<Rest>();
  readonly #onStop = new Set<(reason: OrdinalError) => void>();
  #stopReason: OrdinalError | undefined;

  constructor(runtime: Runtime, tuning: SchedulerTuning) {
    this.runtime = runtime;
    this.arena = new OwnedArena(runtime.heap);
    this.memory = { arena: this.arena.address, meter: 0 };
    this.account = newAccount(this.arena);
    this.#tuning = tuning;
  }

  /** The bytes that an operator which starts now may keep in memory, over all its threads. */
  get budget(): number {
    const { buffer, spareBytes } = this.runtime.heap;
    const share = Math.max(
      buffer.byteLength * LEAST_SHARE,
      Math.min(buffer.byteLength * GREATEST_SHARE, spareBytes / 3),
    );
    return Math.min(share, this.#tuning.operatorBytes);
  }

  /** The rows in a scan's batch. Longer ones run less JavaScript for each row, and take more scratch memory. */
  get batchRows(): number {
    const { heap, threads } = this.runtime;
    return heap.buffer.byteLength / threads >= AMPLE_THREAD_BYTES ? BLOCK_ROWS : BATCH_ROWS;
  }

  /** The most that any rows take before they spill. */
  get mostMaterializedBytes(): number {
    return Math.min(this.runtime.heap.buffer.byteLength / 2, this.#tuning.operatorBytes);
  }

  /** Memory for one operator's result. Whatever is still held when the query ends is freed then. */
  newBuffer(budget = this.budget): SpillBuffer {
    this.check();
    return new SpillBuffer(this.runtime.heap, this.#buffers, budget);
  }

  /** The same pipelines, with morsels enough for every thread where their work calls for that. */
  spread(pipelines: readonly Pipeline[]): Pipeline[] {
    const wanted = SPLITS_PER_THREAD * this.runtime.threads;
    return pipelines.map((pipeline) => split(pipeline, Math.floor(wanted / morselCount(pipeline))));
  }

  threadsFor(pipelines: readonly Pipeline[]): number {
    const morsels = pipelines.reduce((sum, pipeline) => sum + morselCount(pipeline), 0);
    return this.isSmall(pipelines) ? 1 : Math.max(1, Math.min(this.runtime.threads, morsels));
  }

  /** Runs a task as part of the query: it takes its turns with the query's others, and stops with them. */
  run<Input, Output>(task: Task<Input, Output>, input: Input, inline: boolean): Promise<Output> {
    return this.runtime.run(task, input, { inline, account: this.account });
  }

  /** Shares the pipelines' morsels among threads, and gives each one's result. */
  share<Input, Output>(
    task: Task<Share & Input, Output>,
    pipelines: readonly Pipeline[],
    input: Input & Partial<QueryMemory>,
    threadCount = this.threadsFor(pipelines),
  ): Promise<Output[]> {
    this.check();
    const cursorCount = threadCount * pipelines.length;
    const stopsOthers = (error: OrdinalError): boolean =>
      threadCount > 1 && !isOutOfMemory(error) && pipelines.some(({ steps }) => steps.length > 0);
    const shared = {
      ...this.memory,
      ...input,
      pipelines,
      threadCount,
      cursors: this.arena.zeroed(4 * (cursorCount + 1)),
    };
    const inline = this.isSmall(pipelines);
    const run = (thread: number): Promise<Output> =>
      this.run(task, { ...shared, thread }, inline).catch((error) => {
        // The other threads find no more morsels. Steps can make a morsel endless, so then the whole query stops.
        this.arena.heap.u32.fill(NO_MORE_MORSELS, shared.cursors >>> 2, (shared.cursors >>> 2) + cursorCount);
        if (error instanceof OrdinalError && stopsOthers(error)) this.stop(error);
        throw error;
      });
    return allFinished(Array.from({ length: threadCount }, (_, thread) => run(thread)));
  }

  /** Some of a flow's rows, in order. Threads work only a few morsels ahead of whoever takes them. */
  async *output(
    flow: Flow,
    columns: readonly Column[],
    offset: number,
    count: number,
    meter = 0,
  ): AsyncIterable<Frame> {
    const end = offset + count;
    const ahead: Promise<Part<Frame[]>>[] = [];
    let seen = 0;
    for (const whole of flow.pipelines) {
      const pipeline = split(markUnbounded(whole, [], columns), MAX_OUTPUT_SPLITS);
      const total = morselCount(pipeline);
      const inline = this.isSmall([pipeline]);
      for (let next = 0; (next < total || ahead.length > 0) && seen < end; ) {
        while (next < total && ahead.length < (inline ? 1 : this.runtime.threads)) {
          const first = next;
          const isLarge = pipeline.splits || pipeline.source.kind === 'partitions';
          const most = isLarge ? 1 : MAX_OUTPUT_MORSELS;
          next = inline && !isLarge ? total : Math.min(total, first + Math.min(most, 1 + (first >> 2)));
          const job = {
            ...this.memory,
            meter,
            pipeline: partOf(pipeline, first, next),
            columns,
            first,
            end: next,
            rowLimit: end - seen,
          };
          ahead.push(this.#part(() => this.runtime.start(outputTask, job, { inline, account: this.account })));
        }
        const { output, rest } = await (ahead.shift() as Promise<Part<Frame[]>>);
        if (rest) ahead.unshift(this.#resume(rest, true));
        for (const frame of output) {
          const [from, to] = [Math.max(0, offset - seen), Math.min(frame.rowCount, end - seen)];
          seen += frame.rowCount;
          if (from < to) yield sliceFrame(frame, from, to);
          this.check();
        }
      }
    }
    if (ahead.length === 0) release(flow);
    else {
      const abandon = async (part: Promise<Part<Frame[]>>): Promise<unknown> => {
        const { rest } = await part;
        return rest && this.#resume(rest, false);
      };
      this.#watch(Promise.allSettled(ahead.map(abandon)).then(() => release(flow)));
    }
  }

  #part(work: () => Promise<Part<Frame[]>>): Promise<Part<Frame[]>> {
    return this.track(async () => {
      const part = await work();
      if (part.rest) this.#paused.add(part.rest);
      return part;
    });
  }

  #resume(rest: Rest, isWanted: boolean): Promise<Part<Frame[]>> {
    return this.#part(() => {
      this.#paused.delete(rest);
      return rest(isWanted);
    });
  }

  /** Runs work that uses the query's memory, which `end` then waits for. */
  track<Result>(work: () => Promise<Result>): Promise<Result> {
    this.check();
    return this.#watch(work().catch((error) => Promise.reject(this.#stopReason ?? error)));
  }

  #watch<Result>(result: Promise<Result>): Promise<Result> {
    const forget = (): void => void this.#running.delete(result);
    this.#running.add(result);
    result.then(forget, forget);
    return result;
  }

  check(): void {
    if (this.#stopReason) throw this.#stopReason;
  }

  /** Makes every task fail at its next batch. */
  stop(reason: OrdinalError): void {
    if (this.#stopReason) return;
    this.#stopReason = reason;
    stopAccount(this.runtime.heap, this.account);
    for (const reject of this.#onStop) reject(reason);
  }

  /** Fails as soon as the query is stopped, however long the work takes to notice. The work must be tracked. */
  unlessStopped<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#stopReason) reject(this.#stopReason);
      this.#onStop.add(reject);
      work.then(resolve, reject).then(() => this.#onStop.delete(reject));
    });
  }

  get hasTasks(): boolean {
    return this.#running.size > 0;
  }

  /** Waits for the tasks, and frees the results of all operators. */
  async reset(): Promise<void> {
    while (this.hasTasks) await Promise.allSettled(this.#running);
    for (const rest of this.#paused) this.#watch(rest(false));
    this.#paused.clear();
    if (this.hasTasks) await Promise.allSettled(this.#running);
    for (const buffer of this.#buffers) buffer.free();
  }

  async end(): Promise<void> {
    this.stop(ENDED);
    await this.reset();
    this.arena.release();
  }

  isSmall(pipelines: readonly Pipeline[]): boolean {
    return this.isFew(pipelines.reduce((sum, pipeline) => sum + workOf(pipeline), 0));
  }

  /** Whether work on so many rows stays on the calling thread. */
  isFew(rowCount: number): boolean {
    return rowCount < this.#tuning.inlineRows;
  }
}
