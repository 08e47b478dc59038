/** The build that is measured: this checkout's, or that of the commit which `--against` is trying. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CACHE, kept } from './cache.mjs';

export const ROOT = join(import.meta.dirname, '../..');

const otherCommit = process.env.ORDINALDB_BENCH_COMMIT;
const folder = otherCommit ? join(CACHE, 'builds', otherCommit) : ROOT;

export const CLI = join(folder, 'dist/cli.js');
export const LIBRARY = pathToFileURL(join(folder, 'dist/index.js')).href;

/** Its `open` turns the aggregate cache off unless asked for it, since a repeated query would then read no rows. */
export async function library() {
  const exported = await import(LIBRARY);
  const hasCache = existsSync(join(folder, 'packages/exec/src/aggregate-cache'));
  const open = (path, options) => exported.open(path, { aggregateCache: false, ...options });
  return hasCache ? { ...exported, open } : exported;
}

export const commitOf = (name) =>
  execFileSync('git', ['rev-parse', '--short', `${name}^{commit}`], { cwd: ROOT, encoding: 'utf8' }).trim();
export const version = () => `ordinaldb ${commitOf(otherCommit || 'HEAD')}`;

/** Each build loads its own data, since its way of writing them is part of what is measured. */
export const storageOf = ({ name, storage = name }) =>
  otherCommit && name.startsWith('ordinaldb') ? `${storage}@${otherCommit}` : storage;

export function buildCommit(commit) {
  return kept(`builds/${commit}`, (clone) => {
    const run = (program, ...args) => execFileSync(program, args, { cwd: clone, stdio: ['ignore', 2, 2] });
    run('git', 'clone', '--quiet', '--no-checkout', ROOT, '.');
    run('git', 'checkout', '--quiet', commit);
    run(process.execPath, 'scripts/setup.mjs');
  });
}
