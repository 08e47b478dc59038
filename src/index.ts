export { type ErrorCode, OrdinalError } from '@ordinaldb/runtime';
export type { SearchBody, SearchResponse } from '@ordinaldb/search';
export type { Publication, PublishOptions } from '@ordinaldb/trino';
export type { Connection, ImportReport, PreparedStatement, SqlArguments } from './connection.ts';
export type { Database, DedicatedConnection } from './database.ts';
export { open } from './open.ts';
export type { ImportOptions, InsertOptions, OpenOptions, QueryOptions, SearchOptions } from './options.ts';
export type { Cell, ColumnInfo, Result, Row } from './result.ts';
export type {
  BulkResponse,
  RequestOptions,
  SearchIndex,
  StoredDocument,
  WriteOptions,
  WriteResponse,
} from './search-index.ts';
export type { ServeOptions, Servers } from './serve-options.ts';
export type { ResultStream } from './stream.ts';
export type { Rows, Table, TableReport } from './table.ts';
export { type Sql, sql } from './template.ts';
export type { WatchOptions } from './watch.ts';
