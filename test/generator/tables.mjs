/** Small tables whose few values meet often: in joins, in groups and as duplicates. */
import fc from 'fast-check';

export const TABLE_COUNT = 4;

/** Its clocks went forward on 2024-03-10, which some of the times below lie around. */
const TIME_ZONE = 'America/New_York';

/** The type of each kind of value whose name is not a type's. */
export const TYPE_NAMES = {
  text: 'VARCHAR',
  decimal: 'DECIMAL(6, 2)',
  enum: "ENUM('low', 'mid', 'high')",
  integers: 'INTEGER[]',
  texts: 'VARCHAR[]',
};

const typed = (type, ...texts) => texts.map((text) => `'${text}'::${type}`);

/** The literals of each kind of value. Doubles are halves, so that their sums are exact in any order. */
export const LITERALS = {
  integer: ['0', '1', '2', '3', '(-1)'],
  text: ["'a'", "'b'", "'ab'", "''", "'B'", "'é'", '$$b$$'],
  double: ['0', '1', '2.5', '-0.0', '-1.5', 'NaN', 'Infinity'].map((value) => `'${value}'::DOUBLE`),
  decimal: ['0.00', '1.00', '2.50', '(-0.25)'],
  date: ['2024-02-29', '2024-03-01', '1969-12-31'].map((value) => `DATE '${value}'`),
  boolean: ['true', 'false'],
  time: typed('TIME', '00:00', '09:30', '23:59:59.5'),
  timestamp: typed('TIMESTAMP', '2024-03-09 12:00', '2024-03-10 12:00', '2024-01-31 23:30:00.25', '1969-12-31 23:59'),
  timestamptz: typed('TIMESTAMPTZ', '2024-03-09 12:00', '2024-03-10 12:00', '2024-03-10 04:30Z', '2024-01-31'),
  interval: typed('INTERVAL', '0 seconds', '1 day', '24 hours', '1 month', '30 days', '-90 minutes'),
  uuid: typed('UUID', ...['00', '7f', '80', 'ff'].map((byte) => byte.repeat(16))),
  blob: typed('BLOB', '', 'a', '\\x00', '\\xFFa'),
  enum: typed(TYPE_NAMES.enum, 'low', 'mid', 'high'),
  json: typed(
    'JSON',
    '{"a":1,"b":"a"}',
    '{"a":2,"c":{"d":"é"}}',
    '{"b":null,"c":{}}',
    '{"b":"ab","c":{"d":"b"}}',
    '[1]',
  ),
  integers: ['[]', '[1]', '[1, 2]', '[3, 1, 3]', '[2, NULL, 0]'].map((items) => `${items}::INTEGER[]`),
  texts: ['[]', "['a']", "['b', 'a', 'b']", "['é', NULL, '']"].map((items) => `${items}::VARCHAR[]`),
};

/** An outlier makes a key's range too wide for an array. */
const TYPES = [
  { kind: 'integer', type: 'INTEGER' },
  { kind: 'integer', type: 'INTEGER', outliers: ['1000000'] },
  { kind: 'integer', type: 'SMALLINT' },
  { kind: 'integer', type: 'BIGINT', outliers: ['5000000000'] },
  { kind: 'text', type: 'VARCHAR' },
  { kind: 'text', type: 'VARCHAR', outliers: ["'a text too long to be kept in one word'"] },
  { kind: 'double', type: 'DOUBLE' },
  { kind: 'decimal', type: 'DECIMAL(6, 2)' },
  { kind: 'decimal', type: 'DECIMAL(24, 3)' },
  { kind: 'date', type: 'DATE' },
  ...[
    'boolean',
    'time',
    'timestamp',
    'timestamptz',
    'interval',
    'uuid',
    'blob',
    'enum',
    'json',
    'integers',
    'texts',
  ].map((kind) => ({
    kind,
    type: TYPE_NAMES[kind] ?? kind.toUpperCase(),
  })),
];

const ENCODINGS = [(type) => type, (type) => `LowCardinality(${type})`, (type) => `${type} PLAIN`];

const column = (types) =>
  fc
    .tuple(fc.constantFrom(...types), fc.constantFrom(...ENCODINGS), fc.nat(2))
    .map(([{ kind, type, outliers = [] }, encode, nullWeight]) => ({
      kind,
      type,
      declaration: kind === 'boolean' || type.endsWith('[]') ? type : encode(type),
      values: [...LITERALS[kind], ...outliers, ...Array(nullWeight).fill('NULL')],
    }));

const ofKind = (wanted) => column(TYPES.filter(({ kind }) => kind === wanted));

const table = fc
  .tuple(ofKind('integer'), ofKind('integer'), ofKind('text'), fc.array(column(TYPES), { minLength: 1, maxLength: 5 }))
  .chain((parts) => {
    const columns = parts.flat().map((each, index) => ({ ...each, name: 'abcdefgh'[index] }));
    const row = fc.tuple(...columns.map(({ values }) => fc.constantFrom(...values)));
    const segment = fc.array(row, { minLength: 1, maxLength: 4 });
    const segments = fc.option(fc.array(segment, { minLength: 1, maxLength: 3 }), { nil: [], freq: 12 });
    return fc.record({ columns: fc.constant(columns), segments, shards: fc.constantFrom(1, 1, 2, 3) });
  });

export const tables = fc
  .array(table, { minLength: TABLE_COUNT, maxLength: TABLE_COUNT })
  .map((all) => all.map((each, index) => ({ ...each, name: `t${index}` })));

/** The statements that make the tables. Only ours say how a table is stored: its encodings and its shards. */
export function statementsOf(all, { areOurs }) {
  const declared = ({ name, type, declaration }) => `${name} ${areOurs ? declaration : type}`;
  const sharded = (shards) => (areOurs && shards > 1 ? ` WITH (shards = ${shards}, shard_key = 'a')` : '');
  const making = all.flatMap(({ name, columns, segments, shards }) => [
    `CREATE TABLE ${name} (${columns.map(declared).join(', ')})${sharded(shards)}`,
    ...segments.map((rows) => `INSERT INTO ${name} VALUES ${rows.map((row) => `(${row.join(', ')})`).join(', ')}`),
  ]);
  return [`SET TimeZone = '${TIME_ZONE}'`, ...making];
}
