/**
 * A call of every function, cast, aggregate and window function, made from the engine's own catalogs. A function is
 * given the sample columns that it takes with no cast, unless `WRITTEN` has calls for it. One with neither is an error.
 */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../support/build.mjs';
import { SAMPLES, SPELT } from './samples.mjs';

const PATTERN = "'https?://([a-z0-9]+)\\.[^/]*/(\\w+)'";

/** For functions whose arguments must mean something: what stands between the parentheses. Those with none are among `OPERATIONS`, or only fail. */
const WRITTEN = {
  abs: ['dbl - 0.5', 'big - 500', 'price - 500'],
  add: ['big, big2', 'dbl, dbl2', 'price, price2', 'wide, wide2'],
  multiply: ['big, big2', 'dbl, dbl2', 'price, price2', 'wide, num'],
  modulo: [],
  octet_length: ['bytes'],
  round: ['dbl', 'dbl, 2', 'price, 1', 'wide'],
  round_even: ['dbl, 2'],
  acosh: ['1 + dbl'],
  factorial: ['num'],
  binom: ['num + 12, num2'],
  unbin: ['bin(big)'],
  parse_formatted_bytes: ["num || ' KiB'"],
  to_base: ['big, 36'],
  bar: ['dbl, 0, 1, 20'],
  width_bucket: ['dbl, 0, 1, 20'],
  chr: ['64 + num'],
  coalesce: ['holes, big'],
  nullif: ['num, num2'],
  greatest: ['big, big2', 'dbl, dbl2', 'text, text2'],
  least: ['big, big2'],
  error: [],
  try: ['big_text::BIGINT + num'],
  hash: ['big', 'text', 'num, text'],
  lower: ['text', 'accented', 'many_terms'],
  upper: ['text', 'accented'],
  length: ['text', 'accented', 'many_terms', 'nums'],
  substring: ['text, 9, 12', 'accented, num, 5'],
  substring_grapheme: ['text, 9, 12'],
  left: ['text, num'],
  right: ['text, num'],
  left_grapheme: ['text, num'],
  right_grapheme: ['text, num'],
  trim: ['text', "text, 'htps0123'"],
  lpad: ["text, 60, '*'"],
  rpad: ["text, 60, '*'"],
  repeat: ['text, 2'],
  replace: ["text, 'Example', 'sample'"],
  translate: ["text, '/.:', '_-'"],
  overlay: ["text PLACING 'xx' FROM 3 FOR 4"],
  concat: ["text, '/', text2"],
  concat_ws: ["'/', text, text2, num"],
  contains: ["text, 'shop'", 'text, right(text2, 1)', "many_terms, 'shop'"],
  starts_with: ["text, 'https://www1'"],
  ends_with: ["text, 'a'"],
  strpos: ["text, 'shop'"],
  string_split: ["text, '/'"],
  split_part: ["text, '/', 4", "many_terms, '/', 4"],
  ...Object.fromEntries(
    ['hamming', 'levenshtein', 'damerau_levenshtein', 'jaccard', 'jaro_similarity', 'jaro_winkler_similarity'].map(
      (name) => [name, ['right(text, 8), right(text2, 8)']],
    ),
  ),
  printf: ["'%s: %05d %.2f', text, num, dbl"],
  format: ["'{}: {:,} {:.2f}', text, big, dbl"],
  like: [],
  ilike: [],
  regexp_matches: ["text, 'shop/[0-9]+[a-c]'", "text, '(?i)[a-f]{4}$'"],
  regexp_full_match: ["text, 'https://.*/[a-f]\\w+'"],
  regexp_extract: [`text, ${PATTERN}, 2`, `many_terms, ${PATTERN}, 2`],
  regexp_extract_all: ["text, '\\d+'"],
  regexp_replace: [`text, ${PATTERN}, '\\2 at \\1'`, "text, '\\d+', '#', 'g'"],
  regexp_split_to_array: ["text, '[/.]+'"],
  unhex: ['decode(bytes)'],
  from_base64: ['decode(bytes)'],
  enum_code: ['size'],
  enum_first: ['size'],
  enum_last: ['size'],
  enum_range: ['size'],
  uuid_extract_timestamp: ['uuidv7()'],
  generate_series: ['num'],
  range: ['num'],
  list_value: ['big, big2, holes'],
  list_extract: ['nums, 2'],
  list_slice: ['nums, 2, 4'],
  list_concat: ['nums, nums2'],
  list_resize: ['nums, 4'],
  list_select: ['nums, [2, 1]'],
  list_where: ['point, [true, false, true, false, true, false, true, false]'],
  array_to_string: ["nums, ','"],
  list_transform: ['nums, lambda x: x * num + 1'],
  list_filter: ['nums, lambda x: x > num'],
  list_reduce: ['nums, lambda total, x: total + x'],
  ...Object.fromEntries(
    ['distance', 'dot_product', 'negative_dot_product', 'cosine_similarity', 'cosine_distance'].map((name) => [
      `list_${name}`,
      ['point, [1, 2, 3, 4, 5, 6, 7, 8]::DOUBLE[]'],
    ]),
  ),
  date_trunc: ["'month', ts", "'hour', ts", "'day', instant"],
  date_part: ["'dow', ts"],
  date_diff: ["'day', ts, ts2", "'month', ts, ts2"],
  date_sub: ["'hour', ts, ts2"],
  date_add: ['ts, span', 'ts, INTERVAL 1 MONTH', 'dt, num'],
  time_bucket: ['INTERVAL 15 MINUTE, ts'],
  timezone: ["'Europe/Berlin', instant"],
  timezone_hour: ['instant'],
  timezone_minute: ['instant'],
  make_date: ['2000 + num, num2, num'],
  make_time: ['num, num2, dbl'],
  make_timestamp: ['2000 + num, num2, num, num, num2, dbl'],
  make_timestamptz: ['2000 + num, num2, num, num, num2, dbl'],
  strftime: ["ts, '%Y-%m-%d %H:%M'"],
  to_char: ["ts, 'YYYY-MM-DD HH24:MI'", "price, 'FM9,990.00'"],
  strptime: ["dt_text, '%Y-%m-%d'"],
  try_strptime: ["dt_text, '%Y-%m-%d'"],
  to_date: ["dt_text, 'YYYY-MM-DD'"],
  ...Object.fromEntries(
    'millennia centuries decades years quarters months weeks days hours minutes'
      .split(' ')
      .map((unit) => [`to_${unit}`, ['num']]),
  ),
  json: ['doc_text'],
  json_valid: ['doc_text'],
  ...Object.fromEntries(
    ['strip_nulls', 'normalize', 'pretty', 'structure', 'keys'].map((name) => [`json_${name}`, ['doc']]),
  ),
  to_json: ['text', 'nums'],
  json_array: ['num, text'],
  json_object: ["'n', num, 't', text"],
  jsonb_concat: ['doc, doc2'],
  jsonb_delete: ["doc, 'plan'"],
  jsonb_exists: ["doc, 'plan'"],
  json_merge_patch: [`doc, '{"plan":null,"new":1}'`],
  json_contains: [`doc, '{"plan":"p1"}'`],
  json_array_length: ["doc_text, '$.tags'"],
  ...Object.fromEntries(['set', 'insert', 'replace'].map((verb) => [`json_${verb}`, ["doc, '$.seats', '1'"]])),
  ...Object.fromEntries(
    ['extract', 'extract_string', 'value', 'exists', 'type', 'remove'].map((name) => [
      `json_${name}`,
      ["doc, '$.geo.city'", "doc_text, '$.geo.city'"],
    ]),
  ),
};

/** What SQL writes with operators, keywords or the name of an aggregate. */
const OPERATIONS = [
  ...[
    'big % num',
    'dbl % dbl2',
    'price % price2',
    'big / num',
    'flt / flt2',
    'big // num',
    '-big',
    'big & big2',
    'big | big2',
    '~big',
    'big << num',
    'big >> num',
  ],
  ...[
    'ts - ts2',
    'dt - dt2',
    'span * num',
    'span / num',
    '-span',
    'span < span2',
    "text || '/' || text2",
    'nums || nums2',
    'bytes || bytes2',
  ],
  ...[
    "text LIKE '%shop%a'",
    "text LIKE '%w_1.%'",
    "text ILIKE '%EXAMPLE.com/s%'",
    "text GLOB '*/shop/[a-c]*'",
    'text < text2',
    'num IN (1, 5, 7, 9)',
  ],
  ...[
    'CASE WHEN flag THEN big ELSE big2 END',
    "CASE WHEN num < 4 THEN 'low' WHEN num < 8 THEN 'middle' ELSE text END",
    'list_sum(nums)',
    'list_avg(nums)',
  ],
];

/** Their values differ from DuckDB's by design or by chance, so they are timed and not compared. */
const NOT_COMPARED =
  /^(hash|random|uuid|uuidv7|uuid_extract_timestamp|list_distinct|list_intersect|approx_count_distinct|approx_top_k|any_value|json_group_\w+)\(/;
/** We convert a FLOAT or a DOUBLE by the digits that it prints with, and DuckDB by its binary value. It also gives a UUID's version as a character code. */
const DIFFERENT = new Set(['dbl::DECIMAL(38,4)', 'big::FLOAT', 'flt::JSON', 'uuid_extract_version(ident)']);

const ARGUMENTS = {
  any: ['dbl', 'text'],
  number: ['dbl', 'price'],
  integer: ['big'],
  boolean: ['flag'],
  text: ['text'],
  fraction: ['0.9'],
  count: ['3'],
  separator: ["','"],
};

async function catalogs() {
  const outfile = join(ROOT, 'dist/catalogs.js');
  mkdirSync(join(ROOT, 'dist'), { recursive: true });
  const contents = `export { AGGREGATE_FUNCTIONS, newColumn, SQL_FUNCTION_NAMES, scalarFunction, WINDOW_FUNCTIONS } from './packages/exec/src/index.ts';
    export * as types from './packages/columns/src/index.ts';`;
  await build({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
  });
  return import(pathToFileURL(outfile).href);
}

function typeNamed(name, types) {
  if (name.endsWith('[]')) return types.listOf(typeNamed(name.slice(0, -2), types));
  const [, precision, scale] = /DECIMAL\((\d+),(\d+)\)/.exec(name) ?? [];
  return precision ? types.decimal(Number(precision), Number(scale)) : types[name === 'JSON' ? 'JSON_TYPE' : name];
}

/** Up to two of the shortest lists of sample columns that a function takes as they are. */
function probe({ resolve }, columns, { sameType }) {
  let lists = [[]];
  for (let count = 0; count <= 2; count++) {
    const suited = lists.filter((args) =>
      resolve(args)?.parameters.every((type, index) => sameType(type, args[index].type)),
    );
    if (suited.length > 0)
      return suited.slice(0, 2).map((args) => args.map(({ name }, index) => name + (index > 0 ? '2' : '')).join(', '));
    lists = lists.flatMap((args) => columns.map((column) => [...args, column]));
  }
  return undefined;
}

function castsOf(columns, { canCast, isNumeric, typeName }) {
  return columns.flatMap((from) =>
    columns.flatMap((to) => {
      const type = typeName(to.type);
      if (from.name === 'text')
        return SPELT.includes(to.name) ? `${to.name}_text::${type}` : to.name === 'bytes' ? 'text::BLOB' : [];
      if (from === to || !canCast(from.type, to.type) || (from.name === 'bytes' && to.name === 'ident')) return [];
      if (from.name === 'doc' && to.name !== 'text') return isNumeric(to.type) ? `(doc -> 'seats')::${type}` : [];
      return from.name === 'wide' && isNumeric(to.type) ? `TRY_CAST(wide AS ${type})` : `${from.name}::${type}`;
    }),
  );
}

/** A second argument of one type is another column, and a second of any type is a number. */
function callsOf({ names: [name], signatures }) {
  return signatures.flatMap(([first, ...others]) =>
    (ARGUMENTS[first] ?? ['']).map((column) => {
      const args = [
        column,
        ...others.map((kind) => (kind === 'any' ? 'id' : kind === 'number' ? 'dbl2' : ARGUMENTS[kind][0])),
      ];
      return `${name}(${args.join(', ')})`;
    }),
  );
}

/** Each is `{ call, kind, isCompared }`. A call on plain text is there a second time, on dictionary columns. */
export async function allCalls() {
  const { AGGREGATE_FUNCTIONS, newColumn, SQL_FUNCTION_NAMES, scalarFunction, types, WINDOW_FUNCTIONS } =
    await catalogs();
  const columns = Object.entries(SAMPLES).map(([name, [type]]) => newColumn(name, typeNamed(type, types)));
  const scalars = [...new Set(SQL_FUNCTION_NAMES.values())].flatMap((name) => {
    const lists = WRITTEN[name] ?? probe(scalarFunction(name), columns, types);
    if (!lists)
      throw new Error(`No sample columns suit the function ${name}. Write a call of it in benchmarks/data/calls.mjs.`);
    return lists.map((args) => `${name}(${args})`);
  });
  const cells = [
    ...[...scalars, ...OPERATIONS, ...castsOf(columns, types)].map((call) => ({ call, kind: 'scalar' })),
    ...AGGREGATE_FUNCTIONS.flatMap((each) =>
      callsOf(each).map((call) => ({ call, kind: 'aggregate', followsOrder: each.order && !call.includes('id') })),
    ),
    ...[
      ...WINDOW_FUNCTIONS.flatMap(callsOf),
      'sum(price)',
      'avg(dbl)',
      'max(dbl)',
      'count(DISTINCT num)',
      'median(dbl)',
    ].map((call) => ({ call, kind: 'window' })),
  ];
  return cells.flatMap(({ call, kind, followsOrder }) =>
    [...new Set([call, call.replace(/\btext(2?)\b/g, 'term$1')])].map((each) => ({
      call: each,
      kind,
      isCompared: !followsOrder && !NOT_COMPARED.test(each) && !DIFFERENT.has(each),
    })),
  );
}
