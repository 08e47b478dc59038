import { KERNELS_BASE64 } from '../src/kernels/compiled.ts';
import { Heap } from '../src/memory/heap.ts';

const kernels = new WebAssembly.Module(Buffer.from(KERNELS_BASE64, 'base64'));

export function newHeap(megabytes) {
  const size = megabytes * 16;
  return new Heap(new WebAssembly.Memory({ initial: size, maximum: size, shared: true }), kernels);
}
