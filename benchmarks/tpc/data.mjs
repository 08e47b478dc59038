/** TPC-DS and TPC-H, generated once and kept: data/*.parquet, queries/qNN.sql and schema.sql. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { CACHE } from '../support/cache.mjs';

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
