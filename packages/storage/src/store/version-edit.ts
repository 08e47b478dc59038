/**
 * A database's contents while a change is being made to them. Nothing is visible or durable until its owner says so.
 *
 * Invariants: no two live rows of a table have one primary or unique key, and no two tables or views have one name.
 */

import { slice, valuesOf } from '@ordinaldb/columns';
import { OrdinalError, withWorkspace } from '@ordinaldb/runtime';
import { duplicateKey, type OnConflict } from '../keys/duplicates.ts';
import { isReshaped } from '../manifest/alter.ts';
import { type CatalogObject, objectsOfKind } from '../manifest/objects.ts';
import {
  columnsWithIds,
  findNamed,
  type TableSchema,
  tableExists,
  tableNamed,
  uniqueKeys,
} from '../manifest/schema.ts';
import { Deletions } from '../segment/deletions.ts';
import { BLOCK_ROWS } from '../segment/footer.ts';
import { follow } from '../segment/moves.ts';
import { bitsOf, countRows, noRows, type RowBits } from '../segment/row-bits.ts';
import type { Segment } from '../segment/segment.ts';
import type { Merge, SegmentFactory } from './segment-factory.ts';
import { type Contents, segmentsOfShard, type TableState } from './snapshot.ts';

/** A row's position is a 32-bit integer. */
const MAX_TABLE_ROWS = 2 ** 31 - 1;

let lastRevision = 0;

export function conflict(table: string, cause: string): OrdinalError {
  return new OrdinalError(
    'CONFLICT',
    `Table "${table}" was changed by another commit meanwhile: ${cause}. Nothing was written. Try again.`,
  );
}

export class VersionEdit implements Contents, Disposable {
  tables: readonly TableState[];
  objects: readonly CatalogObject[];
  commitNumber: number;
  readonly #factory: SegmentFactory;
  readonly #held: Segment[] = [];
  /** Where the table that was last looked for is. */
  #lastIndex = 0;

  constructor({ tables, objects, commitNumber }: Contents, factory: SegmentFactory) {
    this.tables = tables;
    this.objects = objects;
    this.commitNumber = commitNumber;
    this.#factory = factory;
  }

  /** Takes over the maker's hold on a segment. */
  hold(segment: Segment): Segment {
    this.#held.push(segment);
    return segment;
  }

  [Symbol.dispose](): void {
    for (const segment of this.#held.splice(0)) segment.release();
  }

  /** Makes a change whole or not at all. */
  async attempt<Result>(change: (edit: VersionEdit) => Result | Promise<Result>): Promise<Result> {
    const { tables, objects } = this;
    try {
      return await change(this);
    } catch (error) {
      Object.assign(this, { tables, objects });
      throw error;
    }
  }

  find({ id }: TableSchema): TableState | undefined {
    return this.tables[this.#indexOf(id)];
  }

  stateOf(table: TableSchema): TableState {
    const state = this.find(table);
    if (state) return state;
    if (findNamed(this.#schemas, table.name)) throw conflict(table.name, 'it was replaced or written anew');
    throw new OrdinalError('UNKNOWN_TABLE', `Table "${table.name}" was dropped during the write.`);
  }

  schemaNamed(name: string): TableSchema {
    return tableNamed(this.#schemas, name);
  }

  /** Gives the table with this id a new schema or, if there is none, creates it with these rows. */
  putTable(schema: TableSchema, rows: Omit<TableState, 'schema'> = { segments: [], deletions: new Map() }): void {
    checkUnused(this, schema.name, schema.id);
    const old = this.find(schema);
    if (old) this.put({ ...old, schema });
    else this.tables = [...this.tables, { ...rows, schema }];
  }

  /** Replaces the state of a table that is there. */
  put(state: TableState): void {
    this.tables = this.tables.with(this.#indexOf(state.schema.id), state);
  }

  dropTable({ id }: TableSchema): void {
    this.tables = this.tables.filter(({ schema }) => schema.id !== id);
  }

  findObject({ kind, name }: Pick<CatalogObject, 'kind' | 'name'>): CatalogObject | undefined {
    return findNamed(objectsOfKind(this.objects, kind), name);
  }

  addObject(object: CatalogObject): void {
    if (!object.kind) checkUnused(this, object.name);
    else if (this.findObject(object))
      throw new OrdinalError('ALREADY_EXISTS', `The ${object.kind} "${object.name}" already exists.`);
    this.objects = [...this.objects, object];
  }

  dropObject(named: Pick<CatalogObject, 'kind' | 'name'>): void {
    const object = this.findObject(named);
    this.objects = this.objects.filter((other) => other !== object);
  }

  /** Deletes rows that were live in some earlier state, wherever merges have moved them since. */
  delete(table: TableSchema, segment: Segment, rows: RowBits): void {
    const state = this.stateOf(table);
    const count = countRows(rows);
    if (count === 0) return;
    let [holder, moved] = [segment, rows];
    while (!state.segments.includes(holder) && holder.successor) {
      const { segment: next, moves } = holder.successor;
      [holder, moved] = [next, follow(moved, moves, noRows(next.entry.rowCount))];
    }
    const old = state.deletions.get(holder);
    const deletions = Deletions.adding(old, moved, holder.entry.rowCount);
    if (!state.segments.includes(holder) || deletions.count !== (old?.count ?? 0) + count) {
      throw conflict(table.name, 'it updated or deleted some of the same rows');
    }
    this.put({ ...this.#withDeletions(state, holder, deletions), revision: ++lastRevision });
  }

  /** Appends a segment, and settles the keys that it shares with its rivals. `onConflict` is for the primary key alone. */
  async add(
    table: TableSchema,
    segment: Segment,
    onConflict: OnConflict,
    dead?: Deletions,
    isRival = (_: Segment) => true,
  ): Promise<void> {
    const state = this.stateOf(table);
    checkShape(table, state.schema);
    const { rowCount, shard } = segment.entry;
    if (state.segments.reduce((sum, { entry }) => sum + entry.rowCount, rowCount) > MAX_TABLE_ROWS) {
      throw new OrdinalError(
        'LIMIT_EXCEEDED',
        `Table "${table.name}" would have more than the limit of ${MAX_TABLE_ROWS} rows.`,
      );
    }
    let deletions = dead;
    for (const key of onConflict === 'unchecked' ? [] : uniqueKeys(table)) {
      // A key that was dropped meanwhile binds no more, and later segments cannot be searched by it.
      if (table !== state.schema && !uniqueKeys(state.schema).some((kept) => `${kept}` === `${key}`)) continue;
      const isPrimary = key === table.primaryKey;
      const [standing, lost] = [this.stateOf(table), deletions];
      // Only the primary key decides a row's shard.
      const rivals = (isPrimary ? segmentsOfShard(standing, shard) : standing.segments).filter(isRival);
      for (const [rival, pairs] of await this.#factory.matchKeys(columnsWithIds(table, key), segment, rivals)) {
        const [own, theirs]: number[][] = [[], []];
        const gone = standing.deletions.get(rival);
        for (let at = 0; at < pairs.length; at += 2) {
          if (lost?.isLive(pairs[at]) === false || gone?.isLive(pairs[at + 1]) === false) continue;
          own.push(pairs[at]);
          theirs.push(pairs[at + 1]);
        }
        if (own.length === 0) continue;
        if (onConflict === 'error' || !isPrimary) throw this.#duplicate(table, key, segment, own[0]);
        if (onConflict === 'ignore') deletions = Deletions.adding(deletions, bitsOf(own, rowCount), rowCount);
        else this.delete(table, rival, bitsOf(theirs, rival.entry.rowCount));
      }
    }
    if (deletions?.count === rowCount) return;
    const latest = this.stateOf(table);
    const grown = { ...latest, segments: [...latest.segments, segment], revision: ++lastRevision };
    this.put(this.#withDeletions(grown, segment, deletions));
  }

  /** Puts a merge's output in the place of its inputs, less the rows deleted since. Says whether those were all there. */
  replace({ table, inputs, output, moves }: Merge): boolean {
    const state = this.find(table.schema);
    if (!state || !inputs.every((input) => state.segments.includes(input))) return false;
    const deletions = new Map(state.deletions);
    const carried = noRows(output?.entry.rowCount ?? 0);
    for (const [index, input] of inputs.entries()) {
      const now = deletions.get(input);
      if (output && now && now.rows !== moves[index].dropped) follow(now.rows, moves[index], carried);
      input.successor = output && { segment: output, moves: moves[index] };
      deletions.delete(input);
    }
    const segments = state.segments.flatMap((one) =>
      one === inputs[0] ? (output ?? []) : inputs.includes(one) ? [] : one,
    );
    const merged = { ...state, segments, deletions };
    this.put(
      output
        ? this.#withDeletions(merged, output, Deletions.adding(undefined, carried, output.entry.rowCount))
        : merged,
    );
    return true;
  }

  /** A segment with no live row goes at once, unless the log has it: its records count rows from the log's start. */
  #withDeletions(state: TableState, segment: Segment, deleted: Deletions | undefined): TableState {
    if (!deleted?.count) return state;
    const deletions = new Map(state.deletions).set(segment, deleted);
    if (deleted.count < segment.entry.rowCount || (!segment.hasFile && this.#factory.hasFolder))
      return { ...state, deletions };
    deletions.delete(segment);
    return { ...state, deletions, segments: state.segments.filter((other) => other !== segment) };
  }

  get #schemas(): TableSchema[] {
    return this.tables.map(({ schema }) => schema);
  }

  #indexOf(id: number): number {
    if (this.tables[this.#lastIndex]?.schema.id !== id)
      this.#lastIndex = this.tables.findIndex(({ schema }) => schema.id === id);
    return this.#lastIndex;
  }

  #duplicate(table: TableSchema, key: readonly number[], { reader }: Segment, row: number): OrdinalError {
    return withWorkspace(this.#factory.heap, (space) => {
      const values = columnsWithIds(table, key).map(({ id, type }) => {
        const block = reader.readBlock(space, id, Math.floor(row / BLOCK_ROWS));
        return valuesOf(space, slice(block, row % BLOCK_ROWS, 1), type)[0];
      });
      return duplicateKey(table, key, values);
    });
  }
}

/** Refuses rows that were made for a table as it no longer is. */
export function checkShape(written: TableSchema, latest: TableSchema): void {
  if (isReshaped(written, latest))
    throw conflict(written.name, 'it was renamed, gained a constraint, or had a column dropped or changed');
}

/** Refuses to drop or reshape a table whose rows are no longer those that were seen. */
export function checkUnwritten(seen: TableState, latest: TableState): void {
  if (seen.revision !== latest.revision)
    throw conflict(seen.schema.name, 'it has new writes, which dropping, replacing or reshaping it would lose');
}

export function checkUnused({ tables, objects }: Contents, name: string, tableId?: number): void {
  const table = findNamed(
    tables.map(({ schema }) => schema),
    name,
  );
  if (table && table.id !== tableId) throw tableExists(name);
  if (findNamed(objectsOfKind(objects, undefined), name)) throw tableExists(name, 'View');
}
