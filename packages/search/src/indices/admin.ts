/** Makes indices, and changes their mappings and aliases. */

import type { TableSchema, Transaction } from '@ordinaldb/storage';
import { findNamed, tableNamed } from '@ordinaldb/storage';
import { alterationsFor, emptyIndex } from '../mapping/columns.ts';
import { Declarations, MAPPING } from '../mapping/declare.ts';
import type { Alias, IndexMeta } from '../mapping/definitions.ts';
import { NO_META } from '../mapping/definitions.ts';
import { Index } from '../mapping/stored-index.ts';
import type { Members } from '../queries/clause.ts';
import { RequestError } from '../request/errors.ts';
import type { Subject } from '../request/json.ts';
import { Json, ownMember, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { checkName, resolveIndices } from './names.ts';

const REQUEST: Subject = { name: 'Request', errorType: 'illegal_argument_exception' };
/** Settings for a cluster, or for a refresh that a commit here does not need. They are kept, and change nothing. */
const IDLE_SETTINGS =
  /^(number_of_replicas|auto_expand_replicas|refresh_interval|codec|translog\.[\w.]+|requests\.cache\.enable|queries\.cache\.enabled)$/;

function flatSettings(json: Json, prefix = ''): [string, Json][] {
  checkDepth(json, prefix.split('.').length, LIMITS.objectDepth);
  return json
    .entries()
    .flatMap(([key, value]): [string, Json][] =>
      value.isObject ? flatSettings(value, `${prefix}${key}.`) : [[(prefix + key).replace(/^index\./, ''), value]],
    );
}

function parseSettings(json: Json, isNew: boolean): Record<string, string> {
  const entries = flatSettings(json).map(([name, value]) => {
    if (!IDLE_SETTINGS.test(name) && !(isNew && name === 'number_of_shards'))
      throw value.refuse(`the setting ${quote(name)} is not supported here.`, 'UNSUPPORTED');
    return [name, name === 'number_of_shards' ? String(value.integer(1)) : String(value.value)];
  });
  return Object.fromEntries(entries);
}

function parseAlias(
  name: string,
  { filter, is_write_index: writes }: Members<['filter', 'is_write_index']>,
  schemas: readonly TableSchema[],
): Alias {
  checkName(name, 'invalid_alias_name_exception');
  if (findNamed(schemas, name))
    throw new RequestError('invalid_alias_name_exception', `${quote(name)} is the name of an index.`);
  filter?.only('query');
  return {
    name,
    definition: { ...(filter && { filter: filter.value }), ...(writes && { is_write_index: writes.boolean() }) },
  };
}

export async function createIndex(transaction: Transaction, name: string, body: unknown): Promise<void> {
  checkName(name);
  const schemas = await transaction.tables();
  if (schemas.some((table) => Index.of(table).meta.aliases.some((alias) => alias.name === name))) {
    throw new RequestError('invalid_index_name_exception', `${quote(name)} is the name of an alias.`);
  }
  const members = new Json(body, REQUEST).members(['settings', 'mappings', 'aliases']);
  const settings = {
    ...(members.settings && parseSettings(members.settings, true)),
    creation_date: String(Date.now()),
  } as IndexMeta['settings'];
  const aliases = (members.aliases?.entries() ?? []).map(([alias, json]) =>
    parseAlias(alias, json.members(['filter', 'is_write_index']), schemas),
  );
  await transaction.createTable(
    emptyIndex(name, Number(settings.number_of_shards ?? 1), { ...NO_META, settings, aliases }),
  );
  if (members.mappings) await putMapping(transaction, name, members.mappings.value);
}

const indexNamed = async (transaction: Transaction, name: string): Promise<Index> =>
  Index.of(tableNamed(await transaction.tables(), name));

export async function putMapping(transaction: Transaction, name: string, mappings: unknown): Promise<void> {
  const index = await indexNamed(transaction, name);
  const declarations = Declarations.of(index);
  declarations.addObject('', new Json(mappings, MAPPING));
  await transaction.alterTable(name, alterationsFor(index, declarations));
}

export async function putSettings(transaction: Transaction, name: string, body: unknown): Promise<void> {
  const { meta } = await indexNamed(transaction, name);
  const settings = {
    ...meta.settings,
    ...parseSettings(new Json(ownMember(body, 'settings') ?? body, REQUEST), false),
  };
  await transaction.alterTable(name, [{ kind: 'setMeta', meta: { ...meta, settings } }]);
}

/** Runs the `actions` of `POST /_aliases`. */
export async function changeAliases(transaction: Transaction, body: unknown): Promise<void> {
  const json = new Json(body, REQUEST);
  for (const item of json.required('actions', json.members(['actions']).actions).items(LIMITS.listedFields)) {
    const [verb, action] = item.only('action');
    const members = action.members(['index', 'indices', 'alias', 'aliases', 'filter', 'is_write_index', 'must_exist']);
    const schemas = await transaction.tables();
    const indices = [
      ...resolveIndices(
        schemas,
        action
          .required('index', members.index ?? members.indices)
          .strings(LIMITS.listedFields)
          .join(),
      ).keys(),
    ];
    if (item.holding(verb).choice(['add', 'remove', 'remove_index']) === 'remove_index') {
      for (const { name } of indices) await transaction.dropTable(name);
      continue;
    }
    const names = action.required('alias', members.alias ?? members.aliases).strings(LIMITS.listedFields);
    const isNamed = anyWildcard(names);
    if (
      verb === 'remove' &&
      members.must_exist?.boolean() !== false &&
      !indices.some(({ meta }) => meta.aliases.some(({ name }) => isNamed(name)))
    ) {
      throw new RequestError('aliases_not_found_exception', `aliases [${names}] missing`, 'NOT_FOUND');
    }
    const added = verb === 'add' ? names.map((name) => parseAlias(name, members, schemas)) : [];
    for (const { name, meta } of indices) {
      const aliases = [...meta.aliases.filter((alias) => !isNamed(alias.name)), ...added];
      await transaction.alterTable(name, [{ kind: 'setMeta', meta: { ...meta, aliases } }]);
    }
  }
}
