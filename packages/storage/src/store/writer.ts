/**
 * The commits of a store, one at a time. Each makes itself durable, then publishes a snapshot. Those that arrive
 * while another is being written are applied to one edit, and share one record and one fsync.
 *
 * Invariant: in every shard, the segments with files come before those that are only in the log.
 */

import { setImmediate } from 'node:timers/promises';
import { Queue } from '@ordinaldb/runtime';
import { isDiskFull } from '../fs/errors.ts';
import { recordOf } from '../log/record.ts';
import { runsWithin } from '../merge/policy.ts';
import type { Segment } from '../segment/segment.ts';
import type { CommitLog } from './commit-log.ts';
import type { StoreContext } from './context.ts';
import { removalOf } from './removal.ts';
import type { Merge } from './segment-factory.ts';
import { type Contents, type Snapshot, shardsOf, type TableState } from './snapshot.ts';
import { VersionEdit } from './version-edit.ts';
import type { Change } from './write-target.ts';

export interface WriterHost {
  readonly context: StoreContext;
  current(): Snapshot;
  publish(contents: Contents): void;
  /** Called for a merge's output before any query can see it. */
  prepare(table: TableState, segment: Segment): Promise<void>;
  /** Called for the tables that a commit changed, before it is acknowledged. */
  committed(tables: readonly TableState[]): Promise<void>;
}

interface Written {
  readonly outcomes: PromiseSettledResult<unknown>[];
  readonly changed: readonly TableState[];
}

interface Group {
  readonly changes: Change<unknown>[];
  readonly outcomes: Promise<PromiseSettledResult<unknown>[]>;
}

export class Writer {
  readonly #host: WriterHost;
  /** Absent for a database in memory. */
  readonly #commitLog: CommitLog | undefined;
  readonly #queue = new Queue();
  #waiting: Group | undefined;

  constructor(host: WriterHost, commitLog: CommitLog | undefined) {
    this.#host = host;
    this.#commitLog = commitLog;
  }

  /** A change that throws fails alone. A disk that fails does so for the whole group. */
  async commit<Result>(change: Change<Result>): Promise<Result> {
    if (!this.#waiting) {
      const changes: Change<unknown>[] = [];
      const written = this.#queue.run(() => this.#writeGroup(changes));
      const outcomes = written.then(({ outcomes, changed }) => this.#host.committed(changed).then(() => outcomes));
      this.#waiting = { changes, outcomes };
    }
    const { changes, outcomes } = this.#waiting;
    const index = changes.push(change) - 1;
    const outcome = (await outcomes)[index];
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value as Result;
  }

  /** Does nothing if a flush, a delete or a DROP TABLE has taken any of the inputs meanwhile. */
  async commitMerge(merge: Merge): Promise<void> {
    if (merge.output) await this.#host.prepare(merge.table, merge.output);
    await this.#queue.run(() =>
      this.#editing(async (edit) => {
        if (!edit.replace(merge)) return;
        if (!merge.inputs[0].hasFile) this.#host.publish(edit);
        else await this.#writeManifest(edit, false);
      }),
    );
  }

  /** Moves what is only in the log into files, and starts a new log. */
  flush(): Promise<void> {
    return this.#queue.run(() => this.#editing((edit) => this.#writeManifest(edit, true)));
  }

  /** Makes the positions of the sequences durable, where no commit has. */
  saveSequences(): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#commitLog && this.#host.context.factory.sequences.unsaved(this.#host.current().objects).sequences)
        await this.#editing((edit) => this.#writeManifest(edit, false));
    });
  }

  /** Makes the tables' counters durable, where no commit has. */
  async saveCounters(): Promise<void> {
    if (this.#commitLog) await this.#queue.run(() => this.#editing((edit) => this.#writeManifest(edit, false)));
  }

  async #writeGroup(changes: readonly Change<unknown>[]): Promise<Written> {
    // The callers that the last commit released get their turn first, or half of them would always miss this one.
    await setImmediate();
    this.#waiting = undefined;
    try {
      return await this.#writeTogether(changes);
    } catch (error) {
      if (changes.length === 1 || !isDiskFull(error)) throw error;
    }
    // A change that frees space must not fail for the others that need some.
    const parts: Written[] = [];
    for (const change of changes) {
      const failed = (reason: unknown): Written => ({ outcomes: [{ status: 'rejected', reason }], changed: [] });
      parts.push(await this.#writeTogether([change]).catch(failed));
    }
    return { outcomes: parts.flatMap(({ outcomes }) => outcomes), changed: parts.flatMap(({ changed }) => changed) };
  }

  #writeTogether(changes: readonly Change<unknown>[]): Promise<Written> {
    const before = this.#host.current();
    return this.#editing(async (edit) => {
      const outcomes: PromiseSettledResult<unknown>[] = [];
      for (const change of changes) outcomes.push(...(await Promise.allSettled([edit.attempt(change)])));
      if (edit.tables === before.tables && edit.objects === before.objects) return { outcomes, changed: [] };
      const wanted = { tables: edit.tables, objects: edit.objects, commitNumber: ++edit.commitNumber };
      const changed = before.changedAmong(edit.tables);
      await this.#write(before, edit, changed).catch((error) => this.#writeRemoval(before, wanted, error));
      return { outcomes, changed };
    });
  }

  async #write(before: Snapshot, edit: VersionEdit, changed: readonly TableState[]): Promise<void> {
    const commitLog = this.#commitLog;
    if (!commitLog) return this.#host.publish(edit);
    const record = commitLog.takesRecords ? recordOf(before, edit, this.#host.context.limits.logRows) : undefined;
    if (record) {
      await commitLog.append(record);
      return this.#host.publish(edit);
    }
    await this.#writeManifest(
      edit,
      changed.some(({ segments }) => segments.some(({ hasFile }) => !hasFile)),
    );
  }

  /** After a write has failed for want of space, a change that only takes things away can do without. */
  async #writeRemoval(before: Snapshot, after: Contents, failure: unknown): Promise<void> {
    const commitLog = this.#commitLog;
    const removal = commitLog && isDiskFull(failure) && removalOf(commitLog.manifest, before, after);
    if (!removal) throw failure;
    await commitLog.commitRemoval(removal);
    this.#host.publish(removal.contents);
  }

  async #writeManifest(edit: VersionEdit, mustFlush: boolean): Promise<void> {
    const commitLog = this.#commitLog;
    const flushes = commitLog !== undefined && (mustFlush || !commitLog.takesRecords);
    if (flushes) await this.#moveToFiles(edit);
    await commitLog?.commit(edit, flushes);
    this.#host.publish(edit);
  }

  async #moveToFiles(edit: VersionEdit): Promise<void> {
    const { factory, limits } = this.#host.context;
    for (const table of edit.tables.filter(({ segments }) => segments.some(({ hasFile }) => !hasFile))) {
      for (const inputs of shardsOf(table)
        .flatMap(runsInMemory)
        .flatMap((run) => runsWithin(run, limits))) {
        const merge = await factory.merge(table, inputs, { into: 'file' });
        if (merge.output) await this.#host.prepare(table, edit.hold(merge.output));
        edit.replace(merge);
      }
    }
  }

  async #editing<Result>(work: (edit: VersionEdit) => Promise<Result>): Promise<Result> {
    using edit = new VersionEdit(this.#host.current(), this.#host.context.factory);
    return await work(edit);
  }
}

/** The stretches of segments that have no file. */
function runsInMemory(segments: readonly Segment[]): Segment[][] {
  const runs: Segment[][] = [[]];
  for (const segment of segments) {
    if (segment.hasFile) runs.push([]);
    else runs[runs.length - 1].push(segment);
  }
  return runs.filter(({ length }) => length > 0);
}
