import type { Plan } from '@ordinaldb/exec';
import type { OrdinalError } from '@ordinaldb/runtime';
import type { Alteration, CatalogObject, OnConflict, TableDefinition, TableSchema } from '@ordinaldb/storage';
import type { OptionValues } from './binder/catalog.ts';
import type { DefinitionStatement } from './definition-ast.ts';
import type { SessionSettings } from './settings.ts';
import type { Savepoint } from './statement-ast.ts';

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
  | { readonly kind: 'commit' | 'rollback' | 'discard' | 'checkpoint' | 'nothing' }
  | RowCommand
  | { readonly kind: 'copyFrom'; readonly table: string; readonly path: string; readonly options: OptionValues }
  | { readonly kind: 'copyTo'; readonly query: QueryCommand; readonly path: string; readonly options: OptionValues }
  | DefinitionCommand
  | { readonly kind: 'optimize' | 'vacuum'; readonly names: readonly string[] };

export interface QueryCommand {
  readonly kind: 'query';
  readonly plan: Plan;
  readonly names: readonly string[];
}

/**
 * The plan emits these in turn:
 * - the new row, which has the columns of `table`, unless it is a `delete`;
 * - the position of the row that goes, or NULL, unless it is an `insert`;
 * - for a `merge`, whether there is no new row after all;
 * - the columns of RETURNING.
 *
 * The plan of a `delete` may also be a scan with a filter.
 */
export interface RowCommand {
  readonly kind: 'insert' | 'update' | 'delete' | 'merge';
  readonly table: TableSchema;
  readonly plan: Plan;
  readonly onConflict?: OnConflict;
  readonly returning?: readonly string[];
}

/** Its steps are taken together or not at all. Their plans all read the database as it was before the first. */
export interface DefinitionCommand {
  readonly kind: DefinitionStatement['kind'];
  readonly steps: readonly Step[];
}

export type Step =
  | { readonly kind: 'createObject'; readonly object: CatalogObject; readonly orReplace?: boolean }
  | { readonly kind: 'dropObject'; readonly object: CatalogObject }
  | ({ readonly table: string } & (
      | {
          readonly kind: 'createTable';
          readonly definition: TableDefinition;
          readonly plan?: Plan;
          readonly orReplace: boolean;
        }
      | { readonly kind: 'dropTable' }
      | { readonly kind: 'alterTable'; readonly alterations: readonly Alteration[] }
      /** The plan emits the table's new rows. It need not run if the columns of `searched` have dictionaries already. */
      | {
          readonly kind: 'rewriteTable';
          readonly alterations: readonly Alteration[];
          readonly plan: Plan;
          readonly searched?: readonly number[];
        }
      /** Fails if the plan emits a row. */
      | { readonly kind: 'verify'; readonly plan: Plan; readonly error: OrdinalError }
    ));
