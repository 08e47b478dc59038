/** Makes indices and data streams, from a request and the templates that match. */

import { randomUUID } from 'node:crypto';
import type { Engine } from '@ordinaldb/exec';
import type { TableSchema, Transaction } from '@ordinaldb/storage';
import { alterSchema, defineTable } from '@ordinaldb/storage';
import { sortKeyOf } from '../documents/sort-key.ts';
import { alterationsFor, emptyIndex } from '../mapping/columns.ts';
import type { IndexMeta, StreamPart } from '../mapping/definitions.ts';
import { NO_META } from '../mapping/definitions.ts';
import { MAPPING } from '../mapping/dynamic.ts';
import { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import { Json, quote } from '../request/json.ts';
import { wildcard } from '../request/wildcards.ts';
import { ALIAS_KEYS, checkAliases, parseAlias } from './aliases.ts';
import { declaring, indexNamed } from './alter.ts';
import { clusterOf, clusterSetting, type IndexParts } from './cluster.ts';
import { layersFor, layersOf, merged, templateFor } from './compose.ts';
import { withDates } from './date-names.ts';
import { badArgument, checkName, type Destination, destinationOf, indicesOf } from './names.ts';
import { changedSettings, parseSettings, REQUEST } from './settings.ts';

export const PART_KEYS = ['settings', 'mappings', 'aliases'] as const;

/** Checks the settings and the aliases. The mappings can be checked only beside the settings that an index ends up with. */
export function parseParts({
  settings,
  mappings,
  aliases,
}: Partial<Record<(typeof PART_KEYS)[number], Json>>): IndexParts {
  mappings?.as(MAPPING.errorType).entries();
  // A template's alias may have the index's name in its own.
  const definitionOf = (json: Json): object => parseAlias('alias', json.members(ALIAS_KEYS)).definition;
  return {
    ...(settings && { settings: changedSettings({}, parseSettings(settings), 'new', settings) }),
    ...(mappings && { mappings: mappings.value as IndexParts['mappings'] }),
    ...(aliases && {
      aliases: Object.fromEntries(aliases.entries().map(([name, json]) => [name, definitionOf(json)])),
    }),
  };
}

function metaOf(name: string, { settings, aliases }: Required<IndexParts>): IndexMeta {
  const slots = settings.number_of_routing_shards;
  if (slots !== undefined && Number(slots) % Number(settings.number_of_shards ?? 1) !== 0)
    throw badArgument('number_of_routing_shards must be a multiple of number_of_shards.');
  const named = Object.entries(aliases).map(([alias, definition]) =>
    parseAlias(alias.replaceAll('{index}', name), new Json(definition, REQUEST).members(ALIAS_KEYS)),
  );
  return {
    ...NO_META,
    settings: { ...settings, creation_date: String(Date.now()), uuid: randomUUID() },
    aliases: named,
  };
}

/** The index that some parts would make. Nothing is stored. */
export function simulateIndex(name: string, parts: Required<IndexParts>): Index {
  const empty = Index.of(defineTable(0, emptyIndex(name, metaOf(name, parts))));
  let nextId = empty.table.columns.length;
  const index = Index.of(
    alterSchema(empty.table, alterationsFor(empty, declaring(empty, parts.mappings)), () => nextId++),
  );
  sortKeyOf(index);
  return index;
}

async function store(
  engine: Engine,
  transaction: Transaction,
  name: string,
  parts: Required<IndexParts>,
  more: Partial<IndexMeta>,
): Promise<Index> {
  checkName(name);
  for (const { meta } of indicesOf(await transaction.tables())) {
    if (meta.stream?.name !== name && !meta.aliases.some((alias) => alias.name === name)) continue;
    throw new RequestError('invalid_index_name_exception', `${quote(name)} is the name of an alias or a data stream.`);
  }
  const usual = metaOf(name, parts);
  const meta = { ...usual, ...more, settings: { ...usual.settings, ...more.settings } };
  await transaction.createTable(emptyIndex(name, meta));
  const empty = await indexNamed(transaction, name);
  const index = Index.of(await transaction.alterTable(name, alterationsFor(empty, declaring(empty, parts.mappings))));
  sortKeyOf(index);
  await checkAliases(engine, transaction, meta.aliases);
  return index;
}

/** `given` may have date math, which a rollover will work out again. */
export async function createIndex(
  engine: Engine,
  transaction: Transaction,
  given: string,
  body: unknown,
): Promise<Index> {
  const name = withDates(given);
  const cluster = clusterOf(await transaction.tables());
  const template = templateFor(cluster, name);
  if (template?.body.data_stream)
    throw badArgument(
      `${quote(name)} matches the template ${quote(template.name)}, which makes data streams. Use PUT /_data_stream.`,
    );
  const parts = merged([...layersFor(cluster, name), parseParts(new Json(body, REQUEST).members(PART_KEYS))]);
  return store(engine, transaction, name, parts, given === name ? {} : { settings: { provided_name: given } });
}

/** Starts a data stream, or else adds the generation after `last`. */
export async function createBackingIndex(
  engine: Engine,
  transaction: Transaction,
  name: string,
  last?: StreamPart,
): Promise<Index> {
  checkName(name);
  const schemas = await transaction.tables();
  const cluster = clusterOf(schemas);
  const template = templateFor(cluster, name)?.body;
  if (!template?.data_stream) throw badArgument(`No index template with "data_stream" matches ${quote(name)}.`);
  if (!last && destinationOf(schemas, name))
    throw new RequestError('resource_already_exists_exception', `${quote(name)} already exists.`, 'ALREADY_EXISTS');
  const timestampField = last?.timestampField ?? template.data_stream.timestamp_field.name;
  const stamp = {
    mappings: {
      _data_stream_timestamp: { enabled: true, timestamp_field: { name: timestampField } },
      properties: { [timestampField]: { type: 'date' } },
    },
  };
  const parts = merged([stamp, ...layersOf(cluster, template), { settings: { hidden: 'true' } }]);
  const retention = last ? last.retention : parts.lifecycle.data_retention;
  const stream = { name, generation: (last?.generation ?? 0) + 1, timestampField, ...(retention && { retention }) };
  const index = await store(engine, transaction, backingName(stream), { ...parts, aliases: {} }, { stream });
  if (index.fields.get(timestampField)?.definition.type.startsWith('date')) return index;
  throw badArgument(`The timestamp field ${quote(timestampField)} of a data stream must be a date or a date_nanos.`);
}

export const backingName = ({ name, generation }: Pick<StreamPart, 'name' | 'generation'>): string =>
  `.ds-${name}-${String(generation).padStart(6, '0')}`;

/** Makes what a write to a new name needs, unless another write has just done so. */
export async function createForWrite(engine: Engine, transaction: Transaction, given: string): Promise<Destination> {
  const [name, schemas] = [withDates(given), await transaction.tables()];
  const existing = destinationOf(schemas, name);
  if (existing) return existing;
  if (!mayCreate(schemas, name)) {
    const reason = `no such index [${name}], and action.auto_create_index forbids making it.`;
    throw new RequestError('index_not_found_exception', reason, 'UNKNOWN_TABLE');
  }
  const isStream = templateFor(clusterOf(schemas), name)?.body.data_stream !== undefined;
  const index = await (isStream
    ? createBackingIndex(engine, transaction, name)
    : createIndex(engine, transaction, given, {}));
  return { index, isStream };
}

/** The setting is `true`, `false`, or patterns such as `+logs-*,-*`, of which the first that matches decides. */
function mayCreate(schemas: readonly TableSchema[], name: string): boolean {
  const setting = clusterSetting(clusterOf(schemas), 'action.auto_create_index') ?? 'true';
  const rule = setting
    .split(',')
    .map((one) => one.trim())
    .find((one) => wildcard(one.replace(/^[-+]/, ''))(name));
  return setting === 'true' || (setting !== 'false' && rule !== undefined && !rule.startsWith('-'));
}
