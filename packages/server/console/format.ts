import type { Cell } from './result.ts';

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 15 });

export const grouped = (count: number): string => count.toLocaleString('en-US');

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A value as a label, where a blank would say nothing. */
export const labelOf = (cell: Cell): string => (cell === null ? 'NULL' : cell === '' ? '(empty)' : cell);

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** For an axis: 2.5M, but a year stays 2024. */
export function tickLabel(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential();
  return size >= 10_000 ? COMPACT.format(value) : String(Number(value.toPrecision(15)));
}

export const oneLine = (text: string, length: number): string => shortened(text, length).replace(/\r?\n/g, '↵');
