/** Publishing a snapshot of a table. Readers see nothing of it until a view is replaced. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Query } from '@ordinaldb/exec';
import { displayName, loadFiles } from '@ordinaldb/io';
import { cancellation, OrdinalError, type Runtime } from '@ordinaldb/runtime';
import { asIoError, liveRowCount, segmentStarts } from '@ordinaldb/storage';
import { Client } from './client.ts';
import { HiveTable } from './hive-table.ts';
import { Lake, locationOf } from './lake.ts';
import { chooseStore, publisherOf } from './origin.ts';
import { type FileCounts, writePart } from './part-files.ts';
import { latestOf, numberOf, originOf, type Part, partName, timeOf } from './published.ts';

/** The longest that a replaced publish is kept for the queries that are still reading it. */
const LONGEST_QUERY_MS = 3_600_000;
const DEFAULT_GRACE_MS = 3000;
const POLL_MS = 1000;

export interface PublishOptions {
  /** `s3://bucket/prefix`, or a folder that Trino's nodes see at the same path. */
  readonly to: string;
  /** `trino://user@host:port/catalog/schema`, where the catalog is a Hive one. */
  readonly trino: string;
  /** The name of this database's partition. Without it, a publish that could double or replace another's rows is refused. */
  readonly store?: string;
  /** The least time, in milliseconds, for which replaced files stay. By default 3000. */
  readonly grace?: number;
  readonly signal?: AbortSignal;
}

export interface Publication extends FileCounts {
  readonly rowCount: number;
  /** The partition that it went to. */
  readonly store: string;
}

export async function publish(
  query: Query,
  database: { readonly runtime: Runtime; readonly folder?: string; readonly identity?: string },
  name: string,
  options: PublishOptions,
): Promise<Publication> {
  const { to, signal } = options;
  if (options.store !== undefined && !/^[\w.-]{1,100}$/.test(options.store)) {
    const rule = "A store's name has up to 100 letters, digits, dots, dashes and underscores";
    throw new OrdinalError('BAD_ARGUMENT', `${rule}, unlike "${options.store}".`);
  }
  const table = query.snapshot.table(name);
  // Word lists serve only text search, which Trino does not do.
  const schema = { ...table.schema, columns: table.schema.columns.filter(({ tokensOf }) => !tokensOf) };
  const client = new Client(options.trino);
  const hive = new HiveTable(client, schema, signal);
  const lake = new Lake(await (await loadFiles()).fileSystemOf(to, signal), to, client, schema.name);
  try {
    // In this order, since another store makes the table before its first file.
    if ((await lake.files.list(lake.folder)).length > 0 && !(await hive.exists())) {
      const problem = `${lake.folder} has the files of a table that this Trino does not have`;
      throw new OrdinalError(
        'ALREADY_EXISTS',
        `${problem}. Remove them if it was dropped, or publish to another place.`,
      );
    }
    await lake.files.makeFolder(lake.folder);
    await hive.prepare(locationOf(lake.folder));
    const parts = await hive.parts();
    const publisher = publisherOf(database.folder, database.identity, query.snapshot.commitNumber);
    const store = options.store ?? chooseStore(publisher, latestOf(parts), schema.name);
    const earlier = parts.filter((part) => part.store === store);
    const last = earlier.at(-1);
    const span = segmentStarts(table).at(-1) as number;
    const part = { store, name: partName((last ? numberOf(last) : 0) + 1, span, publisher) };
    await lake.removeAllBut(store, earlier);
    const counts = await writePart({ query, runtime: database.runtime }, table, schema.columns, lake, part, last);
    await hive.register(part, locationOf(lake.folderOf(part)));
    await hive.commit();
    await retire(hive, lake, earlier, part, options);
    return { rowCount: liveRowCount(table), store, ...counts };
  } catch (error) {
    if (signal?.aborted && !(error instanceof OrdinalError)) throw cancellation(signal.reason);
    throw asIoError(error, `publish to ${displayName(to)}`);
  }
}

/**
 * Removes the files of a store's earlier publishes: now if they may hold deleted rows, and otherwise once they are old.
 * A partition outlasts its files, so that a query which comes too late for them fails rather than finding no rows.
 */
async function retire(
  hive: HiveTable,
  lake: Lake,
  earlier: readonly Part[],
  current: Part,
  options: PublishOptions,
): Promise<void> {
  const live = await lake.filesOf(current);
  const outdated: Part[] = [];
  for (const part of earlier)
    if ([...(await lake.filesOf(part)).keys()].some((key) => !live.has(key))) outdated.push(part);
  if (outdated.length > 0) await waitForReaders(hive, options);
  for (const [index, part] of earlier.entries()) {
    const isExpired = timeOf(earlier[index + 1] ?? current) < Date.now() - LONGEST_QUERY_MS;
    if (!isExpired && !outdated.includes(part)) continue;
    if (originOf(part) || !(await hive.isReadAnywhere(part))) await lake.files.removeFolder(lake.folderOf(part));
    if (isExpired) await hive.unregister(part);
  }
}

/** For the queries that may have been planned with the last view. */
async function waitForReaders(hive: HiveTable, { grace = DEFAULT_GRACE_MS, signal }: PublishOptions): Promise<void> {
  const deadline = Date.now() + LONGEST_QUERY_MS;
  await sleep(grace, undefined, { signal });
  const readers = new Set(await hive.readers());
  while (Date.now() < deadline && (await hive.readers()).some((id) => readers.has(id)))
    await sleep(POLL_MS, undefined, { signal });
}
