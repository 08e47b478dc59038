/** The first column is one axis and the first number after it the other. A column of text beside them gives the colours. */

import * as Plot from '@observablehq/plot';
import { isNumeric, isTemporal, type Result } from './api.ts';
import { box } from './dom.ts';

const MOST_BARS = 40;
const MOST_POINTS = 20_000;
const ACCENT = 'var(--accent)';
export const STYLE = { fontSize: '12px', background: 'none', fontFamily: 'inherit' };

export function chart({ columns, rows }: Result, width: number, height: number): HTMLElement {
  const measure = columns.findIndex((column, index) => index > 0 && isNumeric(column));
  if (measure < 0 || rows.length === 0)
    return box('hint', 'A chart needs rows with a label, a time or a number, and then a number.');
  const [first, { name }] = [columns[0], columns[measure]];
  const group = columns.findIndex((column, index) => index > 0 && !isNumeric(column) && !isTemporal(column));
  const colour = group < 0 ? ACCENT : (row: unknown[]) => String(row[group]);
  const value = (row: unknown[]): number => Number(row[measure] ?? Number.NaN);
  const common = { width, style: STYLE, color: { legend: group >= 0 }, marginBottom: 40 };

  if (!isNumeric(first) && !isTemporal(first)) {
    const label = (row: unknown[]): string => String(row[0]);
    const labels = [...new Set(rows.map(label))].slice(0, MOST_BARS);
    const bars = Plot.barX(
      rows.filter((row) => labels.includes(label(row))),
      { y: label, x: value, fill: colour, rx: 2, tip: true },
    );
    const marginLeft = 20 + 7 * Math.min(30, Math.max(...labels.map(({ length }) => length)));
    const plot = Plot.plot({
      ...common,
      marginLeft,
      height: 60 + 24 * labels.length,
      y: { domain: labels, label: null },
      x: { label: name, grid: true },
      marks: [bars],
    });
    return box(
      'chart',
      plot,
      new Set(rows.map(label)).size > MOST_BARS && box('hint', `The first ${MOST_BARS} labels are shown.`),
    );
  }
  const x = (row: unknown[]): Date | number => (isTemporal(first) ? new Date(row[0] as string) : Number(row[0]));
  const points = rows.slice(0, MOST_POINTS).filter((row) => row[0] !== null);
  const isSeries = group >= 0 || new Set(points.map((row) => row[0])).size === points.length;
  const mark = isSeries
    ? Plot.lineY(points, { x, y: value, stroke: colour, sort: x, tip: true })
    : Plot.dot(points, { x, y: value, fill: colour, r: 2, fillOpacity: 0.6, tip: true });
  const plot = Plot.plot({
    ...common,
    marginLeft: 64,
    height,
    x: { label: first.name },
    y: { label: name, grid: true },
    marks: [mark],
  });
  return box('chart', plot, rows.length > MOST_POINTS && box('hint', `The first ${MOST_POINTS} rows are shown.`));
}
