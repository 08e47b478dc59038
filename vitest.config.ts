import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@ordinaldb\/(\w+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^ordinaldb$/, replacement: `${root}src/index.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.ts', 'packages/*/test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts', 'test/support/dirty-memory.ts'],
    testTimeout: process.env.PROPERTY_SCALE ? 0 : 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
  },
});
