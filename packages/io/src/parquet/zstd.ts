import { defineExtension } from '@ordinaldb/runtime';

/** Node 20's zlib has no Zstandard. */
export const ZSTD = defineExtension('zstd', async () => (await import('@hpcc-js/wasm-zstd')).Zstd.load());
