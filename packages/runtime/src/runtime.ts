import { loadChecksums } from './checksum.ts';
import { loadedExtensions } from './extension.ts';
import { kernelsModule } from './kernels/module.ts';
import { Heap } from './memory/heap.ts';
import { Pool } from './pool/pool.ts';
import type { Part, Task } from './pool/task.ts';
import { Turns } from './pool/turns.ts';

export interface RuntimeOptions {
  /** The module that calls `serveTasks`. */
  readonly workerUrl: URL;
  readonly threads: number;
  readonly memoryBytes: number;
}

export interface Placement {
  /** Runs on the calling thread, for work that costs less than a message would. */
  readonly inline?: boolean;
  /** Runs on a thread of its own at a low priority, so that no query queues behind it. */
  readonly background?: boolean;
  /** Takes much memory and cannot spill, so a worker starts no other such task beside it. */
  readonly isLarge?: boolean;
  /** That of the query which the task is part of. Its time counts towards the query's, and it stops with the query. */
  readonly account?: number;
  readonly transfer?: readonly ArrayBuffer[];
}

const WASM_PAGE_BYTES = 65536;
/** What a thread needs for the batches that it is reading, grouping and spilling. */
const THREAD_BYTES = 16 * 2 ** 20;
/** How long an unused runtime waits for the next `open()`. */
const LINGER_MS = 1000;

const runtimes = new Map<string, Runtime>();
const callingThread = new Turns();
let lastRequestId = 0;

/** For a long loop on the calling thread that is no task: a promise to wait for, if the event loop is due. */
export const pauseIfDue = (): Promise<void> | undefined => callingThread.pauseIfDue();

/** One shared memory and the threads that work in it. Databases opened with the same options share one. */
export class Runtime {
  readonly heap: Heap;
  readonly threads: number;
  readonly #key: string;
  readonly #foreground: Pool;
  readonly #background: Pool;
  #users = 0;
  #linger: NodeJS.Timeout | undefined;

  private constructor(key: string, { workerUrl, threads, memoryBytes }: RuntimeOptions) {
    const size = Math.floor(memoryBytes / WASM_PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: size, maximum: size, shared: true });
    const kernels = kernelsModule();
    this.heap = new Heap(memory, kernels);
    this.threads = Math.min(threads, Math.floor(memoryBytes / THREAD_BYTES));
    this.#key = key;
    const onDeath = (threadId: number): void => this.heap.pages.unlock(threadId);
    this.#foreground = new Pool(workerUrl, { memory, kernels, background: false }, this.threads, onDeath);
    this.#background = new Pool(workerUrl, { memory, kernels, background: true }, 1, onDeath);
  }

  static async acquire(options: RuntimeOptions): Promise<Runtime> {
    await loadChecksums();
    const key = `${options.threads} ${options.memoryBytes} ${options.workerUrl}`;
    const runtime = runtimes.get(key) ?? new Runtime(key, options);
    runtimes.set(key, runtime);
    runtime.#users++;
    clearTimeout(runtime.#linger);
    return runtime;
  }

  release(): void {
    if (--this.#users > 0) return;
    this.#linger = setTimeout(() => {
      runtimes.delete(this.#key);
      void this.#foreground.stop();
      void this.#background.stop();
    }, LINGER_MS).unref();
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, placement?: Placement): Promise<Output> {
    return (await this.start(task, input, placement)).output;
  }

  /** Runs a task that may give its output in parts, as far as the first. */
  start<Input, Output>(task: Task<Input, Output>, input: Input, placement: Placement = {}): Promise<Part<Output>> {
    const { inline, background, isLarge = false, account = 0, transfer = [] } = placement;
    if (inline) return callingThread.run(task, input, this.heap, account);
    const extensions = background ? [] : loadedExtensions;
    const request = { id: ++lastRequestId, task: task.name, input, extensions, account, transfer };
    return (background ? this.#background : this.#foreground).run(request, {
      isResumable: task.isResumable,
      isLarge,
    }) as Promise<Part<Output>>;
  }

  /** To await between steps of work on the calling thread. It lets the event loop run whenever that is due. */
  pause(): Promise<void> | undefined {
    return callingThread.pause();
  }
}
