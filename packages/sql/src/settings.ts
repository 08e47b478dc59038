/** What SET changes and SHOW shows: one row for each setting. */

import { parseBoolean, timeZoneName } from '@ordinaldb/columns';
import { DEFAULT_SETTINGS, JOIN_ORDERS, type Settings } from '@ordinaldb/exec';
import { OrdinalError, sizeInBytes, suggest } from '@ordinaldb/runtime';

export interface SessionSettings extends Settings {
  readonly applicationName: string;
  /** In milliseconds, and 0 for none. */
  readonly statementTimeout: number;
  readonly lockTimeout: number;
  readonly idleInTransactionTimeout: number;
  /** Whether the open transaction may only read. `defaultReadOnly` is how each starts, and holds outside them. */
  readonly transactionReadOnly?: boolean;
  readonly defaultReadOnly: boolean;
  readonly clientMinMessages: string;
}

export const DEFAULT_SESSION_SETTINGS: SessionSettings = {
  ...DEFAULT_SETTINGS,
  applicationName: '',
  statementTimeout: 0,
  lockTimeout: 0,
  idleInTransactionTimeout: 0,
  defaultReadOnly: false,
  clientMinMessages: 'notice',
};

/** The release of PostgreSQL whose protocol and catalog clients are to expect. */
export const POSTGRES_VERSION = 15;

interface Rule {
  /** Absent for a setting that always has one value, and takes only what means the same. */
  readonly key?: keyof SessionSettings;
  readonly expected: string;
  /** Gives `undefined` for a text that is no value of the setting. */
  read(text: string): unknown;
  show(value: never): string;
}

const SWITCHES: Record<string, boolean> = { on: true, off: false };
const MILLISECONDS: Record<string, number> = { '': 1, ms: 1, s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 };

const switched = (key: keyof SessionSettings): Rule => ({
  key,
  expected: 'true or false',
  read: (text) => SWITCHES[text.toLowerCase()] ?? parseBoolean(text),
  show: (isOn: boolean) => (isOn ? 'on' : 'off'),
});

const oneOf = (key: keyof SessionSettings, words: readonly string[]): Rule => ({
  key,
  expected: `'${words.slice(0, -1).join("', '")}' or '${words.at(-1)}'`,
  read: (text) => words.find((word) => word === text.toLowerCase()),
  show: String,
});

const duration = (key: keyof SessionSettings): Rule => ({
  key,
  expected: "a time such as '30s', or 0 for no limit",
  read(text) {
    const [, count, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|min|h|d|)$/.exec(text) ?? [];
    return count ? Math.min(2 ** 31 - 1, Math.ceil(Number(count) * MILLISECONDS[unit])) : undefined;
  },
  show(ms: number) {
    const [unit, size] = Object.entries(MILLISECONDS).findLast(([, one]) => ms % one === 0) as [string, number];
    return ms === 0 ? '0' : `${ms / size}${unit}`;
  },
});

const fixed = (value: string, same?: RegExp): Rule => ({
  expected: `'${value}', which is all that is supported`,
  read: (text) => (text.toLowerCase() === value.toLowerCase() || same?.test(text) ? value : undefined),
  show: () => value,
});

/** A snapshot for the whole transaction is more than the weaker levels ask for. */
const ISOLATION = fixed('repeatable read', /^read (un)?committed$/i);
const ON = fixed('on', /^true$/i);
const OFF = fixed('off', /^false$/i);

const RULES = new Map<string, Rule>(
  Object.entries({
    join_order: oneOf('joinOrder', JOIN_ORDERS),
    aggregate_cache: switched('aggregateCache'),
    cte_cache: switched('cteCache'),
    cte_cache_limit: {
      key: 'cteCacheLimit',
      expected: "a size such as '512MB'",
      read: (text) => (sizeInBytes(text) >= 0 ? sizeInBytes(text) : undefined),
      show: (bytes: number) => (bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20}MB` : String(bytes)),
    },
    timezone: {
      key: 'timeZone',
      expected: "the name of a time zone, such as 'Europe/Berlin'",
      read: (text) => timeZoneName(text.toLowerCase()),
      show: String,
    },
    runtime_filters: switched('runtimeFilters'),

    application_name: { key: 'applicationName', expected: 'a text', read: (text) => text.slice(0, 63), show: String },
    client_min_messages: oneOf('clientMinMessages', ['debug', 'log', 'notice', 'warning', 'error']),
    default_transaction_read_only: switched('defaultReadOnly'),
    idle_in_transaction_session_timeout: duration('idleInTransactionTimeout'),
    lock_timeout: duration('lockTimeout'),
    statement_timeout: duration('statementTimeout'),
    transaction_read_only: switched('transactionReadOnly'),

    bytea_output: fixed('hex'),
    client_encoding: fixed('UTF8', /^'?(utf-?8|unicode|sql_ascii)'?$/i),
    datestyle: fixed('ISO, MDY', /^iso(, ?(mdy|ymd|dmy))?$/i),
    default_transaction_isolation: ISOLATION,
    // Any positive number asks for the shortest text that reads back exactly.
    extra_float_digits: fixed('1', /^[23]$/),
    in_hot_standby: OFF,
    integer_datetimes: ON,
    intervalstyle: fixed('postgres'),
    is_superuser: OFF,
    lc_collate: fixed('C'),
    max_identifier_length: fixed('63'),
    max_index_keys: fixed('32'),
    search_path: fixed('"$user", public', /^("?(\$user|pg_catalog)"?, ?)*"?(public|main)"?(, ?pg_catalog)?$/i),
    default_table_access_method: fixed('columnar'),
    server_encoding: fixed('UTF8'),
    server_version: fixed(`${POSTGRES_VERSION}.0`),
    server_version_num: fixed(`${POSTGRES_VERSION}0000`),
    session_authorization: fixed('ordinaldb'),
    standard_conforming_strings: ON,
    // Every commit is synced, which is no less than any of these asks for.
    synchronous_commit: fixed('on', /^(off|local|true|false)$/i),
    transaction_isolation: ISOLATION,
  } satisfies Record<string, Rule>),
);

export const SETTING_NAMES: readonly string[] = [...RULES.keys()].sort();

export function ruleOf(name: string): Rule {
  const rule = RULES.get(name.toLowerCase());
  if (rule) return rule;
  const hint = suggest(name, SETTING_NAMES) || ' SHOW ALL lists the settings.';
  throw new OrdinalError('BAD_ARGUMENT', `There is no setting "${name}".${hint}`);
}

/** What changes when a setting gets this value. */
export function settingChange(name: string, text: string): Partial<SessionSettings> {
  const { key, expected, read } = ruleOf(name);
  const value = read(text);
  if (value === undefined) throw new OrdinalError('BAD_ARGUMENT', `${name} must be ${expected}.`);
  return key ? { [key]: value } : {};
}

export function showSetting(settings: SessionSettings, name: string): string {
  const { key, show } = ruleOf(name);
  const shown = { ...settings, transactionReadOnly: settings.transactionReadOnly ?? settings.defaultReadOnly };
  return show((key && shown[key]) as never);
}
