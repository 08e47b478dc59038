/** Values of every type, in a form that `insert` takes and `rows()` gives back. */

import fc from 'fast-check';
import { times } from './databases.ts';

const whole = (value) => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

/** Any integer in a range, and often one at its ends or at the edge of a narrower lane. */
function integers(min, max) {
  const edges = [0n, 8n, 16n, 31n, 56n, 63n, 64n].flatMap((bits) => [2n ** bits, 2n ** bits - 1n, -(2n ** bits)]);
  return fc.oneof(
    fc.bigInt({ min, max }),
    fc.bigInt({ min: 0n, max: 9n }),
    fc.constantFrom(min, max, ...edges.filter((edge) => edge >= min && edge <= max)),
  );
}

const signed = (bits) => integers(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n).map(whole);

function decimals(precision, scale) {
  const most = 10n ** BigInt(precision) - 1n;
  return integers(-most, most).map((value) => {
    const digits = String(value < 0 ? -value : value).padStart(scale + 1, '0');
    return (value < 0 ? '-' : '') + (scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits);
  });
}

// A dictionary does not tell -0 from 0.
const floating = (numbers) =>
  fc.oneof(
    numbers.map((value) => value + 0),
    fc.constantFrom(0, 1.5, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY),
  );
const instants = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });

const clockOf = (instant) =>
  instant
    .toISOString()
    .slice(11, 23)
    .replace(/\.?0*$/, '');

const hex = (length, digits = '0123456789abcdef') =>
  fc.string({ unit: fc.constantFrom(...digits), minLength: length, maxLength: length });
/** Characters whose order in UTF-16 is not their order in UTF-8, and those at the ends of each encoded length. */
const tricky = fc.string({ unit: fc.constantFrom(...'\0a\x7f\x80\u07ff\u0800\ud7ff\ue000\uffff😀\u{10ffff}') });

/** Families of terms. Those of one length that differ only in hex digits are stored packed. */
export const TERMS = [
  tricky,
  fc.string({ unit: 'binary' }),
  tricky.map((end) => `https://example.com/${'long/'.repeat(60)}${end}`),
  fc.uuid(),
  fc.uuid().map((uuid) => uuid.toUpperCase()),
  hex(3).map((digits) => `é-${digits}`),
  hex(5, '0123456789'),
  hex(2, '09afAF'),
  hex(255),
  hex(256),
];

export const VALUES = {
  BOOLEAN: fc.boolean(),
  TINYINT: signed(8n),
  SMALLINT: signed(16n),
  INTEGER: signed(32n),
  BIGINT: signed(64n),
  FLOAT: floating(fc.float()),
  DOUBLE: floating(fc.double()),
  'DECIMAL(4,2)': decimals(4, 2),
  'DECIMAL(18,0)': decimals(18, 0),
  'DECIMAL(38,10)': decimals(38, 10),
  DATE: instants.map((instant) => instant.toISOString().slice(0, 10)),
  TIMESTAMP: instants,
  'TIMESTAMP(3)': instants,
  TIMESTAMPTZ: instants,
  TIME: instants.map(clockOf),
  INTERVAL: fc
    .tuple(
      fc.constantFrom('', '1 year 2 months ', '-11 months '),
      fc.constantFrom('', '45 days ', '-1 day '),
      fc.constantFrom('', '-', '1'),
      instants,
    )
    .map(([months, days, sign, instant]) => `${months}${days}${sign}${clockOf(new Date(instant | 1))}`),
  VARCHAR: fc.oneof(...TERMS),
  BLOB: fc.uint8Array(),
  UUID: fc.oneof(
    fc.uuid(),
    fc.constantFrom(...[...'078f'].map((digit) => [8, 4, 4, 4, 12].map((length) => digit.repeat(length)).join('-'))),
  ),
  "ENUM('z', 'é', '', 'a')": fc.constantFrom('z', 'é', '', 'a'),
  JSON: fc
    .dictionary(fc.oneof(fc.constantFrom('a', 'b'), tricky), fc.jsonValue({ maxDepth: 2 }))
    .map((value) => JSON.parse(JSON.stringify(value), (_, item) => (Number.isInteger(item) ? item % 1e15 || 0 : item))),
};

/** Every way to declare a column of a type. */
export function declarationsOf(type, brackets = '') {
  const coded = type === 'BOOLEAN' ? [] : [`LowCardinality(${type})${brackets}`];
  return [`${type}${brackets}`, `${type}${brackets} PLAIN`, ...coded];
}

/** Values that may be NULL, some of them in runs. */
export function sequenceOf(value) {
  const run = fc.tuple(fc.option(value), fc.constantFrom(1, 1, 1, 2, 40));
  return fc.array(run, { minLength: 1 }).map((runs) => runs.flatMap(([one, length]) => times(length, () => one)));
}
