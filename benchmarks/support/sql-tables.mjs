/**
 * Data sets that are some tables, and suites that send ordinaldb and DuckDB the same SQL about them.
 *
 *   dataset := { name, rowCount, tables: { [name]: { from, columns: [name, type, value, modifier?][] } } }
 *
 * DuckDB computes each table's values from `from`, and writes them as Parquet. Both engines load that file.
 */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { connect } from '../engines/duckdb.mjs';
import { library, storageOf } from './build.mjs';
import { kept } from './cache.mjs';
import { MEMORY_GB, THREADS } from './limits.mjs';
import { geometricMean, median, timed, warmMedian } from './measure.mjs';
import { figure, table, targets } from './report.mjs';

/** A whole number below `count`, from the row number `i`. */
export const uniform = (seed, count) => `(hash(i * 64 + ${seed}) % ${count})::BIGINT`;
/** The same, by Zipf's law with exponent 1. */
export const skewed = (seed, count) => `(floor(pow(${count + 1}, ${uniform(seed, 2 ** 30)} / ${2 ** 30})) - 1)::BIGINT`;
export const pick = (words, rank) => `[${words.map((word) => `'${word}'`)}][1 + ${rank} % ${words.length}]`;

const quote = (text) => `'${text.replaceAll("'", "''")}'`;
const folderName = ({ name, rowCount, tables }) =>
  `${name}-${rowCount}-${createHash('sha1').update(JSON.stringify(tables)).digest('hex').slice(0, 8)}`;

function filesOf(dataset) {
  return kept(`files/${folderName(dataset)}`, async (folder) => {
    const db = await connect(':memory:');
    for (const [name, { from, columns }] of Object.entries(dataset.tables)) {
      const values = columns.map(([column, type, value]) => `(${value})::${type} AS ${column}`);
      await db.run(`COPY (SELECT ${values} FROM ${from}) TO ${quote(join(folder, `${name}.parquet`))}`);
    }
    db.close();
  });
}

async function connectToLoad(engine, folder) {
  if (engine.name === 'duckdb') {
    const db = await connect(join(folder, 't.duckdb'));
    return { run: db.run, finish: () => db.run('CHECKPOINT').then(db.close) };
  }
  const db = await (await library()).open(folder, { threads: THREADS, memoryLimit: `${MEMORY_GB}GB` });
  return { run: (sql) => db.sql(sql), finish: () => db.settle().then(() => db.close()) };
}

export function loaded(engine, dataset, { again } = {}) {
  const load = async (folder) => {
    const files = await filesOf(dataset);
    const db = await connectToLoad(engine, folder);
    for (const [name, { columns }] of Object.entries(dataset.tables)) {
      const declared = columns.map(
        ([column, type, , modifier = '']) => `${column} ${type} ${engine.name === 'duckdb' ? '' : modifier}`,
      );
      await db.run(`CREATE TABLE ${name} (${declared})`);
      await db.run(`INSERT INTO ${name} SELECT * FROM ${quote(join(files, `${name}.parquet`))}`);
    }
    await db.finish();
  };
  return kept(`data/${storageOf(engine)}/${folderName(dataset)}`, load, { again });
}

/** Times become milliseconds and big integers numbers. A text that is a number counts as that number. */
export function plain(value) {
  if (value === null) return null;
  if (Array.isArray(value)) return value.map(plain);
  const number = Number(value);
  return value !== '' && Number.isFinite(number) ? number : String(value);
}

/** Whether two answers agree, but for the last digits, which depend on the order of additions. */
function agree(a, b) {
  if (Array.isArray(a)) return a.length === b?.length && a.every((item, index) => agree(item, b[index]));
  return (
    a === b || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), 1e-3))
  );
}

/** The median time of a query, with the processor time that it took on all threads, and its answer. */
export async function timeQuery(session, sql, seconds) {
  const cpuTimes = [];
  const run = async () => {
    const before = process.cpuUsage();
    const result = await timed(() => session.run(sql));
    const { user, system } = process.cpuUsage(before);
    cpuTimes.push((user + system) / 1000);
    return result;
  };
  const { ms, answer } = await warmMedian(run, seconds);
  return { ms, cpuMs: median(cpuTimes.slice(1)), answer: plain(answer) };
}

/** Each cell is `{ ms, answer? }`, or `{ error }` where an engine refused it. One with no answer is not compared. */
export function reportAgainstDuckdb({ ordinaldb: ours, duckdb: theirs }, { title, mostMean, mostWorst }) {
  const labels = Object.keys(ours ?? theirs ?? {});
  const ratioOf = (label) => ours?.[label].ms / theirs?.[label]?.ms;
  const isWrong = (label) => {
    const [own, other] = [ours?.[label], theirs?.[label]];
    return Boolean(own?.error ?? (own?.answer && other?.answer && !agree(other.answer, own.answer)));
  };
  const compared = labels.filter((label) => Number.isFinite(ratioOf(label)));
  const ratios = compared.map(ratioOf);
  const wrongCount = labels.filter(isWrong).length;
  const shown = (cell) => (cell?.error ? 'refused' : figure(cell?.ms));
  const rows = labels.map((label) => [
    label.replaceAll('|', '\\|'),
    shown(ours?.[label]) + (isWrong(label) ? ' †' : ''),
    shown(theirs?.[label]),
    ratioOf(label) > 1 ? `**${figure(ratioOf(label), 'x')}, a loss**` : figure(ratioOf(label), 'x'),
  ]);
  return {
    isWrong: wrongCount > 0,
    plot: title && { title, speedups: compared.map((label) => [label, 1 / ratioOf(label)]) },
    blocks: [
      targets([
        [
          `At most ${mostMean}x DuckDB's time in geometric mean, of ${compared.length}`,
          geometricMean(ratios),
          'x',
          (x) => x <= mostMean,
        ],
        [`None over ${mostWorst}x: the worst`, Math.max(...ratios), 'x', (x) => x <= mostWorst],
        [
          `None over ${mostWorst}x: how many are`,
          ours && theirs && ratios.filter((x) => x > mostWorst).length,
          '',
          (count) => count === 0,
        ],
        ["Our answers equal DuckDB's", ours && theirs && wrongCount, ' differ', (count) => count === 0],
      ]),
      table(['ms', 'ordinaldb', 'duckdb', 'ordinaldb / duckdb'], rows),
    ],
  };
}
