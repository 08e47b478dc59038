/** Times to and from text, by a format. */

import {
  DATE,
  type DataType,
  INTERVAL,
  listOf,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  VARCHAR,
  zoneOf,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Expression } from '../../../plan/expression.ts';
import { compiled, constantOf, define, fixed, overloaded, perCall, takes } from '../define.ts';
import { type DayAndTime, eachRow, type Interval, writing } from '../each-row.ts';
import { numberToChar } from '../format/number-pattern.ts';
import type { Functions, Implementation, Resolver, ScalarFunction } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';
import {
  DAY,
  HOUR,
  ITS_DATE,
  MINUTE,
  MOMENT,
  move,
  offsetAt,
  SECOND,
  takesTimes,
  timestamp,
  zoneOfCall,
  zoneOfType,
} from './clocks.ts';
import { readingFixed, writingFixed } from './fixed-layout.ts';
import { writeTime } from './format.ts';
import { TimeParser } from './parse.ts';
import { Field, type Piece, postgresPieces, strftimePieces } from './patterns.ts';
import { perUnit } from './per-unit.ts';

type Language = (format: string) => Piece[];

const isOfDate = ({ field }: Piece): boolean => field >= Field.YEAR;

/** The microseconds for which a format shows one text. */
function finestUnit(pieces: readonly Piece[]): number {
  const shows = (...fields: number[]): boolean => pieces.some(({ field }) => fields.includes(field));
  if (shows(Field.FRACTION)) return 1;
  return shows(Field.SECOND, Field.SECOND_OF_DAY) ? SECOND : shows(Field.MINUTE) ? MINUTE : HOUR;
}

function formatting(language: Language): ScalarFunction[] {
  const ofDate = perCall(({ args }) => {
    const piecesOf = compiled(args[1], language);
    return writing((out: TextWriter, days: number, format: Text) =>
      writeTime(out, piecesOf(format), timestamp(days, 0), 0, ''),
    );
  });
  const ofMoment = perCall((call) => {
    const [piecesOf, zone, { type }] = [compiled(call.args[1], language), zoneOfCall(call), call.args[0]];
    const name = type.kind === 'timestamptz' ? (zoneOf(type) ?? 'UTC') : '';
    const byRow = writing((out: TextWriter, time: DayAndTime, format: Text) => {
      const offset = offsetAt(time, zone);
      return writeTime(out, piecesOf(format), move(time, 0, offset), offset, name);
    });
    const format = constantOf(call.args[1]);
    if (zone || typeof format !== 'string') return byRow;
    const pieces = piecesOf(format);
    return perUnit(finestUnit(pieces), writingFixed(pieces, byRow));
  });
  const showsOnlyDate = (args: readonly Expression[]): boolean => {
    const format = constantOf(args[1]);
    return (
      typeof format === 'string' && language(format).every((piece) => piece.field === Field.TEXT || isOfDate(piece))
    );
  };
  const takesDate: Resolver = (args) =>
    args[0]?.type.kind === 'date' || showsOnlyDate(args) ? takesTimes([ITS_DATE, VARCHAR], VARCHAR)(args) : undefined;
  const takesMoment: Resolver = (args) => (takesDate(args) ? undefined : takesTimes([MOMENT, VARCHAR], VARCHAR)(args));
  return [define(takesDate, perUnit(1, ofDate)), define(takesMoment, ofMoment)];
}

/** Pieces that show a time of day, or the time of an interval with all its days as hours. */
function clockPieces(format: string): Piece[] {
  const pieces = postgresPieces(format);
  if (!pieces.some(isOfDate)) return pieces;
  throw new OrdinalError('UNSUPPORTED', 'Of a TIME or an INTERVAL, to_char shows only hours, minutes and seconds.');
}

const formatTime = perCall(({ args }) => {
  const piecesOf = compiled(args[1], clockPieces);
  return writing((out: TextWriter, micros: number, format: Text) =>
    writeTime(out, piecesOf(format), timestamp(0, micros), 0, ''),
  );
});

const formatInterval = perCall(({ args }) => {
  const piecesOf = compiled(args[1], clockPieces);
  return writing((out: TextWriter, { clockDays, micros }: Interval, format: Text) => {
    const clock = clockDays * DAY + micros;
    if (Math.abs(clock) >= 2 ** 31 * 1e6) return undefined;
    return writeTime(clock < 0 ? out.appendString('-') : out, piecesOf(format), timestamp(0, Math.abs(clock)), 0, '');
  });
});

/** The formats of a call, if they are constant: one, or an array of them to try in turn. */
function formatsOf(arg: Expression | undefined): string[] {
  return [constantOf(arg)].flat().filter((format) => typeof format === 'string');
}

function unreadable(text: Text, formats: unknown): never {
  throw new OrdinalError('BAD_VALUE', `Cannot read '${text.toString().slice(0, 60)}' with the format '${formats}'.`);
}

function parsing(language: Language, orNull: boolean): Implementation {
  return (call) => {
    const [, format] = call.args;
    const zone = zoneOfType(call.type);
    const parserOf = (text: string): TimeParser => new TimeParser(language(text));
    if (format.type.kind === 'list') {
      if (format.kind !== 'constant') throw new OrdinalError('UNSUPPORTED', 'An array of formats must be a constant.');
      const parsers = formatsOf(format).map(parserOf);
      const apply = eachRow((text: Text) => {
        if (format.value === null) return null;
        for (const parser of parsers) {
          const time = parser.parse(text, zone);
          if (time) return time;
        }
        return orNull ? null : unreadable(text, formatsOf(format).join("' or '"));
      })(call);
      return (space, [texts], length) => apply(space, [texts], length);
    }
    const [parserFor, isDate] = [compiled(format, parserOf), call.type.kind === 'date'];
    const byRow = eachRow((text: Text, written: Text) => {
      const time = parserFor(written).parse(text, zone) ?? (orNull ? null : unreadable(text, written));
      return isDate && time ? time.days : time;
    });
    const known = constantOf(format);
    return (zone || typeof known !== 'string' ? byRow : readingFixed(language(known), byRow))(call);
  };
}

/** As in DuckDB, a constant format with a zone in it gives an instant. */
function strptime(orNull: boolean): ScalarFunction {
  const resolve: Resolver = (args) => {
    const isZoned = formatsOf(args[1]).some((format) => new TimeParser(strftimePieces(format)).isZoned);
    return takes(
      [VARCHAR, args[1]?.type.kind === 'list' ? listOf(VARCHAR) : VARCHAR],
      isZoned ? TIMESTAMPTZ : TIMESTAMP,
    )(args);
  };
  return define(resolve, parsing(strftimePieces, orNull));
}

export const parsingPattern = (returns: DataType): ScalarFunction =>
  fixed([VARCHAR, VARCHAR], returns, parsing(postgresPieces, false));

export const TIME_TEXT_FUNCTIONS: Functions = {
  strftime: overloaded(...formatting(strftimePieces)),
  to_char: overloaded(
    ...formatting(postgresPieces),
    fixed([TIME, VARCHAR], VARCHAR, formatTime),
    fixed([INTERVAL, VARCHAR], VARCHAR, formatInterval),
    numberToChar,
  ),
  strptime: strptime(false),
  try_strptime: strptime(true),
  to_date: parsingPattern(DATE),
};
