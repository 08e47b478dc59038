/** Date patterns in Java's letters, such as `dd/MMM/yyyy:HH:mm:ss Z`. Names are English. */

import { daysFromCivil, type TimeZone, timeZone } from '@ordinaldb/columns';
import { type Clock, clockOf, instantOf } from './instant.ts';

export interface DateFormat {
  readonly name: string;
  /** `zone` is that of text which names none. */
  parse(text: string, roundUp: boolean, zone: TimeZone): number | undefined;
  print(instant: bigint, zone: TimeZone): string;
}

type Parts = { -readonly [Part in keyof Clock]?: number } & { zone?: string; afternoon?: boolean };

interface Letters {
  readonly source: string;
  read(text: string, parts: Parts): unknown;
  print(clock: Clock, offset: number): string;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Thursday Friday Saturday Sunday Monday Tuesday Wednesday'.split(' ');
const NUMBERS: Record<string, keyof Clock> = {
  y: 'year',
  u: 'year',
  M: 'month',
  d: 'day',
  H: 'hour',
  m: 'minute',
  s: 'second',
};

function padded(value: number, width: number): string {
  const digits = String(Math.abs(value)).padStart(width, '0');
  return `${value < 0 ? '-' : width === 4 && digits.length > width ? '+' : ''}${digits}`;
}

function names(all: readonly string[], count: number, indexOf: (clock: Clock) => number, part?: keyof Clock): Letters {
  const shown = all.map((name) => (count === 4 ? name : name.slice(0, 3)));
  return {
    source: shown.join('|'),
    read: (text, parts) => part && Object.assign(parts, { [part]: shown.indexOf(text) + 1 }),
    print: (clock) => shown.at(indexOf(clock)) as string,
  };
}

function lettersOf(letter: string, count: number): Letters | undefined {
  const digits = count === 1 ? '\\d{1,2}' : `\\d{${count}}`;
  const part = NUMBERS[letter];
  if (part === 'year' && count === 2) {
    return {
      source: digits,
      read: (text, parts) => Object.assign(parts, { year: 2000 + Number(text) }),
      print: ({ year }) => padded(Math.abs(year) % 100, 2),
    };
  }
  if (part && (part === 'year' ? count === 4 : count <= 2)) {
    return {
      source: digits,
      read: (text, parts) => Object.assign(parts, { [part]: Number(text) }),
      print: (clock) => padded(clock[part], count),
    };
  }
  if (letter === 'M' && count <= 4) return names(MONTHS, count, ({ month }) => month - 1, 'month');
  if (letter === 'E' && count <= 4)
    return names(WEEKDAYS, count, ({ year, month, day }) => daysFromCivil(year, month, day) % 7);
  if (letter === 'h' && count <= 2) {
    return {
      source: count === 1 ? '1[0-2]|[1-9]' : '1[0-2]|0[1-9]',
      read: (text, parts) => Object.assign(parts, { hour: Number(text) % 12 }),
      print: ({ hour }) => padded(hour % 12 || 12, count),
    };
  }
  if (letter === 'a' && count === 1) {
    return {
      source: '[AP]M',
      read: (text, parts) => Object.assign(parts, { afternoon: text === 'PM' }),
      print: ({ hour }) => (hour < 12 ? 'AM' : 'PM'),
    };
  }
  if (letter === 'S' && count <= 9) {
    return {
      source: `\\d{${count}}`,
      read: (text, parts) => Object.assign(parts, { milli: Number(text.padEnd(3, '0').slice(0, 3)) }),
      print: ({ milli }) => padded(milli, 3).padEnd(count, '0').slice(0, count),
    };
  }
  if (!'XxZ'.includes(letter) || count > 3) return undefined;
  return {
    source: 'Z|[+-]\\d\\d(?::?\\d\\d)?',
    read: (zone, parts) => Object.assign(parts, { zone }),
    print(_, offset) {
      if (offset === 0 && letter === 'X') return 'Z';
      const minutes = Math.floor(Math.abs(offset) / 60_000);
      const rest = letter !== 'Z' && count === 1 && minutes % 60 === 0 ? '' : padded(minutes % 60, 2);
      const colon = letter !== 'Z' && count === 3 ? ':' : '';
      return `${offset < 0 ? '-' : '+'}${padded(Math.floor(minutes / 60), 2)}${colon}${rest}`;
    },
  };
}

/** The instant of some parts that were read from a text, if they make one. */
export function instantOfParts(parts: Parts, roundUp: boolean, defaultZone: TimeZone): number | undefined {
  const local = instantOf(parts.afternoon ? { ...parts, hour: (parts.hour ?? 0) + 12 } : parts, roundUp);
  const zone = parts.zone ? timeZone(parts.zone) : defaultZone;
  return local === undefined ? undefined : zone?.toUtc(local);
}

/** The format that a pattern spells, unless it has letters that we do not know, or some twice. */
export function patternFormat(name: string): DateFormat | undefined {
  const pieces: (string | Letters)[] = [];
  const seen = new Set<string>();
  for (const [text, quoted, letter] of name.matchAll(/'([^']+)'|([A-Za-z'[\]{}#])\2*|./gs)) {
    const piece = letter ? !seen.has(letter) && lettersOf(letter, text.length) : (quoted ?? text);
    if (!piece) return undefined;
    seen.add(letter);
    pieces.push(piece);
  }
  const fields = pieces.filter((piece) => typeof piece !== 'string');
  const source = pieces.map((piece) =>
    typeof piece === 'string' ? piece.replace(/\W/g, '\\$&') : `(${piece.source})`,
  );
  const expression = new RegExp(`^${source.join('')}$`);
  return {
    name,
    parse(text, roundUp, zone) {
      const match = expression.exec(text);
      if (!match) return undefined;
      const parts: Parts = {};
      for (const [index, { read }] of fields.entries()) read(match[index + 1], parts);
      return instantOfParts(parts, roundUp, zone);
    },
    print(instant, zone) {
      const offset = zone.offsetAt(Number(instant));
      const clock = clockOf(instant + BigInt(offset));
      return pieces.map((piece) => (typeof piece === 'string' ? piece : piece.print(clock, offset))).join('');
    },
  };
}
