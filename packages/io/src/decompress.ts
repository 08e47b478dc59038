/** The codecs that kernels decode, from shared memory to shared memory. */

import type { Workspace } from '@ordinaldb/runtime';

/** `mostExpansion` is the most bytes that one can stand for, which bounds what a damaged length makes us allocate. */
export const KERNEL_CODECS = {
  deflate: { kernel: 'inflate', workBytes: 20_000, mostExpansion: 1032 },
  snappy: { kernel: 'decompressSnappy', workBytes: 0, mostExpansion: 22 },
  zstd: { kernel: 'decompressZstd', workBytes: 150_000, mostExpansion: 32_768 },
} as const;

export type KernelCodec = (typeof KERNEL_CODECS)[keyof typeof KERNEL_CODECS];

/** Some bytes of shared memory. */
export interface Region {
  readonly address: number;
  readonly length: number;
}

/** Gives the length of the output, or -1 if the input is damaged or does not fit. */
export function decompress(space: Workspace, { kernel, workBytes }: KernelCodec, packed: Region, out: Region): number {
  return space.kernels[kernel](packed.address, packed.length, out.address, out.length, space.allocate(workBytes));
}
