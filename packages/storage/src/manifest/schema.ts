import type { Field } from '@ordinaldb/columns';
import { type DataType, itemType, typeName } from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';

export interface ColumnDefinition extends Field {
  /** `dictionary` is LowCardinality. `auto`, the default, decides for each segment. */
  readonly encoding?: 'auto' | 'dictionary' | 'plain' | 'paged';
  /** Whether a commit brings the column's global ordinals up to date, rather than the first query that needs them. */
  readonly eager?: boolean;
  readonly notNull?: boolean;
  /** Kept for the search API. SQL's `*`, inserts and imports do not see it. */
  readonly hidden?: boolean;
  /** Whether segments list the rows of each term. */
  readonly postings?: boolean;
  /** Makes it the words of another column, which is given by its name or its id. */
  readonly tokensOf?: { readonly column: string | number; readonly analyzer: string };
}

export interface TableDefinition {
  readonly name: string;
  readonly columns: readonly ColumnDefinition[];
  /** 1 by default. */
  readonly shardCount?: number;
  /** The column whose hash picks a row's shard: by default the first of the primary key, or else of the table. */
  readonly shardKey?: string;
  readonly primaryKey?: readonly string[];
  /** The order of the rows within each segment file. */
  readonly sortKey?: readonly string[];
  /** Kept for the search API. No query sees it. */
  readonly hidden?: boolean;
  /** Plain data that the store keeps and never reads. */
  readonly meta?: unknown;
}

export interface ColumnSchema extends ColumnDefinition {
  /** What segments call the column. It outlives the name, and always stands for one type. */
  readonly id: number;
  readonly encoding: NonNullable<ColumnDefinition['encoding']>;
  readonly eager: boolean;
  readonly tokensOf?: { readonly column: number; readonly analyzer: string };
  /** Of an array that was a scalar once: its id then, under which older segments still have it. */
  readonly scalarId?: number;
}

/** Its keys are column ids. */
export interface TableSchema {
  readonly id: number;
  readonly name: string;
  readonly columns: readonly ColumnSchema[];
  readonly shardCount: number;
  readonly shardKey: number;
  readonly primaryKey?: readonly number[];
  readonly sortKey?: readonly number[];
  readonly hidden?: boolean;
  readonly meta?: unknown;
}

/** A query with a name. The store keeps its text, which is bound again at each use. */
export interface View {
  readonly kind?: undefined;
  readonly name: string;
  readonly sql: string;
  /** Names for its first columns. */
  readonly columnNames: readonly string[];
}

/** What CREATE TYPE makes. */
export interface NamedType {
  readonly kind: 'type';
  readonly name: string;
  readonly type: DataType;
}

/** What a database has beside its tables. Each kind has names of its own, but views share theirs with the tables. */
export type CatalogObject = View | NamedType;

export function objectsOfKind<Kind extends CatalogObject['kind']>(objects: readonly CatalogObject[], kind: Kind) {
  return objects.filter(
    (object): object is Kind extends string ? Extract<CatalogObject, { kind: Kind }> : View => object.kind === kind,
  );
}

export const MAX_COLUMNS = 4096;
export const MAX_SHARDS = 64;

/** The hidden columns in which a document keeps its id and its JSON. */
export const ID_COLUMN = '_id';
export const SOURCE_COLUMN = '_source';

/** Whether the table was made as an index, so that its rows are documents. */
export const isIndex = ({ columns }: TableSchema): boolean =>
  columns.some(({ name, hidden }) => hidden && name === SOURCE_COLUMN);

/** Names of tables and columns keep their letter case but match in any. */
export function foldName(name: string): string {
  return name.toLowerCase();
}

/** A frozen list, such as a snapshot's tables, is indexed at its first search. */
const nameIndexes = new WeakMap<object, ReadonlyMap<string, number>>();

export function findNamed<Named extends { readonly name: string }>(
  all: readonly Named[],
  name: string,
): Named | undefined {
  const folded = foldName(name);
  if (!Object.isFrozen(all)) return all.find((candidate) => foldName(candidate.name) === folded);
  const index = nameIndexes.get(all) ?? new Map(all.map((one, at) => [foldName(one.name), at]));
  nameIndexes.set(all, index);
  return all[index.get(folded) ?? -1];
}

export function tableNamed(tables: readonly TableSchema[], name: string): TableSchema {
  const table = findNamed(tables, name);
  if (table) return table;
  const known = tables.map((other) => other.name);
  throw new OrdinalError('UNKNOWN_TABLE', `There is no table "${name}".${suggest(name, known)}`);
}

export function tableExists(name: string, kind: 'Table' | 'View' = 'Table'): OrdinalError {
  return new OrdinalError('ALREADY_EXISTS', `${kind} "${name}" already exists.`);
}

export function columnNamed(table: Pick<TableSchema, 'name' | 'columns'>, name: string): ColumnSchema {
  const column = findNamed(table.columns, name);
  if (column) return column;
  const known = table.columns.map((other) => other.name);
  throw new OrdinalError('UNKNOWN_COLUMN', `Table "${table.name}" has no column "${name}".${suggest(name, known)}`);
}

export function columnsWithIds(table: Pick<TableSchema, 'columns'>, ids: readonly number[] = []): ColumnSchema[] {
  return ids.map((id) => table.columns.find((column) => column.id === id) as ColumnSchema);
}

/** The table without its hidden columns. */
export function visiblePart(table: TableSchema): TableSchema {
  const columns = table.columns.filter(({ hidden }) => !hidden);
  return columns.length === table.columns.length ? table : { ...table, columns };
}

export function refusal(table: string, problem: string): OrdinalError {
  return new OrdinalError('BAD_ARGUMENT', `Table "${table}" ${problem}.`);
}

/** Checks a definition and fills in its defaults. */
export function defineTable(id: number, definition: TableDefinition): TableSchema {
  const { name, shardCount = 1, hidden, meta } = definition;
  const idOf = (column: string): number => columnNamed({ name, columns: loose }, column).id;
  const loose = definition.columns.map((column, id) => ({ ...column, id }) as ColumnSchema);
  const [primaryKey, sortKey] = [definition.primaryKey?.map(idOf), definition.sortKey?.map(idOf)];
  const columns = loose.map((column) => defineColumn(name, column, idOf, primaryKey?.includes(column.id)));
  const shardKey = definition.shardKey === undefined ? (primaryKey?.[0] ?? 0) : idOf(definition.shardKey);
  return checked({ id, name, columns, shardCount, shardKey, ...withoutBlanks({ primaryKey, sortKey, hidden, meta }) });
}

export function defineColumn(
  table: string,
  column: ColumnDefinition & Pick<ColumnSchema, 'id' | 'scalarId'>,
  idOf: (name: string) => number,
  isKey = false,
): ColumnSchema {
  const { id, name, type, encoding = 'auto', eager = false, hidden, postings, scalarId } = column;
  const isPlain = encoding === 'plain' || encoding === 'paged';
  if (eager && (isPlain || itemType(type).kind !== 'varchar')) {
    const what = isPlain ? 'PLAIN' : typeName(type);
    throw refusal(
      table,
      `cannot have eager ordinals on "${name}", which is ${what}: only dictionaries of text have them`,
    );
  }
  if (isKey && (isPlain || type.kind === 'list' || type.kind === 'boolean')) {
    throw refusal(table, `cannot have "${name}" in its primary key, as it is ${isPlain ? 'PLAIN' : typeName(type)}`);
  }
  if (encoding === 'dictionary' && itemType(type).kind === 'boolean') {
    throw refusal(table, `cannot make "${name}" LowCardinality: a BOOLEAN is one bit already`);
  }
  const source = column.tokensOf?.column;
  const tokensOf = column.tokensOf && {
    ...column.tokensOf,
    column: typeof source === 'string' ? idOf(source) : (source as number),
  };
  const traits = withoutBlanks({ notNull: column.notNull || isKey, hidden, postings, tokensOf, scalarId });
  return { id, name, type, encoding: eager ? 'dictionary' : encoding, eager, ...traits };
}

/** What must hold of a table as a whole, when it is made and after every change. */
export function checked(table: TableSchema): TableSchema {
  const { name, columns, shardCount, primaryKey, sortKey } = table;
  if (name === '') throw refusal(name, 'needs a name');
  if (columns.every(({ hidden }) => hidden) && !primaryKey) throw refusal(name, 'needs at least one column');
  if (columns.length > MAX_COLUMNS) {
    throw new OrdinalError('LIMIT_EXCEEDED', `Table "${name}" has more than the limit of ${MAX_COLUMNS} columns.`);
  }
  if (!Number.isInteger(shardCount) || shardCount < 1 || shardCount > MAX_SHARDS) {
    throw refusal(name, `can have 1 to ${MAX_SHARDS} shards, not ${shardCount}`);
  }
  const taken = new Set<string>();
  for (const column of columns) {
    if (taken.has(foldName(column.name))) throw refusal(name, `has two columns named "${column.name}"`);
    taken.add(foldName(column.name));
  }
  for (const [key, what] of [
    [primaryKey, 'primary'],
    [sortKey, 'sort'],
  ] as const) {
    if (key && new Set(key).size < key.length) throw refusal(name, `names a column twice in its ${what} key`);
  }
  const list = columnsWithIds(table, sortKey).find(({ type }) => type.kind === 'list');
  if (list) throw refusal(name, `cannot be sorted by "${list.name}", which is an array`);
  if (shardCount === 1) return table;
  const [key] = columnsWithIds(table, [table.shardKey]);
  if (key.type.kind === 'list') throw refusal(name, `cannot be sharded by "${key.name}", which is an array`);
  if (primaryKey && !primaryKey.includes(key.id)) {
    throw refusal(name, `cannot be sharded by "${key.name}", which is not in its primary key`);
  }
  return table;
}

/** The manifest has no way to say `undefined`, and no need to say `false`. */
function withoutBlanks<Traits extends object>(traits: Traits): Partial<Traits> {
  return Object.fromEntries(
    Object.entries(traits).filter(([, value]) => value !== undefined && value !== false),
  ) as Partial<Traits>;
}
