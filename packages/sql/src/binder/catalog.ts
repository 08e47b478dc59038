import type { Value } from '@ordinaldb/columns';
import type { Catalog, ExternalSource, Plan, SequenceAccess } from '@ordinaldb/exec';
import type { CatalogObject, Sequence } from '@ordinaldb/storage';
import type { SessionSettings } from '../settings.ts';

/** Something outside the store that a statement reads. */
export type ExternalRequest =
  | {
      readonly kind: 'files';
      readonly paths: readonly string[];
      readonly format?: string;
      readonly options: OptionValues;
    }
  | { readonly kind: 'attached'; readonly source: string; readonly table: string };

/** By their names in lower case. */
export type OptionValues = Readonly<Record<string, Value>>;

/** A call of a function that acts on the session. */
export interface SessionCall {
  readonly name:
    | 'set_config'
    | 'pg_sleep'
    | 'pg_backend_pid'
    | 'pg_cancel_backend'
    | `pg_${'' | 'try_'}advisory_${'' | 'xact_'}lock`
    | `pg_advisory_unlock${'' | '_all'}`;
  readonly args: readonly Value[];
}

export interface SqlCatalog extends Catalog {
  readonly settings: SessionSettings;
  readonly objects: readonly CatalogObject[];
  /** What the stored names of the session's temporary tables, views and sequences start with. */
  readonly temporaryPrefix: string;
  readonly hasTemporaries?: boolean;
  /** Refuses a call that `moves` it, if the session may not write. */
  sequence(sequence: Sequence, moves: boolean): SequenceAccess;
  /** Whose names columns with no alias get, and information_schema gives to the schema and the types. */
  readonly dialect?: 'postgres';
  /** Runs a plan that has few rows, once for each `key`. It throws as `external` does. */
  firstColumnOf(plan: Plan, key: string): readonly Value[];
  /** The size of a stored table's segments. */
  bytesOf(table: string): number;
  /** Gives the call's result. It throws as `external` does. */
  perform(call: SessionCall): Value;
  /** The session's time zone, unless that is UTC. Every TIMESTAMPTZ of a statement has it in its type. */
  readonly zone?: string;
  /** When the session's transaction began, if it is in one. */
  readonly transactionStart?: Date;
  /** Whatever it throws that is no `OrdinalError` passes through the binder untouched. */
  external(request: ExternalRequest): ExternalSource;
}
