export { checksum } from './checksum.ts';
export { assert, cancellation, checkSignal, closedError, type ErrorCode, OrdinalError } from './errors.ts';
export { defineExtension, extensionNamed } from './extension.ts';
export type { Kernels } from './kernels/compiled.ts';
export {
  ABSOLUTE,
  ADD,
  AND,
  AND_NOT,
  DIVIDE,
  DOWN,
  EQUAL,
  F64,
  GREATER,
  HALF_AWAY,
  HALF_EVEN,
  I32,
  I64,
  I128,
  JSON_ARRAY,
  JSON_BOOLEAN,
  JSON_ESCAPED,
  JSON_NULL,
  JSON_NUMBER,
  JSON_OBJECT,
  JSON_STRING,
  LESS,
  MULTIPLY,
  NEGATIVE,
  OR,
  SPAN,
  SQUARE_ROOT,
  SUBTRACT,
  TERMS_PER_PAGE,
  TO_ZERO,
  U8,
  U16,
  UP,
} from './kernels/constants.ts';
export { nodeCrypto, requireLater } from './later.ts';
export { type Allocation, Allocator, Arena, OwnedArena } from './memory/arena.ts';
export { discard } from './memory/discard.ts';
export { HashTable, type HashTableOptions, type HashTableState, type RowShape } from './memory/hash-table.ts';
export { type Heap, isOutOfMemory } from './memory/heap.ts';
export { Lease } from './memory/lease.ts';
export { withScratchWorkspace } from './memory/scratch.ts';
export { type Workspace, withWorkspace } from './memory/workspace.ts';
export { newAccount, stopAccount } from './pool/account.ts';
export { serveTasks } from './pool/serve.ts';
export { defineTask, type Part, type Resumable, type Streaming, type Task, toEnd } from './pool/task.ts';
export { allFinished, BackgroundTasks, Queue, untilAborted } from './promises.ts';
export { Recent } from './recent.ts';
export { type Placement, pauseIfDue, Runtime, type RuntimeOptions } from './runtime.ts';
export { sizeInBytes } from './size.ts';
export { suggest } from './suggest.ts';
