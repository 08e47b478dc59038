/** Statements as they were written. Queries and expressions are in ast.ts, and CREATE, ALTER and DROP in definition-ast.ts. */

import type {
  Describe,
  Name,
  Node,
  Option,
  QualifiedName,
  Query,
  SelectItem,
  Star,
  TableReference,
  WithClause,
} from './ast.ts';
import type { DefinitionStatement } from './definition-ast.ts';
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
  | Merge
  | CopyFrom
  | CopyTo
  | CopyIn
  | CopyOut
  | DefinitionStatement
  | Maintenance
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
  readonly table: QualifiedName;
  readonly alias?: Name;
  readonly with?: WithClause;
  readonly returning?: readonly (SelectItem | Star)[];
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
  /** The name after ON CONFLICT ON CONSTRAINT. */
  readonly constraint?: Name;
  /** Whether it may give values to columns that are GENERATED ALWAYS. */
  readonly overrides?: boolean;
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

export interface Merge extends Target {
  readonly kind: 'merge';
  readonly from: TableReference;
  readonly on?: Node;
  readonly using?: readonly Name[];
  readonly clauses: readonly MergeClause[];
}

/** It is for the rows that match, or for those of one side that do not. */
export type MergeClause = Span & { readonly rows: 'matched' | 'source' | 'target'; readonly when?: Node } & MergeAction;

export type MergeAction =
  | { readonly action: 'nothing' }
  | { readonly action: 'delete' }
  | { readonly action: 'update'; readonly assignments: readonly Option[] }
  | { readonly action: 'insert'; readonly columns?: readonly Name[]; readonly values: readonly Node[] }
  /** Takes all the columns of the source. */
  | { readonly action: 'update' | 'insert'; readonly copies: 'byName' | 'byPosition' };

interface Copy extends Span {
  readonly path: Node;
  readonly options: readonly Option[];
}

export interface CopyFrom extends Copy {
  readonly kind: 'copyFrom';
  readonly table: QualifiedName;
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
  readonly table: QualifiedName;
  readonly columns?: readonly Name[];
}

export interface CopyOut extends ClientCopy {
  readonly kind: 'copyOut';
  readonly query: Query;
}

/** With no table, of all of them. */
export interface Maintenance extends Span {
  readonly kind: 'optimize' | 'vacuum' | 'analyze' | 'checkpoint';
  readonly tables?: readonly QualifiedName[];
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
