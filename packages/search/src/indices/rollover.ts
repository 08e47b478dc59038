/** `_rollover`: a new index takes the place of the one that an alias or a data stream writes to. */

import type { Engine } from '@ordinaldb/exec';
import type { Transaction } from '@ordinaldb/storage';
import { liveRowCount } from '@ordinaldb/storage';
import type { Index } from '../mapping/stored-index.ts';
import { Json, quote } from '../request/json.ts';
import { changeMeta } from './alter.ts';
import { checkAllowed } from './blocks.ts';
import { backingName, createBackingIndex, createIndex, PART_KEYS } from './create.ts';
import { withDates } from './date-names.ts';
import { badArgument, checkName, destinationOf } from './names.ts';
import { REQUEST, readDuration } from './settings.ts';

export const BYTE_UNITS = ['b', 'kb', 'mb', 'gb', 'tb', 'pb'];

function readSize(json: Json): number {
  const [, number, unit = ''] = /^(\d+(?:\.\d+)?) ?([kmgtp]?b)$/.exec(json.text().toLowerCase()) ?? [];
  if (!unit) throw json.expected('a size such as "50gb"');
  return Number(number) * 1024 ** BYTE_UNITS.indexOf(unit);
}

const readCount = (json: Json): number => json.integer(0);
const MEASURES = {
  age: readDuration,
  docs: readCount,
  size: readSize,
  primary_shard_docs: readCount,
  primary_shard_size: readSize,
};
type Measure = keyof typeof MEASURES;

export interface Condition {
  /** Such as `[max_age: 7d]`. */
  readonly label: string;
  readonly measure: Measure;
  readonly least: number;
  /** A rollover needs all such conditions, and any one of the others. */
  readonly isRequired: boolean;
}

export function parseConditions(json: Json | undefined): Condition[] {
  const members = json?.members(Object.keys(MEASURES).flatMap((name) => [`max_${name}`, `min_${name}`])) ?? {};
  return Object.entries(members as Record<string, Json>).map(([key, value]) => {
    const measure = key.slice('max_'.length) as Measure;
    return {
      label: `[${key}: ${value.text()}]`,
      measure,
      least: MEASURES[measure](value),
      isRequired: key.startsWith('min_'),
    };
  });
}

export const ageOf = (index: Index): number => Date.now() - Number(index.setting('creation_date'));

async function measuresOf(transaction: Transaction, index: Index): Promise<Record<Measure, number>> {
  using snapshot = await transaction.snapshot();
  const table = snapshot.table(index.name);
  const shards = Array.from({ length: index.table.shardCount }, (_, shard) =>
    table.segments.filter(({ entry }) => entry.shard === shard),
  );
  const sizes = shards.map((segments) => segments.reduce((sum, { entry }) => sum + entry.bytes, 0));
  return {
    age: ageOf(index),
    docs: liveRowCount(table),
    size: sizes.reduce((sum, size) => sum + size),
    primary_shard_docs: Math.max(...shards.map((segments) => liveRowCount(table, segments))),
    primary_shard_size: Math.max(...sizes),
  };
}

/** `logs-000001` is followed by `logs-000002`. A name that was given with date math gets today's date. */
function nextName(index: Index): string {
  const name = index.setting('provided_name') ?? index.name;
  const [, start, digits, end] = /^(.*-)(\d+)(>?)$/.exec(name) ?? [];
  if (!digits)
    throw badArgument(`The name ${quote(name)} does not end in a dash and a number. Give the name of the new index.`);
  return `${start}${String(BigInt(digits) + 1n).padStart(6, '0')}${end}`;
}

export interface Rollover {
  readonly target: string;
  readonly conditions: readonly Condition[];
  readonly newName?: string;
  /** As a request to create the new index has it. */
  readonly body?: object;
  readonly isDryRun?: boolean;
}

export function parseRollover(target: string, newName: string | undefined, body: unknown, isDryRun: boolean): Rollover {
  const { conditions, ...parts } = new Json(body, REQUEST).members(['conditions', ...PART_KEYS]);
  const given = Object.fromEntries(Object.entries(parts).map(([key, { value }]) => [key, value]));
  return { target, conditions: parseConditions(conditions), newName, body: given, isDryRun };
}

export async function rollOver(engine: Engine, transaction: Transaction, request: Rollover): Promise<object> {
  const { target, conditions, newName, body = {}, isDryRun = false } = request;
  const destination = destinationOf(await transaction.tables(), target);
  if (!destination?.alias && !destination?.isStream)
    throw badArgument(`The target of a rollover is an alias or a data stream, and ${quote(target)} is neither.`);
  const { index, alias } = destination;
  const stream = alias ? undefined : index.meta.stream;
  if (stream && (newName !== undefined || Object.keys(body).length > 0))
    throw badArgument(
      "A data stream's template says what its new index is. Give no name, settings, mappings or aliases.",
    );
  checkAllowed(index, 'alter');
  const given = stream ? backingName({ ...stream, generation: stream.generation + 1 }) : (newName ?? nextName(index));
  checkName(withDates(given));

  const measures = await measuresOf(transaction, index);
  const isMet = ({ measure, least }: Condition): boolean => measures[measure] >= least;
  const triggers = conditions.filter(({ isRequired }) => !isRequired);
  const rolls =
    !isDryRun &&
    conditions.every((one) => !one.isRequired || isMet(one)) &&
    (triggers.length === 0 || triggers.some(isMet));
  if (rolls) {
    // An alias that names its write index keeps the old one for reading. Any other moves.
    const aliases = index.meta.aliases.flatMap((one) => {
      if (one !== alias) return one;
      return one.definition.is_write_index ? { ...one, definition: { ...one.definition, is_write_index: false } } : [];
    });
    await changeMeta(transaction, index, { aliases, rolledOverAt: Date.now() });
    const { aliases: others } = body as { aliases?: object };
    if (alias)
      await createIndex(engine, transaction, given, {
        ...body,
        aliases: { ...others, [alias.name]: alias.definition },
      });
    else await createBackingIndex(engine, transaction, target, stream);
  }
  return {
    acknowledged: rolls,
    shards_acknowledged: rolls,
    old_index: index.name,
    new_index: withDates(given),
    rolled_over: rolls,
    dry_run: isDryRun,
    conditions: Object.fromEntries(conditions.map((one) => [one.label, isMet(one)])),
  };
}
