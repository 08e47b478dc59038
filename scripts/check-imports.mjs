// Checks that imports run one way, between packages and between files, and that a package is entered only through its
// index.ts.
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

/** A grammar is recursive, so the files of each of these folders may import each other. */
const RECURSIVE = ['parser', 'binder'].map((name) => join('packages', 'sql', 'src', name) + sep);

const isRecursion = (from, to) =>
  RECURSIVE.some((folder) => [from, to].every((file) => relative(root, file).startsWith(folder)));

/** A circle for each import that closes one. `imports` has the files that each file imports, for its types too. */
function* circlesOf(imports) {
  const done = new Set();
  function* visit(file, path) {
    if (done.has(file)) return;
    if (path.includes(file)) {
      const circle = [...path.slice(path.indexOf(file)), file];
      if (!circle.every((each) => isRecursion(file, each)))
        yield `these import each other in a circle: ${circle.map((each) => relative(root, each)).join(' -> ')}`;
      return;
    }
    for (const next of imports.get(file) ?? []) yield* visit(next, [...path, file]);
    done.add(file);
  }
  for (const file of imports.keys()) yield* visit(file, []);
}

function* problemsOf(unit) {
  if (!STANDS_ON.has(unit.name)) {
    yield `packages/${unit.name} has no place in the import order of scripts/check-imports.mjs`;
    return;
  }
  const imports = new Map();
  for (const path of readdirSync(unit.folder, { recursive: true }).filter((path) => path.endsWith('.ts'))) {
    const file = join(unit.folder, path);
    const text = readFileSync(file, 'utf8');
    imports.set(file, new Set());
    for (const { fileName: specifier, pos } of ts.preProcessFile(text, true, true).importedFiles) {
      if (specifier.startsWith('.')) imports.get(file).add(resolve(dirname(file), specifier));
      const problem = problemWith(specifier, file, unit);
      if (problem) yield `${relative(root, file)}:${text.slice(0, pos).split('\n').length}: '${specifier}' ${problem}`;
    }
  }
  yield* circlesOf(imports);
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
