/** What every document has beside its fields, as fields. */

import { BIGINT, type DataType, listOf, SMALLINT, VARCHAR } from '@ordinaldb/columns';
import { call, cast, constant, type Expression } from '@ordinaldb/exec';
import type { ColumnSchema } from '@ordinaldb/storage';
import type { Index } from '../mapping/stored-index.ts';
import { computedField, type Field } from './field.ts';
import type { Tables } from './tables.ts';

const ONE = constant(1n, BIGINT);

const hidden =
  (type: DataType, schemaIn: (index: Index) => ColumnSchema | undefined) =>
  (tables: Tables, name: string): Expression =>
    tables.stored(name, type, schemaIn, (column) => column ?? constant(null, type));

const version = (tables: Tables): Expression =>
  call('coalesce', [hidden(BIGINT, (index) => index.version)(tables, '_version'), ONE]);

const VALUES = {
  // A table with no key of one column numbers its rows instead.
  _id: (tables) =>
    tables.stored(
      '_id',
      VARCHAR,
      ({ id }) => id,
      (key) => cast(key ?? tables.position, VARCHAR),
    ),
  _index: (tables) => tables.computed('_index', VARCHAR, ({ name }) => constant(name, VARCHAR)),
  _source: hidden(VARCHAR, (index) => index.source),
  _version: version,
  _seq_no: (tables, name) =>
    call('coalesce', [hidden(BIGINT, (index) => index.seqNo)(tables, name), call('subtract', [version(tables), ONE])]),
  _routing: hidden(VARCHAR, (index) => index.routing),
  _shard: hidden(SMALLINT, (index) => index.shard),
  _ignored: hidden(listOf(VARCHAR), (index) => index.ignored),
} satisfies Record<string, (tables: Tables, name: string) => Expression>;

export type MetadataName = keyof typeof VALUES;

export const isMetadata = (name: string): name is MetadataName => Object.hasOwn(VALUES, name);

export function metadataField(name: MetadataName, tables: Tables): Field {
  const bound = name === '_index' ? tables.indices.length : undefined;
  return { ...computedField(name, VALUES[name](tables, name), bound), indices: tables.indices };
}
