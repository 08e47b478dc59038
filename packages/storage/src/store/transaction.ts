/**
 * Changes that only their maker sees until they are committed together: snapshot isolation, with no locks.
 *
 * A transaction is a private line of snapshots. Its commit applies the difference between the first and the last to
 * whatever its parent holds by then, and fails with CONFLICT if another commit has meanwhile deleted one of the rows
 * that it deletes, added one of the keys that it adds, or altered a table that it alters.
 */

import { OrdinalError, Queue } from '@ordinaldb/runtime';
import type { OnConflict } from '../keys/duplicates.ts';
import type { TableSchema } from '../manifest/schema.ts';
import { pickMerge, runsWithin } from '../merge/policy.ts';
import { difference, otherRows } from '../segment/row-bits.ts';
import type { Segment } from '../segment/segment.ts';
import { conflict, Draft } from './draft.ts';
import { type Edit, readOnlyError, type Workshop, WriteTarget } from './editor.ts';
import { Snapshot, shardsOf, type TableState } from './snapshot.ts';
import type { Staged } from './staging.ts';

export interface Parent {
  /** Applies a commit. */
  edit(edit: Edit<void>): Promise<void>;
  /** The transactions that have not ended. Whoever closes the parent rolls them back. */
  readonly open: Set<Transaction>;
}

export class Transaction extends WriteTarget {
  readonly #parent: Parent;
  readonly #base: Snapshot;
  readonly #queue = new Queue();
  readonly #writes = new Set<Promise<unknown>>();
  readonly #children = new Set<Transaction>();
  #current: Snapshot;
  #ending: Promise<void> | undefined;

  constructor(workshop: Workshop, base: Snapshot, parent: Parent) {
    super(workshop);
    this.#parent = parent;
    this.#base = base.retain();
    this.#current = base.retain();
    parent.open.add(this);
  }

  async snapshot(): Promise<Snapshot> {
    this.#checkOpen();
    return this.#current.retain();
  }

  begin(): Transaction {
    return new Transaction(this.workshop, this.#current, { edit: (edit) => this.edit(edit), open: this.#children });
  }

  /** Waits for the writes that are under way. It ends the transaction, whether or not it succeeds. */
  async commit(): Promise<void> {
    this.#checkOpen();
    await this.#end(async () => {
      if (this.#current !== this.#base) await this.#parent.edit((draft) => rebase(this.#base, this.#current, draft));
    });
  }

  /** Does nothing if the transaction has ended. */
  async rollBack(): Promise<void> {
    await Promise.allSettled([this.#end(async () => {})]);
  }

  protected get current(): Snapshot {
    return this.#current;
  }

  protected async writing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    if (this.workshop.readOnly) throw readOnlyError();
    const write = work();
    this.#writes.add(write);
    return write.finally(() => this.#writes.delete(write));
  }

  protected edit<Result>(edit: Edit<Result>): Promise<Result> {
    return this.#queue.run(async () => {
      const old = this.#current;
      const draft = new Draft(old, this.workshop.factory);
      try {
        const result = await edit(draft);
        for (const table of draft.tables) if (!old.tables.includes(table)) await this.#compact(draft, table);
        this.#current = new Snapshot(draft);
        old.release();
        return result;
      } finally {
        draft.release();
      }
    });
  }

  protected addRows(table: TableSchema, staged: Staged, onConflict: OnConflict): Promise<void> {
    return this.edit((draft) => this.addStaged(draft, table, [staged], onConflict));
  }

  /** Keeps the transaction's own segments in memory few, and moves them to files when they are large. */
  async #compact(draft: Draft, table: TableState): Promise<void> {
    const { factory, limits } = this.workshop;
    const inherited = new Set(this.#base.tableWithId(table.schema.id)?.segments);
    const tails = shardsOf(table).map((all) =>
      all.slice(all.findLastIndex((one) => one.hasFile || inherited.has(one)) + 1),
    );
    const bytes = tails.flat().reduce((sum, { entry }) => sum + entry.inputBytes, 0);
    const spills = factory.hasFolder && bytes > limits.segmentBytes;
    for (const tail of tails) {
      const range = pickMerge(
        tail.map(({ entry }) => entry),
        limits,
      );
      for (const inputs of spills ? runsWithin(tail, limits) : range ? [tail.slice(...range)] : []) {
        const merge = await factory.merge(table, inputs, { into: spills ? 'file' : 'memory' });
        if (merge.output) draft.hold(merge.output);
        draft.replace(merge);
      }
    }
  }

  #end(conclude: () => Promise<void>): Promise<void> {
    this.#ending ??= (async () => {
      try {
        await Promise.allSettled(this.#writes);
        await Promise.all([...this.#children].map((child) => child.rollBack()));
        await conclude();
      } finally {
        this.#current.release();
        this.#base.release();
        this.#parent.open.delete(this);
      }
    })();
    return this.#ending;
  }

  #checkOpen(): void {
    if (this.#ending) throw new OrdinalError('CLOSED', 'The transaction has ended.');
  }
}

/** Does to the draft what made `after` of `before`. */
async function rebase(before: Snapshot, after: Snapshot, draft: Draft): Promise<void> {
  rebaseSchemas(before, after, draft);
  for (const table of after.tables) {
    const old = before.tableWithId(table.schema.id);
    if (table === old) continue;
    const { schema } = table;
    const [inherited, kept] = [new Set(old?.segments), new Set(table.segments)];
    for (const segment of inherited) {
      const [then, now] = [old?.deletions.get(segment), table.deletions.get(segment)];
      if (!kept.has(segment)) draft.delete(schema, segment, otherRows(then?.rows, segment.entry.rowCount));
      else if (now && now !== then) draft.delete(schema, segment, then ? difference(now.rows, then.rows) : now.rows);
    }
    const isRival = (segment: Segment): boolean => !inherited.has(segment) && !kept.has(segment);
    for (const segment of table.segments.filter((one) => !inherited.has(one))) {
      await draft.add(schema, segment, 'error', table.deletions.get(segment), isRival).catch((error) => {
        throw error?.code === 'CONSTRAINT' ? conflict(schema.name, 'it added one of the same primary keys') : error;
      });
    }
  }
}

function rebaseSchemas(before: Snapshot, after: Snapshot, draft: Draft): void {
  for (const view of before.views) if (!after.views.includes(view)) draft.dropView(view.name);
  const altered: TableState[] = [];
  for (const old of before.tables) {
    const [table, latest] = [after.tableWithId(old.schema.id), draft.find(old.schema)];
    if (table === old) continue;
    if (table && !latest) throw conflict(old.schema.name, 'it was dropped');
    if (table?.schema === old.schema) continue;
    if (latest && latest.schema !== old.schema) throw conflict(old.schema.name, 'it was altered');
    // Tables may have swapped their names, so all give theirs up before any takes its new one.
    draft.dropTable(old.schema);
    if (table && latest) altered.push({ ...latest, schema: table.schema });
  }
  for (const table of altered) draft.putTable(table.schema, table);
  for (const { schema } of after.tables) if (!before.tableWithId(schema.id)) draft.putTable(schema);
  for (const view of after.views) if (!before.views.includes(view)) draft.addView(view);
}
