/** Events with JSON properties: a few that every event has, and some of 200 that are sparse. */
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { kept } from '../support/cache.mjs';
import { split } from './ranges.mjs';

const FULL_ROW_COUNT = 10_000_000;
const SPARSE_KEY_COUNT = 200;
const SPARSE_KEYS_OF_EVENT = 4;
const PLANS = ['free', 'free', 'free', 'pro', 'pro', 'team', 'enterprise'];

/** A number from 0 up to 1 that depends only on the row and on what it is for. */
function drawn(row, purpose) {
  let bits = Math.imul(row ^ Math.imul(purpose + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** `plan`, `city`, `ms` and `variant` repeat four properties as ordinary columns. */
function eventAt(row) {
  const below = (count, purpose, skew = 1) => Math.floor(drawn(row, purpose) ** skew * count);
  const props = {
    plan: PLANS[below(PLANS.length, 0)],
    geo: { city: `city ${below(2000, 1, 2)}` },
    ms: below(5000, 2, 3),
  };
  for (let index = 0; index < SPARSE_KEYS_OF_EVENT; index++) {
    const key = below(SPARSE_KEY_COUNT, 10 + index, 2);
    props[`key_${key}`] = key % 2 === 0 ? `value ${below(50, 20 + index)}` : below(1000, 20 + index);
  }
  return { id: row, plan: props.plan, city: props.geo.city, ms: props.ms, variant: props.key_40 ?? null, props };
}

function* linesOf(rowCount) {
  for (const { from, count } of split({ from: 0, count: rowCount }, 10_000))
    yield Array.from({ length: count }, (_, index) => `${JSON.stringify(eventAt(from + index))}\n`).join('');
}

/** The path of an NDJSON file. */
export async function propertiesFile(scale) {
  const rowCount = Math.round(FULL_ROW_COUNT * scale);
  const fileIn = (folder) => join(folder, 'events.ndjson');
  return fileIn(
    await kept(`properties-${rowCount}`, (folder) => pipeline(linesOf(rowCount), createWriteStream(fileIn(folder)))),
  );
}

/** Each takes an engine's ways to write a property as text, and as a number. */
export const QUERIES = {
  'count by a property': (text) => `SELECT ${text('plan')}, count(*) FROM t GROUP BY 1 ORDER BY 1`,
  'filter by a property': (text) => `SELECT sum(id) FROM t WHERE ${text('plan')} = 'team'`,
  'top of a nested property, filtered by another': (text) =>
    `SELECT ${text('geo.city')}, count(*) FROM t WHERE ${text('plan')} = 'pro' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10`,
  'filter by a sparse property': (text) => `SELECT sum(id) FROM t WHERE ${text('key_40')} = 'value 7'`,
  'group by a sparse property': (text) =>
    `SELECT ${text('key_40')}, max(id) FROM t WHERE ${text('key_40')} IS NOT NULL GROUP BY 1 ORDER BY 1`,
  'sum of a number, by a property': (text, number) =>
    `SELECT ${text('plan')}, sum(${number('ms')}) FROM t GROUP BY 1 ORDER BY 1`,
  'filter by a number': (text, number) =>
    `SELECT count(DISTINCT ${text('geo.city')}) FROM t WHERE ${number('ms')} > 4990`,
};

/** The ordinary column that repeats each property. */
export const COLUMNS = { plan: 'plan', 'geo.city': 'city', ms: 'ms', key_40: 'variant' };
