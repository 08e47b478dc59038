import type { Plan } from '@ordinaldb/exec';
import type { Alteration, NamedType, OnConflict, TableDefinition, TableSchema, View } from '@ordinaldb/storage';
import type { OptionValues } from './binder/catalog.ts';
import type { SessionSettings } from './settings.ts';
import type { IfExists, Savepoint } from './statement-ast.ts';

/** A statement that is ready to run. */
export type Command =
  | QueryCommand
  | { readonly kind: 'explain'; readonly plan: Plan; readonly analyze: boolean }
  | { readonly kind: 'set'; readonly settings: Partial<SessionSettings>; readonly isLocal?: boolean }
  /** With no keys, of all the settings. */
  | { readonly kind: 'reset'; readonly keys?: readonly (keyof SessionSettings)[]; readonly isLocal?: boolean }
  | { readonly kind: 'attach'; readonly name: string; readonly url?: string }
  | { readonly kind: 'begin'; readonly readOnly?: boolean }
  | { readonly kind: 'savepoint'; readonly step: Savepoint['step']; readonly name: string }
  | { readonly kind: 'commit' | 'rollback' | 'discard' | 'nothing' }
  | RowCommand
  | { readonly kind: 'copyFrom'; readonly table: string; readonly path: string; readonly options: OptionValues }
  | { readonly kind: 'copyTo'; readonly query: QueryCommand; readonly path: string; readonly options: OptionValues }
  | {
      readonly kind: 'createTable';
      readonly definition: TableDefinition;
      readonly ifExists: IfExists;
      readonly plan?: Plan;
    }
  | { readonly kind: 'createType'; readonly type: NamedType; readonly ifExists: IfExists }
  | { readonly kind: 'createView'; readonly view: View; readonly ifExists: IfExists }
  | { readonly kind: 'dropTable' | 'dropView' | 'dropType' | 'optimize'; readonly name: string }
  | { readonly kind: 'alterTable'; readonly name: string; readonly alterations: readonly Alteration[] };

export interface QueryCommand {
  readonly kind: 'query';
  readonly plan: Plan;
  readonly names: readonly string[];
}

/** `table` has just the columns that the plan emits, in its order. */
export type RowCommand =
  | { readonly kind: 'insert'; readonly table: TableSchema; readonly plan: Plan; readonly onConflict: OnConflict }
  /** After those columns comes the position of the row that each new one replaces, or NULL. */
  | { readonly kind: 'update'; readonly table: TableSchema; readonly plan: Plan; readonly onConflict?: OnConflict }
  /** The plan is a scan with a filter, or else it emits positions. */
  | { readonly kind: 'delete'; readonly name: string; readonly plan: Plan };
