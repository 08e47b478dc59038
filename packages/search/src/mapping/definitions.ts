/** What an index declares beyond its columns. It is kept as its table's `meta`, which docs/format.md specifies. */

import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  FLOAT,
  INTEGER,
  type ScalarType,
  SMALLINT,
  TIMESTAMP,
  TINYINT,
  VARCHAR,
} from '@ordinaldb/columns';

/** A field's mapping as Elasticsearch writes it, less its sub-fields. */
export interface FieldDefinition {
  readonly type: string;
  readonly analyzer?: string;
  readonly search_analyzer?: string;
  readonly format?: string;
  readonly ignore_above?: number;
  readonly ignore_malformed?: boolean;
  readonly coerce?: boolean;
  readonly null_value?: unknown;
  readonly scaling_factor?: number;
  readonly eager_global_ordinals?: boolean;
  readonly copy_to?: readonly string[];
}

export interface DeclaredField {
  /** Its path, with dots. */
  readonly name: string;
  readonly definition: FieldDefinition;
  /** Of a sub-field: the field whose values it gets. */
  readonly parent?: string;
  /** The name of its column. Fields of strings share theirs with their sub-fields of strings. */
  readonly column: string;
}

export type Dynamic = 'true' | 'false' | 'strict';

export interface DeclaredObject {
  /** Its path, which is empty for the document itself. */
  readonly name: string;
  readonly definition: {
    readonly dynamic?: Dynamic;
    readonly enabled?: boolean;
    readonly date_detection?: boolean;
    readonly dynamic_templates?: readonly unknown[];
    readonly _meta?: unknown;
  };
}

export interface Alias {
  readonly name: string;
  readonly definition: { readonly filter?: unknown; readonly is_write_index?: boolean };
}

export interface IndexMeta {
  readonly fields: readonly DeclaredField[];
  readonly objects: readonly DeclaredObject[];
  /** By their dotted names, without `index.`. */
  readonly settings: Readonly<Record<string, string>>;
  readonly aliases: readonly Alias[];
}

export const NO_META: IndexMeta = { fields: [], objects: [], settings: {}, aliases: [] };

export const COLUMN_TYPES = new Map<string, ScalarType>([
  ['keyword', VARCHAR],
  ['wildcard', VARCHAR],
  ['text', VARCHAR],
  ['match_only_text', VARCHAR],
  ['long', BIGINT],
  ['integer', INTEGER],
  ['short', SMALLINT],
  ['byte', TINYINT],
  ['double', DOUBLE],
  ['scaled_float', DOUBLE],
  ['float', FLOAT],
  ['date', TIMESTAMP],
  ['boolean', BOOLEAN],
]);

export const isText = ({ type }: FieldDefinition): boolean => type.endsWith('text');

/** The mapping of a column that SQL or an import made. */
export function definitionOfColumn({ kind }: ScalarType): FieldDefinition {
  if (kind === 'date' || kind === 'decimal') return { type: kind === 'date' ? 'date' : 'double' };
  return { type: [...COLUMN_TYPES].find(([, type]) => type.kind === kind)?.[0] as string };
}
