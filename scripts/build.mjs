// Builds dist/: the kernels, then the library, the command and the worker. With --types, also index.d.ts.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildKernels } from './build-kernels.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

await buildKernels();
rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: Object.entries({ index: 'src/index.ts', cli: 'src/cli/main.ts', worker: 'src/worker.ts' })
    .filter(([, file]) => existsSync(file))
    .map(([out, file]) => ({ in: file, out })),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});

if (process.argv.includes('--types') && existsSync('src/index.ts')) {
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const entry = { filePath: 'src/index.ts', output: { noBanner: true, exportReferencedTypes: false } };
  writeFileSync('dist/index.d.ts', generateDtsBundle([entry], { preferredConfigPath: 'tsconfig.json' })[0]);
}
