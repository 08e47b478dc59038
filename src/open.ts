import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { EngineOptions } from '@ordinaldb/exec';
import { Engine } from '@ordinaldb/exec';
import { sizeInBytes } from '@ordinaldb/runtime';
import { applyRowRules, check, checkOptions, NAME, Session } from '@ordinaldb/session';
import { isIndex } from '@ordinaldb/storage';
import { Database } from './database.ts';
import { OPEN_RULES, type OpenOptions } from './options.ts';
import { defaultResources } from './resources.ts';

// This module runs from src/ and from dist/, and the path is right from both.
const WORKER_URL = new URL('../dist/worker.js', import.meta.url);

/** A folder that this thread has open for writing. */
interface Writer {
  /** Gives nothing if the last connection has begun to close. */
  connect(): Database | undefined;
  readonly closed: Promise<void>;
}

// On the global object, so that a module that is loaded again finds the folders that its last copy still holds.
const WRITERS = Symbol.for('ordinaldb.writers');
const globals = globalThis as { [WRITERS]?: Map<string, Promise<Writer>> };
globals[WRITERS] ??= new Map();
const writers = globals[WRITERS];

/**
 * Opens the database in a folder, creating it if need be, or a new one in memory for the path `':memory:'`.
 * A `trino://user@host:port/catalog/schema` URL gives a read-only database of that schema's tables.
 *
 *     const db = await open('./data', { threads: 2, memoryLimit: '2GB' });
 *     await db.close();
 */
export async function open(path: string, options: OpenOptions = {}): Promise<Database> {
  check('The path of a database', path, NAME);
  checkOptions('open()', options, OPEN_RULES);
  const usual = defaultResources();
  const { threads = usual.threads, memoryLimit = usual.memoryBytes, readOnly = false, ...others } = options;
  const settings = { ...others, workerUrl: WORKER_URL, threads, memoryBytes: sizeInBytes(memoryLimit), readOnly };
  if (isUrl(path)) return openTrino(path, settings);
  if (path !== ':memory:' && !readOnly) return connect(path, settings);
  const engine = await Engine.open(path === ':memory:' ? undefined : path, settings).then(completingRows);
  return new Database(new Session(engine), () => engine.close());
}

/**
 * However a row is written, it gets its defaults and meets its checks, and in an index becomes a whole document.
 * The search API loads at first need.
 */
function completingRows(engine: Engine): Engine {
  const { store } = engine;
  const rest = store.complete as NonNullable<typeof store.complete>;
  store.complete = async (table, given, objects) => {
    const frame = applyRowRules(engine, table, given, objects);
    const whole = isIndex(table) ? (await import('@ordinaldb/search')).completeDocuments(store, table, frame) : frame;
    return rest(table, whole, objects);
  };
  return engine;
}

export const isUrl = (path: string): boolean => /^[a-z]{2,}:\/\//i.test(path);

async function openTrino(url: string, settings: EngineOptions): Promise<Database> {
  const { Client, RemoteQuery } = await import('@ordinaldb/trino');
  const client = new Client(url);
  const engine = await Engine.open(undefined, {
    ...settings,
    readOnly: true,
    remote: (onEnd) => new RemoteQuery(client, onEnd),
  });
  return new Database(new Session(engine), () => engine.close());
}

/** Connections to one folder share its engine, which keeps the options of the first and closes with the last. */
async function connect(path: string, settings: EngineOptions): Promise<Database> {
  const key = realPathOf(resolve(path));
  for (;;) {
    const opening = writers.get(key) ?? openWriter(path, settings, () => writers.delete(key));
    writers.set(key, opening);
    const writer = await opening;
    const db = writer.connect();
    if (db) return db;
    await writer.closed;
  }
}

async function openWriter(path: string, settings: EngineOptions, forget: () => void): Promise<Writer> {
  const engine = await Engine.open(path, settings).then(completingRows, (error) => {
    forget();
    throw error;
  });
  let [users, isClosing, onClosed] = [0, false, () => {}];
  const closed = new Promise<void>((resolve) => (onClosed = resolve)).then(forget);
  const release = async (): Promise<void> => {
    isClosing = --users === 0;
    if (isClosing) await engine.close().finally(onClosed);
  };
  const connect = (): Database | undefined => {
    if (isClosing) return undefined;
    users++;
    return new Database(new Session(engine), release);
  };
  return { connect, closed };
}

/** Of a folder that may not exist yet. */
function realPathOf(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realPathOf(dirname(path)), basename(path));
}
