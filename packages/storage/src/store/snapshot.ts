import { type TableSchema, tableNamed, type View } from '../manifest/schema.ts';
import type { Deletions } from '../segment/deletions.ts';
import type { Segment } from '../segment/segment.ts';

export interface TableState {
  readonly schema: TableSchema;
  /** In the order of their rows, within each shard. */
  readonly segments: readonly Segment[];
  /** Only for the segments that have deleted rows. */
  readonly deletions: ReadonlyMap<Segment, Deletions>;
}

export interface Contents {
  readonly tables: readonly TableState[];
  readonly views: readonly View[];
}

/** The database between two commits. It never changes, and its segments stay readable until its last release. */
export class Snapshot implements Contents {
  readonly tables: readonly TableState[];
  readonly views: readonly View[];
  #holders = 1;

  constructor({ tables, views }: Contents) {
    this.tables = tables;
    this.views = views;
    for (const { schema, segments, deletions } of tables) {
      for (const segment of segments) segment.retain(schema);
      for (const deleted of deletions.values()) deleted.retain();
    }
  }

  get schemas(): TableSchema[] {
    return this.tables.map(({ schema }) => schema);
  }

  table(name: string): TableState {
    return this.tableWithId(tableNamed(this.schemas, name).id) as TableState;
  }

  tableWithId(id: number | undefined): TableState | undefined {
    return this.tables.find(({ schema }) => schema.id === id);
  }

  retain(): this {
    this.#holders++;
    return this;
  }

  release(): void {
    if (--this.#holders > 0) return;
    for (const { segments, deletions } of this.tables) {
      for (const segment of segments) segment.release();
      for (const deleted of deletions.values()) deleted.release();
    }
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
