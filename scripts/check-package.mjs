// Installs the package in an empty folder, from `npm pack` and from a git URL, and uses it there as a user would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';

const root = fileURLToPath(new URL('..', import.meta.url));
const { version, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const flights = join(root, 'node_modules/vega-datasets/data/flights-3m.parquet');
const scratch = mkdtempSync(join(tmpdir(), 'ordinaldb-package-'));

/** The origins with most flights over an hour late, as DuckDB counts them. */
const LATE = [
  { key: 'ORD', doc_count: 12891 },
  { key: 'DFW', doc_count: 8893 },
  { key: 'ATL', doc_count: 6498 },
];

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', timeout: 300_000 });
}

function tarball() {
  run(root, 'npm', 'pack', '--pack-destination', scratch);
  return join(scratch, `ordinaldb-${version}.tgz`);
}

/** A repository of the files as they are now, committed or not. */
function gitUrl() {
  const repository = join(scratch, 'ordinaldb.git');
  const git = (...args) => run(root, 'git', `--git-dir=${repository}`, `--work-tree=${root}`, ...args);
  run(scratch, 'git', 'init', '--bare', repository);
  git('add', '--all');
  git('-c', 'user.name=check', '-c', 'user.email=check@example.com', 'commit', '--no-gpg-sign', '--message=Check');
  return `git+${pathToFileURL(repository)}`;
}

function checkLibrary(folder) {
  copyFileSync(join(root, 'scripts/consumer/main.mts'), join(folder, 'main.mts'));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  run(folder, process.execPath, tsc, '--strict', '--module', 'nodenext', '--target', 'es2022', 'main.mts');
  const { body, aggregations, rows } = JSON.parse(run(folder, process.execPath, 'main.mjs', flights));
  assert.deepEqual(aggregations.late.buckets, LATE);
  assert.deepEqual(rows, LATE);
  return body;
}

function checkCommand(folder, body) {
  const ordinaldb = (...args) => run(folder, join(folder, 'node_modules/.bin/ordinaldb'), ...args);
  assert.equal(ordinaldb('--version').trim(), version);
  assert.match(ordinaldb('import', 'command-db', 'flights', flights), /^Imported 3,000,000 rows/);
  const response = JSON.parse(ordinaldb('search', 'command-db', 'flights', JSON.stringify(body)));
  assert.deepEqual(response.aggregations.late.buckets, LATE);
  assert.match(ordinaldb('sql', 'command-db', 'SELECT count(*) FROM flights'), /^ *3000000$/m);
  assert.match(ordinaldb('inspect', 'command-db'), /^origin +\| VARCHAR +\| dictionary/m);
}

/** Runs each code block, but for the one that CI itself consists of. A comment after a `console.log` is what it prints. */
function checkReadme(folder) {
  for (const [, language, code] of readFileSync(join(root, 'README.md'), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    if (language === 'sh' && !code.startsWith('npm start')) run(folder, 'bash', '-ec', code);
    if (language !== 'js') continue;
    writeFileSync(join(folder, 'readme.mjs'), code);
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    assert.equal(run(folder, process.execPath, 'readme.mjs'), promised.join(''));
  }
}

/** Compiles the manual's TypeScript, and the README's JavaScript as TypeScript. A block with no `db` of its own is given one. */
function checkManual(folder) {
  // The architecture page shows pieces of the engine, which the package does not export.
  const pages = globSync(['README.md', 'docs/*.md'], { cwd: root, ignore: 'docs/architecture.md' });
  const files = pages.flatMap((page) =>
    [...readFileSync(join(root, page), 'utf8').matchAll(/^```[jt]s\n(.*?)^```/gms)].map(([, code], index) => {
      const file = join('manual', `${basename(page, '.md')}-${index + 1}.mts`);
      const given = /(const|using) db\b/.test(code) ? '' : "declare const db: import('ordinaldb').Database;\n";
      mkdirSync(join(folder, 'manual'), { recursive: true });
      writeFileSync(join(folder, file), `${code}${given}export {};\n`);
      return file;
    }),
  );
  const options = '--strict --noEmit --skipLibCheck --module nodenext --target es2022'.split(' ');
  run(folder, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...options, ...files);
  console.log(`The manual's ${files.length} examples compile strictly.`);
}

function checkDeployment(folder) {
  const bundler = join(root, 'node_modules/.bin/esbuild');
  run(
    folder,
    bundler,
    'readme.mjs',
    '--bundle',
    '--platform=node',
    '--format=esm',
    '--external:ordinaldb',
    '--outfile=app/main.mjs',
  );
  assert.match(run(join(folder, 'app'), process.execPath, 'main.mjs'), /doc_count: 2/);

  const listing = () =>
    globSync('**', { cwd: join(folder, 'data') })
      .map((name) => [name, statSync(join(folder, 'data', name)).mtimeMs])
      .sort();
  const before = listing();
  run(folder, 'chmod', '-R', 'a-w', 'data');
  assert.match(
    run(folder, 'npx', 'ordinaldb', 'sql', 'data', 'SELECT city FROM trips GROUP BY 1', '--read-only'),
    /Oslo/,
  );
  run(folder, 'chmod', '-R', 'u+w', 'data');
  assert.deepEqual(listing(), before);

  const files = globSync('node_modules/**', { cwd: folder, dot: true, absolute: true, ignore: 'node_modules/kysely' });
  const megabytes = files.reduce((sum, file) => sum + statSync(file).size, 0) / 2 ** 20;
  assert.ok(megabytes < 60, `The package and its dependencies take ${megabytes} MB.`);
  console.log(
    `It takes ${megabytes.toFixed(1)} MB, and works bundled and on a read-only folder. The README's code runs.`,
  );
}

try {
  for (const source of [tarball, gitUrl]) {
    const folder = join(scratch, source.name);
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
    const nodeTypes = `@types/node@${devDependencies['@types/node']}`;
    run(folder, 'npm', 'install', '--no-audit', '--no-fund', source(), nodeTypes, `kysely@${devDependencies.kysely}`);
    checkCommand(folder, checkLibrary(folder));
    if (source === tarball) for (const check of [checkReadme, checkDeployment, checkManual]) check(folder);
    console.log(`Installed by ${source.name}: the types, the library, its workers and the command work.`);
  }
} catch (error) {
  console.error(`${error.message}\n${error.stdout ?? ''}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
