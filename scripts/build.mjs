// Builds dist/: the kernels, then the library, the command, the worker and the console. With --types, also index.d.ts.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCommand, warmCommand } from './build-command.mjs';
import { buildKernels } from './build-kernels.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

await buildKernels();
rmSync('dist', { recursive: true, force: true });
const options = {
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
};
await build({ ...options, entryPoints: { index: 'src/index.ts', worker: 'src/worker.ts', kysely: 'src/kysely.ts' } });
await buildCommand(options);

await build({
  entryPoints: ['main.ts', 'style.css', 'index.html'].map((name) => `packages/server/console/${name}`),
  outdir: 'dist/console',
  bundle: true,
  minify: true,
  format: 'esm',
  loader: { '.html': 'copy' },
  logLevel: 'warning',
});

if (process.argv.includes('--types')) {
  warmCommand();
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const entry = { filePath: 'src/index.ts', output: { noBanner: true, exportReferencedTypes: false } };
  writeFileSync('dist/index.d.ts', generateDtsBundle([entry], { preferredConfigPath: 'tsconfig.json' })[0]);
  // Bundled, it would declare a Database of its own, which no other could stand in for.
  const { default: ts } = await import('typescript');
  const { outputText } = ts.transpileDeclaration(readFileSync('src/kysely.ts', 'utf8'), {});
  writeFileSync('dist/kysely.d.ts', outputText.replace('./database.ts', './index.js'));
}
