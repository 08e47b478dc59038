import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from 'ordinaldb';
import { onTestFinished } from 'vitest';

/** A database in memory, closed after the test. */
export async function database() {
  const db = await open(':memory:', { threads: 2 });
  onTestFinished(() => db.close());
  return db;
}

/** The path of a new file, removed after the test. */
export function file(name, contents) {
  const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** The table `t`, as its columns in SQL and then its rows. */
export async function contents(db) {
  const result = await db.sql('SELECT * FROM t');
  return [result.columns.map(({ name, type }) => `${name} ${type}`).join(', '), ...result.tuples()];
}

/** What a file gives as a new table. */
export async function imported(name, text, options = {}) {
  const db = await database();
  await db.import('t', file(name, text), options);
  return contents(db);
}

/** The warnings that a file gives as a new table. */
export async function warnings(name, text) {
  const heard = [];
  await imported(name, text, { onWarning: (message) => heard.push(message) });
  return heard;
}

export const failure = (promise) =>
  promise.then(
    () => 'no error',
    (error) => `${error.code}: ${error.message}`,
  );

export const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
