// Compiles packages/runtime/assembly into one TypeScript module: the binary, and the kernels' signatures.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

const FOLDER = 'packages/runtime/assembly';
const OUTPUT = 'packages/runtime/src/kernels/compiled.ts';
const FLAGS =
  '-O3 --runtime stub --noAssert --enable simd,threads --importMemory --sharedMemory --noExportMemory --maximumMemory 65536';

const read = (file) => readFileSync(file, 'utf8');
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// WebAssembly takes a 64-bit integer as a bigint, and gives a bool as 0 or 1.
function signatures(source) {
  const types = { i64: 'bigint', u64: 'bigint', bool: 'boolean', void: 'void' };
  return [...source.matchAll(/^export function (\w+)\(([^)]*)\): (\w+)/gm)].map(([, name, parameters, result]) => {
    const typed = parameters.replace(/: (\w+)/g, (_, type) => `: ${types[type] ?? 'number'}`).replace(/\s+/g, ' ');
    return `  ${name}(${typed}): ${result === 'bool' ? '0 | 1' : (types[result] ?? 'number')};`;
  });
}

export async function buildKernels() {
  const sources = readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`);
  const inputs = [
    ...sources,
    'packages/runtime/src/kernels/constants.ts',
    'scripts/build-kernels.mjs',
    'scripts/rotate-loops.mjs',
  ];
  if (inputs.every((file) => modified(file) < modified(OUTPUT))) return;

  const { default: asc } = await import('assemblyscript/asc');
  const { rotateLoops } = await import('./rotate-loops.mjs');
  let binary;
  const { error } = await asc.main(
    [`${FOLDER}/index.ts`, '--outFile', 'kernels.wasm', '--debug', ...FLAGS.split(' ')],
    {
      stderr: process.stderr,
      transforms: [rotateLoops],
      readFile: (file) => (modified(file) ? read(file).replaceAll(/^\/\/ @inline$/gm, '@inline') : null),
      writeFile: (_, contents) => {
        binary = contents;
      },
    },
  );
  if (error) throw error;

  const exported = [...read(`${FOLDER}/index.ts`).matchAll(/from '\.\/(.+)'/g)].map(
    ([, name]) => `${FOLDER}/${name}.ts`,
  );
  const declared = exported.flatMap((file) => signatures(read(file)));
  // Of two kernels with one name, the compiler would silently export one.
  const names = declared.map((signature) => signature.split('(')[0].trim());
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new Error(`Two kernels are named ${repeated}.`);
  const lines = [
    `// Generated from ${FOLDER}.`,
    'export interface Kernels {',
    ...declared,
    '}',
    `export const KERNELS_BASE64: string = '${Buffer.from(binary).toString('base64')}';`,
  ];
  writeFileSync(OUTPUT, `${lines.join('\n')}\n`);
}
