/** PostgreSQL's binary values, as its types' send and receive functions have them. Times count from the year 2000. */

import type { DataType, Scalar, ScalarType, Value } from '@ordinaldb/columns';
import {
  blobOf,
  formatValue,
  MICROS_PER_DAY,
  packInterval,
  parserOf,
  rangeChecker,
  unpackInterval,
  uuidBytes,
  uuidOf,
} from '@ordinaldb/columns';
import { postgresTypeOf } from '@ordinaldb/sql';
import type { ByteSink } from '../wire/byte-sink.ts';
import { Message, utf8Of } from '../wire/message.ts';

const EPOCH_DAYS = 10_957;
const EPOCH_MICROS = BigInt(EPOCH_DAYS) * MICROS_PER_DAY;
const NEGATIVE = 0x4000;

export type Write = (out: ByteSink, value: never) => unknown;
/** Gives `undefined` for bytes that are no value of the type. */
type Read<Result = Scalar> = (bytes: Buffer) => Result | undefined;

const sized =
  (size: number, read: Read): Read =>
  (bytes) =>
    bytes.length === size ? read(bytes) : undefined;

function writeFloating(out: ByteSink, value: number, size: 4 | 8): void {
  const buffer = out.reserve(size);
  out.length = size === 4 ? buffer.writeFloatBE(value, out.length) : buffer.writeDoubleBE(value, out.length);
}

/** numeric := digitCount:i16 weight:i16 sign:u16 scale:i16 digit:i16*, in base 10,000. `weight` is the first digit's power. */
function writeNumeric(out: ByteSink, text: string): void {
  const [whole, fraction = ''] = text.replace('-', '').split('.');
  const wholeDigits = Math.ceil(whole.length / 4);
  const all = whole.padStart(4 * wholeDigits, '0') + fraction.padEnd(4 * Math.ceil(fraction.length / 4), '0');
  const digits = (all.match(/.{4}/g) as string[]).map(Number);
  const first = digits.findIndex(Boolean);
  const kept = digits.slice(Math.max(first, 0), digits.findLastIndex(Boolean) + 1);
  out.int16(kept.length).int16(first < 0 ? 0 : wholeDigits - 1 - first);
  out.int16(text.startsWith('-') ? NEGATIVE : 0).int16(fraction.length);
  for (const digit of kept) out.int16(digit);
}

/** In decimal digits, with the scale that it says it has. */
export function numericText(bytes: Buffer): string | undefined {
  if (bytes.length < 8 || bytes.length !== 8 + 2 * bytes.readUInt16BE(0)) return undefined;
  const [weight, sign, scale] = [bytes.readInt16BE(2), bytes.readUInt16BE(4), bytes.readUInt16BE(6)];
  if ((sign !== 0 && sign !== NEGATIVE) || Math.abs(weight) > 100 || scale > 400) return undefined;
  const digit = (at: number): string =>
    String(at >= 0 && 8 + 2 * at < bytes.length ? bytes.readUInt16BE(8 + 2 * at) : 0).padStart(4, '0');
  const digits = (first: number, count: number): string =>
    Array.from({ length: count }, (_, at) => digit(first + at)).join('');
  const whole = BigInt(digits(0, Math.max(weight + 1, 0)));
  return `${sign ? '-' : ''}${whole}${scale > 0 ? '.' : ''}${digits(weight + 1, Math.ceil(scale / 4)).slice(0, scale)}`;
}

function codecOf(type: ScalarType): [Write, Read] {
  switch (type.kind) {
    case 'boolean':
      return [(out, value: boolean) => out.byte(Number(value)), sized(1, ([byte]) => byte !== 0)];
    case 'tinyint':
    case 'smallint': {
      const check = rangeChecker(type);
      return [(out, value: number) => out.int16(value), sized(2, (bytes) => check(bytes.readInt16BE()))];
    }
    case 'integer':
      return [(out, value: number) => out.int32(value), sized(4, (bytes) => bytes.readInt32BE())];
    case 'bigint':
    case 'time': {
      const check = rangeChecker(type);
      return [(out, value: bigint) => out.int64(value), sized(8, (bytes) => check(bytes.readBigInt64BE()))];
    }
    case 'float':
      return [(out, value: number) => writeFloating(out, value, 4), sized(4, (bytes) => bytes.readFloatBE())];
    case 'double':
      return [(out, value: number) => writeFloating(out, value, 8), sized(8, (bytes) => bytes.readDoubleBE())];
    case 'decimal': {
      const parse = parserOf(type);
      return [
        (out, value: bigint) => writeNumeric(out, formatValue(value, type)),
        (bytes) => parse(numericText(bytes) ?? ''),
      ];
    }
    case 'date': {
      const finite = (days: number): number | undefined =>
        Math.abs(days) < 2 ** 31 - 1 - EPOCH_DAYS ? days + EPOCH_DAYS : undefined;
      return [(out, days: number) => out.int32(days - EPOCH_DAYS), sized(4, (bytes) => finite(bytes.readInt32BE()))];
    }
    case 'timestamp':
    case 'timestamptz': {
      const check = rangeChecker(type);
      const finite = (micros: bigint): Scalar | undefined =>
        micros === -(2n ** 63n) ? undefined : check(micros + EPOCH_MICROS);
      return [
        (out, micros: bigint) => out.int64(micros - EPOCH_MICROS),
        sized(8, (bytes) => finite(bytes.readBigInt64BE())),
      ];
    }
    case 'interval':
      return [
        (out, value: bigint) => {
          const { micros, days, months } = unpackInterval(value);
          out.int64(micros).int32(days).int32(months);
        },
        sized(16, (bytes) =>
          packInterval({ micros: bytes.readBigInt64BE(), days: bytes.readInt32BE(8), months: bytes.readInt32BE(12) }),
        ),
      ];
    case 'uuid':
      return [(out, value: bigint) => out.bytes(uuidBytes(value)), sized(16, uuidOf)];
    case 'blob':
      return [(out, value: string) => out.bytes(Buffer.from(value, 'latin1')), blobOf];
    case 'varchar':
    case 'enum':
    case 'json': {
      const parse = parserOf(type);
      // JSONB starts with the version of its format, 1, which no JSON text can.
      const skipsVersion = (bytes: Buffer): boolean => type.kind === 'json' && bytes[0] === 1;
      return [
        (out, value: Scalar) => out.utf8(formatValue(value, type)),
        (bytes) => parse(utf8Of(skipsVersion(bytes) ? bytes.subarray(1) : bytes)),
      ];
    }
  }
}

/** array := dimensions:i32 hasNull:i32 itemOid:i32 [count:i32 lowerBound:i32] (length:i32 item)* */
export function binaryWriterOf(type: DataType): Write {
  if (type.kind !== 'list') return codecOf(type)[0];
  const [[write], { oid }] = [codecOf(type.item), postgresTypeOf(type.item)];
  return (out, items: readonly (Scalar | null)[]) => {
    out
      .int32(Math.min(items.length, 1))
      .int32(Number(items.includes(null)))
      .int32(oid);
    if (items.length > 0) out.int32(items.length).int32(1);
    for (const item of items) {
      const start = out.int32(-1).length;
      if (item === null) continue;
      write(out, item as never);
      out.buffer.writeInt32BE(out.length - start, start - 4);
    }
  };
}

/** The bytes of an array's items, if it has at most one dimension. */
export function arrayItems(bytes: Buffer): (Buffer | null)[] | undefined {
  if (bytes.length < 12) return undefined;
  const dimensions = bytes.readInt32BE();
  if (dimensions === 0) return [];
  if (dimensions !== 1 || bytes.length < 20) return undefined;
  const fields = new Message('', bytes.subarray(20));
  const items: (Buffer | null)[] = [];
  while (!fields.isAtEnd) items.push(fields.value());
  return items.length === bytes.readInt32BE(12) ? items : undefined;
}

export function binaryReaderOf(type: DataType): Read<Value> {
  if (type.kind !== 'list') return codecOf(type)[1];
  const [, read] = codecOf(type.item);
  return (bytes) => {
    const items = arrayItems(bytes)?.map((item) => item && read(item));
    return items?.includes(undefined) ? undefined : (items as Value | undefined);
  };
}
