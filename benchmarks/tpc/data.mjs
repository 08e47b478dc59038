/** TPC-DS and TPC-H, generated once and kept: data/*.parquet, queries/qNN.sql and schema.sql. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { CACHE, installed, kept } from '../support/cache.mjs';

/** conda-forge's DuckDB 0.10.2 is the build that has both generators linked in. */
function generatorPython() {
  const prefix = join(CACHE, 'dbgen');
  const python = join(prefix, 'bin', 'python');
  if (!existsSync(python))
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'python-duckdb=0.10.2'], {
      stdio: ['ignore', 2, 2],
    });
  return python;
}

const TO_ORC =
  'import sys, pyarrow.orc as o, pyarrow.parquet as p; o.write_table(p.read_table(sys.argv[1]), sys.argv[2], compression="zlib")';

/** The same tables as ORC files, which pyarrow writes. */
export async function asOrc({ name, tables }) {
  const install = (folder) => [
    'micromamba',
    'create',
    '-yq',
    '-p',
    join(folder, 'env'),
    '-c',
    'conda-forge',
    'pyarrow',
  ];
  const folder = await kept(`${name}-orc`, async (out) => {
    const python = join(await installed('pyarrow', install), 'env/bin/python');
    for (const table of tables) execFileSync(python, ['-c', TO_ORC, table.file, join(out, `${table.name}.orc`)]);
  });
  return tables.map((table) => ({ name: table.name, file: join(folder, `${table.name}.orc`) }));
}

/** `suite` is `tpcds` or `tpch`. */
export function generated(suite, scale) {
  const name = `${suite}-sf${scale}`;
  const script = join(import.meta.dirname, 'generate.py');
  const generate = (out) =>
    execFileSync(generatorPython(), [script, suite, String(scale), out], { stdio: ['ignore', 2, 2] });
  const folder = join(CACHE, name);
  if (!existsSync(join(folder, 'schema.sql'))) generate(folder);
  const filesIn = (part) =>
    readdirSync(join(folder, part))
      .sort()
      .map((file) => ({ name: parse(file).name, file: join(folder, part, file) }));
  return {
    name,
    schema: readFileSync(join(folder, 'schema.sql'), 'utf8').trim().split('\n'),
    tables: filesIn('data'),
    queries: filesIn('queries').map(({ name, file }) => ({ name, sql: readFileSync(file, 'utf8') })),
  };
}
