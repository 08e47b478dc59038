/** An index's settings. One that is accepted is obeyed, or steers only a cluster, its caches or Lucene's files. */

import { MAX_SHARDS } from '@ordinaldb/storage';
import { parseDuration } from '../dates/math.ts';
import type { Settings } from '../mapping/definitions.ts';
import { type Json, quote, type Subject, setMember } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { wildcard } from '../request/wildcards.ts';

export const REQUEST: Subject = { name: 'Request', errorType: 'illegal_argument_exception' };

/** `null` takes a setting back to its default. Its name may then be a pattern. */
export type SettingChanges = Readonly<Record<string, Settings[string] | null>>;

/** The last state of an index in which a setting can be given. */
type Stage = 'new' | 'closed' | 'open';
const STAGES: readonly Stage[] = ['new', 'closed', 'open'];

type Check = (json: Json) => unknown;
const any: Check = () => {};
const flag: Check = (json) => json.boolean();
const count =
  (least: number, most = 2 ** 31 - 1): Check =>
  (json) => {
    if (json.integer(least) > most) throw json.expected(`a whole number from ${least} to ${most}`);
  };
const oneOf =
  (...choices: string[]): Check =>
  (json) => {
    for (const item of json.oneOrMany(LIMITS.listedFields)) item.holding(item.text()).choice(choices);
  };
const only =
  (usual: string): Check =>
  (json) => {
    if (json.text() !== usual) throw json.refuse(`only ${quote(usual)} is supported here.`, 'UNSUPPORTED');
  };

/** In milliseconds. */
export function readDuration(json: Json): number {
  const millis = ['-1', '0'].includes(json.text()) ? Number(json.text()) : parseDuration(json.text());
  if (millis === undefined) throw json.expected('a duration such as "30s" or "7d"');
  return millis;
}

const KNOWN: readonly (readonly [names: string, check: Check, stage?: Stage])[] = [
  ['number_of_shards', count(1, MAX_SHARDS), 'new'],
  ['number_of_routing_shards', count(1), 'new'],
  ['routing_partition_size', only('1'), 'new'],
  ['sort.field', (json) => json.strings(LIMITS.orderCriteria), 'new'],
  ['sort.order', oneOf('asc', 'desc'), 'new'],
  ['sort.mode', oneOf('min', 'max'), 'new'],
  ['sort.missing', oneOf('_first', '_last'), 'new'],
  ['mapping.ignore_malformed mapping.coerce', flag, 'closed'],
  ['analysis.*', any, 'closed'],
  ['hidden blocks.read blocks.write blocks.metadata blocks.read_only blocks.read_only_allow_delete', flag],
  ['mapping.total_fields.limit mapping.nested_fields.limit mapping.nested_objects.limit', count(0)],
  ['mapping.field_name_length.limit', count(1)],
  ['mapping.depth.limit', count(1, 100)],
  ['gc_deletes', readDuration],
  ['lifecycle.name lifecycle.rollover_alias', (json) => json.string()],
  ['default_pipeline final_pipeline', (json) => json.string()],
  ['query.default_field', (json) => json.strings(LIMITS.listedFields)],
  ['max_result_window max_inner_result_window max_rescore_window max_terms_count max_regex_length', count(1)],
  ['max_docvalue_fields_search max_script_fields max_ngram_diff max_shingle_diff', count(0)],
  [
    'max_slices_per_scroll max_adjacency_matrix_filters highlight.max_analyzed_offset analyze.max_token_count',
    count(1),
  ],
  ['knn', only('false')],
  ['mode', only('standard')],
  // The rest change no answer.
  ['number_of_replicas priority max_refresh_listeners', count(0)],
  ['refresh_interval search.idle.after', readDuration],
  ['requests.cache.enable queries.cache.enabled load_fixed_bitset_filters_eagerly', flag],
  ['auto_expand_replicas codec codec.* translog.* merge.* store.* soft_deletes.* replication.type unassigned.*', any],
  ['routing.allocation.* routing.rebalance.* write.wait_for_active_shards shard.check_on_startup', any],
  ['search.slowlog.* indexing.slowlog.* search.concurrent_segment_search.* compound_format', any],
];

const RULES = KNOWN.flatMap(([names, check, stage = 'open']) =>
  names.split(' ').map((name) => ({ name, matches: wildcard(name), check, stage })),
);

const ruleOf = (name: string) => RULES.find(({ matches }) => matches(name));

/** Each value by its dotted name, however its objects and dots were written. */
export function flatMembers(json: Json, prefix = ''): [string, Json][] {
  checkDepth(json, prefix.split('.').length, LIMITS.objectDepth);
  return json
    .entries()
    .flatMap(([key, value]): [string, Json][] =>
      value.isObject ? flatMembers(value, `${prefix}${key}.`) : [[prefix + key, value]],
    );
}

/** As Elasticsearch keeps them: every value is a string, or a list of strings. */
export const settingValue = (json: Json): Settings[string] =>
  Array.isArray(json.value) ? json.items(LIMITS.listedValues).map((item) => item.text()) : json.text();

export function parseSettings(json: Json): SettingChanges {
  const entries = flatMembers(json).map(([path, value]) => {
    const name = path.replace(/^index\./, '');
    const rule = ruleOf(name);
    if (value.value === null && (rule || name.includes('*'))) return [name, null];
    if (!rule) {
      const known = RULES.map((one) => one.name);
      throw value.as('settings_exception').unknown('setting', name, known);
    }
    rule.check(value);
    return [name, settingValue(value)];
  });
  return Object.fromEntries(entries);
}

/** The settings of an index in some state, after changes. */
export function changedSettings(old: Settings, changes: SettingChanges, state: Stage, place: Json): Settings {
  const settings = new Map(Object.entries(old));
  const canSet = (name: string): boolean => STAGES.indexOf(ruleOf(name)?.stage ?? 'new') >= STAGES.indexOf(state);
  for (const [name, value] of Object.entries(changes)) {
    if (!name.includes('*') && !canSet(name)) {
      const when = ruleOf(name)?.stage === 'new' ? 'when an index is created' : 'on a new or a closed index';
      throw place.refuse(`the setting ${quote(name)} can be given only ${when}.`);
    }
    if (value !== null) settings.set(name, value);
    else for (const key of [...settings.keys()].filter(wildcard(name)).filter(canSet)) settings.delete(key);
  }
  return Object.fromEntries(settings);
}

/** Dotted names as objects. A name that is also the start of another keeps that one's dots. */
export function nestedMembers(flat: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const root: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(flat)) {
    const steps = name.split('.');
    let [object, at] = [root, 0];
    for (; at < steps.length - 1 && !Object.hasOwn(flat, steps.slice(0, at + 1).join('.')); at++) {
      if (!Object.hasOwn(object, steps[at])) setMember(object, steps[at], {});
      object = object[steps[at]] as Record<string, unknown>;
    }
    setMember(object, steps.slice(at).join('.'), value);
  }
  return root;
}

/** As responses have them, each under `index`. */
export function showSettings(settings: SettingChanges, isFlat = false, isWanted = (_: string) => true): object {
  const named = Object.entries(settings).map(([name, value]) => [`index.${name}`, value] as const);
  const flat = Object.fromEntries(named.filter(([name]) => isWanted(name)));
  return isFlat ? flat : nestedMembers(flat);
}
