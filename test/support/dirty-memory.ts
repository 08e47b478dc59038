/** Fresh memory is all zeros, which hides a read of bytes that were never written. In tests, scratch memory is not. */

import { Workspace } from '../../packages/runtime/src/memory/workspace.ts';

const { allocate } = Workspace.prototype;

Workspace.prototype.allocate = function (bytes) {
  const address = allocate.call(this, bytes);
  this.heap.u8.fill(0xa6, address, address + Math.min(bytes, 4096) + 16);
  return address;
};
