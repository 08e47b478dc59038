/** A database's tables, views, keys and sequences as PostgreSQL's catalog has them: each with a namespace and an OID. */

import { BIGINT, BOOLEAN, type DataType } from '@ordinaldb/columns';
import { checksum } from '@ordinaldb/runtime';
import {
  type CatalogObject,
  type ColumnSchema,
  columnsWithIds,
  objectsOfKind,
  primaryKeyNameOf,
  type Sequence,
  type TableCheck,
  type TableSchema,
  type View,
  visiblePart,
} from '@ordinaldb/storage';
import { RESERVED } from '../parser/keywords.ts';
import { MAIN_SCHEMA, TEMPORARY_SCHEMA } from '../parser/names.ts';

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
  readonly identity?: ColumnSchema['identity'];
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
  readonly sequence?: Sequence;
  /** Of a table, its name in the store. */
  readonly stored?: string;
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
  /** The numbers of its columns, from 1. */
  readonly key: readonly number[];
  readonly definition: string;
}

export function quoteName(name: string): string {
  return /^[a-z_][a-z\d_$]*$/.test(name) && !RESERVED.has(name.toUpperCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;
}

export const qualifiedName = ({ namespace, name }: Relation): string =>
  `${quoteName(namespace.name)}.${quoteName(name)}`;

export function checkText(table: TableSchema, { texts, columns }: TableCheck): string {
  const names = columnsWithIds(table, columns).map(({ name }) => quoteName(name));
  return texts.map((text, index) => text + (names[index] ?? '')).join('');
}

const SEQUENCE_ATTRIBUTES: readonly Attribute[] = [
  { name: 'last_value', type: BIGINT },
  { name: 'log_cnt', type: BIGINT },
  { name: 'is_called', type: BOOLEAN },
];

/** What only the binder can tell. */
interface Resolver {
  placeOf(stored: string): { readonly schema: string; readonly name: string };
  /** Binds a view, which is put off until its columns are asked for. */
  attributesOf(view: View): readonly Attribute[];
}

export class Objects {
  readonly namespaces: Namespace[] = [CATALOG_NAMESPACE, PUBLIC_NAMESPACE, { oid: 13_000, name: 'information_schema' }];
  readonly relations: Relation[] = [];
  readonly indexes: Index[] = [];
  readonly constraints: Constraint[] = [];
  readonly #oids = new Set<number>();
  readonly #resolver: Resolver;

  constructor(tables: readonly TableSchema[], objects: readonly CatalogObject[], resolver: Resolver) {
    this.#resolver = resolver;
    for (const { name } of objectsOfKind(objects, 'schema')) this.#namespace(name);
    for (const sequence of objectsOfKind(objects, 'sequence'))
      this.relations.push({ ...this.#identify(sequence.name), kind: 'S', attributes: SEQUENCE_ATTRIBUTES, sequence });
    for (const table of tables) this.#addTable(table);
    for (const view of objectsOfKind(objects, undefined)) {
      let attributes: readonly Attribute[] | undefined;
      this.relations.push({
        ...this.#identify(view.name),
        kind: 'v',
        definition: `${view.sql};`,
        get attributes() {
          attributes ??= resolver.attributesOf(view);
          return attributes;
        },
      });
    }
  }

  #addTable(schema: TableSchema): void {
    const { columns } = visiblePart(schema);
    const table: Relation = {
      ...this.#identify(schema.name),
      kind: 'r',
      stored: schema.name,
      attributes: columns.map((column) => this.#attributeOf(column)),
    };
    this.relations.push(table);
    const numbersOf = (ids: readonly number[]): number[] =>
      ids.map((id) => columns.findIndex((column) => column.id === id) + 1);
    // The key of an index of documents is a hidden column.
    const key = numbersOf(schema.primaryKey ?? []);
    if (key.length > 0 && !key.includes(0)) this.#addIndex(table, primaryKeyNameOf(schema), key, true, 'p');
    for (const { name, columns: ids, unique = false, isConstraint } of schema.indexes ?? [])
      if (!numbersOf(ids).includes(0))
        this.#addIndex(table, name, numbersOf(ids), unique, isConstraint ? 'u' : undefined);
    for (const check of schema.checks ?? []) {
      const definition = `CHECK ((${checkText(schema, check)}))`;
      this.#addConstraint({
        name: check.name,
        kind: 'c',
        table,
        key: [...new Set(numbersOf(check.columns))],
        definition,
      });
    }
  }

  /** PostgreSQL shows no default for an identity column, and a sequence's name as a `regclass`. */
  #attributeOf(column: ColumnSchema): Attribute {
    const owned = column.sequence && this.relations.find(({ sequence }) => sequence?.name === column.sequence);
    const sql = column.identity
      ? undefined
      : column.default?.replace(/^(nextval\('(?:[^']|'')*')\)$/i, '$1::regclass)');
    return { ...column, default: sql, sequence: owned ? qualifiedName(owned) : undefined };
  }

  #addIndex(table: Relation, name: string, key: readonly number[], isUnique: boolean, kind?: 'p' | 'u'): void {
    const attributes = key.map((number) => table.attributes[number - 1]);
    const list = `(${attributes.map((attribute) => quoteName(attribute.name)).join(', ')})`;
    const definition = `CREATE ${isUnique ? 'UNIQUE ' : ''}INDEX ${quoteName(name)} ON ${qualifiedName(table)} USING btree ${list}`;
    const { namespace } = table;
    const relation: Relation = {
      oid: this.#oidOf(`${table.oid} ${name}`),
      name,
      namespace,
      kind: 'i',
      attributes,
      definition,
    };
    const index = { relation, table, key, isUnique, isPrimary: kind === 'p' };
    this.relations.push(relation);
    this.indexes.push(index);
    if (kind)
      this.#addConstraint({
        name,
        kind,
        table,
        index,
        key,
        definition: `${kind === 'p' ? 'PRIMARY KEY' : 'UNIQUE'} ${list}`,
      });
  }

  #addConstraint(constraint: Omit<Constraint, 'oid'>): void {
    this.constraints.push({ ...constraint, oid: this.#oidOf(`constraint ${constraint.table.oid} ${constraint.name}`) });
  }

  #identify(stored: string): Pick<Relation, 'oid' | 'name' | 'namespace'> {
    const { schema, name } = this.#resolver.placeOf(stored);
    return { oid: this.#oidOf(stored), name, namespace: this.#namespace(schema) };
  }

  #namespace(schema: string): Namespace {
    const name = schema === MAIN_SCHEMA ? PUBLIC_NAMESPACE.name : schema === TEMPORARY_SCHEMA ? 'pg_temp' : schema;
    const known = this.namespaces.find((namespace) => namespace.name === name);
    return known ?? this.namespaces[this.namespaces.push({ oid: this.#oidOf(`schema ${name}`), name }) - 1];
  }

  /** It follows from the name, since a client asks for an OID in one query and uses it in the next. */
  #oidOf(name: string): number {
    let oid = FIRST_USER_OID + (checksum(Buffer.from(name)) >>> 2);
    while (this.#oids.has(oid)) oid++;
    this.#oids.add(oid);
    return oid;
  }
}
