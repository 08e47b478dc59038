/** Statements as they were written. Queries and expressions are in ast.ts. */

import type { ColumnDefinition } from '@ordinaldb/storage';
import type { Name, Node, Query } from './ast.ts';
import type { Source, Span } from './source.ts';

export type Statement = StatementBody & { readonly source: Source };
export type StatementBody = Query | Explain | Describe | ShowTables | Setting | Insert | CreateTable | DropTable;

export interface Explain extends Span {
  readonly kind: 'explain';
  readonly analyze: boolean;
  readonly query: Query;
}

export interface Describe extends Span {
  readonly kind: 'describe';
  readonly subject: Query | { readonly kind: 'table'; readonly name: Name };
}

export interface ShowTables extends Span {
  readonly kind: 'showTables';
}

/** SET, or with no value RESET. */
export interface Setting extends Span {
  readonly kind: 'set';
  readonly name: Name;
  readonly value?: Node;
}

export interface Insert extends Span {
  readonly kind: 'insert';
  readonly table: Name;
  readonly columns?: readonly Name[];
  readonly query: Query;
}

export interface CreateTable extends Span {
  readonly kind: 'createTable';
  readonly table: Name;
  readonly ifNotExists: boolean;
  readonly columns: readonly (ColumnDefinition & Span)[];
  readonly options: readonly { readonly name: Name; readonly value: Node }[];
  /** Of CREATE TABLE AS, which declares no columns. */
  readonly query?: Query;
}

export interface DropTable extends Span {
  readonly kind: 'dropTable';
  readonly table: Name;
  readonly ifExists: boolean;
}
