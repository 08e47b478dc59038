/** How many files this process keeps open for its databases: at most a quarter of its limit, as the rest are its host's. */

import { existsSync, readFileSync } from 'node:fs';

const LIMITS = '/proc/self/limits';
/** Where the system does not tell. Node raises the limit of macOS past this, and Windows has none. */
const USUAL_LIMIT = 8192;

let spare: number | undefined;

function openFileLimit(): number {
  const [, limit] = /^Max open files +(\d+)/m.exec(existsSync(LIMITS) ? readFileSync(LIMITS, 'utf8') : '') ?? [];
  return Number(limit ?? USUAL_LIMIT);
}

/** Says whether one more file may stay open. */
export function takeDescriptor(): boolean {
  spare ??= Math.floor(openFileLimit() / 4);
  if (spare === 0) return false;
  spare--;
  return true;
}

export function returnDescriptor(): void {
  (spare as number)++;
}
