import type { Value } from '@ordinaldb/columns';
import type { Catalog, ExternalSource } from '@ordinaldb/exec';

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

export interface SqlCatalog extends Catalog {
  /** The session's time zone, unless that is UTC. Every TIMESTAMPTZ of a statement has it in its type. */
  readonly zone?: string;
  /** When the session's transaction began, if it is in one. */
  readonly transactionStart?: Date;
  /** Whatever it throws that is no `OrdinalError` passes through the binder untouched. */
  external(request: ExternalRequest): ExternalSource;
}
