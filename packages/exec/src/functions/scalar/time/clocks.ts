/**
 * What the functions of times share: the calendar, time zones and signatures.
 *
 * A function is written once, for the clocks of no zone. A TIMESTAMPTZ reaches it through the clocks of its type's
 * zone: by a cast that the signature asks for, or by `onLocalClocks` where the result is an instant again.
 */

import {
  civilFromDays,
  type DataType,
  daysFromCivil,
  daysInMonth,
  inZone,
  isTemporal,
  TIMESTAMP,
  TIMESTAMPTZ,
  type TimeZone,
  zoneNamed,
  zoneOf,
} from '@ordinaldb/columns';
import { type Call, type Expression, newColumn } from '../../../plan/expression.ts';
import { coercesTo } from '../../coercion.ts';
import { type DayAndTime, eachRow } from '../each-row.ts';
import type { Implementation, Resolver } from '../function.ts';

export const DAY = 86_400e6;
export const HOUR = 3600e6;
export const MINUTE = 60e6;
export const SECOND = 1e6;

/** `%` of doubles is a slow call, and takes the sign of the dividend. */
export const modulo = (value: number, divisor: number): number => value - Math.floor(value / divisor) * divisor;

const SCRATCH: DayAndTime = { days: 0, micros: 0.5 };

/** A time for a row function to work on or give. There is one object, so it lasts until the next call. */
export function timestamp(days: number, micros: number): DayAndTime {
  SCRATCH.days = days;
  SCRATCH.micros = micros;
  return SCRATCH;
}

/** Moves a time in place, and keeps its `micros` within a day. */
export function move(time: DayAndTime, days: number, micros: number): DayAndTime {
  const carried = Math.floor((time.micros + micros) / DAY);
  time.days += days + carried;
  time.micros += micros - carried * DAY;
  return time;
}

/** Months since January of year 0. */
export function monthsOf(days: number): number {
  const { year, month } = civilFromDays(days);
  return year * 12 + month - 1;
}

/** The given day of a month, or its last if it has fewer. */
export function dayOfMonth(months: number, day: number): number {
  const year = Math.floor(months / 12);
  const month = months - year * 12 + 1;
  return daysFromCivil(year, month, day > 28 ? Math.min(day, daysInMonth(year, month)) : day);
}

const millisOf = ({ days, micros }: DayAndTime): number => days * 86_400e3 + Math.floor(micros / 1000);

/** In microseconds. No zone is UTC. */
export function offsetAt(instant: DayAndTime, zone: TimeZone | undefined): number {
  return zone ? zone.offsetAt(millisOf(instant)) * 1000 : 0;
}

export function toLocal(instant: DayAndTime, zone: TimeZone | undefined): DayAndTime {
  return zone ? move(instant, 0, offsetAt(instant, zone)) : instant;
}

export function toInstant(
  local: DayAndTime,
  zone: TimeZone | undefined,
  repeated: 'earlier' | 'later' = 'later',
): DayAndTime {
  return zone ? move(local, 0, (zone.toUtc(millisOf(local), repeated) - millisOf(local)) * 1000) : local;
}

export function zoneOfType(type: DataType): TimeZone | undefined {
  const name = zoneOf(type);
  return name === undefined ? undefined : zoneNamed(name);
}

/** The zone of the first argument that has one. */
export function zoneOfCall({ args }: Call): TimeZone | undefined {
  return args.map(({ type }) => zoneOfType(type)).find(Boolean);
}

/** Gives an implementation its instants as their zone's clocks show them, and reads its result from those clocks. */
export function onLocalClocks(implement: Implementation): Implementation {
  return (call) => {
    const zone = zoneOfCall(call);
    const apply = implement(call);
    if (!zone) return apply;
    const shift: Call = { ...call, type: TIMESTAMP, args: [newColumn('time', TIMESTAMP)] };
    const localize = eachRow((time: DayAndTime) => toLocal(time, zone))(shift);
    const globalize = eachRow((time: DayAndTime) => toInstant(time, zone))(shift);
    return (space, args, length) => {
      const local = args.map((arg, index) => (zoneOf(call.args[index].type) ? localize(space, [arg], length) : arg));
      const result = apply(space, local, length);
      return call.type.kind === 'timestamptz' ? globalize(space, [result], length) : result;
    };
  };
}

/** In a signature: TIMESTAMPTZ if any argument in such a place is one, and otherwise TIMESTAMP. */
export const MOMENT = 'moment';
/** In a signature: any date or timestamp, of which the function reads only the day. */
export const ITS_DATE = 'date';

type Parameter = DataType | typeof MOMENT | typeof ITS_DATE;

export function takesTimes(parameters: readonly Parameter[], returns: DataType | typeof MOMENT): Resolver {
  return (args) => {
    if (args.length !== parameters.length) return undefined;
    const instant = args.find(({ type }, index) => parameters[index] === MOMENT && type.kind === 'timestamptz');
    const moment = instant ? inZone(TIMESTAMPTZ, zoneOf(instant.type)) : TIMESTAMP;
    const typeOf = (parameter: Parameter): DataType =>
      parameter === MOMENT ? moment : parameter === ITS_DATE ? { kind: 'date' } : parameter;
    const suits = (arg: Expression, parameter: Parameter): boolean =>
      coercesTo(arg, typeOf(parameter)) || (parameter === ITS_DATE && isTemporal(arg.type));
    return args.every((arg, index) => suits(arg, parameters[index]))
      ? { parameters: parameters.map(typeOf), returns: typeOf(returns) }
      : undefined;
  };
}
