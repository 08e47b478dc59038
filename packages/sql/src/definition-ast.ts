/** CREATE, ALTER and DROP as they were written. */

import type { DataType } from '@ordinaldb/columns';
import type { ColumnDefinition } from '@ordinaldb/storage';
import type { Name, Node, Option, QualifiedName, Query } from './ast.ts';
import type { Span } from './source.ts';

export type DefinitionStatement =
  CreateTable | CreateView | CreateType | CreateSchema | CreateSequence | CreateIndex | Drop | Truncate | AlterTable;

/** What a CREATE does about a name that is taken. */
export type IfExists = 'error' | 'ignore' | 'replace';

export interface Create extends Span {
  readonly name: QualifiedName;
  readonly ifExists: IfExists;
  readonly isTemporary?: boolean;
}

/** An expression whose text is to be stored. Its span is the whole of that. */
export interface StoredExpression extends Span {
  readonly node: Node;
}

export interface SequenceOptions {
  readonly type?: DataType;
  readonly start?: bigint;
  readonly increment?: bigint;
  readonly min?: bigint;
  readonly max?: bigint;
  readonly cycles?: boolean;
}

export interface WrittenColumn extends Span {
  readonly column: ColumnDefinition;
  readonly default?: StoredExpression;
  /** Of a SERIAL or an identity column. */
  readonly sequence?: SequenceOptions;
}

export type Constraint = Span & { readonly name?: Name } & (
    | { readonly kind: 'primaryKey' | 'unique'; readonly columns: readonly Name[] }
    | { readonly kind: 'check'; readonly test: StoredExpression }
  );

export interface CreateTable extends Create {
  readonly kind: 'createTable';
  readonly columns: readonly WrittenColumn[];
  /** Those of its columns too. */
  readonly constraints: readonly Constraint[];
  readonly sortKey?: readonly Name[];
  readonly options: readonly Option[];
  /** Of CREATE TABLE AS, which declares no columns but may rename them. */
  readonly query?: Query;
  readonly columnNames?: readonly Name[];
}

export interface CreateView extends Create {
  readonly kind: 'createView';
  readonly columns?: readonly Name[];
  readonly query: Query;
  /** The query as it was written. */
  readonly text: string;
}

export interface CreateType extends Create {
  readonly kind: 'createType';
  readonly type: DataType;
}

export interface CreateSchema extends Create {
  readonly kind: 'createSchema';
}

export interface CreateSequence extends Create {
  readonly kind: 'createSequence';
  readonly options: SequenceOptions;
}

export interface CreateIndex extends Span {
  readonly kind: 'createIndex';
  readonly name?: Name;
  readonly ifExists: IfExists;
  readonly table: QualifiedName;
  readonly columns: readonly Name[];
  readonly unique: boolean;
}

export interface Drop extends Span {
  readonly kind: 'dropTable' | 'dropView' | 'dropType' | 'dropSchema' | 'dropSequence' | 'dropIndex';
  readonly names: readonly QualifiedName[];
  readonly mayBeMissing: boolean;
  readonly cascades: boolean;
}

/** Of several tables, or with RESTART IDENTITY. Any other is a DELETE. */
export interface Truncate extends Span {
  readonly kind: 'truncate';
  readonly names: readonly QualifiedName[];
  readonly restarts: boolean;
}

/** One that is `optional` had IF EXISTS or IF NOT EXISTS. */
export type TableChange = Span & { readonly optional?: boolean } & (
    | { readonly kind: 'addColumn'; readonly added: WrittenColumn }
    | { readonly kind: 'addConstraint'; readonly constraint: Constraint }
    | { readonly kind: 'dropConstraint'; readonly constraint: Name }
    | { readonly kind: 'renameTable'; readonly to: QualifiedName }
    | { readonly kind: 'setOptions'; readonly options: readonly Option[] }
    | ({ readonly column: Name } & ColumnChange)
  );

export type ColumnChange =
  | { readonly kind: 'dropColumn' }
  | { readonly kind: 'renameColumn'; readonly to: Name }
  | { readonly kind: 'setType'; readonly type: DataType; readonly using?: Node }
  | { readonly kind: 'setDefault'; readonly default?: StoredExpression }
  | { readonly kind: 'setNotNull'; readonly notNull: boolean }
  | { readonly kind: 'setEager'; readonly eager: boolean };

export interface AlterTable extends Span {
  readonly kind: 'alterTable';
  readonly table: QualifiedName;
  readonly mayBeMissing: boolean;
  readonly changes: readonly TableChange[];
}
