import { Worker } from 'node:worker_threads';
import { OrdinalError } from '../errors.ts';
import type { Reply, Request, WorkerSetup } from './messages.ts';

interface Job {
  readonly request: Request;
  readonly resolve: (output: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * A worker's garbage lies outside `memoryLimit`. V8 would let each keep four times as many young objects, and lets a heap
 * that may reach 2 GB grow fourfold between collections, rather than twofold.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1800 };
/** How long a background worker, whose 30 MB lie there too, waits for another job. The others keep their compiled code. */
const BACKGROUND_IDLE_MS = 3000;

/** Workers that start at first need and take a job at a time, in order. An idle one lets the process exit. */
export class Pool {
  readonly #url: URL;
  readonly #setup: WorkerSetup;
  readonly #size: number;
  readonly #onDeath: (threadId: number) => void;
  readonly #waiting: Job[] = [];
  readonly #workers = new Map<Worker, Job | undefined>();
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(url: URL, setup: WorkerSetup, size: number, onDeath: (threadId: number) => void) {
    this.#url = url;
    this.#setup = setup;
    this.#size = size;
    this.#onDeath = onDeath;
  }

  run(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, resolve, reject });
      this.#dispatch();
    });
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#workers.keys()].map((worker) => worker.terminate()));
  }

  #stopIdle(): void {
    for (let worker = this.#findIdle(); worker; worker = this.#findIdle()) {
      this.#workers.delete(worker);
      void worker.terminate();
    }
  }

  #dispatch(): void {
    if (this.#setup.background) {
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => this.#stopIdle(), BACKGROUND_IDLE_MS).unref();
    }
    while (this.#waiting.length > 0) {
      const worker = this.#findIdle() ?? (this.#workers.size < this.#size ? this.#start() : undefined);
      if (!worker) return;
      const job = this.#waiting.shift() as Job;
      try {
        worker.postMessage(job.request, job.request.transfer);
        this.#workers.set(worker, job);
        worker.ref();
      } catch (error) {
        job.reject(error);
      }
    }
  }

  #findIdle(): Worker | undefined {
    for (const [worker, job] of this.#workers) if (!job) return worker;
    return undefined;
  }

  #start(): Worker {
    // The host's own flags, such as --input-type or a loader, are not meant for this file. A file that a worker opens is
    // closed by the query that owns it.
    const worker = new Worker(this.#url, {
      workerData: this.#setup,
      execArgv: [],
      trackUnmanagedFds: false,
      resourceLimits: RESOURCE_LIMITS,
    });
    const { threadId } = worker;
    let cause: Error | undefined;
    worker.on('message', (reply: Reply) => {
      const job = this.#workers.get(worker) as Job;
      this.#workers.set(worker, undefined);
      worker.unref();
      if ('output' in reply) job.resolve(reply.output);
      else
        job.reject(
          reply.code ? new OrdinalError(reply.code, reply.error.message, { cause: reply.error }) : reply.error,
        );
      this.#dispatch();
    });
    worker.on('error', (error) => {
      cause = error;
    });
    worker.on('exit', () => {
      const job = this.#workers.get(worker);
      this.#workers.delete(worker);
      this.#onDeath(threadId);
      job?.reject(
        new OrdinalError('WORKER_DIED', `A worker thread died: ${cause?.message ?? 'it was stopped'}.`, { cause }),
      );
      this.#dispatch();
    });
    worker.unref();
    this.#workers.set(worker, undefined);
    return worker;
  }
}
