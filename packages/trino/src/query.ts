/** A query that Trino answers. The SQL and search front ends use it just as they do one on the store. */

import { BIGINT, type Frame } from '@ordinaldb/columns';
import {
  type Column,
  declaresDictionary,
  FALSE,
  isIn,
  newColumn,
  outputOf,
  type Plan,
  type Remote,
  type RowSet,
  type Scan,
  simplifyExpressions,
  unnested,
} from '@ordinaldb/exec';
import { closedError, type OrdinalError } from '@ordinaldb/runtime';
import { type TableSchema, tableNamed } from '@ordinaldb/storage';
import { type RemoteTable, remoteTables } from './catalog.ts';
import type { Client } from './client.ts';
import { forTransport, remoteFrames } from './values.ts';
import { nameOf, writeExpression } from './write/expressions.ts';
import { repeatForSets } from './write/grouping-sets.ts';
import { untranslatable } from './write/literals.ts';
import { as, select, writeQuery } from './write/plans.ts';

export class RemoteQuery implements ReturnType<Remote> {
  readonly refusal = untranslatable;
  readonly views = [];
  readonly groupingSets = repeatForSets;
  readonly #client: Client;
  readonly #stop = new AbortController();
  readonly #onEnd: () => void;
  /** Trino keeps nothing between statements, so a set of rows is the test that found them. */
  readonly #tests = new WeakMap<RowSet, string>();
  #tables: readonly RemoteTable[] = [];

  constructor(client: Client, onEnd: () => void) {
    this.#client = client;
    this.#onEnd = onEnd;
  }

  async start(): Promise<void> {
    this.#tables = await remoteTables(this.#client, this.#stop.signal);
  }

  get schemas(): TableSchema[] {
    return this.#tables.map(({ schema }) => schema);
  }

  table(name: string): TableSchema {
    return tableNamed(this.schemas, name);
  }

  distinctBound(table: string): number {
    return this.#remote(table).rowCount ?? Number.POSITIVE_INFINITY;
  }

  async match(scan: Scan): Promise<RowSet> {
    const test = this.#testOf(simplifyExpressions(scan) as Scan);
    const [[rowCount]] = await this.#client.rows<[number]>(
      `SELECT count(*) FROM ${this.#remote(scan.table).from} WHERE ${test}`,
      this.#stop.signal,
    );
    return this.#rowSet(rowCount, test);
  }

  rowsAt(table: string, positions: readonly number[]): RowSet {
    if (positions.length === 0) return this.#rowSet(0, writeExpression(FALSE));
    const position = newColumn('position', BIGINT);
    const filter = isIn(position, positions.map(BigInt));
    return this.#rowSet(positions.length, this.#testOf({ kind: 'scan', table, columns: [], position, filter }));
  }

  async *frames(plan: Plan): AsyncIterable<Frame> {
    yield* remoteFrames(
      this.#client,
      this.#write(plan),
      outputOf(plan).map(({ type }) => type),
      this.#stop.signal,
    );
  }

  isDictionary(plan: Plan, column: Column): boolean {
    return declaresDictionary(this, plan, column);
  }

  /** The SQL that is sent, then Trino's plan for it. */
  async explain(plan: Plan, _settings: unknown, analyze = false): Promise<string[]> {
    const sql = this.#write(plan);
    const [[text]] = await this.#client.rows<[string]>(`EXPLAIN ${analyze ? 'ANALYZE ' : ''}${sql}`, this.#stop.signal);
    return [sql, ...text.trimEnd().split('\n')];
  }

  cancel(reason: OrdinalError): void {
    this.#stop.abort(reason);
  }

  async end(): Promise<void> {
    this.cancel(closedError());
    this.#onEnd();
  }

  #write(plan: Plan): string {
    const outputs = outputOf(plan).map((column) => forTransport(nameOf(column), column.type));
    return writeQuery(unnested(plan), outputs, (scan) => {
      const items = this.#reads(scan).map(([column, sql]) => as(sql, column));
      return `${select(items, this.#remote(scan.table).from)} WHERE ${this.#testOf(scan)}`;
    });
  }

  #remote(name: string): RemoteTable {
    return this.#tables[this.schemas.indexOf(this.table(name))];
  }

  #reads({ table, columns, position }: Scan): [Column, string][] {
    const remote = this.#remote(table);
    const reads = columns.map(({ column, source }): [Column, string] => [column, remote.columns.get(source) as string]);
    if (!position) return reads;
    if (!remote.position) throw untranslatable(`A search for hits in "${table}", which ordinaldb did not publish,`);
    return [...reads, [position, remote.position]];
  }

  #testOf(scan: Scan): string {
    const names = new Map(this.#reads(scan).map(([{ id }, sql]) => [id, sql]));
    const tests = [scan.within && this.#tests.get(scan.within), scan.filter && writeExpression(scan.filter, names)];
    return tests.filter(Boolean).join(' AND ') || 'true';
  }

  #rowSet(rowCount: number, test: string): RowSet {
    const rows = { rowCount };
    this.#tests.set(rows, test);
    return rows;
  }
}
