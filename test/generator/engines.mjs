/** The two engines, holding the same tables. An answer is sorted lines of text, or an Error. */
import { fork } from 'node:child_process';
import { open } from '../../dist/index.js';
import { statementsOf } from './tables.mjs';

/** The engines differ in how wide a sum is, so numbers are compared by value. */
function textOf(cell) {
  if (cell === null) return 'NULL';
  if (cell === '') return '(empty)';
  const isNumber = typeof cell !== 'boolean' && /^-?\d+(\.\d+)?$/.test(cell);
  return String(isNumber ? Number(cell) : cell);
}

const answerOf = (rows) =>
  rows.then(
    (all) => all.map((row) => row.map(textOf).join('\t')).sort(),
    (error) => error,
  );

/** Each INSERT stays a segment. */
export async function ours(tables, thresholds) {
  const tuning = { logRows: 0, mergeFactor: Number.POSITIVE_INFINITY, ...thresholds };
  const db = await open(':memory:', { threads: 2, memoryLimit: '1GB', tuning });
  for (const statement of statementsOf(tables, { areOurs: true })) await db.sql(statement);
  return {
    ask: (sql, settings) => answerOf(db.sql(`${settings}; ${sql}`).then((result) => result.tuples())),
    close: () => db.close(),
  };
}

/** DuckDB, in a process that is started again whenever a query crashes it. */
export function oracle() {
  let child;
  const send = (message) =>
    new Promise((resolve, reject) => {
      if (!child?.connected) child = fork(new URL('duckdb-process.mjs', import.meta.url));
      child.removeAllListeners('message').removeAllListeners('disconnect');
      child.once('disconnect', () => reject(new Error('DuckDB crashed.')));
      child.once('message', ({ rows, error }) => (error ? reject(new Error(error)) : resolve(rows)));
      child.send(message);
    });
  return {
    ask: (tables, sql, { optimizes = true } = {}) =>
      answerOf(send({ setup: statementsOf(tables, { areOurs: false }).join(';'), sql, optimizes })),
    close: () => child?.kill(),
  };
}
