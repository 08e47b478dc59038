import type { ColumnSchema, TableSchema } from '@ordinaldb/storage';
import type { Client } from './client.ts';
import { readAs } from './foreign-types.ts';
import { filesTable, fromComment, positionOf, rowsOf, spanOf, storedName } from './published.ts';
import { readStored } from './stored-types.ts';
import { quoteName, quoteText } from './write/literals.ts';

export interface RemoteTable {
  readonly schema: TableSchema;
  /** What follows FROM. */
  readonly from: string;
  /** The SQL that reads each column, by its id. */
  readonly columns: ReadonlyMap<number, string>;
  /** Only a published table has these. */
  readonly position?: string;
  readonly rowCount?: number;
}

/** The tables and views of the URL's schema, or just one. A published table is fixed at its present publishes. */
export async function remoteTables(client: Client, signal?: AbortSignal, only?: string): Promise<RemoteTable[]> {
  const [catalog, schema] = [client.catalog, client.schema].map(quoteText);
  const named = only === undefined ? '' : ` AND table_name = ${quoteText(only)}`;
  const [comments, columns] = await Promise.all([
    client.rows<[string, string | null]>(
      `SELECT table_name, comment FROM system.metadata.table_comments WHERE catalog_name = ${catalog} AND schema_name = ${schema}${named} ORDER BY 1`,
      signal,
    ),
    client.rows<[string, string, string]>(
      `SELECT table_name, column_name, data_type FROM ${quoteName(client.catalog)}.information_schema.columns WHERE table_schema = ${schema}${named} ORDER BY ordinal_position`,
      signal,
    ),
  ] as const);
  const hidden = new Set(comments.flatMap(([name, comment]) => (fromComment(comment) ? [filesTable(name)] : [])));
  return comments
    .filter(([name]) => !hidden.has(name))
    .map(([name, comment], id): RemoteTable => {
      const published = fromComment(comment);
      if (published) {
        return {
          schema: { ...published.schema, id },
          from: rowsOf(client, published),
          columns: new Map(
            published.schema.columns.map((column) => [column.id, readStored(storedName(column), column.type)]),
          ),
          position: positionOf(published),
          rowCount: spanOf(published.parts),
        };
      }
      const own = columns
        .filter(([table]) => table === name)
        .map(([, column, type]) => ({ name: column, ...readAs(type, quoteName(column)) }));
      const schemas = own.map(
        ({ name, type }, id): ColumnSchema => ({ id, name, type, encoding: 'plain', eager: false }),
      );
      return {
        schema: { id, name, columns: schemas, shardCount: 1, shardKey: 0 },
        from: client.qualified(name),
        columns: new Map(own.map(({ sql }, id) => [id, sql])),
      };
    });
}
