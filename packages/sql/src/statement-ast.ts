/** Statements as they were written. Queries and expressions are in ast.ts. */

import type { Alteration, ColumnDefinition } from '@ordinaldb/storage';
import type { Name, Node, Option, Query, TableReference } from './ast.ts';
import type { Source, Span } from './source.ts';

export type Statement = StatementBody & { readonly source: Source };

export type StatementBody =
  | Query
  | Explain
  | Describe
  | ShowTables
  | Setting
  | Insert
  | Update
  | Delete
  | CopyFrom
  | CopyTo
  | CreateTable
  | CreateView
  | Drop
  | AlterTable
  | Optimize
  | TransactionStep
  | Attach;

export interface Explain extends Span {
  readonly kind: 'explain';
  readonly analyze: boolean;
  readonly query: Query;
}

export interface Describe extends Span {
  readonly kind: 'describe' | 'summarize';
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

/** The table that a statement writes to. */
export interface Target extends Span {
  readonly table: Name;
  readonly alias?: Name;
}

/** The SET and WHERE of an UPDATE, or of ON CONFLICT DO UPDATE. */
export interface Changes {
  readonly assignments: readonly Option[];
  readonly where?: Node;
}

export interface Insert extends Target {
  readonly kind: 'insert';
  readonly columns?: readonly Name[] | 'byName';
  readonly query: Query;
  readonly onConflict?: 'ignore' | 'replace' | Changes;
  /** The columns after ON CONFLICT. */
  readonly key?: readonly Name[];
}

export interface Update extends Target, Changes {
  readonly kind: 'update';
  readonly from?: TableReference;
}

export interface Delete extends Target {
  readonly kind: 'delete';
  readonly from?: TableReference;
  readonly where?: Node;
}

interface Copy extends Span {
  readonly path: Node;
  readonly options: readonly Option[];
}

export interface CopyFrom extends Copy {
  readonly kind: 'copyFrom';
  readonly table: Name;
}

export interface CopyTo extends Copy {
  readonly kind: 'copyTo';
  readonly query: Query;
}

/** What a CREATE does about a name that is taken. */
export type IfExists = 'error' | 'ignore' | 'replace';

export interface CreateTable extends Span {
  readonly kind: 'createTable';
  readonly table: Name;
  readonly ifExists: IfExists;
  readonly columns: readonly (ColumnDefinition & Span)[];
  readonly primaryKey?: readonly Name[];
  readonly sortKey?: readonly Name[];
  readonly options: readonly Option[];
  /** Of CREATE TABLE AS, which declares no columns. */
  readonly query?: Query;
}

export interface CreateView extends Span {
  readonly kind: 'createView';
  readonly name: Name;
  readonly ifExists: IfExists;
  readonly columns?: readonly Name[];
  readonly query: Query;
  /** The query as it was written. */
  readonly text: string;
}

export interface Drop extends Span {
  readonly kind: 'dropTable' | 'dropView';
  readonly name: Name;
  readonly mayBeMissing: boolean;
}

export interface AlterTable extends Span {
  readonly kind: 'alterTable';
  readonly table: Name;
  /** One that is `optional` had IF EXISTS or IF NOT EXISTS. */
  readonly changes: readonly (Span & { readonly alteration: Alteration; readonly optional?: boolean })[];
}

export interface Optimize extends Span {
  readonly kind: 'optimize';
  readonly table: Name;
}

export interface TransactionStep extends Span {
  readonly kind: 'begin' | 'commit' | 'rollback';
}

/** ATTACH, or with no URL DETACH. */
export interface Attach extends Span {
  readonly kind: 'attach';
  readonly name: Name;
  readonly url?: Node;
}
