/** What a chart draws, and the choice that suits a result. */

import { isFloating, isNumeric, isTemporal, type Result } from '../result.ts';

/** Columns are given by position, since their names may repeat. */
export interface ChartSpec {
  readonly kind: 'line' | 'bar' | 'scatter';
  /** With none, the row's number. */
  readonly x?: number;
  /** `all` makes a series of each numeric column. */
  readonly y: number | 'all';
  readonly series?: number;
}

const FEW_SERIES = 12;

export const numericColumns = ({ columns }: Result): number[] =>
  columns.flatMap((column, index) => (isNumeric(column) ? [index] : []));

/**
 * Looks for the one or two columns that tell the rows apart, as the keys of a GROUP BY do. One is the x axis, the
 * other gives the series, and the first number left over is the y axis. A result with no such key is a scatter.
 *
 *   origin, month, avg(delay)  =>  lines: x = month, y = avg(delay), series = origin
 */
export function defaultSpec(result: Result): ChartSpec | undefined {
  const { columns, rows } = result;
  const numbers = numericColumns(result);
  if (numbers.length === 0) return undefined;
  const others = [...columns.keys()].filter((index) => !numbers.includes(index));
  const candidates = [...others, ...numbers.slice(0, -1)];
  if (candidates.length === 0) return { kind: 'bar', y: numbers[0] };

  const distinct = (...key: number[]): number =>
    new Set(rows.map((row) => JSON.stringify(key.map((at) => row[at])))).size;
  const key = [candidates.slice(0, 1), candidates.slice(0, 2)].find(
    // Measurements differ by chance, which makes no key.
    (each) => !each.some((index) => isFloating(columns[index])) && distinct(...each) === rows.length,
  );
  const time = others.find((index) => isTemporal(columns[index]));
  if (!key) {
    const x = time ?? candidates.find((index) => numbers.includes(index)) ?? candidates[0];
    const series = others.find((index) => index !== x && distinct(index) <= FEW_SERIES);
    return { kind: 'scatter', x, y: numbers.find((index) => index !== x) as number, series };
  }
  const rank = (index: number): number => (isTemporal(columns[index]) ? 2 : Number(numbers.includes(index)));
  const [x, series] = key.toSorted((a, b) => rank(b) - rank(a) || distinct(b) - distinct(a));
  return { kind: rank(x) > 0 ? 'line' : 'bar', x, y: numbers.find((index) => !key.includes(index)) as number, series };
}
