/**
 * The current snapshot of a Delta Lake table (github.com/delta-io/delta/blob/master/PROTOCOL.md): the files that its last
 * whole checkpoint names, less those that later commits remove, plus those that they add.
 */

import { readFile } from 'node:fs/promises';
import { unescape as unescapePercents } from 'node:querystring';
import { allFinished, OrdinalError } from '@ordinaldb/runtime';
import { joinPath, schemeOf } from '../file-system/paths.ts';
import { damaged } from '../import/file.ts';
import type { Listed } from '../import/listing.ts';
import type { Found, Located } from '../import/located.ts';
import { sparkColumns } from './spark-schema.ts';

interface DataFile {
  readonly path: string;
  readonly partitionValues?: Readonly<Record<string, string | null>>;
  readonly deletionVector?: { readonly pathOrInlineDv?: string; readonly offset?: number } | null;
}

/** A line of a commit, or a row of a checkpoint, has one of these. */
interface Action {
  readonly add?: DataFile;
  readonly remove?: DataFile;
  readonly sidecar?: unknown;
  readonly protocol?: { readonly minReaderVersion: number; readonly readerFeatures?: readonly string[] };
  readonly metaData?: {
    readonly schemaString: string;
    readonly partitionColumns?: readonly string[];
    readonly configuration?: Readonly<Record<string, string>>;
  };
}

/** Those that need nothing of us, or that are refused only where a table really uses them. */
const KNOWN_FEATURES = [
  'timestampNtz',
  'vacuumProtocolCheck',
  'typeWidening',
  'columnMapping',
  'deletionVectors',
  'v2Checkpoint',
];
const LOG_NAME = /(\d{20})\.(?:(json)|checkpoint(?:\.\d{10}\.(\d{10}))?\.parquet)$/;

export async function readDelta(
  folder: string,
  log: readonly Listed[],
  all: readonly Listed[],
  take: (file: Listed) => Promise<Located>,
): Promise<Found> {
  const unsupported = (feature: string): Error =>
    new OrdinalError('UNSUPPORTED', `${folder} is a Delta Lake table with ${feature}, which is not supported.`);
  const live = new Map<string, DataFile>();
  const keyOf = ({ path, deletionVector: vector }: DataFile): string =>
    [unescapePercents(path), vector?.pathOrInlineDv, vector?.offset].join('\0');
  let { protocol, metaData }: Action = {};
  for (const entry of filesToReplay(folder, log)) {
    for (const action of await actionsOf(await take(entry))) {
      if (action.sidecar) throw unsupported('the feature v2Checkpoint');
      if (action.remove) live.delete(keyOf(action.remove));
      if (action.add) live.set(keyOf(action.add), action.add);
      protocol = action.protocol ?? protocol;
      metaData = action.metaData ?? metaData;
    }
  }
  if (!protocol || !metaData)
    throw new OrdinalError('BAD_FILE', `${folder} is a Delta Lake table whose log has no schema.`);
  const unknown = protocol.readerFeatures?.find((feature) => !KNOWN_FEATURES.includes(feature));
  if (unknown || protocol.minReaderVersion > 3)
    throw unsupported(unknown ? `the feature ${unknown}` : `reader version ${protocol.minReaderVersion}`);
  if ((metaData.configuration?.['delta.columnMapping.mode'] ?? 'none') !== 'none')
    throw unsupported('column mapping (columnMapping)');

  const { partitionColumns = [], schemaString } = metaData;
  const listed = new Map(all.map((file) => [file.path, file]));
  const files = [...live.values()].map(async ({ path, partitionValues = {}, deletionVector }): Promise<Located> => {
    if (deletionVector) throw unsupported('deletion vectors (deletionVectors)');
    if (schemeOf(path) || /^(\/|file:)/.test(path)) throw unsupported('files outside its folder');
    const name = joinPath(folder, unescapePercents(path));
    const file = listed.get(name);
    if (!file) throw new OrdinalError('NOT_FOUND', `There is no file ${name}, which the Delta Lake log names.`);
    return {
      ...(await take(file)),
      partition: partitionColumns.map((key) => ({ name: key, value: partitionValues[key] || null })),
    };
  });
  return { files: await allFinished(files), columns: sparkColumns(schemaString) };
}

/** The parts of the last whole checkpoint, and then every later commit. */
function filesToReplay(folder: string, log: readonly Listed[]): Listed[] {
  const entries = log.flatMap((file) => {
    const [, version, json, partCount = 1] = LOG_NAME.exec(file.path) ?? [];
    return version ? [{ file, version: Number(version), partCount: json ? 0 : Number(partCount) }] : [];
  });
  entries.sort((left, right) => left.version - right.version);
  const partsLike = (one: (typeof entries)[number]) =>
    entries.filter(({ version, partCount }) => version === one.version && partCount === one.partCount);
  const checkpoint = entries.findLast((entry) => entry.partCount > 0 && partsLike(entry).length === entry.partCount);
  const first = (checkpoint?.version ?? -1) + 1;
  const commits = entries.filter(({ version, partCount }) => partCount === 0 && version >= first);
  const gap = commits.findIndex(({ version }, index) => version !== first + index);
  if (gap >= 0 && log.some(({ path }) => /\.checkpoint\.[\da-f-]{36}\./.test(path))) {
    throw new OrdinalError(
      'UNSUPPORTED',
      `${folder} is a Delta Lake table with the feature v2Checkpoint, which is not supported.`,
    );
  }
  if (gap >= 0)
    throw new OrdinalError('BAD_FILE', `${folder} is a Delta Lake table whose log lacks version ${first + gap}.`);
  return [...(checkpoint ? partsLike(checkpoint) : []), ...commits].map(({ file }) => file);
}

async function actionsOf({ path, name, fetch }: Located): Promise<Action[]> {
  try {
    await fetch?.();
    const bytes = await readFile(path);
    if (name.endsWith('.json'))
      return bytes
        .toString()
        .split('\n')
        .flatMap((line) => (line.trim() ? JSON.parse(line) : []));
    const [{ parquetReadObjects }, { compressors }] = await Promise.all([
      import('hyparquet'),
      import('hyparquet-compressors'),
    ]);
    // A checkpoint's own removals are of files that it does not add.
    return (await parquetReadObjects({ file: new Uint8Array(bytes).buffer, compressors })).map(
      ({ remove: _, ...action }) => action as Action,
    );
  } catch (error) {
    throw damaged('a Delta Lake log', name, error);
  }
}
