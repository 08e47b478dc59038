/** The lines typed at the shell, kept between runs. A home folder that cannot be written only costs the history. */

import { readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const HISTORY_LINES = 1000;

const historyFile = (): string => process.env.ORDINALDB_HISTORY ?? join(homedir(), '.ordinaldb_history');

/** Newest first, as readline has them. */
export async function loadHistory(): Promise<string[]> {
  const text = await readFile(historyFile(), 'utf8').catch(() => '');
  return text.split('\n').filter(Boolean).reverse();
}

export function saveHistory(lines: readonly string[]): Promise<void> {
  return writeFile(historyFile(), `${lines.toReversed().join('\n')}\n`, { mode: 0o600 }).catch(() => {});
}
