import { greater, itemType, layoutOf, lesser, type Scalar } from '@ordinaldb/columns';
import type { BlockFooter } from '@ordinaldb/storage';
import {
  type ColumnSchema,
  chunksOf,
  integerPathId,
  liveRowCount,
  pathColumnId,
  pathSchema,
  type Segment,
  type Snapshot,
  type TableState,
} from '@ordinaldb/storage';
import type { BlockRows } from '../operators/scan/block-rows.ts';
import { candidateBlocks, passesWhole } from '../operators/scan/prune-blocks.ts';
import type { Expression } from '../plan/expression.ts';
import type { Origin } from '../plan/origin.ts';
import type { OrdinalStrategy, RowSet, Scan } from '../plan/plan.ts';

export interface TableColumnStatistics {
  readonly schema: ColumnSchema;
  readonly rowCount: number;
  readonly nullCount: number;
  readonly mayBeNull: boolean;
  /** The rows, and their values, of segments that have no dictionary for the column. */
  readonly plainRows: number;
  readonly plainValues: number;
  /** The sum of the dictionaries' sizes, and the largest. */
  readonly segmentTerms: number;
  readonly largestDictionary: number;
  readonly bytes: number;
  /** Of an exact type: bounds on its values, if every block has them. */
  readonly range?: readonly [least: bigint, greatest: bigint];
}

/** What the optimizer can learn of the data. */
export interface StatisticsProvider {
  readonly statistics: Statistics;
  /** The scan's rows, unless its filter fails for one. That error is for the run to raise, if it reads the row. */
  tryMatch(scan: Scan): Promise<RowSet | undefined>;
  /** Narrows a scan by the primary key and by postings. */
  useIndexes(scan: Scan): Promise<Scan>;
}

type Summary = Omit<TableColumnStatistics, 'schema' | 'mayBeNull'> & { readonly isBounded: boolean };

const byTable = new WeakMap<TableState, Map<number, TableColumnStatistics>>();
const summaries = new WeakMap<object, Summary>();

/** What the footers of a snapshot's segments say. */
export class Statistics {
  readonly #snapshot: Snapshot;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  column(table: string, id: number): TableColumnStatistics {
    const state = this.#snapshot.table(table);
    const known = byTable.get(state)?.get(id);
    if (known) return known;
    const schema = state.schema.columns.find((column) => column.id === id) ?? pathSchema(id);
    const { isBounded, range, ...sums } = state.segments.map((segment) => summarize(segment, id)).reduce(add, NOTHING);
    const statistics = {
      ...sums,
      schema,
      mayBeNull: sums.nullCount > 0 || schema.type.kind === 'list',
      range: isBounded ? range : undefined,
    };
    byTable.set(state, (byTable.get(state) ?? new Map()).set(id, statistics));
    return statistics;
  }

  /** The column that has a path of a JSON column, and the sorts of value there, unless some segment would have to scan. */
  jsonPath(table: string, source: number, keys: readonly string[]): { id: number; sorts: number } | undefined {
    const id = pathColumnId(source, keys);
    const sorts = this.#snapshot.table(table).segments.map(({ reader }) => reader.sortsAtPath(source, id, keys));
    return sorts.every((bits) => bits !== undefined)
      ? { id, sorts: sorts.reduce((all, bits) => all | bits, 0) }
      : undefined;
  }

  /** The column that has such a path as integers, if it has nothing else in any segment. */
  integerPath(table: string, pathId: number): number | undefined {
    const { segments } = this.#snapshot.table(table);
    return segments.every(({ reader }) => reader.hasIntegers(pathId)) ? integerPathId(pathId) : undefined;
  }

  table(name: string): TableState {
    return this.#snapshot.table(name);
  }

  rowCount(table: string): number {
    return liveRowCount(this.#snapshot.table(table));
  }

  candidateBlocks(scan: Scan): readonly BlockRows[] {
    return candidateBlocks(this.#snapshot.table(scan.table), scan);
  }

  /** Tells the tests that, going by bounds, every row passes in the scan's blocks, whatever its filter. */
  alwaysTrue(scan: Scan): (test: Expression) => boolean {
    const blocks = this.candidateBlocks({ ...scan, filter: undefined });
    return (test) => blocks.every(passesWhole(this.#snapshot.table(scan.table), scan, test));
  }

  blockFooter(table: string, id: number, { segment, block }: BlockRows): BlockFooter {
    return this.#snapshot.table(table).segments[segment].reader.column(id).footer.blocks[block];
  }

  rowsIn(table: string, blocks: readonly BlockRows[]): number {
    const { segments } = this.#snapshot.table(table);
    return blocks.reduce((sum, { segment, block }) => sum + segments[segment].reader.blockRows(block), 0);
  }

  /**
   * An estimate, which is exact for one dictionary. Segments are taken to share their terms when each term has many
   * rows, and to have their own when it has one.
   */
  distinctCount(table: string, id: number): number {
    const { rowCount, plainRows, plainValues, segmentTerms, largestDictionary, range } = this.column(table, id);
    const uniqueness = Math.min(1, segmentTerms / Math.max(1, rowCount - plainRows));
    const count = largestDictionary + (segmentTerms - largestDictionary) * uniqueness + plainValues;
    return range ? Math.min(count, Number(range[1] - range[0]) + 1) : count;
  }

  /** Whether the values arrive as the ordinals of text dictionaries, from every segment. */
  isOrdinal({ scan, source, isDirect }: Origin): boolean {
    const { schema, plainRows, rowCount } = this.column(scan.table, source);
    return isDirect && itemType(schema.type).kind === 'varchar' && plainRows === 0 && rowCount > 0;
  }

  /** How many dictionaries a strategy's integers come from. */
  partCount(table: string, strategy: OrdinalStrategy): number {
    const { segments } = this.#snapshot.table(table);
    return strategy === 'segment' ? segments.length : new Set(segments.map(({ entry }) => entry.shard)).size;
  }
}

const NOTHING: Summary = {
  rowCount: 0,
  nullCount: 0,
  plainRows: 0,
  plainValues: 0,
  segmentTerms: 0,
  largestDictionary: 0,
  bytes: 0,
  isBounded: true,
};

function add(a: Summary, b: Summary): Summary {
  const [x, y] = [a.range ?? b.range, b.range ?? a.range];
  return {
    rowCount: a.rowCount + b.rowCount,
    nullCount: a.nullCount + b.nullCount,
    plainRows: a.plainRows + b.plainRows,
    plainValues: a.plainValues + b.plainValues,
    segmentTerms: a.segmentTerms + b.segmentTerms,
    largestDictionary: Math.max(a.largestDictionary, b.largestDictionary),
    bytes: a.bytes + b.bytes,
    isBounded: a.isBounded && b.isBounded,
    range: x && y && [lesser(x[0], y[0]), greater(x[1], y[1])],
  };
}

function summarize({ reader }: Segment, id: number): Summary {
  const { footer } = reader.column(id);
  const known = summaries.get(footer);
  if (known) return known;
  const termCount = footer.dictionary?.termCount ?? 0;
  const isExact = !['bytes', 'float64'].includes(layoutOf(itemType(footer.type)));
  const whole: Summary = {
    ...NOTHING,
    rowCount: reader.rowCount,
    plainRows: footer.dictionary ? 0 : reader.rowCount,
    segmentTerms: termCount,
    largestDictionary: termCount,
    bytes: chunksOf(footer).reduce((sum, [, storedBytes]) => sum + storedBytes, 0),
  };
  const blocks = footer.blocks.map(({ valueCount, nullCount, min, max }): Summary => {
    const range = isExact && min !== undefined ? ([BigInt(min), BigInt(max as Scalar)] as const) : undefined;
    return {
      ...NOTHING,
      nullCount,
      plainValues: footer.dictionary ? 0 : valueCount,
      isBounded: Boolean(range) || nullCount === valueCount,
      range,
    };
  });
  const summary = blocks.reduce(add, whole);
  summaries.set(footer, summary);
  return summary;
}
