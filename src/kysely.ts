/** `ordinaldb/kysely`: a dialect for the query builder Kysely that runs in the process. It speaks PostgreSQL's SQL. */

import { changesRows, givesRows, parse } from '@ordinaldb/sql';
import type {
  CompiledQuery,
  DatabaseConnection,
  DatabaseIntrospector,
  Dialect,
  DialectAdapter,
  Driver,
  Kysely,
  QueryCompiler,
  QueryResult,
} from 'kysely';
import { PostgresAdapter, PostgresDriver, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import type { Database, DedicatedConnection } from './database.ts';

/**
 *     const kysely = new Kysely<Schema>({ dialect: new OrdinalDialect(db) });
 *
 * The database stays its caller's to close.
 */
export class OrdinalDialect implements Dialect {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  createDriver(): Driver {
    return new OrdinalDriver(this.#database);
  }

  createQueryCompiler(): QueryCompiler {
    return new PostgresQueryCompiler();
  }

  createAdapter(): DialectAdapter {
    return new PostgresAdapter();
  }

  createIntrospector(kysely: Kysely<unknown>): DatabaseIntrospector {
    return new PostgresIntrospector(kysely);
  }
}

/** Transactions and savepoints are SQL on a connection, as they are in the driver that it extends. */
class OrdinalDriver extends PostgresDriver {
  readonly #database: Database;

  constructor(database: Database) {
    super({ pool: () => Promise.reject(new Error('There is no pool.')) });
    this.#database = database;
  }

  override async init(): Promise<void> {}

  override async acquireConnection(): Promise<OrdinalConnection> {
    return new OrdinalConnection(await this.#database.connectWith({ dialect: 'postgres' }));
  }

  override releaseConnection(connection: DatabaseConnection): Promise<void> {
    return (connection as OrdinalConnection).connection.close();
  }

  override async destroy(): Promise<void> {}
}

class OrdinalConnection implements DatabaseConnection {
  readonly connection: DedicatedConnection;

  constructor(connection: DedicatedConnection) {
    this.connection = connection;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const rows = (await this.connection.sql(sql, parameters)).rows<Row>();
    const last = parse(sql).at(-1);
    if (!last || !changesRows(last)) return { rows };
    if (givesRows(last)) return { rows, numAffectedRows: BigInt(rows.length) };
    return { rows: [], numAffectedRows: BigInt((rows[0] as { count: number }).count) };
  }

  async *streamQuery<Row>(
    { sql, parameters }: CompiledQuery,
    chunkSize = 100,
  ): AsyncIterableIterator<QueryResult<Row>> {
    let rows: Row[] = [];
    for await (const row of this.connection.stream(sql, parameters).rows<Row>()) {
      if (rows.push(row) < chunkSize) continue;
      yield { rows };
      rows = [];
    }
    if (rows.length > 0) yield { rows };
  }
}
