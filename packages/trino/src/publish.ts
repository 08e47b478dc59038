/** Publishing a snapshot of a table. Readers see nothing of it until the last step, which replaces a view. */
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { sameType, typeName } from '@ordinaldb/columns';
import type { Query } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import {
  asIoError,
  type ColumnSchema,
  foldName,
  liveRowCount,
  segmentStarts,
  type TableSchema,
} from '@ordinaldb/storage';
import { remoteTables } from './catalog.ts';
import { Client } from './client.ts';
import { type FileCounts, writePart } from './part-files.ts';
import {
  filesTable,
  numberOf,
  type Part,
  type Published,
  ROW_COLUMN,
  rowsOf,
  storedName,
  toComment,
} from './published.ts';
import { readAs } from './values.ts';
import { quoteName, quoteText, writeType } from './write/literals.ts';

/** How long a publish stays after the next has replaced it, for the queries that are still reading it. */
const GRACE_MS = 3_600_000;

export interface PublishOptions {
  /** A folder that Trino's nodes see at the same path. */
  readonly to: string;
  /** `trino://user@host:port/catalog/schema`, where the catalog is a Hive one. */
  readonly trino: string;
  /** The name of this store's partition. By default it is made of the names of the machine and the database's folder. */
  readonly store?: string;
  readonly signal?: AbortSignal;
}

export interface Publication extends FileCounts {
  readonly rowCount: number;
}

export async function publish(
  query: Query,
  name: string,
  options: PublishOptions & { store: string },
): Promise<Publication> {
  const { store, signal } = options;
  if (!/^[\w.-]{1,100}$/.test(store)) {
    throw new OrdinalError(
      'BAD_ARGUMENT',
      `A store's name has up to 100 letters, digits, dots, dashes and underscores, unlike "${store}".`,
    );
  }
  const table = query.snapshot.table(name);
  // Word lists serve only text search, which Trino does not do.
  const schema = { ...table.schema, columns: table.schema.columns.filter(({ tokensOf }) => !tokensOf) };
  const hive = new HiveTable(new Client(options.trino), schema, resolve(options.to), signal);
  try {
    await hive.prepare();
    const own = (await hive.parts()).filter((part) => part.store === store);
    const last = own.at(-1);
    const part = { store, name: `${(last ? numberOf(last) : 0) + 1}-${segmentStarts(table).at(-1)}` };
    await hive.removeAllBut(store, own);
    const counts = await writePart(query, table, schema.columns, hive.folderOf(part), last && hive.folderOf(last));
    await hive.register(part);
    await hive.commit();
    await hive.expire(own);
    return { rowCount: liveRowCount(table), ...counts };
  } catch (error) {
    throw asIoError(error, `publish to ${options.to}`);
  }
}

class HiveTable {
  readonly #client: Client;
  readonly #files: string;
  readonly #folder: string;
  readonly #signal: AbortSignal | undefined;
  readonly #schema: TableSchema;

  constructor(client: Client, schema: TableSchema, root: string, signal?: AbortSignal) {
    this.#client = client;
    this.#schema = schema;
    this.#files = filesTable(schema.name);
    this.#folder = join(
      root,
      this.#files.replace(/[^a-z0-9_-]/g, (character) => `~${character.charCodeAt(0).toString(16)}~`),
    );
    this.#signal = signal;
  }

  folderOf({ store, name }: Part): string {
    return join(this.#folder, `_store=${store}`, `_publish=${name}`);
  }

  /** Makes the table, or adds the columns that it lacks. */
  async prepare(): Promise<void> {
    const client = this.#client;
    const { name, columns } = this.#schema;
    const [taken] = await remoteTables(client, this.#signal, foldName(name));
    if (taken && !taken.position)
      throw new OrdinalError('ALREADY_EXISTS', `Trino has a table "${name}" that ordinaldb did not publish.`);
    const define = (column: ColumnSchema): string => `${storedName(column)} ${writeType(column.type)}`;
    const table = client.qualified(this.#files);
    await mkdir(this.#folder, { recursive: true });
    await this.#run(`CREATE SCHEMA IF NOT EXISTS ${quoteName(client.catalog)}.${quoteName(client.schema)}`);
    await this.#run(
      `CREATE TABLE IF NOT EXISTS ${table} (${ROW_COLUMN} BIGINT, ${columns.map(define)}, _store VARCHAR, _publish VARCHAR)
       WITH (format = 'PARQUET', partitioned_by = ARRAY['_store', '_publish'], external_location = ${quoteText(`file://${this.#folder}`)})`,
    );
    const present = new Map(
      (await this.#run<[string, string]>(`DESCRIBE ${table}`)).map(([column, type]) => [column, readAs(type, '').type]),
    );
    for (const column of columns) {
      const type = present.get(foldName(column.name));
      if (!type) await this.#run(`ALTER TABLE ${table} ADD COLUMN IF NOT EXISTS ${define(column)}`);
      else if (!sameType(type, column.type)) {
        throw new OrdinalError(
          'TYPE_MISMATCH',
          `Column "${column.name}" is ${typeName(column.type)} here, but was published as ${typeName(type)}.`,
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

  async register(part: Part): Promise<void> {
    await this.#call('register_partition', part, quoteText(`file://${this.folderOf(part)}`));
  }

  /** Points the view at each store's latest part. If another store registers one meanwhile, it does so again. */
  async commit(): Promise<void> {
    const latest = async (): Promise<Part[]> => [
      ...new Map((await this.parts()).map((part) => [part.store, part])).values(),
    ];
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

  /** Removes those of a store's parts that the next has long since replaced. */
  async expire(parts: readonly Part[]): Promise<void> {
    for (const [index, next] of parts.slice(1).entries()) {
      if ((await stat(this.folderOf(next))).mtimeMs > Date.now() - GRACE_MS) return;
      await this.#call('unregister_partition', parts[index]);
      await rm(this.folderOf(parts[index]), { recursive: true });
    }
  }

  /** Clears what a publish that was cut short has left. */
  async removeAllBut(store: string, parts: readonly Part[]): Promise<void> {
    const [folder, kept] = [join(this.#folder, `_store=${store}`), parts.map((part) => this.folderOf(part))];
    await mkdir(folder, { recursive: true });
    for (const entry of await readdir(folder)) {
      if (entry.startsWith('_publish=') && !kept.includes(join(folder, entry)))
        await rm(join(folder, entry), { recursive: true });
    }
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
