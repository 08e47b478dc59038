import { timeZone } from '@ordinaldb/columns';
import { expect, test } from 'vitest';

test.each([
  ['America/New_York', '2024-03-10T06:59:59.999Z', -5 * 60],
  ['america/new_york', '2024-03-10T07:00:00Z', -4 * 60],
  ['Australia/Lord_Howe', '2024-04-06T15:00:00Z', 10 * 60 + 30],
  ['America/St_Johns', '2024-07-01T00:00:00Z', -2 * 60 - 30],
  ['America/Los_Angeles', '1880-01-01T00:00:00Z', -(7 * 3600 + 52 * 60 + 58) / 60],
  ['+05:45', '2024-01-01T00:00:00Z', 5 * 60 + 45],
  ['UTC', '2024-01-01T00:00:00Z', 0],
])('%s at %s', (name, instant, minutes) => {
  expect(timeZone(name).offsetAt(Date.parse(instant))).toBe(Math.round(minutes * 60_000));
});

test.each([
  ['a skipped time moves on', '2024-03-10T02:30Z', '2024-03-10T07:30Z'],
  ['a time just after the gap', '2024-03-10T03:00Z', '2024-03-10T07:00Z'],
  ['a repeated time is the earlier', '2024-11-03T01:30Z', '2024-11-03T05:30Z'],
])('%s', (_name, local, utc) => {
  expect(timeZone('America/New_York').toUtc(Date.parse(local))).toBe(Date.parse(utc));
});

test.each(['', 'Mars/Olympus', '+25:00'])('%j is no zone', (name) => {
  expect(timeZone(name)).toBeUndefined();
});
