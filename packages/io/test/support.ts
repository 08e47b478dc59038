import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { open } from 'ordinaldb';
import { onTestFinished } from 'vitest';

/** A database in memory, closed after the test. */
export async function database() {
  const db = await open(':memory:', { threads: 2 });
  onTestFinished(() => db.close());
  return db;
}

/** A new folder with files at these paths, removed after the test. */
export function folder(files) {
  const root = mkdtempSync(join(tmpdir(), 'ordinaldb-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
  return root;
}

export const file = (name, contents) => join(folder({ [name]: contents }), name);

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
