/** flights-3m of the package vega-datasets. DuckDB writes its other sizes and formats. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../engines/duckdb.mjs';
import { kept } from '../support/cache.mjs';

const ORIGINAL = join(import.meta.dirname, '../../node_modules/vega-datasets/data/flights-3m.parquet');
const ROW_COUNT = 3_000_000;
const COLUMNS = [
  { name: 'date', type: 'TIMESTAMP' },
  { name: 'delay', type: 'BIGINT' },
  { name: 'distance', type: 'BIGINT' },
  // The counts are rough: they only choose between a peer's encodings.
  { name: 'origin', type: 'VARCHAR', termCount: 250 },
  { name: 'destination', type: 'VARCHAR', termCount: 250 },
];

/** A file of the first `scale` of the rows, which repeat past 1. */
export async function flightsFile(scale, format) {
  const rowCount = Math.round(ROW_COUNT * scale);
  const folder = await kept(`files/flights-${rowCount}-${format}`, async (folder) => {
    const db = await connect(':memory:');
    const copies = Array(Math.ceil(scale)).fill('FROM read_parquet($1)').join(' UNION ALL ');
    const options = format === 'json' ? "(TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%SZ')" : '';
    const target = join(folder, `flights.${format}`).replaceAll("'", "''");
    await db.run(`CREATE TABLE t AS ${copies} LIMIT ${rowCount}`, [ORIGINAL]);
    await db.run(`COPY t TO '${target}' ${options}`);
    db.close();
  });
  return { name: 'flights', rowCount, columns: COLUMNS, file: join(folder, `flights.${format}`), format };
}

export async function flights(scale, format = 'parquet') {
  const json = await flightsFile(scale, 'json');
  let lines;
  const jsonLines = ({ from, count }, prefix = '') => {
    lines ??= readFileSync(json.file, 'latin1').split('\n');
    return Buffer.from(`${prefix}${lines.slice(from, from + count).join(`\n${prefix}`)}\n`);
  };
  const source = scale === 1 && format === 'parquet' ? { file: ORIGINAL, format } : await flightsFile(scale, format);
  return { ...json, ...source, jsonLines };
}
