import { type TableSchema, tableNamed } from '../manifest/schema.ts';
import type { Segment } from '../segment/segment.ts';

export interface TableState {
  readonly schema: TableSchema;
  /** In the order of their rows, within each shard. */
  readonly segments: readonly Segment[];
}

/** The database between two commits. It never changes, and its segments stay readable until its last release. */
export class Snapshot {
  readonly tables: readonly TableState[];
  #holders = 1;

  constructor(tables: readonly TableState[]) {
    this.tables = tables;
    for (const { segments } of tables) for (const segment of segments) segment.retain();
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
    for (const { segments } of this.tables) for (const segment of segments) segment.release();
  }
}

export function segmentsOfShard(table: TableState, shard: number): Segment[] {
  return table.segments.filter(({ entry }) => entry.shard === shard);
}

/** The tables, with one table's segments changed. */
export function withSegments(
  tables: readonly TableState[],
  tableId: number,
  change: (segments: readonly Segment[]) => readonly Segment[],
): TableState[] {
  return tables.map((table) => (table.schema.id === tableId ? { ...table, segments: change(table.segments) } : table));
}

/** Puts a merge's output in the place of its inputs. */
export function replacing(inputs: readonly Segment[], output: Segment): (segments: readonly Segment[]) => Segment[] {
  return (segments) =>
    segments.flatMap((segment) => (segment === inputs[0] ? output : inputs.includes(segment) ? [] : segment));
}
