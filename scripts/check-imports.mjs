// Checks that imports run one way between packages, and that a package is entered only through its index.ts.
// Usage: node scripts/check-imports.mjs [repository]
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** What each package stands on. It may import those, and whatever they may. */
const STANDS_ON = new Map([
  ['runtime', []],
  ['columns', ['runtime']],
  ['storage', ['columns']],
  ['index', ['storage']],
  ['exec', ['index']],
  ['sql', ['exec']],
  ['search', ['exec']],
  ['io', ['storage']],
  ['server', ['sql', 'search']],
  ['trino', ['exec', 'io']],
  ['session', ['sql', 'search', 'trino']],
  ['postgres', ['session']],
  ['ordinaldb', ['server', 'postgres']],
]);

const below = (name) => STANDS_ON.get(name).flatMap((lower) => [lower, ...below(lower)]);

function problemWith(specifier, file, { name, folder }) {
  if (specifier.startsWith('.')) {
    const isInside = resolve(dirname(file), specifier).startsWith(folder + sep);
    return isInside ? undefined : `leaves the source of ${name}: enter another package as @ordinaldb/<name>`;
  }
  const [, target, subpath] = /^(?:@ordinaldb\/|(?=ordinaldb(?:\/|$)))([^/]+)(.*)/.exec(specifier) ?? [];
  if (target === undefined) return undefined;
  if (subpath) return `goes around the index.ts of ${target}`;
  return below(name).includes(target) ? undefined : `runs the wrong way: ${name} may not import ${target}`;
}

function* problemsOf(unit) {
  if (!STANDS_ON.has(unit.name)) {
    yield `packages/${unit.name} has no place in the import order of scripts/check-imports.mjs`;
    return;
  }
  for (const path of readdirSync(unit.folder, { recursive: true }).filter((path) => path.endsWith('.ts'))) {
    const file = join(unit.folder, path);
    const text = readFileSync(file, 'utf8');
    for (const { fileName: specifier, pos } of ts.preProcessFile(text, true, true).importedFiles) {
      const problem = problemWith(specifier, file, unit);
      if (problem) yield `${relative(root, file)}:${text.slice(0, pos).split('\n').length}: '${specifier}' ${problem}`;
    }
  }
}

const root = resolve(process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url)));
const units = [
  { name: 'ordinaldb', folder: join(root, 'src') },
  ...readdirSync(join(root, 'packages')).map((name) => ({ name, folder: join(root, 'packages', name, 'src') })),
];
const problems = units.flatMap((unit) => [...problemsOf(unit)]);
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exit(1);
console.log(`Imports run one way in ${units.length} packages.`);
