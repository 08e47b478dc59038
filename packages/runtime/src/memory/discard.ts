import { MessageChannel, type MessagePort } from 'node:worker_threads';

/** Smaller buffers cost more to discard than to collect. */
const LEAST_BYTES = 32 * 1024;

let closedPort: MessagePort | undefined;

/**
 * Frees a buffer now, and leaves it empty. V8 lets each thread pile up 32 MB of dead buffers, outside `memoryLimit`, and
 * the C allocator keeps what it once needed. Node 20 has no call for this, but a closed port drops what it is sent.
 */
export function discard(buffer: ArrayBuffer): void {
  if (buffer.byteLength < LEAST_BYTES) return;
  if (!closedPort) {
    closedPort = new MessageChannel().port1;
    closedPort.close();
  }
  closedPort.postMessage(undefined, [buffer]);
}
