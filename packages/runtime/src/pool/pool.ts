import { Worker } from 'node:worker_threads';
import { OrdinalError } from '../errors.ts';
import type { Continuation, Reply, Request, WorkerSetup } from './messages.ts';
import type { Part } from './task.ts';

interface JobKind {
  readonly isResumable: boolean;
  readonly isLarge: boolean;
}

interface Job extends JobKind {
  readonly request: Request;
  readonly resolve: (part: Part<unknown>) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * A worker's garbage lies outside `memoryLimit`. V8 would let each keep four times as many young objects, and lets a heap
 * that may reach 2 GB grow fourfold between collections, rather than twofold.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1800 };
/** How long a background worker, whose 30 MB lie there too, waits for another job. The others keep their compiled code. */
const BACKGROUND_IDLE_MS = 3000;

const workerDied = (cause?: Error): OrdinalError =>
  new OrdinalError('WORKER_DIED', `A worker thread died: ${cause?.message ?? 'it was stopped'}.`, { cause });

/**
 * Workers that start at first need. An idle one lets the process exit.
 *
 * A worker has any number of resumable jobs, of which one may be large, and they take turns there. A job that is
 * not resumable keeps it from all others. A job that no worker can take waits here for the first that can.
 */
export class Pool {
  readonly #url: URL;
  readonly #setup: WorkerSetup;
  readonly #size: number;
  readonly #onDeath: (threadId: number) => void;
  readonly #waiting: Job[] = [];
  readonly #workers = new Map<Worker, Map<number, Job>>();
  /** Those that have a job which is not resumable. */
  readonly #blocked = new WeakSet<Worker>();
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(url: URL, setup: WorkerSetup, size: number, onDeath: (threadId: number) => void) {
    this.#url = url;
    this.#setup = setup;
    this.#size = size;
    this.#onDeath = onDeath;
  }

  run(request: Request, kind: JobKind): Promise<Part<unknown>> {
    return new Promise((resolve, reject) => {
      const job = { ...kind, request, resolve, reject };
      const firstAtomic = kind.isResumable ? this.#waiting.findIndex((other) => !other.isResumable) : -1;
      this.#waiting.splice(firstAtomic < 0 ? this.#waiting.length : firstAtomic, 0, job);
      this.#dispatch();
    });
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#workers.keys()].map((worker) => worker.terminate()));
  }

  #restOf(worker: Worker, job: Job): Part<unknown>['rest'] {
    const { id } = job.request;
    return (isWanted) =>
      new Promise((resolve, reject) => {
        const jobs = this.#workers.get(worker);
        if (!jobs) return reject(workerDied());
        jobs.set(id, { ...job, resolve, reject });
        worker.ref();
        worker.postMessage({ id, isWanted } satisfies Continuation);
      });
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
    for (let at = 0; at < this.#waiting.length; ) {
      const job = this.#waiting[at];
      const worker = this.#findIdle() ?? (this.#workers.size < this.#size ? this.#start() : this.#leastBusy(job));
      if (!worker && !job.isLarge) return;
      if (!worker) {
        at++;
        continue;
      }
      this.#waiting.splice(at, 1);
      try {
        worker.postMessage(job.request, job.request.transfer);
        this.#workers.get(worker)?.set(job.request.id, job);
        if (!job.isResumable) this.#blocked.add(worker);
        worker.ref();
      } catch (error) {
        job.reject(error);
      }
    }
  }

  #findIdle(): Worker | undefined {
    for (const [worker, jobs] of this.#workers) if (jobs.size === 0) return worker;
    return undefined;
  }

  #leastBusy({ isLarge }: Job): Worker | undefined {
    const open = [...this.#workers].filter(
      ([worker, jobs]) => !this.#blocked.has(worker) && !(isLarge && [...jobs.values()].some((job) => job.isLarge)),
    );
    return open.sort(([, a], [, b]) => a.size - b.size)[0]?.[0];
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
    const jobs = new Map<number, Job>();
    let cause: Error | undefined;
    worker.on('message', (reply: Reply) => {
      const job = jobs.get(reply.id) as Job;
      jobs.delete(reply.id);
      if (!job.isResumable) this.#blocked.delete(worker);
      if (jobs.size === 0) worker.unref();
      if ('output' in reply)
        job.resolve({ output: reply.output, rest: reply.hasRest ? this.#restOf(worker, job) : undefined });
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
      this.#workers.delete(worker);
      this.#onDeath(threadId);
      for (const job of jobs.values()) job.reject(workerDied(cause));
      this.#dispatch();
    });
    worker.unref();
    this.#workers.set(worker, jobs);
    return worker;
  }
}
