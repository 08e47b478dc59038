/**
 * Which store of a published table a database stands for, when the caller does not say.
 *
 * A publish replaces its store's rows and adds to those of the others, so a wrong guess loses rows or doubles them.
 * Each publish therefore records where it came from, and whatever could be a copy or a restored backup is refused.
 */
import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { OrdinalError } from '@ordinaldb/runtime';
import { type Origin, originOf, type Part } from './published.ts';

/** A database of format 1 has no identity until a writer opens it. */
const NO_IDENTITY = '0';

export interface Publisher extends Origin {
  /** The store's name for its first publish: a hash of the machine's name and the database's path. */
  readonly defaultStore: string;
}

const hash = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** A folder that is renamed keeps its inode and its lock file's. A copy or a restored backup gets new ones. */
export function publisherOf(folder: string | undefined, identity: string | undefined, commitNumber: number): Publisher {
  const inodes = (folder ? [folder, join(folder, 'lock')] : []).map((path) => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return `${stats?.ino}@${stats?.birthtimeNs}`;
  });
  return {
    identity: identity ? hash(identity) : NO_IDENTITY,
    instance: hash(`${hostname()}:${folder ? inodes : identity}`),
    commitNumber,
    defaultStore: hash(`${hostname()}:${folder ? realpathSync(folder) : ''}`),
  };
}

/** `latest` has the last publish of each store. */
export function chooseStore(publisher: Publisher, latest: readonly Part[], table: string): string {
  const where = (test: (origin: Origin | undefined) => unknown): Part[] =>
    latest.filter((part) => test(originOf(part)));
  const unclear = (parts: readonly Part[], doubt: string): OrdinalError => {
    const names = parts.map(({ store }) => `'${store}'`).join(' or ');
    const cure = `Set the option store to ${names} to replace those rows, or to a new name to add to them`;
    return new OrdinalError('BAD_ARGUMENT', `Table "${table}" has rows that were published ${doubt}. ${cure}.`);
  };
  const own = where(
    (origin) => origin?.instance === publisher.instance && [publisher.identity, NO_IDENTITY].includes(origin.identity),
  );
  if (own.length > 1) throw unclear(own, 'from this database under several names');
  if (own.length === 1) {
    if ((originOf(own[0]) as Origin).commitNumber <= publisher.commitNumber) return own[0].store;
    throw unclear(own, 'from a later state of this database, which may have been restored since');
  }
  const copies = where((origin) => origin?.identity === publisher.identity);
  if (copies.length > 0)
    throw unclear(copies, 'from another copy of this database, or before it was moved or restored');

  const atThisPath = latest.find(({ store }) => store === publisher.defaultStore);
  if (atThisPath && originOf(atThisPath)) throw unclear([atThisPath], 'from another database at this path');
  const unknown = where((origin) => !origin || origin.identity === NO_IDENTITY);
  if (!atThisPath && unknown.length > 0)
    throw unclear(unknown, 'with no record of their database, which may be this one');
  return publisher.defaultStore;
}
