/** Our scalar functions in Trino's SQL. The caller casts each result to our type. */

import { isFloating, itemType } from '@ordinaldb/columns';
import type { Call } from '@ordinaldb/exec';
import { JSON_WRITERS } from './json-functions.ts';
import { untranslatable } from './literals.ts';
import { constantOf, TIME_WRITERS, type Writer } from './time-functions.ts';

const named =
  (name: string): Writer =>
  (args) =>
    `${name}(${args.join(', ')})`;
const infix =
  (operator: string): Writer =>
  ([left, right]) =>
    `${left} ${operator} ${right}`;
const ofList = ({ args }: Call): boolean => args[0].type.kind === 'list';
const present = (list: string): string => `filter(${list}, item -> item IS NOT NULL)`;
const sorted = (args: readonly string[]): string => `array_sort(${present(`ARRAY[${args}]`)})`;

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
    ...TIME_WRITERS,
    ...JSON_WRITERS,
    add: infix('+'),
    subtract: infix('-'),
    multiply: infix('*'),
    divide: infix('/'),
    divide_decimals: ([left, right]) => `CAST(${left} AS DOUBLE) / CAST(${right} AS DOUBLE)`,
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
  const sql = write?.(args, call);
  if (sql === undefined)
    throw untranslatable(write ? `This form of the function ${call.name}` : `The function ${call.name}`);
  return sql;
}
