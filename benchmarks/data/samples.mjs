/** A table with two columns of each type, for calling every function on. */
import { pick, skewed, uniform } from '../support/sql-tables.mjs';

const ROW_COUNT = 2_000_000;

const url = (page) =>
  `'https://www' || ${page} % 50 || '.Example.com/' || ${pick(['news', 'shop', 'caf%C3%A9', 'docs'], page)} || '/' || left(md5(${page}::VARCHAR), 12)`;
const time = (seed) => `TIMESTAMP '2021-01-01 00:00:00' + to_milliseconds(${uniform(seed, 10 ** 11)})`;

/** By the name of its columns: a type, and a value from a seed. The first that suits a function is the first tried. */
export const SAMPLES = {
  text: ['VARCHAR', (seed) => url(uniform(seed, 10 ** 9)), 'PLAIN'],
  dbl: ['DOUBLE', (seed) => `(1 + ${uniform(seed, 999_999)}) / 1000000`],
  big: ['BIGINT', (seed) => `1 + ${uniform(seed, 10 ** 9)}`],
  num: ['INTEGER', (seed) => `1 + ${uniform(seed, 12)}`],
  price: ['DECIMAL(12,2)', (seed) => `(1 + ${uniform(seed, 100_000)}) / 100`],
  ts: ['TIMESTAMP', time],
  dt: ['DATE', time],
  span: ['INTERVAL', (seed) => `to_seconds(${uniform(seed, 10 ** 6)})`],
  nums: [
    'INTEGER[]',
    (seed) => `list_transform(range(1 + ${uniform(seed, 6)}), lambda n: hash(i * 8 + n + ${seed}) % 12)`,
  ],
  doc: [
    'JSON',
    (seed) =>
      `'{"plan":"p' || ${skewed(seed, 9)} || '","seats":' || ${uniform(seed + 1, 10 ** 6)} || ',"tags":["a","b"],"geo":{"city":"c' || ${uniform(seed + 2, 300)} || '","zip":null}}'`,
  ],
  flag: ['BOOLEAN', (seed) => `${uniform(seed, 2)} = 0`],
  bytes: ['BLOB', (seed) => `encode(md5(${uniform(seed, 10 ** 9)}::VARCHAR))`],
  ident: ['UUID', (seed) => `md5(${uniform(seed, 10 ** 9)}::VARCHAR)`],
  flt: ['FLOAT', (seed) => `${uniform(seed, 100_000)} / 100`],
  wide: ['DECIMAL(38,4)', (seed) => `${uniform(seed, 10 ** 9)}::DECIMAL(38,4) * 123456789012.3456::DECIMAL(18,4)`],
  clock: ['TIME', time],
  instant: ['TIMESTAMPTZ', time],
};

/** The types whose values also stand as text, in a column such as `big_text`. */
export const SPELT = [
  'dbl',
  'big',
  'num',
  'price',
  'ts',
  'dt',
  'span',
  'nums',
  'doc',
  'flag',
  'ident',
  'flt',
  'wide',
  'clock',
  'instant',
];

export const GROUP_COUNT = 1000;

export function samples(scale) {
  const rowCount = Math.round(ROW_COUNT * scale);
  const pairs = Object.entries(SAMPLES).flatMap(([name, [type, value, modifier]], index) => [
    [name, type, value(3 * index), modifier],
    [`${name}2`, type, value(3 * index + 1), modifier],
  ]);
  const spelt = pairs
    .filter(([name]) => SPELT.includes(name))
    .map(([name, type, value]) => [`${name}_text`, 'VARCHAR', `(${value})::${type}`, 'PLAIN']);
  const columns = [
    ['id', 'INTEGER', 'i'],
    ['grp', 'INTEGER', uniform(60, GROUP_COUNT)],
    ...pairs,
    ...spelt,
    ['term', 'VARCHAR', url(skewed(61, 1000))],
    ['term2', 'VARCHAR', url(skewed(62, 20))],
    ['many_terms', 'VARCHAR', url(uniform(63, Math.ceil(rowCount / 2)))],
    ['accented', 'VARCHAR', `'Crème brûlée à Zürich ' || ${uniform(64, 10 ** 9)}`, 'PLAIN'],
    ['holes', 'BIGINT', `nullif(${uniform(65, 4)}, 0)`],
    ['point', 'DOUBLE[]', `list_transform(range(8), lambda n: 1 + hash(i * 8 + n) % 100)`],
    ['size', "ENUM('S', 'M', 'L')", pick(['S', 'M', 'L'], uniform(66, 3))],
  ];
  return { name: 'samples', rowCount, tables: { t: { from: `range(${rowCount}) r(i)`, columns } } };
}
