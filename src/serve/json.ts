/** A result as the JSON of `/_sql`. */

import {
  type DataType,
  type Frame,
  formatValue,
  isFloating,
  isTimestamp,
  sliceFrame,
  TIMESTAMP,
  type Value,
} from '@ordinaldb/columns';
import { pagesOf } from '@ordinaldb/io';
import type { Output } from '@ordinaldb/session';
import { describeColumns } from '../result.ts';

const INTEGER_KINDS: ReadonlySet<string> = new Set(['tinyint', 'smallint', 'integer', 'bigint']);

/** What the command prints for a value. */
export const displayed = (value: Value, type: DataType): string | null =>
  value === null ? null : formatValue(value, type);

/** Whatever JSON has no exact form for is a string: decimals, times, NaN and infinities. */
function jsonOf(value: Value, type: DataType): string {
  if (value === null) return 'null';
  if (type.kind === 'list') return `[${(value as Value[]).map((item) => jsonOf(item, type.item)).join(',')}]`;
  if (isTimestamp(type)) return `"${isoTime(formatValue(value, TIMESTAMP))}"`;
  const text = formatValue(value, type);
  if (isFloating(type)) return Number.isFinite(value) ? String(Number(text)) : `"${value}"`;
  if (type.kind === 'boolean' || INTEGER_KINDS.has(type.kind)) return text;
  return JSON.stringify(text);
}

/** As `Date` writes a time, but with six digits of fraction where three would not hold it. */
function isoTime(text: string): string {
  return text.replace(
    / ([\d:]+)\.?(\d*)/,
    (_, clock, fraction) => `T${clock}.${fraction.padEnd(fraction.length > 3 ? 6 : 3, '0')}Z`,
  );
}

export async function* firstRows({ frames }: Output, count: number, onMore = () => {}): AsyncIterable<Frame> {
  let room = count;
  for await (const frame of frames) {
    yield sliceFrame(frame, 0, Math.min(room, frame.rowCount));
    room -= frame.rowCount;
    if (room < 0) return onMore();
  }
}

export async function* asJson(output: Output, format: 'json' | 'display', maxRows: number): AsyncIterable<string> {
  const encode: typeof jsonOf = format === 'json' ? jsonOf : (value, type) => JSON.stringify(displayed(value, type));
  let [separator, isCut] = ['', false];
  const frames = firstRows(output, maxRows, () => (isCut = true));
  const statement = format === 'display' ? `"statement":"${output.kind}",` : '';
  yield `{${statement}"columns":${JSON.stringify(describeColumns(output.fields))},"rows":[`;
  for await (const page of pagesOf({ ...output, frames }, encode, 1000)) {
    if (page.length === 0) continue;
    yield separator + page.map((row) => `[${row.join(',')}]`).join(',');
    separator = ',';
  }
  yield `]${isCut ? ',"truncated":true' : ''}}`;
}
