/**
 * How a published table lies in Trino. Its files are in a Hive table with a partition for each publish of each store.
 * The table's own name is a view of one publish per store, and replacing that view is the commit. docs/trino.md has more.
 */
import { foldName, type TableSchema } from '@ordinaldb/storage';
import type { Client } from './client.ts';
import { quoteName, quoteText } from './write/literals.ts';

const MARK = 'ordinaldb 1 ';
export const FILES_SUFFIX = '__files';
/** A row's number in its file. The file's name starts with the position of its first row. */
export const ROW_COLUMN = '_ordinaldb_row';

/**
 * One publish of one store. Its name starts with its number and how many positions its rows take, such as "7-3000000".
 * Its `Origin` and the time follow, except in publishes of the first release.
 */
export interface Part {
  readonly store: string;
  readonly name: string;
}

/** What a publish was made from. */
export interface Origin {
  /** A hash of the database's identity, which its copies share. */
  readonly identity: string;
  /** A hash that tells one copy from another. */
  readonly instance: string;
  readonly commitNumber: number;
}

/** Kept in the view's comment. */
export interface Published {
  readonly schema: TableSchema;
  readonly parts: readonly Part[];
}

export function partName(number: number, span: number, { identity, instance, commitNumber }: Origin): string {
  return [number, span, identity, instance, commitNumber, Date.now()].join('-');
}

export function originOf({ name }: Part): Origin | undefined {
  const [, , identity, instance, commitNumber] = name.split('-');
  return identity ? { identity, instance, commitNumber: Number(commitNumber) } : undefined;
}

/** Each store's last part, of parts that are listed oldest first. */
export const latestOf = (parts: readonly Part[]): Part[] => [
  ...new Map(parts.map((part) => [part.store, part])).values(),
];
export const timeOf = ({ name }: Part): number => Number(name.split('-')[5] ?? 0);
export const numberOf = ({ name }: Part): number => Number(name.split('-')[0]);
export const spanOf = (parts: readonly Part[]): number =>
  parts.reduce((sum, { name }) => sum + Number(name.split('-')[1]), 0);
export const filesTable = (table: string): string => foldName(table) + FILES_SUFFIX;
export const toComment = (published: Published): string => MARK + JSON.stringify(published);
export const fromComment = (comment: string | null): Published | undefined =>
  comment?.startsWith(MARK) ? JSON.parse(comment.slice(MARK.length)) : undefined;
export const storedName = (column: { readonly name: string }): string => quoteName(foldName(column.name));

/** What follows FROM, to read just those parts. */
export function rowsOf(client: Client, { schema, parts }: Published): string {
  const tests = parts.map(({ store, name }) => `(_store = ${quoteText(store)} AND _publish = ${quoteText(name)})`);
  return `(SELECT *, "$path" AS _ordinaldb_path FROM ${client.qualified(filesTable(schema.name))} WHERE ${tests.join(' OR ')})`;
}

/** A row's position in its store, after the positions of the stores before it. */
export function positionOf({ parts }: Published): string {
  const starts = parts.map(({ store }, index) => `WHEN ${quoteText(store)} THEN ${spanOf(parts.slice(0, index))}`);
  return `(${ROW_COLUMN} + CAST(regexp_extract(_ordinaldb_path, '/(\\d+)-[^/]*$', 1) AS BIGINT) + CASE _store ${starts.join(' ')} END)`;
}
