/** Opens the database for one command, in such a way that a command that fails leaves no database it made. */

import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type Database, type OpenOptions, open } from '../index.ts';
import { isUrl } from '../open.ts';
import { numeric } from './input.ts';

/** The options that every command takes. */
export interface GlobalFlags {
  readonly threads?: string;
  readonly memoryLimit?: string;
  readonly readOnly?: boolean;
  /** Set by the command of that name alone. */
  readonly salvage?: boolean;
}

/** Only `create` may make a database. */
export type Access = 'read' | 'write' | 'create';

export interface Session {
  readonly db: Database;
  /** Fires on Ctrl-C. */
  readonly signal: AbortSignal;
  /** Whether this command made the database, which then goes again if the command fails. */
  readonly isNew: boolean;
}

export async function withDatabase<Value>(
  path: string,
  access: Access,
  flags: GlobalFlags,
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  const signal = interruption();
  const { memoryLimit, readOnly, salvage } = flags;
  const options = { threads: numeric(flags.threads), memoryLimit, readOnly, salvage };
  const vacate = access === 'create' && path !== ':memory:' && !isUrl(path) ? vacancyAt(resolve(path)) : undefined;
  const db = await connect(path, access, options);
  // Another process may have made the database between our look and our lock.
  const isNew = vacate !== undefined && (await db.tables()).length === 0;
  let value: Value;
  try {
    value = await work({ db, signal, isNew });
  } catch (error) {
    await db.close();
    if (isNew) vacate();
    throw error;
  }
  await db.close();
  return value;
}

async function connect(path: string, access: Access, options: OpenOptions): Promise<Database> {
  if (access === 'create' || path === ':memory:' || isUrl(path) || options.readOnly) return open(path, options);
  // A command that only reads takes no lock, so it never keeps a writer out.
  const reader = await open(path, { ...options, readOnly: true });
  if (access === 'read') return reader;
  // Opening to write would create a missing database, so a reader has to find it first.
  await reader.close();
  return open(path, options);
}

/** If the folder is missing or empty, a function that makes it so again. */
function vacancyAt(folder: string): (() => void) | undefined {
  const missing: string[] = [];
  for (let path = folder; !existsSync(path); path = dirname(path)) missing.push(path);
  if (missing.length === 0 && !isEmptyFolder(folder)) return undefined;
  return () => {
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    for (const path of missing) if (isEmptyFolder(path)) rmdirSync(path);
  };
}

function isEmptyFolder(path: string): boolean {
  try {
    return readdirSync(path).length === 0;
  } catch {
    return false; // A file, or a folder we may not list: open() says which.
  }
}

/** The first Ctrl-C cancels the work, so that it can clean up. A second one ends the process as usual. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  return controller.signal;
}
