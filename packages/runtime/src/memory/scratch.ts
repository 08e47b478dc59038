import { kernelsModule } from '../kernels/module.ts';
import { Heap, isOutOfMemory } from './heap.ts';
import { type Workspace, withWorkspace } from './workspace.ts';

const WASM_PAGE_BYTES = 65536;
const SMALL_BYTES = 4 * 2 ** 20;
/** Room for a few copies of the longest text. Pages that are never touched cost nothing. */
const LARGE_BYTES = 2 ** 30;

let small: Heap | undefined;

function newHeap(bytes: number): Heap {
  const size = bytes / WASM_PAGE_BYTES;
  return new Heap(new WebAssembly.Memory({ initial: size, maximum: size, shared: true }), kernelsModule());
}

/**
 * Runs synchronous work on a statement's constants, which is done before any database lends its memory. Work that
 * outgrows a small memory runs again in a large one, which is then dropped.
 */
export function withScratchWorkspace<Result>(work: (space: Workspace) => Result): Result {
  small ??= newHeap(SMALL_BYTES);
  try {
    return withWorkspace(small, work);
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return withWorkspace(newHeap(LARGE_BYTES), work);
  }
}
