/** Elasticsearch's date formats: some by name, and patterns. */

import { decimal, floorDivide, formatValue, parseDecimal } from '@ordinaldb/columns';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { type DateFormat, instantOfParts, patternFormat } from './pattern.ts';

export type { DateFormat };

const ISO_TEXT =
  /^(-?\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(?:(\d\d)(?::(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?)?(Z|[+-][\d:]+)?)?)?)?)?$/;

const optional = (digits: string | undefined): number | undefined =>
  digits === undefined ? undefined : Number(digits);

const ISO: DateFormat = {
  name: 'strict_date_optional_time',
  parse(text, roundUp, zone) {
    const match = ISO_TEXT.exec(text);
    if (!match) return undefined;
    const parts = {
      year: Number(match[1]),
      month: optional(match[2]),
      day: optional(match[3]),
      hour: optional(match[4]),
      minute: optional(match[5]),
      second: optional(match[6]),
      milli: optional(match[7]?.padEnd(3, '0').slice(0, 3)),
      zone: match[8],
    };
    return instantOfParts(parts, roundUp, zone);
  },
  print: (patternFormat("yyyy-MM-dd'T'HH:mm:ss.SSSXXX") as DateFormat).print,
};

/** Counts since 1970, in units of 10^`scale` milliseconds. */
function epochFormat(name: string, scale: number): DateFormat {
  return {
    name,
    parse(text, roundUp) {
      if (!/^-?\d{1,19}(\.\d{1,9})?$/.test(text)) return undefined;
      const instant = Number(floorDivide(parseDecimal(text, scale + 9) as bigint, 10n ** 9n));
      return roundUp && !text.includes('.') ? instant + 10 ** scale - 1 : instant;
    },
    print: (instant) => formatValue(instant, decimal(19, scale)).replace(/(\.\d*[1-9])0*$|\.0*$/, '$1'),
  };
}

export const EPOCH_MILLIS = epochFormat('epoch_millis', 0);

/** Each may have `strict_` before its name. */
const NAMED = new Map<string, DateFormat | string>([
  ['date_optional_time', ISO],
  ['date_optional_time_nanos', ISO],
  ['date_time', ISO],
  ['date_time_no_millis', "yyyy-MM-dd'T'HH:mm:ssXXX"],
  ['date', 'yyyy-MM-dd'],
  ['date_hour', "yyyy-MM-dd'T'HH"],
  ['date_hour_minute', "yyyy-MM-dd'T'HH:mm"],
  ['date_hour_minute_second', "yyyy-MM-dd'T'HH:mm:ss"],
  ['date_hour_minute_second_millis', "yyyy-MM-dd'T'HH:mm:ss.SSS"],
  ['basic_date', 'yyyyMMdd'],
  ['basic_date_time', "yyyyMMdd'T'HHmmss.SSSXX"],
  ['basic_date_time_no_millis', "yyyyMMdd'T'HHmmssXX"],
  ['year', 'yyyy'],
  ['year_month', 'yyyy-MM'],
  ['year_month_day', 'yyyy-MM-dd'],
  ['hour_minute', 'HH:mm'],
  ['hour_minute_second', 'HH:mm:ss'],
  ['epoch_millis', EPOCH_MILLIS],
  ['epoch_second', epochFormat('epoch_second', 3)],
]);

/** Reads with the first format that fits, and prints with the first of all. */
function anyOf(formats: readonly DateFormat[]): DateFormat {
  return {
    name: formats.map(({ name }) => name).join('||'),
    parse: (text, roundUp, zone) =>
      formats.reduce<number | undefined>((found, format) => found ?? format.parse(text, roundUp, zone), undefined),
    print: formats[0].print,
  };
}

export const DEFAULT_FORMAT = anyOf([ISO, EPOCH_MILLIS]);

export function parseFormat(json: Json): DateFormat {
  const text = json.string();
  if (text.length > LIMITS.patternLength) {
    throw json.refuse(`the format is longer than the limit of ${LIMITS.patternLength} characters.`, 'LIMIT_EXCEEDED');
  }
  return anyOf(
    text.split('||').map((name) => {
      const known = NAMED.get(name.replace(/^strict_/, '')) ?? name;
      const format = typeof known === 'string' ? patternFormat(known) : known;
      if (format && name !== '') return format;
      const cure = `Use ${[...NAMED.keys()].join(', ')}, or a pattern of the letters y u M d E H h a m s S X x Z.`;
      throw json.refuse(`the date format ${quote(name)} is not supported. ${cure}`, 'UNSUPPORTED');
    }),
  );
}
