/** Checks that DuckDB reads what `ordinaldb export` writes, and finds the rows that the same query gives there. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { connect } from '../benchmarks/engines/duckdb.mjs';
import { CLI } from '../benchmarks/support/build.mjs';
import { inScratch } from '../benchmarks/support/cache.mjs';

const VALUES = {
  BIGINT: '9223372036854775807 - range',
  SMALLINT: 'range % 200 - 100',
  'DECIMAL(9,2)': 'range * -1.25',
  'DECIMAL(30,4)': 'range * 12345678901234567.8901',
  DOUBLE: 'range / 7',
  BOOLEAN: 'range % 3 = 0',
  DATE: "DATE '1969-01-01' + range::INTEGER",
  TIMESTAMP: 'make_timestamp((range - 50) * 86399999999)',
  VARCHAR: `['', ' 北京 ', 'a,"b"', 'two' || chr(10) || 'lines', 'NULL'][1 + range % 5]`,
  'VARCHAR[]': "[(range % 4)::VARCHAR, NULL, 'x'][1:range % 4]",
};
const duckdb = await connect(':memory:');

await inScratch(async (folder) => {
  for (const ending of ['parquet', 'csv', 'csv.gz', 'ndjson', 'json']) {
    // CSV has no arrays, and DuckDB reads a JSON fraction by way of a double.
    const unfit = ending.startsWith('csv') ? 'VARCHAR[]' : ending.endsWith('json') && 'DECIMAL(30,4)';
    const types = Object.keys(VALUES).filter((type) => type !== unfit);
    const list = types.map((type, at) => `CASE WHEN range % 11 <> ${at} THEN (${VALUES[type]})::${type} END AS c${at}`);
    const query = `SELECT ${list} FROM range(70000)`;
    const file = join(folder, `rows.${ending}`);
    execFileSync(process.execPath, [CLI, 'export', ':memory:', query, file]);
    const columns = `columns = {${types.map((type, at) => `c${at}: '${type}'`)}}`;
    const reader = ending.startsWith('csv')
      ? `read_csv($1, ${columns}, header = true, allow_quoted_nulls = false)`
      : ending === 'parquet'
        ? 'read_parquet($1)'
        : `read_json($1, ${columns})`;
    const unmatched = `(FROM ${reader} EXCEPT ALL ${query}) UNION ALL (${query} EXCEPT ALL FROM ${reader}) LIMIT 4`;
    assert.deepEqual(await duckdb.run(unmatched, [file]), [], ending);
  }
});
duckdb.close();
console.log('DuckDB reads our Parquet, CSV and JSON back equal.');
