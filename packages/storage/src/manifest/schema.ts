import type { Field } from '@ordinaldb/columns';
import { type DataType, hasComparisonKey, itemType, typeName } from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';

export interface ColumnDefinition extends Field {
  /** `dictionary` is LowCardinality. `auto`, the default, decides for each segment. */
  readonly encoding?: 'auto' | 'dictionary' | 'plain' | 'paged';
  /** Whether a commit brings the column's global ordinals up to date, rather than the first query that needs them. */
  readonly eager?: boolean;
  readonly notNull?: boolean;
  /** The SQL that gives its value to a row that leaves it out. */
  readonly default?: string;
  /** The name of the sequence that was made for it, and goes with it. */
  readonly sequence?: string;
  /** Of an identity column: whether SQL may give it a value. */
  readonly identity?: 'always' | 'byDefault';
  /** Whether it was inferred from NULLs alone, so that its first values may give it another type. */
  readonly provisional?: boolean;
  /** Kept for the search API. SQL's `*`, inserts and imports do not see it. */
  readonly hidden?: boolean;
  /** Whether segments list the rows of each term. */
  readonly postings?: boolean;
  /** Makes it the words of another column, which is given by its name or its id. */
  readonly tokensOf?: { readonly column: string | number; readonly analyzer: string };
}

/** Columns by which rows can be found without a scan. A definition gives their names, and a schema their ids. */
export interface TableIndex<Column = number> {
  readonly name: string;
  readonly columns: readonly Column[];
  /** Whether no two rows may agree on all of them. A NULL agrees with nothing. */
  readonly unique?: boolean;
  /** Whether it was declared as UNIQUE in the table, and not by CREATE INDEX. */
  readonly isConstraint?: boolean;
}

/** A test that no row may fail. Its SQL is `texts` with a column between each two, so that a column can be renamed. */
export interface TableCheck<Column = number> {
  readonly name: string;
  readonly texts: readonly string[];
  readonly columns: readonly Column[];
}

/** What a definition and a schema have in common. */
interface TableTraits<Column> {
  readonly primaryKeyName?: string;
  readonly indexes?: readonly TableIndex<Column>[];
  readonly checks?: readonly TableCheck<Column>[];
  /** Whether inserted rows may add columns to it, and widen those that it has. */
  readonly open?: boolean;
  /** Whether it belongs to one session, so that a writer who finds it at its start drops it. */
  readonly temporary?: boolean;
}

export interface TableDefinition extends TableTraits<string> {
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
  /** The ids under which older segments have it as a narrower number, or as an array of those. */
  readonly formerIds?: readonly number[];
}

/** Its keys are column ids. */
export interface TableSchema extends TableTraits<number> {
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

export const MAX_COLUMNS = 4096;
export const MAX_SHARDS = 64;
const MAX_INDEXES = 64;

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
  const hint = streamHint(tables, name) ?? suggest(name, known);
  throw new OrdinalError('UNKNOWN_TABLE', `There is no table "${name}".${hint}`);
}

/** A data stream of the search API is no table, but each of its backing indices is one. */
function streamHint(tables: readonly TableSchema[], name: string): string | undefined {
  const last = tables.findLast(
    ({ meta }) => (meta as { stream?: { name: string } } | undefined)?.stream?.name === name,
  );
  return last && ` It is a data stream. Name one of its backing indices, such as "${last.name}".`;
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

/** The primary key, if there is one, and then the other keys that no two rows share. */
export function uniqueKeys({ primaryKey, indexes = [] }: TableSchema): (readonly number[])[] {
  return [...(primaryKey ? [primaryKey] : []), ...indexes.filter(({ unique }) => unique).map(({ columns }) => columns)];
}

/** The first columns of an index, up to a BOOLEAN, which has no dictionary to search. */
export function searchedColumns(table: TableSchema, { columns }: Pick<TableIndex, 'columns'>): ColumnSchema[] {
  const all = columnsWithIds(table, columns);
  const end = all.findIndex(({ type }) => type.kind === 'boolean');
  return end < 0 ? all : all.slice(0, end);
}

/** An index or a check, with its columns given in another way. */
export function mapColumns<From, To, Part extends { readonly columns: readonly From[] }>(
  part: Part & { readonly columns: readonly From[] },
  change: (column: From) => To,
): Omit<Part, 'columns'> & { readonly columns: readonly To[] } {
  return { ...part, columns: part.columns.map(change) };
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
  const { name, shardCount = 1, hidden, meta, primaryKeyName, open, temporary } = definition;
  const idOf = (column: string): number => columnNamed({ name, columns: loose }, column).id;
  const loose = definition.columns.map((column, id) => ({ ...column, id }) as ColumnSchema);
  const [primaryKey, sortKey] = [definition.primaryKey?.map(idOf), definition.sortKey?.map(idOf)];
  const columns = loose.map((column) => defineColumn(name, column, idOf, primaryKey?.includes(column.id)));
  const shardKey = definition.shardKey === undefined ? (primaryKey?.[0] ?? 0) : idOf(definition.shardKey);
  const indexes = definition.indexes?.map((index) => mapColumns(index, idOf));
  const checks = definition.checks?.map((check) => mapColumns(check, idOf));
  const traits = { primaryKey, primaryKeyName, sortKey, indexes, checks, hidden, meta, open, temporary };
  return checked({ id, name, columns, shardCount, shardKey, ...withoutBlanks(traits) });
}

export function defineColumn(
  table: string,
  column: ColumnDefinition & Pick<ColumnSchema, 'id' | 'scalarId' | 'formerIds'>,
  idOf: (name: string) => number,
  isKey = false,
): ColumnSchema {
  const { id, name, type, encoding = 'auto', eager = false, hidden, postings, scalarId, formerIds } = column;
  const isPlain = encoding === 'plain' || encoding === 'paged';
  if (eager && (isPlain || itemType(type).kind !== 'varchar')) {
    const what = isPlain ? 'PLAIN' : typeName(type);
    throw refusal(
      table,
      `cannot have eager ordinals on "${name}", which is ${what}: only dictionaries of text have them`,
    );
  }
  if (isKey && (isPlain || !canBeKey(type))) {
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
  const traits = withoutBlanks({ notNull: column.notNull || isKey, hidden, postings, tokensOf, scalarId, formerIds });
  const filling = withoutBlanks({
    default: column.default,
    sequence: column.sequence,
    identity: column.identity,
    provisional: column.provisional,
  });
  return { id, name, type, encoding: eager ? 'dictionary' : encoding, eager, ...traits, ...filling };
}

/** A key is found by its term in a dictionary. A BOOLEAN has none, and equal intervals may be different terms. */
const canBeKey = (type: DataType): boolean =>
  type.kind !== 'list' && type.kind !== 'boolean' && !hasComparisonKey(type);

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
  checkConstraints(table);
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

function checkConstraints(table: TableSchema): void {
  const { name, indexes = [], checks = [], primaryKeyName } = table;
  if (indexes.length > MAX_INDEXES)
    throw new OrdinalError('LIMIT_EXCEEDED', `Table "${name}" has more than the limit of ${MAX_INDEXES} indexes.`);
  const taken = new Set(primaryKeyName ? [foldName(primaryKeyName)] : []);
  for (const part of [...indexes, ...checks]) {
    if (taken.has(foldName(part.name)))
      throw new OrdinalError('ALREADY_EXISTS', `Table "${name}" already has a constraint or index "${part.name}".`);
    taken.add(foldName(part.name));
  }
  for (const { columns, unique } of indexes) {
    const where = unique ? 'a unique key' : 'an index';
    if (new Set(columns).size < columns.length) throw refusal(name, `names a column twice in ${where}`);
    const odd = columnsWithIds(table, columns).find(
      ({ type, encoding }) => encoding === 'paged' || (unique ? !canBeKey(type) : type.kind === 'list'),
    );
    if (odd) throw refusal(name, `cannot have "${odd.name}" in ${where}, as it is ${typeName(odd.type)}`);
  }
}

/** The manifest has no way to say `undefined`, and no need to say `false`. */
export function withoutBlanks<Traits extends object>(traits: Traits): Partial<Traits> {
  return Object.fromEntries(
    Object.entries(traits).filter(([, value]) => value !== undefined && value !== false),
  ) as Partial<Traits>;
}
