import { availableParallelism, totalmem } from 'node:os';
import { Engine } from '@ordinaldb/exec';
import { sizeInBytes } from '@ordinaldb/runtime';
import { check, checkOptions, NAME } from './arguments.ts';
import { Database } from './database.ts';
import { MAX_MEMORY_BYTES, MAX_THREADS, OPEN_RULES, type OpenOptions } from './options.ts';

// This module runs from src/ and from dist/, and the path is right from both.
const WORKER_URL = new URL('../dist/worker.js', import.meta.url);

/**
 * Opens the database in a folder, creating it if need be, or a new one in memory for the path `':memory:'`.
 *
 *     const db = await open('./data', { threads: 2, memoryLimit: '2GB' });
 *     await db.close();
 */
export async function open(path: string, options: OpenOptions = {}): Promise<Database> {
  check('The path of a database', path, NAME);
  checkOptions('open()', options, OPEN_RULES);
  const {
    threads = Math.min(MAX_THREADS, availableParallelism()),
    memoryLimit = Math.min(MAX_MEMORY_BYTES, totalmem() / 2),
    readOnly = false,
    tuning,
  } = options;
  const settings = { workerUrl: WORKER_URL, threads, memoryBytes: sizeInBytes(memoryLimit), readOnly, tuning };
  return new Database(await Engine.open(path === ':memory:' ? undefined : path, settings));
}
