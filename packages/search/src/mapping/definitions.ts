/** What an index declares beyond its columns. It is kept as its table's `meta`, which docs/format.md specifies. */

import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  decimal,
  FLOAT,
  INTEGER,
  isTemporal,
  type ScalarType,
  SMALLINT,
  TIMESTAMP,
  TINYINT,
  VARCHAR,
} from '@ordinaldb/columns';

/** A field's mapping as Elasticsearch writes it, less its sub-fields and the options that are at their defaults. */
export interface FieldDefinition {
  readonly type: string;
  readonly analyzer?: string;
  readonly search_analyzer?: string;
  readonly normalizer?: string;
  readonly format?: string;
  readonly ignore_above?: number;
  readonly ignore_malformed?: boolean;
  readonly coerce?: boolean;
  readonly null_value?: unknown;
  readonly scaling_factor?: number;
  readonly eager_global_ordinals?: boolean;
  readonly copy_to?: readonly string[];
  readonly index?: boolean;
  readonly doc_values?: boolean;
  readonly store?: boolean;
  readonly norms?: boolean;
  readonly index_options?: 'docs' | 'freqs' | 'positions' | 'offsets';
  readonly fielddata?: boolean;
  readonly meta?: Readonly<Record<string, string>>;
  /** Of a `constant_keyword`. */
  readonly value?: string;
  /** Of an `alias`: the field that it stands for. */
  readonly path?: string;
  /** Of a `search_as_you_type`. */
  readonly max_shingle_size?: number;
  /** These three are of a `completion`. */
  readonly preserve_separators?: boolean;
  readonly preserve_position_increments?: boolean;
  readonly max_input_length?: number;
}

export interface DeclaredField {
  /** Its path, with dots. */
  readonly name: string;
  readonly definition: FieldDefinition;
  /** Of a sub-field: the field whose values it gets. */
  readonly parent?: string;
  /** The name of its column. Fields of plain strings share theirs with their sub-fields of plain strings. */
  readonly column: string;
}

export const DYNAMIC = ['true', 'false', 'strict', 'strict_allow_templates', 'false_allow_templates'] as const;
export type Dynamic = (typeof DYNAMIC)[number];

export interface ObjectDefinition {
  readonly type?: 'nested';
  readonly dynamic?: Dynamic;
  readonly enabled?: boolean;
  /** The rest are of the document itself. */
  readonly date_detection?: boolean;
  readonly numeric_detection?: boolean;
  readonly dynamic_date_formats?: readonly string[];
  readonly dynamic_templates?: readonly unknown[];
  readonly _meta?: unknown;
  readonly _routing?: { readonly required: boolean };
  readonly _source?: {
    readonly enabled?: boolean;
    readonly includes?: readonly string[];
    readonly excludes?: readonly string[];
  };
  readonly _data_stream_timestamp?: { readonly enabled: boolean; readonly timestamp_field?: { readonly name: string } };
}

export interface DeclaredObject {
  /** Its path, which is empty for the document itself. */
  readonly name: string;
  readonly definition: ObjectDefinition;
  /** Of a nested one: the hidden column that has an item for each such object of a document. */
  readonly column?: string;
}

export interface Alias {
  readonly name: string;
  readonly definition: {
    readonly filter?: unknown;
    readonly is_write_index?: boolean;
    readonly is_hidden?: boolean;
    readonly index_routing?: string;
    readonly search_routing?: string;
  };
}

/** A data stream is the indices that name it. It writes to the one of the latest generation. */
export interface StreamPart {
  readonly name: string;
  readonly generation: number;
  readonly timestampField: string;
  /** A duration such as `30d`. That of the latest generation holds for all. */
  readonly retention?: string;
}

/** By their dotted names, without `index.`. */
export type Settings = Readonly<Record<string, string | readonly string[]>>;

export interface IndexMeta {
  readonly fields: readonly DeclaredField[];
  readonly objects: readonly DeclaredObject[];
  readonly settings: Settings;
  readonly aliases: readonly Alias[];
  readonly isClosed?: boolean;
  readonly stream?: StreamPart;
  /** When a rollover put another index in its place, in milliseconds since 1970. */
  readonly rolledOverAt?: number;
}

export const NO_META: IndexMeta = { fields: [], objects: [], settings: {}, aliases: [] };

/** The column that SQL sees for each type of field. Where types share one, the first is what SQL's own columns are. */
export const COLUMN_TYPES = new Map<string, ScalarType>([
  ['keyword', VARCHAR],
  ['wildcard', VARCHAR],
  ['constant_keyword', VARCHAR],
  ['text', VARCHAR],
  ['match_only_text', VARCHAR],
  ['search_as_you_type', VARCHAR],
  ['completion', VARCHAR],
  ['flat_object', VARCHAR],
  ['binary', VARCHAR],
  ['ip', VARCHAR],
  ['geo_point', VARCHAR],
  ['long', BIGINT],
  ['integer', INTEGER],
  ['short', SMALLINT],
  ['byte', TINYINT],
  ['unsigned_long', decimal(20, 0)],
  ['double', DOUBLE],
  ['scaled_float', DOUBLE],
  ['float', FLOAT],
  ['half_float', FLOAT],
  ['date', TIMESTAMP],
  ['date_nanos', TIMESTAMP],
  ['boolean', BOOLEAN],
]);

/** These are searched in a hidden column, whose values sort and compare as the type does but mean little to a reader. */
export const ENCODED_TYPES = new Map<string, ScalarType>([
  ['ip', VARCHAR],
  ['geo_point', BIGINT],
  ['date_nanos', BIGINT],
]);

/** The names of the hidden columns that go with a field's own. */
export const encodedColumn = (column: string): string => `${column} (encoded)`;
export const ownersColumn = (column: string): string => `${column} (owners)`;

export const isText = ({ type }: FieldDefinition): boolean => type.endsWith('text') || type === 'search_as_you_type';

/** Whether one JSON object or array can be a value of the field. */
export const takesObjects = ({ type }: FieldDefinition): boolean =>
  type === 'geo_point' || type === 'completion' || type === 'flat_object';

/** The mapping of a column that SQL or an import made. */
export function definitionOfColumn(stored: ScalarType): FieldDefinition {
  if (isTemporal(stored) || stored.kind === 'decimal') return { type: isTemporal(stored) ? 'date' : 'double' };
  return { type: [...COLUMN_TYPES].find(([, { kind }]) => kind === stored.kind)?.[0] ?? 'keyword' };
}

/** The path of the object that holds this one, which is empty at the top. */
export const parentName = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));

export const childName = (parent: string, key: string): string => (parent === '' ? key : `${parent}.${key}`);

/** The innermost nested object around a path. */
export function nestedAround(name: string, isNested: (path: string) => boolean): string | undefined {
  for (let path = parentName(name); path !== ''; path = parentName(path)) if (isNested(path)) return path;
  return undefined;
}
