// Builds the command. What it always loads becomes one script, for src/cli/bundled.ts to run. What it loads on demand
// stays in ES modules, and those reach the rest through a stub in place of each of its chunks. A stub copies the exports
// once, so no module may `export let`.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const MAIN = 'dist/command-main.js';

/** `options` are those of the library's build. */
export async function buildCommand(options) {
  const { metafile } = await build({
    ...options,
    entryPoints: { 'command-main': 'src/cli/main.ts' },
    chunkNames: 'command-[hash]',
    metafile: true,
  });
  const chunks = new Set([MAIN]);
  for (const chunk of chunks) {
    for (const { path, kind, external } of metafile.outputs[chunk].imports)
      if (kind === 'import-statement' && !external) chunks.add(path);
  }

  const script = await scriptOf(chunks, options);
  const name = `command-${createHash('sha256').update(script).digest('hex').slice(0, 12)}.cjs`;
  writeFileSync(`dist/${name}`, script);
  rmSync(MAIN);
  chunks.delete(MAIN);
  for (const chunk of chunks) {
    const stub = `export const { ${metafile.outputs[chunk].exports.join(', ')} } = bundled('${nameOf(chunk)}');`;
    writeFileSync(chunk, `import { bundled } from './bundled.js';\n${stub}\n`);
  }
  await build({
    ...options,
    entryPoints: { cli: 'src/cli/launch.ts', bundled: 'src/cli/bundled.ts' },
    splitting: false,
    define: { SCRIPT_NAME: JSON.stringify(name) },
    plugins: [
      resolving(/bundled\.ts$/, ({ kind }) => kind !== 'entry-point' && { path: './bundled.js', external: true }),
    ],
  });
}

/** Leaves the code cache that a query's run makes, for those who install where they cannot write. */
export function warmCommand() {
  execFileSync(process.execPath, ['dist/cli.js', 'sql', ':memory:', 'SELECT count(*) FROM range(3)']);
}

const nameOf = (chunk) => basename(chunk, '.js').replace('command-', '');

const resolving = (filter, resolve) => ({
  name: 'resolving',
  setup: (plugin) => plugin.onResolve({ filter }, (args) => resolve(args) || undefined),
});

async function scriptOf(chunks, options) {
  const loaders = [...chunks].map((chunk) => `'${nameOf(chunk)}': () => require('./${chunk}')`);
  const { outputFiles } = await build({
    ...options,
    stdin: { contents: `module.exports = { ${loaders} };`, resolveDir: '.' },
    splitting: false,
    format: 'cjs',
    write: false,

    define: { 'import.meta.url': 'moduleUrl' },
    // To `require`, this name would load a native addon, which `import` does not.
    alias: { 'msgpackr/pack': 'msgpackr/index-no-eval' },
    banner: { js: '(function (require, moduleUrl, importModule, module = {}) {' },
    footer: { js: 'return module.exports;\n})' },
    plugins: [resolving(/./, ({ kind, path }) => kind === 'dynamic-import' && { path, external: true })],
  });
  // A script that comes from a code cache cannot import.
  return outputFiles[0].text.replace(/(?<![.\w])import\((?=")/g, 'importModule(');
}
