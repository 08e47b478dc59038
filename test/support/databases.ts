import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from 'ordinaldb';
import { onTestFinished } from 'vitest';

/** An empty folder, removed after the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A database that is closed after the test, unless the test closes it first. */
export async function opened(path, options = {}) {
  const db = await open(path, { threads: 2, ...options });
  onTestFinished(() => db.close());
  return db;
}

export async function using(path, options, work) {
  const db = await open(path, { threads: 2, ...options });
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

/** Of a database that is open and settled, this is what its process would leave by being killed. */
export function copyOf(folder) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => join(folder, name));

export function flipByte(path, offset) {
  const bytes = readFileSync(path);
  bytes[offset % bytes.length] ^= 0x10;
  writeFileSync(path, bytes);
}

export const tuples = async (db, sql, parameters = []) => (await db.sql(sql, parameters)).tuples();
export const column = async (db, sql, parameters = []) => (await tuples(db, sql, parameters)).map(([value]) => value);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const byUtf8 = (left, right) => Buffer.compare(Buffer.from(left), Buffer.from(right));

export const failure = (promise) =>
  promise.then(
    () => 'no error',
    (error) => `${error.code}: ${error.message}`,
  );

/** Each distinct term and how often it occurs, in UTF-8 order. */
export function tally(terms) {
  const counts = new Map();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return [...counts].sort(([left], [right]) => byUtf8(left, right));
}
