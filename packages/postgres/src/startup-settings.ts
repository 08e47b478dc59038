import type { Session } from '@ordinaldb/session';
import { settingChange } from '@ordinaldb/sql';
import { PostgresError } from './errors.ts';

/** A client hears of these when it connects, and whenever one changes. */
export const REPORTED_SETTINGS = [
  'application_name',
  'client_encoding',
  'DateStyle',
  'default_transaction_read_only',
  'in_hot_standby',
  'integer_datetimes',
  'IntervalStyle',
  'is_superuser',
  'server_encoding',
  'server_version',
  'session_authorization',
  'standard_conforming_strings',
  'TimeZone',
];

/** `options` holds more settings, as `-c name=value` or `--name=value`. A backslash keeps a space in a value. */
function settingsIn(options: string): [string, string][] {
  const words = options.replace(/(^|\s)-c\s*/g, '$1--').match(/(?:\\.|\S)+/g) ?? [];
  return words.map((word) => {
    const [, name, value] = /^--([^=]+)=(.*)$/.exec(word.replace(/\\(.)/g, '$1')) ?? [];
    if (!name) throw new PostgresError('42601', `The option ${word} is not of the form -c name=value.`);
    return [name.replaceAll('-', '_'), value];
  });
}

/** Any user and any database may be named, as there is one of each. The other parameters are what RESET goes back to. */
export function applyStartup(session: Session, parameters: ReadonlyMap<string, string>): void {
  const { user: _user, database: _database, options = '', ...settings } = Object.fromEntries(parameters);
  for (const [name, value] of [...Object.entries(settings), ...settingsIn(options)])
    session.set(settingChange(name, value));
  session.environment.defaults = session.settings;
}
