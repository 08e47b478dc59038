/**
 * Changes that only their maker sees until they are committed together: snapshot isolation, with no locks.
 *
 * A transaction is a private line of snapshots. Its commit applies the difference between the first and the last to
 * whatever its parent holds by then, and fails with CONFLICT if another commit has meanwhile deleted one of the rows
 * that it deletes, added one of the keys that it adds, altered a table that it alters, reshaped one that it adds to, or
 * written to one that it drops or reshapes.
 */

import { OrdinalError, Queue } from '@ordinaldb/runtime';
import type { OnConflict } from '../keys/duplicates.ts';
import { isReshaped } from '../manifest/alter.ts';
import type { TableSchema } from '../manifest/schema.ts';
import { pickMerge, runsWithin } from '../merge/policy.ts';
import { difference, otherRows } from '../segment/row-bits.ts';
import type { Segment } from '../segment/segment.ts';
import type { StoreContext } from './context.ts';
import { HeldSnapshot, type Snapshot, shardsOf, type TableState } from './snapshot.ts';
import type { Staged } from './staging.ts';
import { checkUnwritten, conflict, VersionEdit } from './version-edit.ts';
import { type Change, readOnlyError, type Transaction, WriteTarget } from './write-target.ts';

export interface Parent {
  /** Applies a commit. */
  apply(change: Change<void>): Promise<void>;
  /** The transactions that have not ended. Whoever closes the parent rolls them back. */
  readonly open: Set<Transaction>;
}

export class OpenTransaction extends WriteTarget {
  readonly #parent: Parent;
  readonly #base: HeldSnapshot;
  readonly #queue = new Queue();
  readonly #writes = new Set<Promise<unknown>>();
  readonly #children = new Set<Transaction>();
  #current: HeldSnapshot;
  #ending: Promise<void> | undefined;

  constructor(context: StoreContext, base: Snapshot, parent: Parent) {
    super(context);
    this.#parent = parent;
    this.#base = base.retain();
    this.#current = base.retain();
    parent.open.add(this);
  }

  get hasWritten(): boolean {
    return this.#current !== this.#base || this.#writes.size > 0;
  }

  async snapshot(): Promise<HeldSnapshot> {
    this.#checkOpen();
    return this.#current.retain();
  }

  begin(): Transaction {
    return new OpenTransaction(this.context, this.#current, {
      apply: (change) => this.apply(change),
      open: this.#children,
    });
  }

  async commit(): Promise<void> {
    this.#checkOpen();
    await this.#end(async () => {
      if (this.#current !== this.#base) await this.#parent.apply((edit) => rebase(this.#base, this.#current, edit));
    });
  }

  async rollBack(): Promise<void> {
    await Promise.allSettled([this.#end(async () => {})]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.rollBack();
  }

  protected get current(): Snapshot {
    return this.#current;
  }

  protected async writing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    if (this.context.readOnly) throw readOnlyError();
    const write = work();
    this.#writes.add(write);
    return write.finally(() => this.#writes.delete(write));
  }

  protected apply<Result>(change: Change<Result>): Promise<Result> {
    return this.#queue.run(async () => {
      const old = this.#current;
      using edit = new VersionEdit(old, this.context.factory);
      const result = await change(edit);
      for (const table of old.changedAmong(edit.tables)) await this.#compact(edit, table);
      this.#current = new HeldSnapshot(edit, old);
      old.release();
      return result;
    });
  }

  protected addRows(table: TableSchema, staged: Staged, onConflict: OnConflict): Promise<void> {
    return this.apply((edit) => this.addStaged(edit, table, [staged], onConflict));
  }

  /** Keeps the transaction's own segments in memory few, and moves them to files when they are large. */
  async #compact(edit: VersionEdit, table: TableState): Promise<void> {
    const { factory, limits } = this.context;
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
        if (merge.output) edit.hold(merge.output);
        edit.replace(merge);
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

/** Does to the edit what made `after` of `before`. */
async function rebase(before: Snapshot, after: Snapshot, edit: VersionEdit): Promise<void> {
  const changed = before.changedAmong(after.tables);
  rebaseSchemas(before, after, changed, edit);
  for (const table of changed) {
    const old = before.tableWithId(table.schema.id);
    const { schema } = table;
    const [inherited, kept] = [new Set(old?.segments), new Set(table.segments)];
    for (const segment of inherited) {
      const [then, now] = [old?.deletions.get(segment), table.deletions.get(segment)];
      if (!kept.has(segment)) edit.delete(schema, segment, otherRows(then?.rows, segment.entry.rowCount));
      else if (now && now !== then) edit.delete(schema, segment, then ? difference(now.rows, then.rows) : now.rows);
    }
    const isRival = (segment: Segment): boolean => !inherited.has(segment) && !kept.has(segment);
    for (const segment of table.segments.filter((one) => !inherited.has(one))) {
      await edit.add(schema, segment, 'error', table.deletions.get(segment), isRival).catch((error) => {
        throw error?.code === 'CONSTRAINT' ? conflict(schema.name, 'it added one of the same keys') : error;
      });
    }
  }
}

function rebaseSchemas(before: Snapshot, after: Snapshot, changed: readonly TableState[], edit: VersionEdit): void {
  for (const object of before.objects === after.objects ? [] : before.objects) {
    if (after.objects.includes(object)) continue;
    if (![object, undefined].includes(edit.findObject(object))) throw conflict(object.name, 'it was replaced');
    edit.dropObject(object);
  }
  const altered: TableState[] = [];
  for (const old of after.changedAmong(before.tables)) {
    const [table, latest] = [after.tableWithId(old.schema.id), edit.find(old.schema)];
    if (table && !latest) throw conflict(old.schema.name, 'it was dropped');
    if (!latest || table?.schema === old.schema) continue;
    if (latest.schema !== old.schema) throw conflict(old.schema.name, 'it was altered');
    if (!table || isReshaped(old.schema, table.schema)) checkUnwritten(old, latest);
    // Tables may have swapped their names, so all give theirs up before any takes its new one.
    edit.dropTable(old.schema);
    if (table) altered.push({ ...latest, schema: table.schema });
  }
  const claiming = (name: string, claim: () => void): void => {
    try {
      claim();
    } catch (error) {
      throw (error as OrdinalError).code === 'ALREADY_EXISTS' ? conflict(name, 'it was created') : error;
    }
  };
  for (const table of altered) claiming(table.schema.name, () => edit.putTable(table.schema, table));
  for (const { schema } of changed)
    if (!before.tableWithId(schema.id)) claiming(schema.name, () => edit.putTable(schema));
  for (const object of before.objects === after.objects ? [] : after.objects)
    if (!before.objects.includes(object)) claiming(object.name, () => edit.addObject(object));
}
