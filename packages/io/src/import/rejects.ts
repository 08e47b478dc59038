/** The rows that an import sets aside: a line of JSON for each, with its place, its problem and its text. */

import { stat } from 'node:fs/promises';
import { OrdinalError } from '@ordinaldb/runtime';
import type { BadRow } from '../batch.ts';
import { replaceFile } from '../file-system/replace-file.ts';
import type { Located } from './located.ts';

export interface RejectsFile {
  readonly count: number;
  add(rows: readonly BadRow[]): Promise<void>;
}

/** The file appears only if `work` succeeds. Without a path, there must be nothing to add. */
export async function withRejects<Result>(
  path: string | undefined,
  inputs: readonly Located[],
  work: (rejects: RejectsFile) => Promise<Result>,
): Promise<Result> {
  if (path === undefined) return work({ count: 0, add: async () => {} });
  const existing = await stat(path).catch(() => undefined);
  for (const input of existing ? inputs : []) {
    const { dev, ino } = await stat(input.path);
    if (dev !== existing?.dev || ino !== existing.ino) continue;
    throw new OrdinalError('BAD_ARGUMENT', `The rejects cannot go to ${path}, which is one of the files to import.`);
  }
  return replaceFile(path, (file) => {
    const rejects = {
      count: 0,
      async add(rows: readonly BadRow[]): Promise<void> {
        rejects.count += rows.length;
        if (rows.length > 0) await file.writeFile(rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
      },
    };
    return work(rejects);
  });
}
