/** Our scalar functions in Trino's SQL. The caller casts each result to our type. */

import {
  type IntervalParts,
  isFloating,
  isTemporal,
  itemType,
  MICROS_PER_DAY,
  unpackInterval,
  zoneOf,
} from '@ordinaldb/columns';
import type { Call } from '@ordinaldb/exec';
import { untranslatable } from './literals.ts';

/** Gives nothing for a form of the call that Trino has no equal of. */
type Writer = (args: readonly string[], call: Call) => string | undefined;

const named =
  (name: string): Writer =>
  (args) =>
    `${name}(${args.join(', ')})`;
const infix =
  (operator: string): Writer =>
  ([left, right]) =>
    `${left} ${operator} ${right}`;
const constantOf = ({ args }: Call, index: number): unknown => {
  const arg = args.at(index);
  return arg?.kind === 'constant' ? arg.value : undefined;
};
const ofList = ({ args }: Call): boolean => args[0].type.kind === 'list';
const present = (list: string): string => `filter(${list}, item -> item IS NOT NULL)`;
const sorted = (args: readonly string[]): string => `array_sort(${present(`ARRAY[${args}]`)})`;

const EPOCH = "TIMESTAMP '1970-01-01 00:00:00.000000'";
const microsOfSecond = (time: string): string => `CAST(substr(CAST(${time} AS VARCHAR), -6) AS BIGINT)`;
/** Whole seconds first, because Trino's date arithmetic rounds to milliseconds. */
export const epochMicros = (time: string): string =>
  `(date_diff('second', ${EPOCH}, date_trunc('second', ${time})) * 1000000 + ${microsOfSecond(time)})`;
const floorDivide = (value: string, by: number): string => `((${value} - (${value} % ${by} + ${by}) % ${by}) / ${by})`;
export const epochMillis = (time: string): string =>
  `date_diff('millisecond', ${EPOCH}, date_trunc('millisecond', CAST(${time} AS TIMESTAMP(6))))`;
/** Trino's `date_add` counts in 32 bits, and in nothing finer than milliseconds. */
export const fromMicros = (micros: string): string =>
  `CAST(from_unixtime_nanos(CAST(${micros} AS DECIMAL(20,0)) * 1000) AS TIMESTAMP(6))`;
export const fromMillis = (millis: string): string => fromMicros(`CAST(${millis} AS BIGINT) * 1000`);

/** The connection's zone is UTC, and so is that of every instant that is written. */
const utcClock = (time: string): string => `CAST(${time} AS TIMESTAMP(6))`;

function intervalOf(call: Call, index: number): IntervalParts | undefined {
  const value = constantOf(call, index);
  return typeof value === 'bigint' && call.args[index].type.kind === 'interval' ? unpackInterval(value) : undefined;
}

function shifted(time: string | undefined, by: IntervalParts | undefined, sign: number): string | undefined {
  if (!time || !by) return undefined;
  const moved = `date_add('day', ${sign * by.days}, date_add('month', ${sign * by.months}, ${time}))`;
  return by.micros === 0n ? moved : fromMicros(`${epochMicros(utcClock(moved))} + ${BigInt(sign) * by.micros}`);
}

const PARTS: Readonly<Record<string, (time: string) => string>> = {
  ...Object.fromEntries(
    ['year', 'quarter', 'month', 'week', 'day'].map((part) => [part, (time: string) => `${part}(${time})`]),
  ),
  ...Object.fromEntries(['hour', 'minute', 'second'].map((part) => [part, (time: string) => `${part}(${time})`])),
  decade: (time) => `year(${time}) / 10`,
  isoyear: (time) => `year_of_week(${time})`,
  dayofweek: (time) => `day_of_week(${time}) % 7`,
  isodow: (time) => `day_of_week(${time})`,
  dayofyear: (time) => `day_of_year(${time})`,
};

const UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', 'millisecond'];
const unitOf = (call: Call): string | undefined =>
  UNITS.find((unit) => [unit, `${unit}s`].includes(String(constantOf(call, 0)).toLowerCase()));

/** The specifiers of `strftime` that `date_format` has too, though it spells three of them otherwise. */
const SPECIFIERS = new Set('YymdHIMSpaAbBj%');

const SAME =
  `abs cosh sinh tanh pow sqrt cbrt exp ln log2 log10 sin cos tan asin acos atan atan2 degrees radians pi random floor ceil lower upper
  starts_with strpos lpad rpad translate chr coalesce nullif bitwise_and bitwise_or bitwise_not`.split(/\s+/);

const trimming =
  (name: string): Writer =>
  ([
    text,
    unwanted = "U&' \\00A0\\1680\\2000\\2001\\2002\\2003\\2004\\2005\\2006\\2007\\2008\\2009\\200A\\202F\\205F\\3000'",
  ]) =>
    `${name}(${text}, ${unwanted})`;

const liking =
  (fold: (text: string) => string): Writer =>
  ([text, pattern, escapeText], call) =>
    `${fold(text)} LIKE ${fold(pattern)}${constantOf(call, 2) ? ` ESCAPE ${fold(escapeText)}` : ''}`;

const digesting =
  (name: string): Writer =>
  ([value], { args }) =>
    `lower(to_hex(${name}(${args[0].type.kind === 'blob' ? value : `to_utf8(${value})`})))`;

const FUNCTIONS = new Map<string, Writer>(
  Object.entries({
    ...Object.fromEntries(SAME.map((name) => [name, named(name)])),
    ...Object.fromEntries(
      Object.entries(PARTS).map(([name, part]) => [name, ([time]: readonly string[]) => part(time)]),
    ),
    add: infix('+'),
    subtract: infix('-'),
    multiply: infix('*'),
    divide: infix('/'),
    divide_floats: infix('/'),
    divide_integers: ([left, right]) => `(${left} - ${left} % ${right}) / ${right}`,
    modulo: infix('%'),
    negate: ([value]) => `-(${value})`,
    with_scale: ([value], { args: [{ type: from }], type: to }) => {
      if (from.kind !== 'decimal' || to.kind !== 'decimal') return undefined;
      const places = from.scale - to.scale;
      return `${value} * DECIMAL '${places < 0 ? `0.${'1'.padStart(-places, '0')}` : 10n ** BigInt(places)}'`;
    },
    xor: named('bitwise_xor'),
    sign: ([value]) => `IF(is_nan(${value}), 0, sign(${value}))`,
    round: named('round'),
    trunc: (args, { type }) => (args.length === 1 || type.kind === 'decimal' ? `truncate(${args})` : undefined),
    log: (args) => (args.length === 1 ? `log10(${args})` : `log10(${args[1]}) / log10(${args[0]})`),
    isnan: named('is_nan'),
    isinf: named('is_infinite'),
    isfinite: named('is_finite'),
    greatest: (args) => `element_at(${sorted(args)}, -1)`,
    least: (args) => `element_at(${sorted(args)}, 1)`,

    length: (args, call) => `${ofList(call) ? 'cardinality' : 'length'}(${args})`,
    strlen: ([text]) => `length(to_utf8(${text}))`,
    contains: ([whole, part], call) =>
      ofList(call) ? `contains(${present(whole)}, ${part})` : `strpos(${whole}, ${part}) > 0`,
    ends_with: ([text, end]) => `starts_with(reverse(${text}), reverse(${end}))`,
    substring: ([text, start, count], call) => {
      if (Number(constantOf(call, 1)) > 0 && (!count || Number(constantOf(call, 2)) > 0))
        return `substr(${[text, start, count ?? []].flat()})`;
      const from = `IF(${start} < 0, length(${text}) + ${start}, ${start} - 1)`;
      const first = `greatest(0, ${from}${count ? ` + least(${count}, 0)` : ''})`;
      return `substr(${text}, ${first} + 1${count ? `, ${from} + greatest(${count}, 0) - ${first}` : ''})`;
    },
    left: ([text, count]) => `substr(${text}, 1, IF(${count} < 0, length(${text}) + ${count}, ${count}))`,
    right: ([text, count]) =>
      `substr(${text}, 1 + IF(${count} < 0, -${count}, greatest(length(${text}) - ${count}, 0)))`,
    trim: trimming('trim'),
    ltrim: trimming('ltrim'),
    rtrim: trimming('rtrim'),
    replace: ([text, from, to]) => `IF(${from} = '' AND ${to} IS NOT NULL, ${text}, replace(${text}, ${from}, ${to}))`,
    concat_text: (args) => args.join(' || '),
    concat: (args, call) => (ofList(call) ? undefined : `concat_ws('', ${args})`),
    concat_ws: named('concat_ws'),
    string_split: named('split'),
    split_part: ([text, separator, index]) =>
      `IF(${text} || ${separator} IS NULL OR ${index} IS NULL, NULL, coalesce(element_at(split(${text}, ${separator}), nullif(${index}, 0)), ''))`,
    ...Object.fromEntries(['md5', 'sha1', 'sha256'].map((name) => [name, digesting(name)])),
    like: liking((text) => text),
    ilike: liking((text) => `lower(${text})`),
    regexp_matches: (args) => (args.length === 2 ? `regexp_like(${args})` : undefined),
    regexp_full_match: ([text, pattern, options]) =>
      options ? undefined : `regexp_like(${text}, '\\A(?:' || ${pattern} || ')\\z')`,
    regexp_extract: (args, call) =>
      args.length < 4 && call.args[2]?.type.kind !== 'varchar'
        ? `IF(${args.join(' IS NULL OR ')} IS NULL, NULL, coalesce(regexp_extract(${args}), ''))`
        : undefined,

    date_part: ([, time], call) => PARTS[Object.keys(PARTS).find((part) => part === constantOf(call, 0)) ?? '']?.(time),
    date_trunc: ([, time], call) => unitOf(call) && `date_trunc('${unitOf(call)}', ${time})`,
    date_diff: ([, ...times], call) => {
      const unit = unitOf(call);
      return (
        unit &&
        `date_diff('${unit}', ${times.map((time) => `date_trunc('${unit === 'week' ? 'day' : unit}', ${time})`)})`
      );
    },
    timezone: ([zone, time], { type }) =>
      type.kind === 'timestamptz' ? `with_timezone(${time}, ${zone})` : time && `at_timezone(${time}, ${zone})`,
    time_bucket: ([, time, given], call) => {
      const width = intervalOf(call, 0);
      if (!width || !call.args.slice(1).every(({ type }) => isTemporal(type))) return undefined;
      const [at, origin] = [time, given ?? "TIMESTAMP '2000-01-03'"].map(utcClock);
      const micros = BigInt(width.days) * MICROS_PER_DAY + width.micros;
      const first = `date_trunc('month', ${origin})`;
      if (width.months > 0 && micros === 0n)
        return `date_add('month', ${floorDivide(`date_diff('month', ${first}, date_trunc('month', ${at}))`, width.months)} * ${width.months}, ${first})`;
      if (width.months !== 0 || micros <= 0n) return undefined;
      return fromMicros(
        `${floorDivide(`(${epochMicros(at)} - ${epochMicros(origin)})`, Number(micros))} * ${micros} + ${epochMicros(origin)}`,
      );
    },
    dayname: ([time]) => `date_format(CAST(${time} AS TIMESTAMP(6)), '%W')`,
    monthname: ([time]) => `date_format(CAST(${time} AS TIMESTAMP(6)), '%M')`,
    last_day: named('last_day_of_month'),
    epoch: ([time]) => `${epochMicros(time)} / 1e6`,
    epoch_us: ([time]) => epochMicros(time),
    epoch_ms: ([value], { type }) => (type.kind === 'bigint' ? epochMillis(value) : fromMillis(value)),
    make_timestamp: (args) => (args.length === 1 ? fromMicros(args[0]) : undefined),
    make_date: (args) => args.map((part) => `CAST(${part} AS VARCHAR)`).join(" || '-' || "),
    strftime: ([time, format], call) => {
      const letters = [...String(constantOf(call, 1) ?? '%').matchAll(/%(.?)/gs)].map(([, letter]) => letter);
      if (!letters.every((letter) => SPECIFIERS.has(letter))) return undefined;
      const respelt = `regexp_replace(${format}, '%(.)', found -> '%' || translate(found[1], 'MAB', 'iWM'))`;
      return `date_format(date_trunc('second', ${time}), ${respelt})`;
    },
    date_add: (args, call) => {
      const at = call.args.findIndex(({ type }) => isTemporal(type));
      return call.type.kind === 'date'
        ? `date_add('day', ${args[1 - at]}, ${args[at]})`
        : shifted(args[at], intervalOf(call, 1 - at), 1);
    },
    subtract_times: ([left, right], call) => {
      if (call.type.kind === 'date') return `date_add('day', -${right}, ${left})`;
      if (call.type.kind === 'bigint') return `date_diff('day', ${right}, ${left})`;
      return isTemporal(call.type) ? shifted(left, intervalOf(call, 1), -1) : undefined;
    },

    list_value: (args) => `ARRAY[${args}]`,
    array_length: named('cardinality'),
    list_contains: ([list, item]) => `contains(${present(list)}, ${item})`,
    list_extract: ([list, index], call) => (ofList(call) ? `element_at(${list}, nullif(${index}, 0))` : undefined),
    concat_lists: infix('||'),
    list_distinct: ([list]) => `array_distinct(${present(list)})`,
    // Trino spells items of other types in its own way.
    array_to_string: ([list, separator], { args }) =>
      itemType(args[0].type).kind === 'varchar'
        ? `CASE WHEN cardinality(${list}) = 0 OR cardinality(${present(list)}) > 0 THEN array_join(${list}, ${separator}) END`
        : undefined,
    list_sort: (args) => (args.length === 1 ? `array_sort(${args})` : undefined),
    list_reverse: named('reverse'),
    list_min: ([list]) => `array_min(${present(list)})`,
    list_max: ([list], { type }) =>
      isFloating(type) ? `element_at(array_sort(${present(list)}), -1)` : `array_max(${present(list)})`,
  } satisfies Record<string, Writer>),
);

export function writeCall(call: Call, args: readonly string[]): string {
  const write = FUNCTIONS.get(call.name);
  if ([call, ...call.args].some(({ type }) => zoneOf(type)))
    throw untranslatable('A function of a TIMESTAMPTZ with a TimeZone other than UTC');
  const sql = write?.(args, call);
  if (sql === undefined)
    throw untranslatable(write ? `This form of the function ${call.name}` : `The function ${call.name}`);
  return sql;
}
