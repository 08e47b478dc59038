import { createReadStream } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OrdinalError } from '@ordinaldb/runtime';
import { fileSystemOf } from '../file-system/open.ts';
import { joinPath } from '../file-system/paths.ts';

/**
 * Lets `fill` write files to a temporary folder, and sends them to a URL that has none below it.
 * The file named `last` goes after all the others, so that it vouches for them. A failure removes what was sent.
 */
export async function uploadFolder(url: string, last: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const files = await fileSystemOf(url);
  if ((await files.list(url)).length > 0) throw new OrdinalError('ALREADY_EXISTS', `${url} is not empty.`);
  const folder = await mkdtemp(join(tmpdir(), 'ordinaldb-'));
  try {
    await fill(folder);
    const names = (await readdir(folder)).filter((name) => name !== last);
    for (const name of [...names, last]) await files.write(joinPath(url, name), createReadStream(join(folder, name)));
  } catch (error) {
    await files.removeFolder(url).catch(() => {});
    throw error;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
