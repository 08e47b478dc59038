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
  substitute,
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

/** A document's number is its position, plus this many for each table before its own. */
export const TABLE_POSITIONS = 2 ** 40;

/** A set of rows in each table. */
export interface Rows {
  readonly rowCount: number;
  readonly sets: readonly RowSet[];
  /** In place of the sets, of rows that were only counted: what they pass. Each scan of them tests that again. */
  readonly tests?: readonly Expression[];
}

const NO_ROWS: RowSet = { rowCount: 0, isSubset: true };
const ALL_ROWS: RowSet = { rowCount: Number.POSITIVE_INFINITY };

type WordQuery = NonNullable<Scan['words']>[number][number];

class Table {
  readonly index: Index;
  readonly sources = new Map<ColumnId, number>();
  readonly computed = new Map<ColumnId, Expression>();
  readonly matches = new Map<ColumnId, TextMatches>();
  /** What each column of scores is of: nothing, if the table lacks its field. */
  readonly words = new Map<ColumnId, WordQuery[]>();

  constructor(index: Index) {
    this.index = index;
  }

  read(schema: ColumnSchema, column = newColumn(schema.name, schema.type)): Column {
    this.sources.set(column.id, schema.id);
    return column;
  }
}

/** The text clauses that have every row which passes a test among their rows, and whether they have no others. */
function coverOf(test: Expression, table: Table): { matches: TextMatches[]; isExact: boolean } | undefined {
  if (test.kind === 'not' && test.args[0].kind === 'isNull') {
    const [tested] = test.args[0].args;
    const matches = tested.kind === 'column' && table.matches.get(tested.id);
    return matches ? { matches: [matches], isExact: true } : undefined;
  }
  if (test.kind === 'constant' && !test.value) return { matches: [], isExact: true };
  if (test.kind !== 'and' && test.kind !== 'or') return undefined;
  const covers = test.args.flatMap((arg) => coverOf(arg, table) ?? []);
  if (test.kind === 'and') return covers[0] && { ...covers[0], isExact: false };
  if (covers.length < test.args.length) return undefined;
  return { matches: covers.flatMap(({ matches }) => matches), isExact: covers.every(({ isExact }) => isExact) };
}

/** The text queries that a row passes a test by matching any of, if that is all there is to the test. */
function wordsOf(test: Expression, table: Table): WordQuery[] | undefined {
  const tested = test.kind === 'not' && test.args[0].kind === 'isNull' ? test.args[0].args[0] : undefined;
  if (tested?.kind === 'column') return table.words.get(tested.id);
  const lists = test.kind === 'or' ? test.args.map((arg) => wordsOf(arg, table)) : [undefined];
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

export class Tables {
  readonly indices: readonly Index[];
  /** A BIGINT that tells all the documents apart, and gives their order. */
  readonly document: Column;
  /** A BIGINT: a row's number in its own table. */
  readonly position = newColumn('_doc', BIGINT);
  readonly #query: Query;
  readonly #tables: readonly Table[];
  readonly #own = new Set([this.position.id]);
  /** The columns that are made at first need, such as scores. They depend on all the rows of a table. */
  readonly #late = new Set<ColumnId>();
  /** Whether rows are left as the tests that they pass, which the aggregate cache can recognize. */
  #defersRows = false;
  readonly #pending = new Map<ColumnId, () => Promise<unknown>>();

  constructor(query: Query, names: readonly string[]) {
    this.#query = query;
    this.indices = names.map((name) => Index.of(query.table(name)));
    this.#tables = this.indices.map((index) => new Table(index));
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
    const column = this.#newColumn(name, type);
    for (const table of this.#tables) {
      const schema = schemaIn(table.index);
      if (schema && !alwaysConverts && sameType(schema.type, type)) table.read(schema, column);
      else table.computed.set(column.id, convert(schema && table.read(schema), table.index));
    }
    return column;
  }

  computed(name: string, type: DataType, valueIn: (index: Index, place: number) => Expression): Column {
    const column = this.#newColumn(name, type);
    for (const [place, table] of this.#tables.entries()) table.computed.set(column.id, valueIn(table.index, place));
    return column;
  }

  /**
   * A row's score for a text query, which is NULL if it does not match, or a list of those `ofObjects` nested in it.
   * The query runs when something first reads it.
   */
  text(query: TextQuery, columnIn: (index: Index) => TextColumn | undefined, ofObjects = false): Column {
    const column = this.#inEachTable('score', ofObjects ? listOf(DOUBLE) : DOUBLE, async (table) => {
      const [words] = table.words.get(column.id) as WordQuery[];
      const matches = words ? await this.#query.searchText(table.index.name, words.column, query) : [];
      table.matches.set(column.id, matches);
      return (ofObjects ? lookupObjects : lookup)(this.position, matches);
    });
    for (const { index, words } of this.#tables) {
      const searched = columnIn(index);
      words.set(column.id, searched ? [{ column: searched, query }] : []);
    }
    return column;
  }

  /** A DOUBLE for each table, from how many of its rows, or objects of some `levels`, pass each of some tests. They are counted at first need. */
  statistic(
    tests: readonly Expression[],
    levels: readonly NestedLevel[],
    compute: (counts: readonly number[]) => number,
  ): Column {
    const count = async (table: Table, predicate: Expression): Promise<number> => {
      if (levels.length === 0) return (await this.#query.match(this.#scan(table, [], [predicate]))).rowCount;
      const sets = this.#tables.map((each) => (each === table ? ALL_ROWS : NO_ROWS));
      const scan = this.scan([predicate, ...levels.map(({ objects }) => objects)], TRUE, { ...ALL_ROWS, sets });
      return this.#count({ kind: 'filter', input: unnestLevels(scan, levels), predicate });
    };
    return this.#inEachTable('weight', DOUBLE, async (table) =>
      constant(compute(await allFinished(tests.map((test) => count(table, test)))), DOUBLE),
    );
  }

  /** The values of some entries, whose positions are documents. They are found at first need. See `valuesAt`. */
  found(asList: boolean, find: () => Promise<readonly Entry[]>): Column {
    return this.later(asList ? listOf(DOUBLE) : DOUBLE, async () => valuesAt(this.document, await find(), asList));
  }

  /** An expression of our columns that is made at first need. */
  later(type: DataType, make: () => Promise<Expression>): Column {
    const column = this.#newColumn('later', type);
    this.#late.add(column.id);
    this.#pending.set(column.id, async () => {
      const value = await make();
      await this.prepare([value]);
      for (const { computed } of this.#tables) computed.set(column.id, substitute(value, computed));
    });
    return column;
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
      this.#tables.every((table) => wordsOf(each, table)) || !columnsOf([each]).some(({ id }) => this.#late.has(id));
    const isOfAll = !within?.sets.some(({ isSubset }) => isSubset);
    if (!this.#defersRows || !isOfAll || tests.length === 0 || !tests.every(isOfOwnRow))
      return this.#find(and(tests), within);
    const rows = { ...ALL_ROWS, sets: [], tests };
    return { ...rows, rowCount: await this.#count(this.scan([], TRUE, rows)) };
  }

  /** The rows that pass a test. Its text clauses give their rows from postings, and the rest are tried on those alone. */
  async #find(test: Expression, within?: Rows): Promise<Rows> {
    await this.prepare([test]);
    const conjuncts = conjunctsOf(test);
    const sets = await allFinished(
      this.#tables.map(async (table, place) => {
        let rows = within?.sets[place];
        const rest = conjuncts.filter((conjunct) => {
          const cover = coverOf(conjunct, table);
          if (cover) rows = this.#query.rowsMatching(table.index.name, cover.matches, rows);
          return !cover?.isExact;
        });
        const scan = this.#scan(table, [], rest, rows);
        return rows && (!scan.filter || rows.rowCount === 0) ? rows : this.#query.match(scan);
      }),
    );
    return { rowCount: sets.reduce((sum, { rowCount }) => sum + rowCount, 0), sets };
  }

  /**
   * The rows, less those of the tables that can have none of the first `count` by a column. So the newest hits of daily
   * indices are looked for in the last few. Values within `slack` of each other may tie.
   */
  leading(rows: Rows, value: Expression, descending: boolean, count: number, slack: bigint): Rows {
    if (value.kind !== 'column' || this.#tables.length === 1 || this.#defersRows) return rows;
    const ranges = this.#tables.map(({ index, sources }, place) => {
      const source = rows.sets[place].rowCount > 0 ? sources.get(value.id) : undefined;
      const bounds = source === undefined ? undefined : this.#query.boundsOf?.(index.name, source);
      return bounds && { place, first: descending ? -bounds[1] : bounds[0], last: descending ? -bounds[0] : bounds[1] };
    });
    let seen = 0;
    const enough = ranges
      .filter((range) => range !== undefined)
      .sort((left, right) => Number(left.last - right.last))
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
    const positions = this.indices.map((): number[] => []);
    for (const document of documents)
      positions[Math.floor(document / TABLE_POSITIONS)].push(document % TABLE_POSITIONS);
    const sets = this.indices.map(({ name }, place) =>
      positions[place].length === 0 ? NO_ROWS : this.#query.rowsAt(name, positions[place]),
    );
    return { rowCount: sets.reduce((sum, { rowCount }) => sum + rowCount, 0), sets };
  }

  /** Emits at least the columns of ours that `reads` read, for the rows that pass the filter. */
  scan(reads: readonly Expression[], filter: Expression, within?: Rows): Plan {
    const columns = columnsOf(reads).filter(({ id }) => this.#own.has(id));
    const inputs = this.#tables.flatMap((table, index): Plan | [] => {
      if ((within?.sets[index] ?? within)?.rowCount === 0) return [];
      const assignments = columns.map((column) => ({ column, value: table.computed.get(column.id) ?? column }));
      const deferred = within?.tests ?? [];
      const words = deferred.map((test) => wordsOf(test, table)).filter((list) => list !== undefined);
      const tests = [...deferred.filter((test) => !wordsOf(test, table)), ...conjunctsOf(filter)];
      const scan = { ...this.#scan(table, columns, tests, within?.sets[index]), ...(words.length > 0 && { words }) };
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

  #inEachTable(name: string, type: DataType, compute: (table: Table) => Promise<Expression>): Column {
    const column = this.#newColumn(name, type);
    this.#late.add(column.id);
    const fill = async (table: Table) => table.computed.set(column.id, await compute(table));
    this.#pending.set(column.id, () => allFinished(this.#tables.map(fill)));
    return column;
  }

  #newColumn(name: string, type: DataType): Column {
    const column = newColumn(name, type);
    this.#own.add(column.id);
    return column;
  }

  #scan(table: Table, reads: readonly Expression[], tests: readonly Expression[], within?: RowSet): Scan {
    const real = tests.filter((test) => test.kind !== 'constant' || test.value !== true);
    const filter = real.length > 0 ? substitute(and(real), table.computed) : undefined;
    const read = columnsOf([...reads.map((value) => substitute(value, table.computed)), ...(filter ? [filter] : [])]);
    const columns = read.flatMap((column) => {
      const source = table.sources.get(column.id);
      return source === undefined ? [] : [{ column, source }];
    });
    const position = read.includes(this.position) ? this.position : undefined;
    return { kind: 'scan', table: table.index.name, columns, filter, within, position };
  }
}
