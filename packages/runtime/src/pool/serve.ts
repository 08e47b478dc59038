import { setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { loadChecksums } from '../checksum.ts';
import { assert, OrdinalError } from '../errors.ts';
import { extensionNamed, loadedExtensions } from '../extension.ts';
import { discard } from '../memory/discard.ts';
import { Heap } from '../memory/heap.ts';
import type { Continuation, Reply, Request, WorkerSetup } from './messages.ts';
import type { Part, Task } from './task.ts';
import { Turns } from './turns.ts';

const BACKGROUND_NICENESS = 10;

/** The whole life of a worker thread. */
// biome-ignore lint/suspicious/noExplicitAny: each task has types of its own, which `Runtime.run` checks.
export async function serveTasks(tasks: readonly Task<any, any>[]): Promise<void> {
  const port = parentPort;
  assert(port, 'tasks are served by a worker thread');
  const { memory, kernels, background } = workerData as WorkerSetup;
  if (background) yieldToQueries();
  await loadChecksums();
  const heap = new Heap(memory, kernels);
  const turns = new Turns();
  const waiting = new Map<number, (isWanted: boolean) => Promise<void>>();

  const reply = async (id: number, task: Task<unknown, unknown>, part: Promise<Part<unknown>>): Promise<void> => {
    waiting.delete(id);
    try {
      const { output, rest } = await part;
      if (rest) waiting.set(id, (isWanted) => reply(id, task, rest(isWanted)));
      port.postMessage({ id, output, hasRest: Boolean(rest) } satisfies Reply, task.transfers?.(output));
    } catch (error) {
      const code = error instanceof OrdinalError ? error.code : undefined;
      port.postMessage({ id, error: error as Error, code } satisfies Reply);
    }
  };

  port.on('message', async (request: Request | Continuation) => {
    if ('isWanted' in request) return waiting.get(request.id)?.(request.isWanted);
    const task = tasks.find(({ name }) => name === request.task);
    assert(task, `the worker has the task ${request.task}`);
    const run = (): Promise<Part<unknown>> => turns.run(task, request.input, heap, request.account);
    const loading = request.extensions
      .filter((name) => !loadedExtensions.includes(name))
      .map((name) => extensionNamed(name).load());
    await reply(request.id, task, loading.length > 0 ? Promise.all(loading).then(run) : run());
    request.transfer.forEach(discard);
  });
}

// Only on Linux is a priority the thread's own rather than the whole process's.
function yieldToQueries(): void {
  try {
    if (process.platform === 'linux') setPriority(BACKGROUND_NICENESS);
  } catch {
    // The process is nicer than that already.
  }
}
