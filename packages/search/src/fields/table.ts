/** One of the tables of a search: what the search's columns are in it, and what its footers and postings say of a test. */

import { sameType } from '@ordinaldb/columns';
import {
  and,
  type Column,
  type ColumnId,
  columnsOf,
  type Expression,
  newColumn,
  type RowSet,
  type Scan,
  substitute,
  type TextMatches,
} from '@ordinaldb/exec';
import type { ColumnSchema } from '@ordinaldb/storage';
import type { Index } from '../mapping/stored-index.ts';

export type WordQuery = NonNullable<Scan['words']>[number][number];

/** What a column is in a table. It is asked only of the tables that are read, which may be few of very many. */
export type Definition = (table: Table, column: Column) => Expression;

/** The column that a test is true of where it is not NULL, as the test of a text clause is. */
function testedScore(test: Expression): ColumnId | undefined {
  const tested = test.kind === 'not' && test.args[0].kind === 'isNull' ? test.args[0].args[0] : undefined;
  return tested?.kind === 'column' ? tested.id : undefined;
}

export class Table {
  readonly index: Index;
  /** Among the search's tables. */
  readonly place: number;
  readonly #definitions: ReadonlyMap<ColumnId, Definition>;
  #sources: Map<ColumnId, number> | undefined;
  #values: Map<ColumnId, Expression> | undefined;

  constructor(index: Index, place: number, definitions: ReadonlyMap<ColumnId, Definition>) {
    this.index = index;
    this.place = place;
    this.#definitions = definitions;
  }

  read(schema: ColumnSchema, column = newColumn(schema.name, schema.type)): Column {
    this.#sources ??= new Map();
    this.#sources.set(column.id, schema.id);
    return column;
  }

  /** An expression of the search's columns, as one of the table's own. */
  own(expression: Expression): Expression {
    this.#values ??= new Map();
    for (const column of columnsOf([expression])) {
      const define = (this.#values.get(column.id) ?? column) === column && this.#definitions.get(column.id);
      if (define) this.#values.set(column.id, define(this, column));
    }
    return substitute(expression, this.#values);
  }

  scan(reads: readonly Expression[], tests: readonly Expression[], position: Column, within?: RowSet): Scan {
    const real = tests.filter((test) => test.kind !== 'constant' || test.value !== true);
    const filter = real.length > 0 ? this.own(and(real)) : undefined;
    const read = columnsOf([...reads.map((value) => this.own(value)), ...(filter ? [filter] : [])]);
    const columns = read.flatMap((column) => {
      const source = this.#sources?.get(column.id);
      return source === undefined ? [] : [{ column, source }];
    });
    return {
      kind: 'scan',
      table: this.index.name,
      columns,
      filter,
      within,
      position: read.includes(position) ? position : undefined,
    };
  }
}

/** The text clauses that have every row which passes a test among their rows, and whether they have no others. */
export function coverOf(
  test: Expression,
  matchesOf: (score: ColumnId) => TextMatches | undefined,
): { matches: TextMatches[]; isExact: boolean } | undefined {
  const score = testedScore(test);
  const own = score === undefined ? undefined : matchesOf(score);
  if (own) return { matches: [own], isExact: true };
  if (test.kind === 'constant' && !test.value) return { matches: [], isExact: true };
  if (test.kind !== 'and' && test.kind !== 'or') return undefined;
  const covers = test.args.flatMap((arg) => coverOf(arg, matchesOf) ?? []);
  if (test.kind === 'and') return covers[0] && { ...covers[0], isExact: false };
  if (covers.length < test.args.length) return undefined;
  return { matches: covers.flatMap(({ matches }) => matches), isExact: covers.every(({ isExact }) => isExact) };
}

/** A test as the `words` of a scan, if it is a choice of text queries or the opposite of one. */
export function wordListsOf(
  test: Expression,
  queriesOf: (score: ColumnId) => WordQuery[] | undefined,
): WordQuery[][] | undefined {
  if (test.kind === 'not' && test.args[0].kind === 'isTrue')
    return wordsOf(test.args[0].args[0], queriesOf)?.map((query) => [{ ...query, isNegated: true }]);
  const queries = wordsOf(test, queriesOf);
  return queries && [queries];
}

/** The text queries that a row passes a test by matching any of, if that is all there is to the test. */
function wordsOf(test: Expression, queriesOf: (score: ColumnId) => WordQuery[] | undefined): WordQuery[] | undefined {
  const score = testedScore(test);
  if (score !== undefined) return queriesOf(score);
  const lists = test.kind === 'or' ? test.args.map((arg) => wordsOf(arg, queriesOf)) : [undefined];
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/** Whether all, or none, of a column's values pass a comparison with an integer, going by their bounds. */
export function settledBy(test: Expression, boundsOf: (column: Expression) => Bounds | undefined): boolean | undefined {
  if (test.kind === 'and') {
    const verdicts = test.args.map((arg) => settledBy(arg, boundsOf));
    return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
  }
  const [column, other] = test.args;
  if (test.kind !== 'compare' || other.kind !== 'constant' || typeof other.value !== 'bigint') return undefined;
  const bounds = sameType(column.type, other.type) && boundsOf(column);
  if (!bounds) return undefined;
  const { value } = other;
  const [low, high] = [
    bounds[0] < value ? -1 : Number(bounds[0] > value),
    bounds[1] < value ? -1 : Number(bounds[1] > value),
  ];
  const verdicts = PASSES[test.operator].slice(low + 1, high + 2);
  return verdicts.includes(!verdicts[0]) ? undefined : verdicts[0];
}

export type Bounds = readonly [least: bigint, greatest: bigint];

/** Whether a value that is less than the constant passes, one that equals it, and one that is greater. */
const PASSES = {
  '<': [true, false, false],
  '<=': [true, true, false],
  '=': [false, true, false],
  '<>': [true, false, true],
  '>=': [false, true, true],
  '>': [false, false, true],
};
