import { OrdinalError, suggest } from '@ordinaldb/runtime';
import type { Field } from '../frame/frame.ts';
import { itemType, typeName } from '../types/data-type.ts';

export interface ColumnDefinition extends Field {
  /** `dictionary` is LowCardinality. `auto`, the default, decides for each segment. */
  readonly encoding?: 'auto' | 'dictionary' | 'plain';
  /** Whether a commit brings the column's global ordinals up to date, rather than the first query that needs them. */
  readonly eager?: boolean;
  readonly notNull?: boolean;
}

export interface TableDefinition {
  readonly name: string;
  readonly columns: readonly ColumnDefinition[];
  /** 1 by default. */
  readonly shardCount?: number;
  /** The column whose hash picks a row's shard: the first one by default. */
  readonly shardKey?: string;
}

export interface ColumnSchema extends ColumnDefinition {
  readonly encoding: NonNullable<ColumnDefinition['encoding']>;
  readonly eager: boolean;
  /** What segments call the column. It outlives the name. */
  readonly id: number;
}

export interface TableSchema {
  readonly id: number;
  readonly name: string;
  readonly columns: readonly ColumnSchema[];
  readonly shardCount: number;
  /** A column id. */
  readonly shardKey: number;
}

export const MAX_COLUMNS = 4096;
export const MAX_SHARDS = 64;

/** Names of tables and columns keep their letter case but match in any. */
export function foldName(name: string): string {
  return name.toLowerCase();
}

export function findNamed<Named extends { readonly name: string }>(
  all: readonly Named[],
  name: string,
): Named | undefined {
  const folded = foldName(name);
  return all.find((candidate) => foldName(candidate.name) === folded);
}

export function tableNamed(tables: readonly TableSchema[], name: string): TableSchema {
  const table = findNamed(tables, name);
  if (table) return table;
  const known = tables.map((other) => other.name);
  throw new OrdinalError('UNKNOWN_TABLE', `There is no table "${name}".${suggest(name, known)}`);
}

export function tableExists(name: string): OrdinalError {
  return new OrdinalError('ALREADY_EXISTS', `Table "${name}" already exists.`);
}

export function columnNamed(table: Pick<TableSchema, 'name' | 'columns'>, name: string): ColumnSchema {
  const column = findNamed(table.columns, name);
  if (column) return column;
  const known = table.columns.map((other) => other.name);
  throw new OrdinalError('UNKNOWN_COLUMN', `Table "${table.name}" has no column "${name}".${suggest(name, known)}`);
}

/** Checks a definition and fills in its defaults. */
export function defineTable(id: number, definition: TableDefinition): TableSchema {
  const { name, shardCount = 1 } = definition;
  const refuse = (problem: string): OrdinalError => new OrdinalError('BAD_ARGUMENT', `Table "${name}" ${problem}.`);
  if (name === '') throw refuse('needs a name');
  if (definition.columns.length === 0) throw refuse('needs at least one column');
  if (definition.columns.length > MAX_COLUMNS) {
    throw new OrdinalError('LIMIT_EXCEEDED', `Table "${name}" has more than the limit of ${MAX_COLUMNS} columns.`);
  }
  if (!Number.isInteger(shardCount) || shardCount < 1 || shardCount > MAX_SHARDS) {
    throw refuse(`can have 1 to ${MAX_SHARDS} shards, not ${shardCount}`);
  }
  const taken = new Set<string>();
  const columns = definition.columns.map(
    ({ name, type, encoding = 'auto', eager = false, notNull }, id): ColumnSchema => {
      if (taken.has(foldName(name))) throw refuse(`has two columns named "${name}"`);
      taken.add(foldName(name));
      if (eager && (encoding === 'plain' || itemType(type).kind !== 'varchar')) {
        const what = encoding === 'plain' ? 'PLAIN' : typeName(type);
        throw refuse(`cannot have eager ordinals on "${name}", which is ${what}: only dictionaries of text have them`);
      }
      if (encoding === 'dictionary' && itemType(type).kind === 'boolean') {
        throw refuse(`cannot make "${name}" LowCardinality: a BOOLEAN is one bit already`);
      }
      return { id, name, type, encoding: eager ? 'dictionary' : encoding, eager, ...(notNull && { notNull }) };
    },
  );
  const key = definition.shardKey === undefined ? columns[0] : columnNamed({ name, columns }, definition.shardKey);
  if (shardCount > 1 && key.type.kind === 'list') throw refuse(`cannot be sharded by "${key.name}", which is an array`);
  return { id, name, columns, shardCount, shardKey: key.id };
}
