/**
 * Delta Lake, Iceberg and Hudi keep deleted and superseded rows in files that their metadata no longer names.
 * Read as loose files, such a table would give those rows too.
 */

import { OrdinalError } from '@ordinaldb/runtime';
import { joinPath } from '../file-system/paths.ts';
import { type Listed, type Lister, namesBelow } from '../import/listing.ts';

/** The folder of each format's metadata, and a file in it that nothing else has. */
const FORMATS = [
  ['a Delta Lake', '_delta_log', /^\d{20}\./],
  ['an Iceberg', 'metadata', /\.metadata\.json(\.gz)?$/],
  ['a Hudi', '.hoodie', /^hoodie\.properties$/],
] as const;
/** Looking for metadata costs three listings a folder. */
const MOST_FOLDERS = 16;

export function deltaLogOf(folder: string, files: readonly Listed[]): Listed[] {
  return files.filter(({ path }) => /^_delta_log\/\d{20}\.[^/]+$/.test(namesBelow(folder, path).join('/')));
}

/** Refuses an input that some of these files show to have a table in it. */
export function refuseTables(input: string, files: readonly Listed[]): void {
  for (const { path } of files) {
    const [folder, name] = path.split(/[\\/]/).slice(-2);
    const [format] = FORMATS.find(([, metadata, file]) => folder === metadata && file.test(name)) ?? [];
    if (!format) continue;
    const table = path.slice(0, -folder.length - name.length - 2) || '.';
    const cure =
      folder === '_delta_log' ? 'Name that folder itself, to read its current rows' : 'That format is not supported';
    throw new OrdinalError('UNSUPPORTED', `${input} has files of ${format} table, ${table}. ${cure}.`);
  }
}

/** Refuses an input that picks files from inside a table, such as one partition of it. */
export async function refuseEnclosingTable(
  input: string,
  base: string,
  files: readonly Listed[],
  lister: Lister,
): Promise<void> {
  const folders = files
    .filter(({ path }) => /\.(parquet|orc)$/.test(path))
    .map(({ path }) => path.replace(/[^\\/]*$/, ''));
  const roots = (folders.length > 0 ? [base, ...folders] : []).map((folder) =>
    joinPath(folder || '.', 'x').replace(/(?<=^|[\\/])(data[\\/])?([^\\/]*=[^\\/]*[\\/])*x$/, ''),
  );
  for (const root of [...new Set(roots)].filter((root) => !root.endsWith('://')).slice(0, MOST_FOLDERS)) {
    const listings = await Promise.allSettled(
      FORMATS.map(([, metadata]) => lister.below(joinPath(root || '.', metadata))),
    );
    // A user may have the right to read a partition, but not to list what is around it.
    refuseTables(
      input,
      listings.flatMap((listing) => (listing.status === 'fulfilled' ? listing.value : [])),
    );
  }
}
