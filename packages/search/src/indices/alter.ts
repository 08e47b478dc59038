/** Changes to an index that exists. */

import type { TableSchema, Transaction } from '@ordinaldb/storage';
import { tableNamed } from '@ordinaldb/storage';
import { analysisOf } from '../analysis/settings.ts';
import { targetAt } from '../documents/targets.ts';
import { alterationsFor } from '../mapping/columns.ts';
import { Declarations } from '../mapping/declare.ts';
import type { IndexMeta } from '../mapping/definitions.ts';
import { MAPPING } from '../mapping/dynamic.ts';
import { Index } from '../mapping/stored-index.ts';
import { Json, ownMember, quote } from '../request/json.ts';
import { checkAllowed } from './blocks.ts';
import { clusterOf, clusterSetting } from './cluster.ts';
import { backingIndices, badArgument, indicesOf, resolveIndices, type Selection } from './names.ts';
import { changedSettings, parseSettings, REQUEST } from './settings.ts';

export const indexNamed = async (transaction: Transaction, name: string): Promise<Index> =>
  Index.of(tableNamed(await transaction.tables(), name));

export async function changeMeta(
  transaction: Transaction,
  { name, meta }: Index,
  changes: Partial<IndexMeta>,
): Promise<Index> {
  return Index.of(await transaction.alterTable(name, [{ kind: 'setMeta', meta: { ...meta, ...changes } }]));
}

/** An index's declarations with some mappings added. */
export function declaring(index: Index, mappings: unknown): Declarations {
  const declarations = new Declarations(index);
  const json = new Json(mappings, MAPPING);
  declarations.addMappings(json);
  for (const { name, definition } of declarations.fields.values()) {
    const target = definition.null_value === undefined ? undefined : targetAt(name, declarations, index);
    if (target?.kind === 'field' && target.destinations[0].coerce(definition.null_value) === undefined)
      throw json.refuse(`the null_value of ${quote(name)} is no ${definition.type}.`);
  }
  return declarations;
}

export async function putMapping(transaction: Transaction, index: Index, mappings: unknown): Promise<void> {
  checkAllowed(index, 'alter');
  const alterations = alterationsFor(index, declaring(index, mappings));
  if (alterations.length > 0) await transaction.alterTable(index.name, alterations);
}

export async function putSettings(
  transaction: Transaction,
  index: Index,
  body: unknown,
  keepsExisting = false,
): Promise<void> {
  const json = new Json(ownMember(body, 'settings') ?? body, REQUEST);
  const given = Object.entries(parseSettings(json));
  if (given.length === 0) throw json.as('action_request_validation_exception').refuse('no setting is given.');
  // A block can always be lifted.
  if (!given.every(([name]) => name.startsWith('blocks.'))) checkAllowed(index, 'alter');
  const changes = Object.fromEntries(given.filter(([name]) => !keepsExisting || index.setting(name) === undefined));
  const settings = changedSettings(index.meta.settings, changes, index.meta.isClosed ? 'closed' : 'open', json);
  const [before, after] = [index.analysis, analysisOf(settings)];
  for (const { name, definition } of index.meta.fields) {
    const normalizer = new Json(definition.normalizer, REQUEST);
    if (definition.normalizer && before.normalizingAnalyzer(normalizer) !== after.normalizingAnalyzer(normalizer))
      throw json.refuse(`the normalizer of ${quote(name)} cannot change. Use _reindex.`);
  }
  const changed = await changeMeta(transaction, index, { settings });
  // An analyzer that is redefined gives its fields new tokens.
  const alterations = alterationsFor(changed, new Declarations(changed));
  if (alterations.length > 0) await transaction.alterTable(index.name, alterations);
}

/** Refuses a pattern, or no name at all, if the cluster's settings ask for names. */
export function checkNamed(schemas: readonly TableSchema[], expression: string): void {
  if (!isBroad(expression) || clusterSetting(clusterOf(schemas), 'action.destructive_requires_name') !== 'true') return;
  throw badArgument(
    'Wildcard expressions or all indices are not allowed, since action.destructive_requires_name is set.',
  );
}

const isBroad = (expression: string): boolean => expression === '_all' || expression === '' || expression.includes('*');

/** Those that OpenSearch would delete. A table that it would not have, since SQL made it, goes only by its own name. */
export function indicesToDelete(schemas: readonly TableSchema[], expression: string, selection: Selection): Index[] {
  checkNamed(schemas, expression);
  const chosen = [
    ...resolveIndices(schemas, expression, { ...selection, isExact: true, isConcrete: true, takesClosed: true }).keys(),
  ];
  const all = indicesOf(schemas);
  for (const index of chosen) {
    const { name, source, meta } = index;
    checkAllowed(index, 'delete');
    if (!source && !expression.split(',').includes(name))
      throw badArgument(
        `${quote(name)} was not made as an index, so it is deleted only by its own name. Nothing was deleted.`,
      );
    if (meta.stream && backingIndices(all, meta.stream.name).at(-1) === index)
      throw badArgument(
        `index [${name}] is the write index for data stream [${meta.stream.name}] and cannot be deleted`,
      );
  }
  return chosen;
}
