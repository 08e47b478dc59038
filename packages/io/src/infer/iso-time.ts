/** The commonest spelling of a time, `2024-01-31 13:05:00.25`, read several times faster than a cast reads it. */

import { daysFromCivil } from '@ordinaldb/columns';

// Only days that every year has, in years whose microseconds a `number` holds exactly.
const YEAR = /(?:1[7-9]|2[01])\d\d/;
const DAY = /(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31/;
const CLOCK = /(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?/;

export const COMMON_TIME = new RegExp(`^${YEAR.source}-(?:${DAY.source})(?:[T ]${CLOCK.source}Z?)?$`);

/** For text that matches `COMMON_TIME`. Whatever it leaves out counts as zeros. */
export function commonTimeMicros(text: string): number {
  const end = text.endsWith('Z') ? text.length - 1 : text.length;
  const days = daysFromCivil(digits(text, 0, 4, end), digits(text, 5, 2, end), digits(text, 8, 2, end));
  const minutes = (days * 24 + digits(text, 11, 2, end)) * 60 + digits(text, 14, 2, end);
  return (minutes * 60 + digits(text, 17, 2, end)) * 1e6 + digits(text, 20, 6, end);
}

function digits(text: string, start: number, count: number, end: number): number {
  let value = 0;
  for (let at = start; at < start + count; at++) value = value * 10 + (at < end ? text.charCodeAt(at) - 0x30 : 0);
  return value;
}
