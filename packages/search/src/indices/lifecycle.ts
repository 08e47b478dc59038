/**
 * Retention by age: the lifecycle policies that indices name, and the retention of data streams. Whole indices are
 * deleted, by the time since they were rolled over or, if they never are, made. A write index stays.
 */

import type { Engine } from '@ordinaldb/exec';
import type { Transaction } from '@ordinaldb/storage';
import { MILLIS_PER_DAY } from '../dates/instant.ts';
import type { Index } from '../mapping/stored-index.ts';
import { Json } from '../request/json.ts';
import { indicesToDelete } from './alter.ts';
import { administer, type Cluster, clusterOf } from './cluster.ts';
import { backingIndices, indicesOf } from './names.ts';
import { ageOf, type Condition, parseConditions, rollOver } from './rollover.ts';
import { REQUEST, readDuration } from './settings.ts';

/** These move an index among nodes or rewrite its files. */
const IDLE_ACTIONS = ['set_priority', 'allocate', 'migrate', 'forcemerge', 'unfollow'];
const ACTIONS = { hot: ['rollover', ...IDLE_ACTIONS], warm: IDLE_ACTIONS, cold: IDLE_ACTIONS, delete: ['delete'] };
const NOT_EMPTY: Condition = { label: '', measure: 'docs', least: 1, isRequired: true };

interface Policy {
  readonly rollover?: readonly Condition[];
  /** In milliseconds. */
  readonly retention?: number;
}

function readAge(json: Json): number {
  const millis = readDuration(json);
  if (millis < 0) throw json.expected('a duration such as "30d"');
  return millis;
}

/** The body of `PUT _ilm/policy`. */
export function parsePolicy(body: unknown): Policy {
  const json = new Json(body, REQUEST);
  const policy = json.required('policy', json.members(['policy']).policy);
  const phases = policy.required('phases', policy.members(['phases', '_meta']).phases).members(Object.keys(ACTIONS));
  let result: Policy = {};
  for (const [name, phase] of Object.entries(phases) as [keyof typeof ACTIONS, Json][]) {
    const { min_age: age, actions } = phase.members(['min_age', 'actions']);
    const { rollover, delete: deletes } = actions?.members(ACTIONS[name]) ?? {};
    const millis = age ? readAge(age) : 0;
    const conditions = parseConditions(rollover);
    if (rollover && conditions.every(({ isRequired }) => isRequired))
      throw rollover.refuse('give a condition such as max_age.');
    const isBounded = conditions.some(({ isRequired, measure }) => isRequired && measure.endsWith('docs'));
    if (rollover) result = { ...result, rollover: isBounded ? conditions : [...conditions, NOT_EMPTY] };
    if (deletes) result = { ...result, retention: millis };
  }
  return result;
}

/** The `lifecycle` of a data stream. Gives `undefined` if it keeps its documents for ever. */
export function parseRetention(json: Json): string | undefined {
  const { data_retention: retention, enabled } = json.members(['data_retention', 'enabled']);
  if (!retention || retention.value === null) return undefined;
  readAge(retention);
  return enabled?.boolean() === false ? undefined : retention.text();
}

/** A data stream with a retention rolls over by itself, the more often the shorter that is. */
function streamPolicy(text: string): Policy {
  const retention = readAge(new Json(text));
  const days = retention / MILLIS_PER_DAY;
  const least = Math.min(retention, (days > 90 ? 30 : days > 14 ? 7 : days > 1 ? 1 : 1 / 24) * MILLIS_PER_DAY);
  return { retention, rollover: [{ label: '', measure: 'age', least, isRequired: false }, NOT_EMPTY] };
}

function policyOf(index: Index, indices: readonly Index[], { policies }: Cluster): Policy {
  const named = policies.find(({ name }) => name === index.setting('lifecycle.name'));
  const { stream } = index.meta;
  const retention = stream && backingIndices(indices, stream.name).at(-1)?.meta.stream?.retention;
  return named ? parsePolicy(named.body) : retention ? streamPolicy(retention) : {};
}

/** What is due for an index, if anything may be. */
function stepFor(
  engine: Engine,
  index: Index,
  indices: readonly Index[],
  cluster: Cluster,
): ((transaction: Transaction) => Promise<unknown>) | undefined {
  const { rollover: conditions, retention } = policyOf(index, indices, cluster);
  const { name, meta } = index;
  if (meta.rolledOverAt === undefined && (conditions || meta.stream)) {
    const alias = meta.aliases.find((one) => one.name === index.setting('lifecycle.rollover_alias'));
    const target = meta.stream?.name ?? (alias?.definition.is_write_index === false ? undefined : alias?.name);
    return conditions && target ? (transaction) => rollOver(engine, transaction, { target, conditions }) : undefined;
  }
  const age = meta.rolledOverAt === undefined ? ageOf(index) : Date.now() - meta.rolledOverAt;
  if (
    retention === undefined ||
    !(age >= retention) ||
    meta.aliases.some(({ definition }) => definition.is_write_index)
  )
    return undefined;
  return async (transaction) => {
    indicesToDelete(await transaction.tables(), name, {});
    await transaction.dropTable(name);
  };
}

/** Does all that is due, and gives the failures. An index that fails, as one with a block does, holds up no other. */
export async function applyLifecycles(engine: Engine): Promise<Map<string, Error>> {
  const stepsIn = async (source: Pick<Transaction, 'tables'>, only?: string) => {
    const schemas = await source.tables();
    const [indices, cluster] = [indicesOf(schemas), clusterOf(schemas)];
    return indices
      .filter(({ name }) => name === (only ?? name))
      .flatMap((index) => {
        const step = stepFor(engine, index, indices, cluster);
        return step ? [{ name: index.name, step }] : [];
      });
  };
  const failures = new Map<string, Error>();
  for (const { name } of await stepsIn(engine.store)) {
    // It is decided again in its turn, since the policy or the index may have changed.
    await administer(engine, async (transaction) => {
      for (const { step } of await stepsIn(transaction, name)) await step(transaction);
    }).catch((error) => failures.set(name, error));
  }
  return failures;
}
