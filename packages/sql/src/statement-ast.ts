/** Statements as they were written. Queries and expressions are in ast.ts. */

import type { DataType } from '@ordinaldb/columns';
import type { Alteration, ColumnDefinition } from '@ordinaldb/storage';
import type { Name, Node, Option, Query, TableReference } from './ast.ts';
import type { Source, Span } from './source.ts';

export type Statement = StatementBody & { readonly source: Source };

export type StatementBody =
  | Query
  | Explain
  | Describe
  | ShowTables
  | Show
  | Setting
  | Insert
  | Update
  | Delete
  | CopyFrom
  | CopyTo
  | CopyIn
  | CopyOut
  | CreateTable
  | CreateView
  | CreateType
  | Drop
  | AlterTable
  | Optimize
  | TransactionStep
  | Savepoint
  | Deallocate
  | Discard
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

/** With no name, of all the settings. */
export interface Show extends Span {
  readonly kind: 'show';
  readonly name?: Name;
}

/** SET or, with no values, RESET, which with no name is of all the settings. */
export interface Setting extends Span {
  readonly kind: 'set';
  readonly name?: Name;
  readonly values?: readonly Node[];
  /** Whether it lasts only until the transaction ends. */
  readonly isLocal?: boolean;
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

/** A COPY whose rows a client of the PostgreSQL protocol sends or takes. */
export interface ClientCopy extends Span {
  /** By their names in lower case. */
  readonly options: Readonly<Record<string, string>>;
}

export interface CopyIn extends ClientCopy {
  readonly kind: 'copyIn';
  readonly table: Name;
  readonly columns?: readonly Name[];
}

export interface CopyOut extends ClientCopy {
  readonly kind: 'copyOut';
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

export interface CreateType extends Span {
  readonly kind: 'createType';
  readonly name: Name;
  readonly ifExists: IfExists;
  readonly type: DataType;
}

export interface Drop extends Span {
  readonly kind: 'dropTable' | 'dropView' | 'dropType';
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
  readonly kind: 'begin' | 'commit' | 'rollback' | 'setTransaction';
  readonly readOnly?: boolean;
  /** Whether it sets how later transactions begin. */
  readonly isDefault?: boolean;
}

export interface Savepoint extends Span {
  readonly kind: 'savepoint';
  readonly step: 'set' | 'release' | 'rollback';
  readonly name: Name;
}

/** With no name, of all the statements that a client has prepared. */
export interface Deallocate extends Span {
  readonly kind: 'deallocate';
  readonly name?: Name;
}

/** DISCARD ALL, which makes a session as good as new. */
export interface Discard extends Span {
  readonly kind: 'discard';
}

/** ATTACH, or with no URL DETACH. */
export interface Attach extends Span {
  readonly kind: 'attach';
  readonly name: Name;
  readonly url?: Node;
}
