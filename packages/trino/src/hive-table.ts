/** The statements that publishing sends to Trino. */
import { typeName } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { type ColumnSchema, foldName, type TableSchema } from '@ordinaldb/storage';
import { remoteTables } from './catalog.ts';
import type { Client } from './client.ts';
import {
  filesTable,
  fromComment,
  latestOf,
  type Part,
  type Published,
  ROW_COLUMN,
  rowsOf,
  storedName,
  toComment,
} from './published.ts';
import { storedType } from './stored-types.ts';
import { quoteName, quoteText, writeType } from './write/literals.ts';

export class HiveTable {
  readonly #client: Client;
  readonly #files: string;
  readonly #signal: AbortSignal | undefined;
  readonly #schema: TableSchema;

  constructor(client: Client, schema: TableSchema, signal?: AbortSignal) {
    this.#client = client;
    this.#schema = schema;
    this.#files = filesTable(schema.name);
    this.#signal = signal;
  }

  async exists(): Promise<boolean> {
    const { catalog, schema } = this.#client;
    const named = `table_schema = ${quoteText(schema)} AND table_name = ${quoteText(this.#files)}`;
    return (await this.#run(`SELECT 1 FROM ${quoteName(catalog)}.information_schema.tables WHERE ${named}`)).length > 0;
  }

  /** Makes the table, or adds the columns that it lacks. */
  async prepare(location: string): Promise<void> {
    const client = this.#client;
    const { name, columns } = this.#schema;
    const [taken] = await remoteTables(client, this.#signal, foldName(name));
    if (taken && !taken.position)
      throw new OrdinalError('ALREADY_EXISTS', `Trino has a table "${name}" that ordinaldb did not publish.`);
    const define = (column: ColumnSchema): string => `${storedName(column)} ${writeType(storedType(column.type))}`;
    const table = client.qualified(this.#files);
    await this.#run(`CREATE SCHEMA IF NOT EXISTS ${quoteName(client.catalog)}.${quoteName(client.schema)}`);
    await this.#run(
      `CREATE TABLE IF NOT EXISTS ${table} (${ROW_COLUMN} BIGINT, ${columns.map(define)}, _store VARCHAR, _publish VARCHAR)
       WITH (format = 'PARQUET', partitioned_by = ARRAY['_store', '_publish'], external_location = ${quoteText(location)})`,
    );
    const present = new Map(
      (await this.#run<[string, string]>(`DESCRIBE ${table}`)).map(([column, type]) => [
        column,
        type.toUpperCase().replaceAll(' ', ''),
      ]),
    );
    for (const column of columns) {
      const type = present.get(foldName(column.name));
      if (!type) await this.#run(`ALTER TABLE ${table} ADD COLUMN IF NOT EXISTS ${define(column)}`);
      else if (type !== writeType(storedType(column.type))) {
        throw new OrdinalError(
          'TYPE_MISMATCH',
          `Column "${column.name}" is ${typeName(column.type)} here, but was published as ${type}.`,
        );
      }
    }
  }

  /** Each store's, oldest first. Every one is whole, since it is registered after its files are written. */
  async parts(): Promise<Part[]> {
    const rows = await this.#run<[string, string]>(
      `SELECT _store, _publish FROM ${this.#client.qualified(`${this.#files}$partitions`)} ORDER BY 1, CAST(split_part(_publish, '-', 1) AS BIGINT)`,
    );
    return rows.map(([store, name]) => ({ store, name }));
  }

  async register(part: Part, location: string): Promise<void> {
    await this.#call('register_partition', part, quoteText(location));
  }

  async unregister(part: Part): Promise<void> {
    await this.#call('unregister_partition', part);
  }

  /** Points the view at each store's latest part. If another store registers one meanwhile, it does so again. */
  async commit(): Promise<void> {
    const latest = async (): Promise<Part[]> => latestOf(await this.parts());
    for (let parts = await latest(); ; ) {
      const published: Published = { schema: this.#schema, parts };
      const columns = this.#schema.columns.filter(({ hidden }) => !hidden).map(storedName);
      await this.#run(
        `CREATE OR REPLACE VIEW ${this.#client.qualified(foldName(this.#schema.name))} COMMENT ${quoteText(toComment(published))}
         AS SELECT ${columns} FROM ${rowsOf(this.#client, published)}`,
      );
      parts = await latest();
      if (JSON.stringify(parts) === JSON.stringify(published.parts)) return;
    }
  }

  /** The ids of the unfinished queries that name the table, of those that Trino lets us see. */
  async readers(): Promise<string[]> {
    const name = quoteText(foldName(this.#schema.name).replaceAll('"', '""'));
    const rows = await this.#run<[string]>(
      `SELECT query_id FROM system.runtime.queries WHERE state NOT IN ('FINISHED', 'FAILED') AND strpos(lower(query), ${name}) > 0`,
    );
    return rows.flat();
  }

  /** Whether the view of this name in some schema of the catalog reads a part of this name. */
  async isReadAnywhere({ store, name }: Part): Promise<boolean> {
    const named = `catalog_name = ${quoteText(this.#client.catalog)} AND table_name = ${quoteText(foldName(this.#schema.name))}`;
    const comments = await this.#run<[string | null]>(
      `SELECT comment FROM system.metadata.table_comments WHERE ${named}`,
    );
    return comments.some(([comment]) =>
      fromComment(comment)?.parts.some((part) => part.store === store && part.name === name),
    );
  }

  #call(procedure: string, { store, name }: Part, ...more: string[]): Promise<unknown> {
    const { catalog, schema } = this.#client;
    const args = [
      quoteText(schema),
      quoteText(this.#files),
      "ARRAY['_store', '_publish']",
      `ARRAY[${[store, name].map(quoteText)}]`,
      ...more,
    ];
    return this.#run(`CALL ${quoteName(catalog)}.system.${procedure}(${args})`);
  }

  #run<Cells extends readonly unknown[]>(sql: string): Promise<Cells[]> {
    return this.#client.rows<Cells>(sql, this.#signal);
  }
}
