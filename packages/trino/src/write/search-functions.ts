/** What searches ask of each row. A histogram's time zone is sent as a table of its changes, so both sides agree on it. */

import type { TimeZone } from '@ordinaldb/columns';
import { DOUBLE, isTemporal, itemType, timeZone } from '@ordinaldb/columns';
import { type BucketRule, Buckets, type Call } from '@ordinaldb/exec';
import { untranslatable, writeValue } from './literals.ts';
import { epochMillis, fromMillis } from './time-functions.ts';

const DAY = 86_400_000;
const A_MONDAY = -3 * DAY;
/** Before and after these years, a zone keeps the offset that it has at their ends. */
const ZONE_YEARS = [1880, 2100];

const number = (value: number): string => writeValue(value, DOUBLE);
const numbers = (values: readonly number[]): string => `CAST(JSON '[${values}]' AS ARRAY(DOUBLE))`;

/** Gives nothing for a call of any other function. */
export function writeSearchCall({ name, settings, args }: Call, operand: string): string | undefined {
  if (settings === undefined) return undefined;
  const [{ type }] = args;
  const eachItem = (write: (item: string) => string): string =>
    type.kind === 'list' ? `transform(${operand}, item -> ${write('item')})` : write(operand);
  const asDouble = (item: string): string => `CAST(${isTemporal(itemType(type)) ? epochMillis(item) : item} AS DOUBLE)`;
  switch (name) {
    case 'score_at':
      throw untranslatable('Relevance scoring');
    case 'histogram_bucket': {
      const rule = settings as BucketRule;
      const [width, offset] = [rule.width, rule.offset].map((each) => number(each));
      if (rule.isDecimal)
        return eachItem(
          (item) =>
            `round(floor(round(round(${asDouble(item)} - ${offset}, 9) / ${width}, 9)) * ${width} + ${offset}, 9)`,
        );
      return eachItem(
        (item) => `(${bucket(`(${asDouble(item)} - ${number(rule.offset)})`, rule)} + ${number(rule.offset)})`,
      );
    }
    case 'unless_longer':
      return eachItem(
        (item) =>
          `IF(length(to_utf8(${item})) <= ${Number(settings)} OR length(${item}) + regexp_count(${item}, '[^\\x{0}-\\x{FFFF}]') <= ${Number(settings)}, ${item})`,
      );
    case 'summarize_list': {
      const sum = 'reduce(items, 0e0, (total, item) -> total + item, total -> total)';
      const median = '(items[(cardinality(items) + 1) / 2] + items[cardinality(items) / 2 + 1]) / 2';
      const summary = { sum, median, avg: `${sum} / cardinality(items)` }[settings as string];
      return withName(
        'items',
        `array_sort(filter(${eachItem(asDouble)}, item -> item IS NOT NULL))`,
        `IF(cardinality(items) > 0, ${summary})`,
      );
    }
    default:
      return undefined;
  }
}

/** SQL has no `let`. */
const withName = (name: string, value: string, body: string): string =>
  `transform(ARRAY[${value}], ${name} -> ${body})[1]`;

function floor(local: string, { width, unit }: BucketRule): string {
  if (unit === 'months') {
    const time = fromMillis(`floor(${local})`);
    return epochMillis(`date_add('month', -((month(${time}) - 1) % ${width}), date_trunc('month', ${time}))`);
  }
  const [step, origin] = (unit === 'days' ? [width * DAY, A_MONDAY] : [width, 0]).map(number);
  return `(floor((${local} - ${origin}) / ${step}) * ${step} + ${origin})`;
}

/** A bucket that would start at or before the last change of the clocks is the one that the change is in. */
function bucket(value: string, rule: BucketRule): string {
  if (rule.zone === undefined) return floor(value, rule);
  const [zone, changes, buckets] = [
    timeZone(rule.zone) as TimeZone,
    changesOf(rule.zone),
    new Buckets({ ...rule, offset: 0 }),
  ];
  const [offset, start] = [
    `${numbers(changes.map((change) => zone.offsetAt(change)))}[era]`,
    `${numbers(changes.map((change) => buckets.round(change)))}[era]`,
  ];
  const rounded = withName('shift', offset, `${floor(`(${value} + shift)`, rule)} - shift`);
  const era = `greatest(width_bucket(${value}, ${numbers(changes)}), 1)`;
  return withName(
    'era',
    era,
    withName('start', rounded, `IF(era > 1 AND start <= ${numbers(changes)}[era], ${start}, start)`),
  );
}

/** The first of the years that are covered, then each instant at which the zone's offset changes. */
function changesOf(name: string): number[] {
  const zone = timeZone(name) as TimeZone;
  const [first, last] = ZONE_YEARS.map((year) => Date.UTC(year, 0));
  const changes = [first];
  for (let week = first; week < last; week += 7 * DAY) {
    let [before, after] = [week, week + 7 * DAY];
    if (zone.offsetAt(before) === zone.offsetAt(after)) continue;
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (zone.offsetAt(middle) === zone.offsetAt(week)) before = middle;
      else after = middle;
    }
    changes.push(after);
  }
  return changes;
}
