import type { CatalogObject } from '../manifest/objects.ts';
import { findNamed, type TableSchema, tableNamed } from '../manifest/schema.ts';
import type { Deletions } from '../segment/deletions.ts';
import type { Segment } from '../segment/segment.ts';

export interface TableState {
  readonly schema: TableSchema;
  /** In the order of their rows, within each shard. */
  readonly segments: readonly Segment[];
  /** Only for the segments that have deleted rows. */
  readonly deletions: ReadonlyMap<Segment, Deletions>;
  /** Changes when this process adds or deletes rows, and not when a merge moves them. */
  readonly revision?: number;
}

export interface Contents {
  readonly tables: readonly TableState[];
  readonly objects: readonly CatalogObject[];
  /** How many commits the database has had. */
  readonly commitNumber: number;
}

export const NO_CONTENTS: Contents = { tables: [], objects: [], commitNumber: 0 };

/** One hold on all that a table has, shared by the snapshots in which the table is the same. */
class TableReference {
  readonly #table: TableState;
  count = 0;

  constructor(table: TableState) {
    this.#table = table;
    for (const segment of table.segments) segment.retain(table.schema);
    for (const deleted of table.deletions.values()) deleted.retain();
  }

  release(): void {
    if (--this.count > 0) return;
    for (const segment of this.#table.segments) segment.release();
    for (const deleted of this.#table.deletions.values()) deleted.release();
  }
}

/** Where each table is in the list. Snapshots share one until a schema changes. */
class Directory {
  readonly schemas: readonly TableSchema[];
  readonly byId: ReadonlyMap<number | undefined, number>;

  constructor(tables: readonly TableState[]) {
    this.schemas = Object.freeze(tables.map(({ schema }) => schema));
    this.byId = new Map(this.schemas.map(({ id }, index) => [id, index]));
  }
}

/**
 * The database between two commits. It never changes, and its segments stay readable until its last release.
 * Made from the one before, it costs a few nanoseconds for each table that is the same in both.
 */
export abstract class Snapshot implements Contents {
  readonly tables: readonly TableState[];
  readonly objects: readonly CatalogObject[];
  readonly commitNumber: number;
  readonly #references: TableReference[] = [];
  readonly #directory: Directory;

  /** The caller holds `previous`. */
  constructor({ tables, objects, commitNumber }: Contents, previous?: Snapshot) {
    this.tables = tables;
    this.objects = objects;
    this.commitNumber = commitNumber;
    let hasSameSchemas = previous?.tables.length === tables.length;
    for (let index = 0; index < tables.length; index++) {
      const [table, old] = [tables[index], previous?.tables[index]];
      const reference = previous && table === old ? previous.#references[index] : new TableReference(table);
      hasSameSchemas &&= table === old || table.schema === old?.schema;
      reference.count++;
      this.#references.push(reference);
    }
    this.#directory = previous && hasSameSchemas ? previous.#directory : new Directory(tables);
  }

  /** The same array for as long as no schema changes. */
  get schemas(): readonly TableSchema[] {
    return this.#directory.schemas;
  }

  findTable(name: string): TableState | undefined {
    return this.tableWithId(findNamed(this.schemas, name)?.id);
  }

  table(name: string): TableState {
    return this.tableWithId(tableNamed(this.schemas, name).id) as TableState;
  }

  tableWithId(id: number | undefined): TableState | undefined {
    return this.tables[this.#directory.byId.get(id) ?? -1];
  }

  /** Those of the tables that it does not have, or has in another state. */
  changedAmong(tables: readonly TableState[]): TableState[] {
    return tables.filter((table, index) => table !== this.tables[index] && table !== this.tableWithId(table.schema.id));
  }

  /** Makes the caller one of its holders. Anyone else only borrows it. */
  abstract retain(): HeldSnapshot;

  protected releaseTables(): void {
    for (const reference of this.#references) reference.release();
  }
}

/** A snapshot that its holder must release, or declare with `using`. */
export class HeldSnapshot extends Snapshot implements Disposable {
  #holders = 1;

  retain(): HeldSnapshot {
    this.#holders++;
    return this;
  }

  release(): void {
    if (--this.#holders === 0) this.releaseTables();
  }

  [Symbol.dispose](): void {
    this.release();
  }
}

export function segmentsOfShard(table: TableState, shard: number): Segment[] {
  return table.segments.filter(({ entry }) => entry.shard === shard);
}

/** The segments of each shard that has any. */
export function shardsOf(table: TableState): Segment[][] {
  const shards: Segment[][] = Array.from({ length: table.schema.shardCount }, () => []);
  for (const segment of table.segments) shards[segment.entry.shard].push(segment);
  return shards.filter(({ length }) => length > 0);
}

/** The rows that are not deleted, in some of the table's segments or in all. */
export function liveRowCount({ segments, deletions }: TableState, among = segments): number {
  return among.reduce((sum, segment) => sum + segment.entry.rowCount - (deletions.get(segment)?.count ?? 0), 0);
}
