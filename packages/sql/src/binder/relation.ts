/** What a query or a table gives, and how names find its columns. */

import type { Expression, Plan } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import type { Name, NodeOf } from '../ast.ts';

export interface Output {
  readonly name: string;
  /** A column of the plan, or else a NULL or `[]` whose type is for the reader to decide. */
  readonly value: Expression;
}

export interface Relation {
  readonly plan: Plan;
  readonly outputs: readonly Output[];
}

/** The columns of a FROM clause. A repeated name gets a number, as in DuckDB: `a`, `a_1`. */
export class Namespace {
  readonly #table: string | undefined;
  readonly #byName = new Map<string, Output>();

  constructor(table: string | undefined, outputs: readonly Output[]) {
    this.#table = table;
    const repeats = new Map<string, number>();
    for (const output of outputs) {
      let { name } = output;
      while (this.#byName.has(foldName(name))) {
        repeats.set(output.name, (repeats.get(output.name) ?? 0) + 1);
        name = `${output.name}_${repeats.get(output.name)}`;
      }
      this.#byName.set(foldName(name), { name, value: output.value });
    }
  }

  /** The columns of the named table, or all of them. */
  outputs(table?: Name): Output[] {
    this.#check(table);
    return [...this.#byName.values()];
  }

  find({ table, name }: Pick<NodeOf<'column'>, 'table' | 'name'>): Output | undefined {
    this.#check(table);
    return this.#byName.get(foldName(name.text));
  }

  #check(table: Name | undefined): void {
    if (!table || (this.#table !== undefined && foldName(table.text) === foldName(this.#table))) return;
    const hint = this.#table === undefined ? '' : ` Did you mean "${this.#table}"?`;
    throw new OrdinalError('UNKNOWN_TABLE', `There is no table "${table.text}" in FROM.${hint}`);
  }
}

export function checkWidth(columnCount: number): void {
  if (columnCount > MAX_COLUMNS) {
    throw new OrdinalError('LIMIT_EXCEEDED', `A query has more than the limit of ${MAX_COLUMNS} columns.`);
  }
}
