/**
 * A running total is a fragment's merged states as its last query found them, with the rows that they cover. The next
 * query merges in the states of the rows that have come, and the negated states of those that have gone.
 *
 * Invariant: a total changes only in its fragment's queue, and while no other query reads it.
 */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Emit } from '../pipeline/stream.ts';
import { visitBatches } from '../pipeline/visit.ts';
import type { History, Total } from './cache.ts';
import { coverageOf, follows, rowsPassed, rowsWritten } from './changes.ts';
import type { Fragment } from './fragment.ts';
import { Groups, type Merging } from './groups.ts';
import { identityOf } from './keys.ts';
import { type Host, type Reading, readStates, rowCountOf, type Use } from './reading.ts';

/** A fragment has a total for each of so many windows. */
const MOST_TOTALS = 6;
/** Groups that have lost their rows, and texts that are no longer extremes, go when a total has doubled from at least this. */
const LEAST_COMPACTED_BYTES = 2 ** 17;

export interface Advance {
  readonly groups: Groups;
  readonly reused: number;
  readonly read: number;
}

/** One query's dealings with the totals of a fragment. */
export class Totals {
  readonly #host: Host;
  readonly #fragment: Fragment;
  readonly #history: History;
  readonly #merging: Merging;

  constructor({ host, fragment, history, merging }: Use) {
    this.#host = host;
    this.#fragment = fragment;
    this.#history = history;
    this.#merging = merging;
  }

  /** Brings the nearest total up to date, if there is one that can be. */
  async advance(): Promise<Advance | undefined> {
    const [{ cache, pins, scheduler }, fragment] = [this.#host, this.#fragment];
    const total = this.#nearest();
    const passed = total && (await rowsPassed(scheduler, fragment, total.coverage));
    if (!total || !passed) return undefined;
    const written = rowsWritten(scheduler.arena, fragment, total.coverage);
    const changes: Reading | undefined = written && {
      added: [...written.added, ...passed.added],
      removed: [...written.removed, ...passed.removed],
      isOfSums: this.#merging.hasRows !== undefined,
    };
    const isRead = cache.entries.isPinned(total.key);
    const isUseless = !changes || (!this.#merging.hasRows && rowCountOf(changes.removed) > 0);
    if (isUseless || !cache.entries.find(total.key, pins)) return void this.#drop(total);

    const coverage = coverageOf(fragment);
    const [addedRows, removedRows] = [rowCountOf(changes.added), rowCountOf(changes.removed)];
    const isBloated = total.groups.bytes > 2 * Math.max(total.firstBytes, LEAST_COMPACTED_BYTES);
    let { groups } = total;
    try {
      if (addedRows + removedRows > 0 && (isRead || isBloated)) {
        groups = await this.add(async (emit) => {
          await visitBatches(scheduler, total.groups.flow(this.#merging), emit);
          await readStates(this.#host, fragment, changes, emit);
        });
        this.#drop(total);
      } else {
        await readStates(this.#host, fragment, changes, this.#emitTo(groups));
        total.coverage = coverage;
        this.#history.totals = [total, ...this.#history.totals.filter((other) => other !== total)];
      }
    } catch (error) {
      this.#drop(total);
      throw error;
    }
    let reused = -addedRows - removedRows;
    for (const [{ entry }, deleted] of coverage.segments) reused += entry.rowCount - deleted.length;
    return { groups, reused: Math.max(0, reused), read: addedRows + removedRows };
  }

  /** Merges the states of all the fragment's rows. They last until the query ends, or as a total if they are few enough. */
  async add(gather: (emit: Emit) => Promise<void>): Promise<Groups> {
    const [{ cache, pins, scheduler }, { table }] = [this.#host, this.#fragment];
    const groups = new Groups(scheduler.runtime.heap);
    const key = `total ${identityOf(groups)}`;
    try {
      await gather(this.#emitTo(groups));
      cache.entries.add(key, groups.arena, { tableId: table.schema.id, pieces: [], bytes: groups.bytes }, pins);
    } catch (error) {
      groups.arena.release();
      throw error;
    }
    const rowCount = rowCountOf(table.segments.map(({ entry }) => entry));
    if (groups.count * cache.tuning.rowsPerCachedGroup > rowCount || groups.bytes > cache.entries.mostBytes / 2)
      cache.entries.drop(key);
    else this.#history.totals.unshift({ key, groups, firstBytes: groups.bytes, coverage: coverageOf(this.#fragment) });
    for (const oldest of this.#history.totals.slice(MOST_TOTALS)) this.#drop(oldest);
    return groups;
  }

  /** Of those whose bounds the query's follow, the one with the latest. */
  #nearest(): Total | undefined {
    let nearest: Total | undefined;
    for (const total of this.#history.totals) {
      const { rangeTests } = total.coverage;
      if (!follows(this.#fragment.rangeTests, rangeTests)) continue;
      const others = nearest?.coverage.rangeTests;
      if (!others || (follows(rangeTests, others) && !follows(others, rangeTests))) nearest = total;
    }
    return nearest;
  }

  #emitTo(groups: Groups): Emit {
    return (batch) => {
      groups.merge(this.#merging, batch);
      if (groups.bytes > this.#host.cache.entries.mostBytes)
        throw new OrdinalError('LIMIT_EXCEEDED', 'The groups are too many for the aggregate cache.');
    };
  }

  #drop(total: Total): void {
    this.#host.cache.entries.drop(total.key);
    this.#history.totals = this.#history.totals.filter((other) => other !== total);
  }
}
