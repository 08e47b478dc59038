/** A database's tables, views and keys as PostgreSQL's catalog has them: each with a namespace and an OID. */

import type { DataType } from '@ordinaldb/columns';
import { checksum } from '@ordinaldb/runtime';
import type { TableSchema, View } from '@ordinaldb/storage';
import { columnsWithIds, visiblePart } from '@ordinaldb/storage';
import { RESERVED } from '../parser/keywords.ts';

export const DATABASE = 'ordinaldb';
/** The one user, who owns everything. */
export const OWNER = { oid: 10, name: 'ordinaldb' } as const;

export interface Namespace {
  readonly oid: number;
  readonly name: string;
}

export const CATALOG_NAMESPACE: Namespace = { oid: 11, name: 'pg_catalog' };
export const PUBLIC_NAMESPACE: Namespace = { oid: 2200, name: 'public' };
const FIRST_USER_OID = 16_384;

export interface Attribute {
  readonly name: string;
  readonly type: DataType;
  readonly notNull?: boolean;
  /** The SQL of its default. */
  readonly default?: string;
  /** The sequence that fills it. */
  readonly sequence?: string;
}

export interface Relation {
  readonly oid: number;
  readonly name: string;
  readonly namespace: Namespace;
  /** A table, a view, an index or a sequence. */
  readonly kind: 'r' | 'v' | 'i' | 'S';
  readonly attributes: readonly Attribute[];
  /** Of a view, its query. Of an index, its CREATE INDEX. */
  readonly definition?: string;
}

export interface Index {
  readonly relation: Relation;
  readonly table: Relation;
  /** The numbers of its columns, from 1. */
  readonly key: readonly number[];
  readonly isUnique: boolean;
  readonly isPrimary: boolean;
}

export interface Constraint {
  readonly oid: number;
  readonly name: string;
  /** A primary key, a unique key or a check. */
  readonly kind: 'p' | 'u' | 'c';
  readonly table: Relation;
  readonly index?: Index;
  readonly definition: string;
}

export function quoteName(name: string): string {
  return /^[a-z_][a-z\d_$]*$/.test(name) && !RESERVED.has(name.toUpperCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;
}

export const qualifiedName = ({ namespace, name }: Relation): string =>
  `${quoteName(namespace.name)}.${quoteName(name)}`;

export class Objects {
  readonly namespaces: Namespace[] = [CATALOG_NAMESPACE, PUBLIC_NAMESPACE, { oid: 13_000, name: 'information_schema' }];
  readonly relations: Relation[] = [];
  readonly indexes: Index[] = [];
  readonly constraints: Constraint[] = [];
  readonly #oids = new Set<number>();

  /** `attributesOf` binds a view, which is put off until its columns are asked for. */
  constructor(
    tables: readonly TableSchema[],
    views: readonly View[],
    attributesOf: (view: View) => readonly Attribute[],
  ) {
    for (const table of tables) this.#addTable(visiblePart(table));
    for (const view of views) {
      let attributes: readonly Attribute[] | undefined;
      this.relations.push({
        ...this.#identify(view.name),
        kind: 'v',
        definition: `${view.sql};`,
        get attributes() {
          attributes ??= attributesOf(view);
          return attributes;
        },
      });
    }
  }

  #addTable(schema: TableSchema): void {
    const table: Relation = { ...this.#identify(schema.name), kind: 'r', attributes: schema.columns };
    this.relations.push(table);
    // The key of an index of documents is a hidden column.
    const key = columnsWithIds(schema, schema.primaryKey);
    if (key.length > 0 && key.every(Boolean)) this.#addIndex(table, `${table.name}_pkey`, key, 'p');
  }

  #addIndex(table: Relation, name: string, attributes: readonly Attribute[], kind?: 'p' | 'u'): void {
    const list = `(${attributes.map((attribute) => quoteName(attribute.name)).join(', ')})`;
    const definition = `CREATE ${kind ? 'UNIQUE ' : ''}INDEX ${quoteName(name)} ON ${qualifiedName(table)} USING btree ${list}`;
    const relation: Relation = { ...this.#identify(name), kind: 'i', attributes, definition };
    const key = attributes.map((attribute) => table.attributes.indexOf(attribute) + 1);
    const index = { relation, table, key, isUnique: kind !== undefined, isPrimary: kind === 'p' };
    this.relations.push(relation);
    this.indexes.push(index);
    if (!kind) return;
    const oid = this.#oidOf(`constraint ${name}`);
    this.constraints.push({
      oid,
      name,
      kind,
      table,
      index,
      definition: `${kind === 'p' ? 'PRIMARY KEY' : 'UNIQUE'} ${list}`,
    });
  }

  #identify(name: string): Pick<Relation, 'oid' | 'name' | 'namespace'> {
    return { oid: this.#oidOf(name), name, namespace: PUBLIC_NAMESPACE };
  }

  /** It follows from the name, since a client asks for an OID in one query and uses it in the next. */
  #oidOf(name: string): number {
    let oid = FIRST_USER_OID + (checksum(Buffer.from(name)) >>> 2);
    while (this.#oids.has(oid)) oid++;
    this.#oids.add(oid);
    return oid;
  }
}
