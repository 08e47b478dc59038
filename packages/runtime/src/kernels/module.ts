import { KERNELS_BASE64 } from './compiled.ts';

let compiled: WebAssembly.Module | undefined;

export function kernelsModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(Buffer.from(KERNELS_BASE64, 'base64'));
  return compiled;
}
