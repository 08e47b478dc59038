/**
 * The tables of one search, as one relation. Each of its columns is, in each table, a stored column or an expression of
 * those: a NULL where the table lacks a field, its own name, or the scores of a text clause.
 */

import { BIGINT, type DataType, DOUBLE, frameColumnValues, listOf, sameType } from '@ordinaldb/columns';
import {
  and,
  type Column,
  type ColumnId,
  call,
  columnsOf,
  conjunctsOf,
  constant,
  type Entry,
  type Expression,
  lookup,
  lookupObjects,
  newColumn,
  type Plan,
  type Query,
  type RowSet,
  type Scan,
  type TextColumn,
  type TextMatches,
  TRUE,
  valuesAt,
} from '@ordinaldb/exec';
import type { TextQuery } from '@ordinaldb/index';
import { allFinished } from '@ordinaldb/runtime';
import type { ColumnSchema } from '@ordinaldb/storage';
import { Index } from '../mapping/stored-index.ts';
import { type NestedLevel, unnestLevels } from './nested.ts';
import { type Bounds, coverOf, type Definition, settledBy, Table, type WordQuery, wordListsOf } from './table.ts';

/** A document's number is its position, plus this many for each table before its own. */
export const TABLE_POSITIONS = 2 ** 40;

/** A set of rows in each table. */
export interface Rows {
  readonly rowCount: number;
  readonly sets: readonly RowSet[];
  /** In place of the sets, of rows that were only counted: what they pass. Each scan of them tests that again. */
  readonly tests?: readonly Expression[];
}

const FEW_MATCHES = 32_768;
const NO_ROWS: RowSet = { rowCount: 0, isSubset: true };
const ALL_ROWS: RowSet = { rowCount: Number.POSITIVE_INFINITY };

/** A text clause, with its matches in each table once it has run. */
interface TextClause {
  readonly query: TextQuery;
  readonly columnIn: (index: Index) => TextColumn | undefined;
  matches?: readonly TextMatches[];
}

const indicesByNames = new WeakMap<readonly string[], { schemas: unknown; indices: readonly Index[] }>();

/** The same list for the same names, for as long as no schema changes. See `remembered`. */
function indicesNamed(query: Query, names: readonly string[]): readonly Index[] {
  const known = indicesByNames.get(names);
  if (known && known.schemas === query.schemas) return known.indices;
  const indices = names.map((name) => Index.of(query.table(name)));
  indicesByNames.set(names, { schemas: query.schemas, indices });
  return indices;
}

export class Tables {
  readonly indices: readonly Index[];
  /** A BIGINT that tells all the documents apart, and gives their order. */
  readonly document: Column;
  /** A BIGINT: a row's number in its own table. */
  readonly position = newColumn('_doc', BIGINT);
  readonly #query: Query;
  readonly #tables: readonly Table[];
  readonly #definitions = new Map<ColumnId, Definition>([[this.position.id, (_, column) => column]]);
  /** The columns that tables store as they are, if they have them in that type. */
  readonly #schemas = new Map<ColumnId, (index: Index) => ColumnSchema | undefined>();
  readonly #texts = new Map<ColumnId, TextClause>();
  /** The columns that are made at first need, such as scores. They depend on all the rows of a table. */
  readonly #late = new Set<ColumnId>();
  /** Whether rows are left as the tests that they pass, which the aggregate cache can recognize. */
  #defersRows = false;
  readonly #pending = new Map<ColumnId, () => Promise<unknown>>();

  constructor(query: Query, names: readonly string[]) {
    this.#query = query;
    this.indices = indicesNamed(query, names);
    this.#tables = this.indices.map((index, place) => new Table(index, place, this.#definitions));
    const numbered = (_: Index, place: number): Expression =>
      call('add', [this.position, constant(BigInt(place * TABLE_POSITIONS), BIGINT)]);
    this.document = names.length === 1 ? this.position : this.computed('_doc', BIGINT, numbered);
  }

  /** A column that each table may store. Where it is stored as another type, `convert` brings it to this one. */
  stored(
    name: string,
    type: DataType,
    schemaIn: (index: Index) => ColumnSchema | undefined,
    convert: (stored: Expression | undefined, index: Index) => Expression,
    alwaysConverts = false,
  ): Column {
    const asStored = (index: Index): ColumnSchema | undefined => {
      const schema = schemaIn(index);
      return schema && !alwaysConverts && sameType(schema.type, type) ? schema : undefined;
    };
    const column = this.#newColumn(name, type, (table, own) => {
      const schema = schemaIn(table.index);
      if (schema && asStored(table.index)) return table.read(schema, own);
      return convert(schema && table.read(schema), table.index);
    });
    this.#schemas.set(column.id, asStored);
    return column;
  }

  computed(name: string, type: DataType, valueIn: (index: Index, place: number) => Expression): Column {
    return this.#newColumn(name, type, ({ index, place }) => valueIn(index, place));
  }

  /**
   * A row's score for a text query, which is NULL if it does not match, or a list of those `ofObjects` nested in it.
   * The query runs when something first reads it.
   */
  text(query: TextQuery, columnIn: (index: Index) => TextColumn | undefined, ofObjects = false): Column {
    const clause: TextClause = { query, columnIn };
    const column = this.#lateColumn('score', ofObjects ? listOf(DOUBLE) : DOUBLE, async () => {
      const searched = this.indices.map((index) => ({ table: index.name, column: columnIn(index) }));
      const matches = await this.#query.searchText(searched, query);
      clause.matches = matches;
      return ({ place }) => (ofObjects ? lookupObjects : lookup)(this.position, matches[place]);
    });
    this.#texts.set(column.id, clause);
    return column;
  }

  /** A DOUBLE for each table, from how many of its rows, or objects of some `levels`, pass each of some tests. They are counted at first need. */
  statistic(
    tests: readonly Expression[],
    levels: readonly NestedLevel[],
    compute: (counts: readonly number[]) => number,
  ): Column {
    const count = async (table: Table, predicate: Expression): Promise<number> => {
      if (levels.length === 0) return (await this.#query.match(table.scan([], [predicate], this.position))).rowCount;
      const sets = this.#tables.map((each) => (each === table ? ALL_ROWS : NO_ROWS));
      const scan = this.scan([predicate, ...levels.map(({ objects }) => objects)], TRUE, { ...ALL_ROWS, sets });
      return this.#count({ kind: 'filter', input: unnestLevels(scan, levels), predicate });
    };
    return this.#lateColumn('weight', DOUBLE, async () => {
      const counts = await allFinished(
        this.#tables.map((table) => allFinished(tests.map((test) => count(table, test)))),
      );
      return ({ place }) => constant(compute(counts[place]), DOUBLE);
    });
  }

  /** The values of some entries, whose positions are documents. They are found at first need. See `valuesAt`. */
  found(asList: boolean, find: () => Promise<readonly Entry[]>): Column {
    return this.later(asList ? listOf(DOUBLE) : DOUBLE, async () => valuesAt(this.document, await find(), asList));
  }

  /** An expression of our columns that is made at first need. */
  later(type: DataType, make: () => Promise<Expression>): Column {
    return this.#lateColumn('later', type, async () => {
      const value = await make();
      await this.prepare([value]);
      return (table) => table.own(value);
    });
  }

  /** Runs what some expressions wait for. No plan may read them before. */
  async prepare(reads: readonly Expression[]): Promise<void> {
    if (this.#pending.size === 0) return;
    for (const { id } of columnsOf(reads)) {
      const compute = this.#pending.get(id);
      this.#pending.delete(id);
      await compute?.();
    }
  }

  /** Makes the aggregate cache serve a request whose like has come before. `shape` leaves out what moves with time. */
  expect(shape: () => string): void {
    this.#defersRows =
      this.#query.isRepeated?.(
        this.indices.map(({ name }) => name),
        shape,
      ) ?? false;
  }

  /** The rows that pass a test, and are `within` some others. */
  async match(test: Expression, within?: Rows): Promise<Rows> {
    const tests = [...(within?.tests ?? []), ...conjunctsOf(test)].filter(
      (each) => each.kind !== 'constant' || each.value !== true,
    );
    const isOfOwnRow = (each: Expression): boolean =>
      wordListsOf(each, (id) => (this.#texts.has(id) ? [] : undefined)) !== undefined ||
      !columnsOf([each]).some(({ id }) => this.#late.has(id));
    const isOfAll = !within?.sets.some(({ isSubset }) => isSubset);
    if (
      !this.#defersRows ||
      !isOfAll ||
      tests.length === 0 ||
      !tests.every(isOfOwnRow) ||
      tests.some((each) => this.#isKnownRare(each))
    )
      return this.#find(and(tests), within);
    const rows = { ...ALL_ROWS, sets: [], tests };
    return { ...rows, rowCount: await this.#count(this.scan([], TRUE, rows)) };
  }

  /** The rows that pass a test. Its text clauses give their rows from postings, and the rest are tried on those alone. */
  async #find(test: Expression, within?: Rows): Promise<Rows> {
    await this.prepare([test]);
    const conjuncts = conjunctsOf(test);
    const sets: RowSet[] = [];
    const scanned: Promise<void>[] = [];
    const scanInto = async (place: number, scan: Scan): Promise<void> => {
      sets[place] = await this.#query.match(scan);
    };
    for (const table of this.#tables) {
      const { index, place } = table;
      const verdicts = conjuncts.map((conjunct) => settledBy(conjunct, (value) => this.#boundsIn(index, value)));
      let rows = verdicts.includes(false) ? NO_ROWS : within?.sets[place];
      const rest = conjuncts.filter((conjunct, at) => {
        if (verdicts[at] || rows?.rowCount === 0) return false;
        const cover = coverOf(conjunct, (id) => this.#texts.get(id)?.matches?.[place]);
        if (cover) rows = this.#query.rowsMatching(index.name, cover.matches, rows);
        return !cover?.isExact;
      });
      const scan =
        rows && (rest.length === 0 || rows.rowCount === 0) ? undefined : table.scan([], rest, this.position, rows);
      if (rows && !scan?.filter) sets[place] = rows;
      else scanned.push(scanInto(place, scan as Scan));
    }
    await allFinished(scanned);
    return { rowCount: sets.reduce((sum, { rowCount }) => sum + rowCount, 0), sets };
  }

  /**
   * The rows, less those of the tables that can have none of the first `count` by a column. So the newest hits of daily
   * indices are looked for in the last few. Values within `slack` of each other may tie.
   */
  leading(rows: Rows, value: Expression, descending: boolean, count: number, slack: bigint): Rows {
    if (value.kind !== 'column' || this.#tables.length === 1 || this.#defersRows) return rows;
    const ranges = this.indices.map((index, place) => {
      const bounds = rows.sets[place].rowCount > 0 ? this.#boundsIn(index, value) : undefined;
      return bounds && { place, first: descending ? -bounds[1] : bounds[0], last: descending ? -bounds[0] : bounds[1] };
    });
    let seen = 0;
    const enough = ranges
      .filter((range) => range !== undefined)
      .sort((left, right) => (left.last < right.last ? -1 : Number(left.last > right.last)))
      .find(({ place }) => {
        seen += rows.sets[place].rowCount;
        return seen >= count;
      });
    if (!enough) return rows;
    const sets = ranges.map((range, place) =>
      range && range.first > enough.last + slack ? NO_ROWS : rows.sets[place],
    );
    return { rowCount: sets.reduce((sum, { rowCount }) => sum + rowCount, 0), sets };
  }

  /** The rows of some documents. */
  rowsOf(documents: readonly number[]): Rows {
    const positions: number[][] = [];
    for (const document of documents) {
      const place = Math.floor(document / TABLE_POSITIONS);
      positions[place] ??= [];
      positions[place].push(document % TABLE_POSITIONS);
    }
    const sets = this.indices.map(({ name }, place) =>
      positions[place] ? this.#query.rowsAt(name, positions[place]) : NO_ROWS,
    );
    return { rowCount: sets.reduce((sum, { rowCount }) => sum + rowCount, 0), sets };
  }

  /** Emits at least the columns of ours that `reads` read, for the rows that pass the filter. */
  scan(reads: readonly Expression[], filter: Expression, within?: Rows): Plan {
    const columns = columnsOf(reads).filter(({ id }) => this.#definitions.has(id));
    const inputs = this.#tables.flatMap((table, index): Plan | [] => {
      if ((within?.sets[index] ?? within)?.rowCount === 0) return [];
      const assignments = columns.map((column) => ({ column, value: table.own(column) }));
      const deferred = within?.tests ?? [];
      const lists = deferred.map((test) => wordListsOf(test, (id) => this.#queriesIn(table.index, id)));
      const words = lists.flatMap((some) => some ?? []);
      const tests = [...deferred.filter((_, at) => !lists[at]), ...conjunctsOf(filter)];
      const scan = {
        ...table.scan(columns, tests, this.position, within?.sets[index]),
        ...(words.length > 0 && { words }),
      };
      const isBare = this.#tables.length === 1 && assignments.every(({ column, value }) => column === value);
      return isBare ? scan : { kind: 'project', input: scan, assignments };
    });
    if (inputs.length === 0) return { kind: 'values', columns, rows: [] };
    return inputs.length === 1 ? inputs[0] : { kind: 'union', inputs, columns };
  }

  distinctBound(schemaIn: (index: Index) => ColumnSchema | undefined): number {
    return this.indices.reduce((sum, index) => {
      const schema = schemaIn(index);
      return sum + (schema ? this.#query.distinctBound(index.name, schema.id) : 0);
    }, 0);
  }

  /** What the tables that have a JSON column can tell of a path in it. */
  jsonPath(
    schemaIn: (index: Index) => ColumnSchema | undefined,
    keys: readonly string[],
  ): { sorts?: number; distinctBound(): number } {
    const paths = new Map<Index, { id: number; sorts: number }>();
    for (const index of this.indices) {
      const schema = schemaIn(index);
      const path = schema && this.#query.jsonPath?.(index.name, schema.id, keys);
      if (path) paths.set(index, path);
      else if (schema) return { distinctBound: () => Number.POSITIVE_INFINITY };
    }
    return {
      sorts: [...paths.values()].reduce((all, { sorts }) => all | sorts, 0),
      distinctBound: () => [...paths].reduce((sum, [{ name }, { id }]) => sum + this.#query.distinctBound(name, id), 0),
    };
  }

  async #count(input: Plan): Promise<number> {
    const calls = [{ name: 'count', column: newColumn('count', BIGINT) }];
    let rowCount = 0;
    for await (const { columns } of this.#query.frames({ kind: 'aggregate', input, keys: [], calls }))
      rowCount = Number(frameColumnValues(columns[0], BIGINT)[0]);
    return rowCount;
  }

  /** Whether text clauses that have run already show few rows to pass a test. Those are read sooner than any cache. */
  #isKnownRare(test: Expression): boolean {
    let count = 0;
    return this.#tables.every(({ place }) => {
      const cover = coverOf(test, (id) => this.#texts.get(id)?.matches?.[place]);
      for (const run of cover?.matches.flat() ?? []) count += run.count;
      return cover !== undefined && count <= FEW_MATCHES;
    });
  }

  #boundsIn(index: Index, value: Expression): Bounds | undefined {
    const schema = value.kind === 'column' ? this.#schemas.get(value.id)?.(index) : undefined;
    return schema && this.#query.boundsOf?.(index.name, schema.id);
  }

  /** What a column of scores is of in a table: nothing, if the table lacks its field. */
  #queriesIn(index: Index, id: ColumnId): WordQuery[] | undefined {
    const clause = this.#texts.get(id);
    const column = clause?.columnIn(index);
    return clause && (column ? [{ column, query: clause.query }] : []);
  }

  /** Until it is prepared, it stands for itself. */
  #lateColumn(name: string, type: DataType, prepare: () => Promise<Definition>): Column {
    const column = this.#newColumn(name, type, (_, own) => own);
    this.#late.add(column.id);
    this.#pending.set(column.id, async () => this.#definitions.set(column.id, await prepare()));
    return column;
  }

  #newColumn(name: string, type: DataType, definition: Definition): Column {
    const column = newColumn(name, type);
    this.#definitions.set(column.id, definition);
    return column;
  }
}
