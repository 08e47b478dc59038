/** The two engines, holding the same tables. An answer is sorted lines of text, or an Error. */
import { fork } from 'node:child_process';
import { open } from '../../dist/index.js';
import { parametersOf } from './parameters.mjs';
import { statementsOf } from './tables.mjs';

const MICROS = { year: 360 * 86_400e6, month: 30 * 86_400e6, day: 86_400e6 };

/** Of equal intervals, either may be shown, so one is compared by its length. */
function lengthOf(text) {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /(-?)(\d+):(\d+):([\d.]+)/.exec(text) ?? [];
  const clock = (sign ? -1e6 : 1e6) * (3600 * hours + 60 * minutes + Number(seconds));
  return [...text.matchAll(/(-?\d+) (year|month|day)/g)].reduce(
    (sum, [, count, unit]) => sum + count * MICROS[unit],
    Math.round(clock),
  );
}

/** A cell is as `rows()` gives it. The engines differ in how wide a sum is, so numbers are compared by value. */
function textOf(cell, type) {
  if (cell === null) return 'NULL';
  if (type.endsWith('[]')) return `[${cell.map((item) => textOf(item, type.slice(0, -2)))}]`;
  if (type === 'JSON') return JSON.stringify(cell);
  if (type === 'INTERVAL') return `${lengthOf(cell)} microseconds`;
  if (type === 'BLOB') return `x${Buffer.from(cell).toString('hex')}`;
  if (cell instanceof Date) return cell.toISOString();
  if (cell === '') return '(empty)';
  const isNumber = typeof cell !== 'boolean' && /^-?\d+(\.\d+)?$/.test(cell);
  return String(isNumber ? Number(cell) : cell);
}

const answerOf = ({ rows, types }) =>
  rows.map((row) => row.map((cell, index) => textOf(cell, types[index])).join('\t')).sort();

/** Each INSERT stays a segment. */
export async function ours(tables, thresholds) {
  const tuning = { logRows: 0, mergeFactor: Number.POSITIVE_INFINITY, ...thresholds };
  const db = await open(':memory:', { threads: 2, memoryLimit: '1GB', tuning });
  for (const statement of statementsOf(tables, { areOurs: true })) await db.sql(statement);
  return {
    ask: (sql, settings) =>
      db.sql(`${settings}; ${sql}`, parametersOf(sql)).then(
        (result) => answerOf({ rows: result.tuples(), types: result.columns.map(({ type }) => type) }),
        (error) => error,
      ),
    close: () => db.close(),
  };
}

/** An answer too large to compare then ends its process soon. */
const SMALL_HEAP = '--max-old-space-size=400';

/** DuckDB, in a process that is started again whenever a query crashes it. */
export function oracle() {
  let child;
  let setup;
  const send = (message) =>
    new Promise((resolve) => {
      if (!child?.connected)
        child = fork(new URL('duckdb-process.mjs', import.meta.url), {
          serialization: 'advanced',
          execArgv: [SMALL_HEAP],
        });
      child.removeAllListeners('message').removeAllListeners('disconnect');
      child.once('disconnect', resolve).once('message', resolve).send(message);
    });
  /** Queries go together, since a message costs about as much as a small one. A crash halves them until it is found. */
  async function ask(queries, { optimizes = true } = {}) {
    const results = await send({ setup, queries, optimizes });
    if (results) return results.map((result) => (result.error ? new Error(result.error) : answerOf(result)));
    if (queries.length === 1) return [new Error('DuckDB crashed.')];
    const half = queries.length >> 1;
    return [...(await ask(queries.slice(0, half), { optimizes })), ...(await ask(queries.slice(half), { optimizes }))];
  }
  return {
    use(tables) {
      setup = statementsOf(tables, { areOurs: false }).join(';');
    },
    ask,
    close: () => child?.kill(),
  };
}
