/**
 * The commits of a store, one at a time. Each makes itself durable, then publishes a snapshot. Those that arrive
 * while another is being written are applied to one draft, and share one record and one fsync.
 *
 * Invariant: in every shard, the segments with files come before those that are only in the log.
 */

import { Queue } from '@ordinaldb/runtime';
import { recordOf } from '../log/record.ts';
import { runsWithin } from '../merge/policy.ts';
import type { Segment } from '../segment/segment.ts';
import { Draft, type Merge } from './draft.ts';
import type { Edit, Workshop } from './editor.ts';
import type { Ledger } from './ledger.ts';
import { type Contents, type Snapshot, shardsOf, type TableState } from './snapshot.ts';

export interface WriterHost {
  readonly workshop: Workshop;
  current(): Snapshot;
  publish(contents: Contents): void;
  /** Called for a merge's output before any query can see it. */
  prepare(table: TableState, segment: Segment): Promise<void>;
  /** Called for the tables that a commit changed, before it is acknowledged. */
  committed(tables: readonly TableState[]): Promise<void>;
}

interface Group {
  readonly edits: Edit<unknown>[];
  readonly outcomes: Promise<PromiseSettledResult<unknown>[]>;
}

export class Writer {
  readonly #host: WriterHost;
  /** Absent for a database in memory. */
  readonly #ledger: Ledger | undefined;
  readonly #queue = new Queue();
  #waiting: Group | undefined;

  constructor(host: WriterHost, ledger: Ledger | undefined) {
    this.#host = host;
    this.#ledger = ledger;
  }

  /** An edit that throws fails alone. A disk that fails does so for the whole group. */
  async commit<Result>(edit: Edit<Result>): Promise<Result> {
    if (!this.#waiting) {
      const edits: Edit<unknown>[] = [];
      const written = this.#queue.run(() => this.#writeGroup(edits));
      const outcomes = written.then(({ outcomes, changed }) => this.#host.committed(changed).then(() => outcomes));
      this.#waiting = { edits, outcomes };
    }
    const { edits, outcomes } = this.#waiting;
    const index = edits.push(edit) - 1;
    const outcome = (await outcomes)[index];
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value as Result;
  }

  /** Does nothing if a flush, a delete or a DROP TABLE has taken any of the inputs meanwhile. */
  async commitMerge(merge: Merge): Promise<void> {
    if (merge.output) await this.#host.prepare(merge.table, merge.output);
    await this.#queue.run(() =>
      this.#drafting(async (draft) => {
        if (!draft.replace(merge)) return;
        if (!merge.inputs[0].hasFile) this.#host.publish(draft);
        else await this.#writeManifest(draft, false);
      }),
    );
  }

  /** Moves what is only in the log into files, and starts a new log. */
  flush(): Promise<void> {
    return this.#queue.run(() => this.#drafting((draft) => this.#writeManifest(draft, true)));
  }

  async #writeGroup(
    edits: readonly Edit<unknown>[],
  ): Promise<{ outcomes: PromiseSettledResult<unknown>[]; changed: TableState[] }> {
    // The callers that the last commit released get their turn first, or half of them would always miss this one.
    await new Promise((resolve) => setImmediate(resolve));
    this.#waiting = undefined;
    const before = this.#host.current();
    return this.#drafting(async (draft) => {
      const outcomes: PromiseSettledResult<unknown>[] = [];
      for (const edit of edits) outcomes.push(...(await Promise.allSettled([draft.attempt(edit)])));
      if (draft.tables === before.tables && draft.views === before.views) return { outcomes, changed: [] };
      await this.#write(before, draft);
      return { outcomes, changed: draft.tables.filter((table) => !before.tables.includes(table)) };
    });
  }

  async #write(before: Snapshot, draft: Draft): Promise<void> {
    const ledger = this.#ledger;
    if (!ledger) return this.#host.publish(draft);
    const record = ledger.takesRecords ? recordOf(before, draft, this.#host.workshop.limits.logRows) : undefined;
    if (record) {
      await ledger.append(record);
      return this.#host.publish(draft);
    }
    const changed = draft.tables.filter((table) => !before.tables.includes(table));
    await this.#writeManifest(
      draft,
      changed.some(({ segments }) => segments.some(({ hasFile }) => !hasFile)),
    );
  }

  async #writeManifest(draft: Draft, mustFlush: boolean): Promise<void> {
    const ledger = this.#ledger;
    const flushes = ledger !== undefined && (mustFlush || !ledger.takesRecords);
    if (flushes) await this.#moveToFiles(draft);
    await ledger?.commit(draft, flushes);
    this.#host.publish(draft);
  }

  async #moveToFiles(draft: Draft): Promise<void> {
    const { factory, limits } = this.#host.workshop;
    for (const table of draft.tables) {
      for (const inputs of shardsOf(table)
        .flatMap(runsInMemory)
        .flatMap((run) => runsWithin(run, limits))) {
        const merge = await factory.merge(table, inputs, { into: 'file' });
        if (merge.output) await this.#host.prepare(table, draft.hold(merge.output));
        draft.replace(merge);
      }
    }
  }

  async #drafting<Result>(work: (draft: Draft) => Promise<Result>): Promise<Result> {
    const draft = new Draft(this.#host.current(), this.#host.workshop.factory);
    try {
      return await work(draft);
    } finally {
      draft.release();
    }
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
