/** Aliases: what one may say, and the actions that change them. */

import type { Engine } from '@ordinaldb/exec';
import type { Transaction } from '@ordinaldb/storage';
import type { Alias } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import type { Members } from '../request/json.ts';
import { Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { Search } from '../search.ts';
import { changeMeta, indicesToDelete } from './alter.ts';
import { checkAllowed } from './blocks.ts';
import { withDates } from './date-names.ts';
import { badArgument, checkName, indicesOf, resolveIndices } from './names.ts';
import { REQUEST } from './settings.ts';

export const ALIAS_KEYS = [
  'filter',
  'is_write_index',
  'is_hidden',
  'routing',
  'index_routing',
  'search_routing',
] as const;
const ACTION_KEYS = ['index', 'indices', 'alias', 'aliases', 'must_exist', ...ALIAS_KEYS] as const;

export function parseAlias(given: string, members: Members<typeof ALIAS_KEYS>): Alias {
  const name = withDates(given);
  checkName(name, 'invalid_alias_name_exception');
  const present = Object.fromEntries(Object.entries(members).filter(([, json]) => json?.value !== null));
  const { filter, is_write_index: writes, is_hidden: hides, routing }: typeof members = present;
  const { index_routing: written = routing, search_routing: searched = routing }: typeof members = present;
  if (written?.text().includes(',')) throw written.refuse('an alias can write under one routing only.');
  const definition = {
    ...(filter?.entries().length ? { filter: filter.value } : {}),
    ...(written?.text() && { index_routing: written.text() }),
    ...(searched?.text() && { search_routing: searched.text() }),
    ...(writes && { is_write_index: writes.boolean() }),
    ...(hides && { is_hidden: hides.boolean() }),
  };
  return { name, definition };
}

/** What must hold of some aliases once a change has made them: their filters compile, and their names are theirs alone. */
export async function checkAliases(engine: Engine, transaction: Transaction, added: readonly Alias[]): Promise<void> {
  if (added.length === 0) return;
  await using query = await engine.begin(undefined, transaction);
  const indices = indicesOf(query.schemas);
  for (const alias of added) {
    const { name, definition } = alias;
    if (indices.some((index) => index.name === name || index.meta.stream?.name === name))
      throw new RequestError(
        'invalid_alias_name_exception',
        `${quote(name)} is the name of an index or a data stream.`,
      );
    const writers = indices.filter(({ meta }) =>
      meta.aliases.some((one) => one.name === name && one.definition.is_write_index),
    );
    if (writers.length > 1) {
      const reason = `alias [${name}] has more than one write index [${writers.map((index) => index.name)}]`;
      throw new RequestError('illegal_state_exception', reason);
    }
    const tables = indices.filter(({ meta }) => meta.aliases.includes(alias)).map((index) => index.name);
    try {
      if (definition.filter) new Search(query, { tables }, { query: definition.filter });
    } catch (error) {
      throw badArgument(`The filter of the alias ${quote(name)} cannot be used. ${(error as Error).message}`);
    }
  }
}

/** Runs the `actions` of `POST /_aliases`. Their names are all resolved first, so their order matters little. */
export async function changeAliases(engine: Engine, transaction: Transaction, body: unknown): Promise<void> {
  const json = new Json(body, REQUEST);
  const schemas = await transaction.tables();
  const items = json.required('actions', json.members(['actions']).actions).items(LIMITS.listedValues);
  if (items.length === 0) throw json.refuse('no action is given.');
  const [changed, dropped, added] = [new Map<Index, readonly Alias[]>(), new Set<Index>(), [] as Alias[]];
  const missing: string[] = [];
  for (const item of items) {
    const [key, action] = item.only('action');
    const verb = item.holding(key).choice(['add', 'remove', 'remove_index']);
    const members = action.members(verb === 'remove_index' ? (['index', 'indices'] as const) : ACTION_KEYS) as Members<
      typeof ACTION_KEYS
    >;
    const listed = (noun: string, list: Json | undefined): string[] => {
      const names = action.required(noun, list).strings(LIMITS.listedFields);
      if (names.length === 0 || names.includes('')) throw action.refuse(`"${noun}" cannot be empty.`);
      return names;
    };
    const expression = listed('index', members.index ?? members.indices).join();
    if (verb === 'remove_index') {
      for (const index of indicesToDelete(schemas, expression, { expand: ['open'], allowsNone: false }))
        dropped.add(index);
      continue;
    }
    const selection = { isExact: true, isConcrete: true, takesClosed: true, allowsNone: false };
    const indices = [...resolveIndices(schemas, expression, selection).keys()];
    const names = listed('alias', members.alias ?? members.aliases);
    const aliases = verb === 'add' ? names.map((name) => parseAlias(name, members)) : [];
    const isNamed = anyWildcard(
      verb === 'add' ? aliases.map(({ name }) => name) : names.map((name) => (name === '_all' ? '*' : name)),
    );
    let isFound = verb === 'add';
    for (const index of indices) {
      checkAllowed(index, 'alter');
      if (index.meta.stream) throw badArgument(`${quote(index.name)} is part of a data stream, and can have no alias.`);
      const old = changed.get(index) ?? index.meta.aliases;
      const kept = old.filter(({ name }) => !isNamed(name));
      isFound ||= kept.length < old.length;
      if (kept.length < old.length || aliases.length > 0) changed.set(index, [...kept, ...aliases]);
    }
    added.push(...aliases);
    const mustExist = members.must_exist?.boolean();
    if (!isFound && mustExist) throw aliasesMissing(names);
    if (!isFound && mustExist === undefined) missing.push(...names);
  }
  if (missing.length > 0 && changed.size + dropped.size === 0) throw aliasesMissing(missing);
  for (const [index, aliases] of changed) await changeMeta(transaction, index, { aliases });
  for (const { name } of dropped) await transaction.dropTable(name);
  await checkAliases(engine, transaction, added);
}

const aliasesMissing = (names: readonly string[]): Error =>
  new RequestError('aliases_not_found_exception', `aliases [${names.join(', ')}] missing`, 'NOT_FOUND');

export const aliasesOf = ({ meta }: Index, isWanted = (_: string) => true): object =>
  Object.fromEntries(
    meta.aliases.filter(({ name }) => isWanted(name)).map(({ name, definition }) => [name, definition]),
  );
