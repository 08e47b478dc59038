/** Elasticsearch's date formats: a few by name, and patterns such as `dd.MM.yyyy HH:mm`. */

import { decimal, floorDivide, formatValue, parseDecimal } from '@ordinaldb/storage';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { type Clock, clockOf, instantOf, parseOffset } from './instant.ts';

export interface DateFormat {
  readonly name: string;
  /** `offset` is that of text which names none. */
  parse(text: string, roundUp: boolean, offset: number): number | undefined;
  print(instant: bigint): string;
}

const PARTS = new Map<string, keyof Clock>([
  ['yyyy', 'year'],
  ['uuuu', 'year'],
  ['MM', 'month'],
  ['dd', 'day'],
  ['HH', 'hour'],
  ['mm', 'minute'],
  ['ss', 'second'],
  ['SSS', 'milli'],
]);

/** Parts that a regular expression captured under their own names. */
function capturedInstant(captured: Record<string, string | undefined>, roundUp: boolean): number | undefined {
  const parts = Object.entries(captured).filter(([, digits]) => digits !== undefined);
  return instantOf(Object.fromEntries(parts.map(([part, digits]) => [part, Number(digits)])), roundUp);
}

function printPart(value: number, width: number): string {
  const digits = String(Math.abs(value)).padStart(width, '0');
  return `${value < 0 ? '-' : digits.length > width ? '+' : ''}${digits}`;
}

/** The format that a pattern spells, unless it has letters other than those of `PARTS`, or a part twice. */
function patternFormat(name: string): DateFormat | undefined {
  const pieces: { text: string; part?: keyof Clock }[] = [];
  for (const [text, quoted, letter] of name.matchAll(/'([^']+)'|([A-Za-z'[\]{}#])\2*|./gs)) {
    const part = PARTS.get(text);
    if (letter && (!part || pieces.some((piece) => piece.part === part))) return undefined;
    pieces.push({ text: quoted ?? text, part });
  }
  const source = pieces.map(({ text, part }) =>
    part ? `(?<${part}>\\d{${text.length}})` : text.replace(/\W/g, '\\$&'),
  );
  const expression = new RegExp(`^${source.join('')}$`);
  return {
    name,
    parse(text, roundUp, offset) {
      const captured = expression.exec(text)?.groups;
      const local = captured && capturedInstant(captured, roundUp);
      return local === undefined ? undefined : local - offset;
    },
    print(instant) {
      const clock = clockOf(instant);
      return pieces.map(({ text, part }) => (part ? printPart(clock[part], text.length) : text)).join('');
    },
  };
}

const ISO_TEXT =
  /^(?<year>-?\d{4})(?:-(?<month>\d\d)(?:-(?<day>\d\d)(?:T(?:(?<hour>\d\d)(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?)?(?<zone>Z|[+-][\d:]+)?)?)?)?)?$/;

const ISO: DateFormat = {
  name: 'strict_date_optional_time',
  parse(text, roundUp, defaultOffset) {
    const match = ISO_TEXT.exec(text);
    if (!match?.groups) return undefined;
    const { fraction, zone, ...parts } = match.groups;
    const local = capturedInstant({ ...parts, milli: fraction?.padEnd(3, '0').slice(0, 3) }, roundUp);
    const offset = zone ? parseOffset(zone) : defaultOffset;
    return local === undefined || offset === undefined ? undefined : local - offset;
  },
  print: (patternFormat("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'") as DateFormat).print,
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

const DAY = patternFormat('yyyy-MM-dd') as DateFormat;

const NAMED = new Map([
  ['strict_date_optional_time', ISO],
  ['date_optional_time', ISO],
  ['strict_date_time', ISO],
  ['date_time', ISO],
  ['strict_date', DAY],
  ['date', DAY],
  ['epoch_millis', EPOCH_MILLIS],
  ['epoch_second', epochFormat('epoch_second', 3)],
]);

/** Reads with the first format that fits, and prints with the first of all. */
function anyOf(formats: readonly DateFormat[]): DateFormat {
  return {
    name: formats.map(({ name }) => name).join('||'),
    parse: (text, roundUp, offset) =>
      formats.reduce<number | undefined>((found, format) => found ?? format.parse(text, roundUp, offset), undefined),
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
      const format = NAMED.get(name) ?? patternFormat(name);
      if (format && name !== '') return format;
      const cure = `Use ${[...NAMED.keys()].join(', ')}, or a pattern of ${[...PARTS.keys()].join(', ')}.`;
      throw json.refuse(`the date format ${quote(name)} is not supported. ${cure}`, 'UNSUPPORTED');
    }),
  );
}
