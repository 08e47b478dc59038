/** What is kept between runs: installed peers, source files, loaded data and the last results. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ordinaldb-bench');

/** A folder of the cache, which `fill` fills unless an earlier call finished doing so. */
export async function kept(name, fill, { marker = '.complete', again = false } = {}) {
  const folder = join(CACHE, name);
  if (again || !existsSync(join(folder, marker))) {
    console.error(`Preparing ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await fill(folder);
    writeFileSync(join(folder, marker), '');
  }
  return folder;
}

/** The folder of a peer, installed by the command that `commandFor` gives for that folder. */
export function installed(name, commandFor) {
  const install = (folder) => {
    const [program, ...args] = commandFor(folder);
    execFileSync(program, args, { stdio: ['ignore', 2, 2] });
  };
  return kept(name, install, { marker: '.installed' });
}

/** Loads an npm package that is no dependency of the project. */
export async function requirePeer(peer, name, version) {
  const command = (folder) => ['npm', 'install', '--prefix', folder, `${name}@${version}`];
  return createRequire(join(await installed(`${peer}-${version}`, command), 'package.json'))(name);
}

/** Calls `use` with a folder that is removed afterwards. */
export async function inScratch(use) {
  const folder = await mkdtemp(join(tmpdir(), 'ordinaldb-bench-'));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
