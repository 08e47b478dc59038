/**
 * Our functions of dates, times and intervals in Trino's SQL.
 *
 * An instant is written at UTC, and is moved to the session's zone only within a function that reads its clocks. An
 * interval is the integer that we hold it as, so its sums and multiples are those of decimals.
 */

import {
  type DataType,
  isTemporal,
  MICROS_PER_DAY,
  packInterval,
  TIME_UNITS,
  type TimeUnit,
  unpackInterval,
  zoneOf,
} from '@ordinaldb/columns';
import { type Call, intervalFunction } from '@ordinaldb/exec';
import { quoteText } from './literals.ts';

/** Gives nothing for a form of the call that Trino has no equal of. */
export type Writer = (args: readonly string[], call: Call) => string | undefined;

export const constantOf = ({ args }: Call, index: number): unknown => {
  const arg = args.at(index);
  return arg?.kind === 'constant' ? arg.value : undefined;
};

const EPOCH = "TIMESTAMP '1970-01-01 00:00:00.000000'";
const clock = (time: string): string => `CAST(${time} AS TIMESTAMP(6))`;
const microsOfSecond = (time: string): string => `CAST(substr(CAST(${clock(time)} AS VARCHAR), -6) AS BIGINT)`;
/** Whole seconds first, because Trino's date arithmetic rounds to milliseconds. */
export const epochMicros = (time: string): string =>
  `(date_diff('second', ${EPOCH}, date_trunc('second', ${clock(time)})) * 1000000 + ${microsOfSecond(time)})`;
export const epochMillis = (time: string): string =>
  `date_diff('millisecond', ${EPOCH}, date_trunc('millisecond', ${clock(time)}))`;
/** Trino's `date_add` counts in 32 bits, and in nothing finer than milliseconds. */
export const fromMicros = (micros: string): string =>
  clock(`from_unixtime_nanos(CAST(${micros} AS DECIMAL(20,0)) * 1000)`);
export const fromMillis = (millis: string): string => fromMicros(`CAST(${millis} AS BIGINT) * 1000`);

const modulo = (value: string, by: number | bigint | string): string => `((${value} % ${by} + ${by}) % ${by})`;
const floorDivide = (value: string, by: number | bigint | string): string =>
  `((${value} - ${modulo(value, by)}) / ${by})`;

/** Trino repeats the SQL of each use, so a value that is used often is bound to a name once. */
const letting = (name: string, value: string, body: string): string =>
  `transform(ARRAY[${value}], ${name} -> ${body})[1]`;

const atUtc = (instant: string): string => `at_timezone(${instant}, 'UTC')`;
const inZone = (time: string, type: DataType): string =>
  zoneOf(type) ? `at_timezone(${time}, ${quoteText(zoneOf(type) as string)})` : time;
const fromZone = (time: string, type: DataType): string => (zoneOf(type) ? atUtc(time) : time);

const wide = (value: bigint): string => `DECIMAL '${value}'`;
const WORD = wide(2n ** 32n);
const lengthOf = (interval: string): string =>
  `CAST(${floorDivide(`(${interval} + ${wide(2n ** 63n)})`, wide(2n ** 64n))} AS BIGINT)`;
const signedWord = (value: string): string => `CAST(${modulo(`(${value} + ${2 ** 31})`, WORD)} - ${2 ** 31} AS BIGINT)`;
const daysOf = signedWord;
const monthsOf = (interval: string): string => signedWord(floorDivide(`(${interval} + ${2 ** 31})`, WORD));
const timeOf = (interval: string): string =>
  `(${lengthOf(interval)} - (${monthsOf(interval)} * 30 + ${daysOf(interval)}) * ${MICROS_PER_DAY})`;

function shifted(args: readonly string[], call: Call, at: number, sign: '' | '-'): string | undefined {
  if (call.args[1 - at].type.kind !== 'interval' || !isTemporal(call.type)) return undefined;
  const move = (months: unknown, days: unknown, micros: unknown): string => {
    const moved = fromZone(
      `date_add('day', ${sign}(${days}), date_add('month', ${sign}(${months}), ${inZone(args[at], call.type)}))`,
      call.type,
    );
    return micros === 0n ? moved : fromMicros(`${epochMicros(moved)} + ${sign}(${micros})`);
  };
  const known = constantOf(call, 1 - at);
  if (typeof known !== 'bigint')
    return letting('span', args[1 - at], move(monthsOf('span'), daysOf('span'), timeOf('span')));
  const { months, days, micros } = unpackInterval(known);
  return move(months, days, micros);
}

const PARTS: Readonly<Record<string, (time: string) => string>> = {
  ...Object.fromEntries(
    ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'].map((part) => [
      part,
      (time: string) => `${part}(${time})`,
    ]),
  ),
  decade: (time) => `year(${time}) / 10`,
  isoyear: (time) => `year_of_week(${time})`,
  dayofweek: (time) => `day_of_week(${time}) % 7`,
  isodow: (time) => `day_of_week(${time})`,
  dayofyear: (time) => `day_of_year(${time})`,
};

function part(name: string): Writer {
  return ([time], { args: [{ type }] }) => {
    if (type.kind === 'interval') return name === 'day' ? daysOf(time) : undefined;
    return PARTS[name](type.kind === 'date' ? clock(time) : time);
  };
}

const UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', 'millisecond'];
const unitOf = (call: Call): string | undefined =>
  isTemporal(call.args[1].type)
    ? UNITS.find((unit) => [unit, `${unit}s`].includes(String(constantOf(call, 0)).toLowerCase()))
    : undefined;

/** The specifiers of `strftime` that `date_format` has too, though it spells three of them otherwise. */
const SPECIFIERS = new Set('YymdHIMSpaAbBj%');

function counting(unit: TimeUnit): [string, Writer] {
  const one = wide(packInterval(TIME_UNITS[unit]) as bigint);
  return [
    intervalFunction(unit),
    ([count], { args }) => (args[0].type.kind === 'bigint' ? `${count} * ${one}` : undefined),
  ];
}

function micros([value]: readonly string[], { args: [{ type }] }: Call): string | undefined {
  return type.kind === 'interval' ? lengthOf(value) : isTemporal(type) ? epochMicros(value) : undefined;
}

export const TIME_WRITERS: Readonly<Record<string, Writer>> = {
  ...Object.fromEntries(Object.keys(PARTS).map((name) => [name, part(name)])),
  ...Object.fromEntries((Object.keys(TIME_UNITS) as TimeUnit[]).map(counting)),
  date_trunc: ([, time, zone], call) => {
    const unit = unitOf(call);
    if (unit && zone) return atUtc(`date_trunc('${unit}', at_timezone(${time}, ${zone}))`);
    return unit && fromZone(`date_trunc('${unit}', ${inZone(time, call.type)})`, call.type);
  },
  date_diff: ([, ...times], call) => {
    const unit = unitOf(call);
    const truncated = times.map(
      (time) => `date_trunc('${unit === 'week' ? 'day' : unit}', ${inZone(time, call.args[1].type)})`,
    );
    return unit && `date_diff('${unit}', ${truncated})`;
  },
  timezone: ([zone, time], { type }) =>
    time && (type.kind === 'timestamptz' ? atUtc(`with_timezone(${time}, ${zone})`) : `at_timezone(${time}, ${zone})`),
  time_bucket: ([, time, given], call) => {
    const known = constantOf(call, 0);
    const hasZone = call.args[2]?.type.kind === 'varchar';
    if (typeof known !== 'bigint' || !call.args.slice(1, hasZone ? 2 : 3).every(({ type }) => isTemporal(type)))
      return undefined;
    const { months, days, micros } = unpackInterval(known);
    const width = BigInt(days) * MICROS_PER_DAY + micros;
    if (months < 0 || width < 0n || months > 0 === width > 0n || (hasZone && micros !== 0n)) return undefined;
    const at = clock(hasZone ? `at_timezone(${time}, ${given})` : time);
    const origin = clock(given && !hasZone ? given : "TIMESTAMP '2000-01-03'");
    const first = `date_trunc('month', ${origin})`;
    const start =
      months > 0
        ? `date_add('month', ${floorDivide(`date_diff('month', ${first}, date_trunc('month', ${at}))`, months)} * ${months}, ${first})`
        : fromMicros(
            `${floorDivide(`(${epochMicros(at)} - ${epochMicros(origin)})`, width)} * ${width} + ${epochMicros(origin)}`,
          );
    return hasZone ? atUtc(`with_timezone(${start}, ${given})`) : start;
  },
  dayname: ([time]) => `date_format(${clock(time)}, '%W')`,
  monthname: ([time]) => `date_format(${clock(time)}, '%M')`,
  last_day: ([time]) => `last_day_of_month(${time})`,
  epoch: (args, call) => {
    const [length, isInterval] = [micros(args, call), call.args[0].type.kind === 'interval'];
    // A whole year of an interval counts 5.25 days more here than in its length.
    return length && `${length} / 1e6${isInterval ? ` + ${monthsOf(args[0])} / 12 * 453600` : ''}`;
  },
  epoch_us: micros,
  epoch_ms: ([value], { type, args }) =>
    type.kind !== 'bigint' ? fromMillis(value) : isTemporal(args[0].type) ? epochMillis(value) : undefined,
  to_timestamp: (args) => (args.length === 1 ? fromMicros(`round(${args[0]} * 1e6)`) : undefined),
  make_timestamp: (args) => (args.length === 1 ? fromMicros(args[0]) : undefined),
  make_date: (args) =>
    args.length === 3 ? args.map((field) => `CAST(${field} AS VARCHAR)`).join(" || '-' || ") : undefined,
  strftime: ([time, format], call) => {
    const letters = [...String(constantOf(call, 1) ?? '%').matchAll(/%(.?)/gs)].map(([, letter]) => letter);
    if (!letters.every((letter) => SPECIFIERS.has(letter))) return undefined;
    const respelt = `regexp_replace(${format}, '%(.)', found -> '%' || translate(found[1], 'MAB', 'iWM'))`;
    return `date_format(date_trunc('second', ${clock(inZone(time, call.args[0].type))}), ${respelt})`;
  },
  date_add: (args, call) => {
    if (call.type.kind === 'interval') return args.join(' + ');
    const at = Number(isTemporal(call.args[1].type));
    return call.type.kind === 'date' ? `date_add('day', ${args[1 - at]}, ${args[at]})` : shifted(args, call, at, '');
  },
  subtract_times: (args, call) => {
    const [[left, right], { type }] = [args, call.args[0]];
    if (call.type.kind === 'date') return `date_add('day', -${right}, ${left})`;
    if (call.type.kind === 'bigint') return `date_diff('day', ${right}, ${left})`;
    if (call.type.kind !== 'interval') return shifted(args, call, 0, '-');
    if (type.kind === 'interval') return `${left} - ${right}`;
    if (!isTemporal(type) || zoneOf(type)) return undefined;
    return letting(
      'span',
      `${epochMicros(left)} - ${epochMicros(right)}`,
      `span * ${wide(2n ** 64n)} + span / ${MICROS_PER_DAY}`,
    );
  },
  negate_interval: ([value]) => `-(${value})`,
  multiply_interval: (args, call) =>
    call.args.some(({ type }) => type.kind === 'double') ? undefined : args.join(' * '),
  comparison_key: ([value], { type }) => (type.kind === 'list' ? undefined : lengthOf(value)),
};
