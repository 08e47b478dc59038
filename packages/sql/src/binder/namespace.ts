/** How names find the columns of a FROM clause: a tree with a leaf for each table, so that a join copies nothing. */

import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { ColumnName, Name } from '../ast.ts';
import type { Output } from './relation.ts';

interface Table {
  readonly name?: string;
  /** With it, the table also answers to `schema.name`. */
  readonly schema?: string;
  readonly columns: ReadonlyMap<string, Output>;
}

interface Pair {
  readonly left: Namespace;
  readonly right: Namespace;
  /** The columns of USING. Unqualified, each name means this one and not those of the two sides. */
  readonly merged: ReadonlyMap<string, Output>;
}

export class Namespace {
  static readonly EMPTY = Namespace.ofTable(undefined, []);
  readonly #node: Table | Pair;

  private constructor(node: Table | Pair) {
    this.#node = node;
  }

  /** A repeated name gets a number, as in DuckDB: `a`, `a_1`. */
  static ofTable(table: string | undefined, outputs: readonly Output[], schema?: string): Namespace {
    const columns = new Map<string, Output>();
    const repeats = new Map<string, number>();
    for (const output of outputs) {
      let { name } = output;
      while (columns.has(foldName(name))) {
        repeats.set(output.name, (repeats.get(output.name) ?? 0) + 1);
        name = `${output.name}_${repeats.get(output.name)}`;
      }
      columns.set(foldName(name), { ...output, name });
    }
    return new Namespace({ name: table, schema, columns });
  }

  static ofJoin(left: Namespace, right: Namespace, merged: readonly Output[] = []): Namespace {
    return new Namespace({ left, right, merged: new Map(merged.map((output) => [foldName(output.name), output])) });
  }

  tableNames(): string[] {
    return this.#tables().flatMap(({ name }) => name ?? []);
  }

  has(table: Name): boolean {
    return this.#named(table).length > 0;
  }

  /** What `*` or `table.*` stands for. A column of USING has the place of the left side's. */
  outputs(table?: Name): Output[] {
    const node = this.#node;
    const shown = ({ columns }: Table): Output[] => [...columns.values()].filter(({ hidden }) => !hidden);
    if (table) return this.#named(table).flatMap(shown);
    if ('columns' in node) return shown(node);
    const [left, right] = [node.left.outputs(), node.right.outputs()];
    if (node.merged.size === 0) return left.concat(right);
    return [
      ...left.map((output) => node.merged.get(foldName(output.name)) ?? output),
      ...right.filter(({ name }) => !node.merged.has(foldName(name))),
    ];
  }

  find({ table, name }: ColumnName): Output | undefined {
    const key = foldName(name.text);
    const all = table ? this.#named(table).flatMap(({ columns }) => columns.get(key) ?? []) : this.#matches(key);
    const found = all.some(({ hidden }) => !hidden) ? all.filter(({ hidden }) => !hidden) : all;
    if (found.length <= 1) return found.at(0);
    const owners = new Set(this.#tables().flatMap((owner) => (owner.columns.has(key) && owner.name) || []));
    const choices = [...owners].slice(0, 4).map((owner) => `${owner}.${name.text}`);
    const remedy =
      table || choices.length < 2 ? 'Give each table an alias of its own' : `Write ${choices.join(' or ')}`;
    throw new OrdinalError('SYNTAX', `Column "${name.text}" is ambiguous. ${remedy}.`);
  }

  #matches(key: string, found: Output[] = []): Output[] {
    const node = this.#node;
    const own = ('columns' in node ? node.columns : node.merged).get(key);
    if (own) found.push(own);
    else if ('left' in node) node.right.#matches(key, node.left.#matches(key, found));
    return found;
  }

  #tables(found: Table[] = []): Table[] {
    const node = this.#node;
    if ('left' in node) return node.right.#tables(node.left.#tables(found));
    found.push(node);
    return found;
  }

  #named(table: Name): Table[] {
    const key = foldName(table.text);
    return this.#tables().filter(
      ({ name, schema }) =>
        name !== undefined && (foldName(name) === key || (schema && foldName(`${schema}.${name}`) === key)),
    );
  }
}
