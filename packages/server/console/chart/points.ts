/** The points of a chart. Each is one value of one row: nothing is ever added up. */

import { counted, grouped, labelOf } from '../format.ts';
import { isNumeric, isTemporal, type Result, toMillis } from '../result.ts';
import { type ChartSpec, numericColumns } from './spec.ts';

const MOST_POINTS = 20_000;
const MOST_BARS = 200;
/** As far apart as colours can be while a reader can still tell them from each other, on light and dark. */
const PALETTE = `#3b7be0 #f28e2b #2ca05a #e0413f #9467d8 #17b8c9 #e668b3 #a8701f #b3bd22 #0f7d7a
  #9dbcf5 #a32a6b #8fdc9b #f7b1a0 #5a4fb0 #f2ce3d`.split(/\s+/);
const BY_NAME = new Intl.Collator('en', { numeric: true });
export const UNCOLOURED = '#8a94a380';

export interface Point {
  readonly x: number | Date | string;
  /** NaN leaves a gap. */
  readonly y: number;
  readonly series: string;
  /** The values of `x` and `y` as the grid shows them. */
  readonly xText: string;
  readonly yText: string;
}

export interface ChartData {
  readonly points: readonly Point[];
  readonly axis: 'time' | 'number' | 'label';
  readonly xName: string;
  readonly yName: string;
  /** Of the series that have one. */
  readonly colours: ReadonlyMap<string, string>;
  /** What the reader must know so as not to be misled. */
  readonly notices: readonly string[];
}

export function chartData(result: Result, { kind, x, y, series }: ChartSpec): ChartData {
  const { columns, rows } = result;
  const measures = y === 'all' ? numericColumns(result).filter((index) => index !== x && index !== series) : [y];
  const axis = x === undefined || isNumeric(columns[x]) ? 'number' : isTemporal(columns[x]) ? 'time' : 'label';
  const room = kind === 'bar' ? MOST_BARS : MOST_POINTS;
  const drawnRows = rows.slice(0, Math.max(1, Math.floor(room / measures.length)));
  const all = drawnRows.flatMap((row, number) => {
    const xText = x === undefined ? String(number + 1) : labelOf(row[x]);
    const place = axis === 'label' ? xText : axis === 'time' ? new Date(toMillis(xText)) : Number(xText);
    return measures.map((measure) => {
      const names = [series !== undefined && labelOf(row[series]), y === 'all' && columns[measure].name];
      const yText = labelOf(row[measure]);
      return { x: place, y: Number(yText), series: names.filter(Boolean).join(', '), xText, yText };
    });
  });
  // A bar stands in a row of its own, so it needs no place on a scale.
  const points = all.filter((point) => kind === 'bar' || axis === 'label' || !Number.isNaN(Number(point.x)));
  const names = [...new Set(points.map((point) => point.series))].sort(BY_NAME.compare);
  const missing = all.length - points.filter((point) => !Number.isNaN(point.y)).length;
  const repeats = new Set(points.map((point) => `${point.series}\0${point.xText}`)).size < points.length;
  const total = `${result.truncated ? 'over ' : ''}${counted(rows.length, 'row')}`;
  const notices = [
    (drawnRows.length < rows.length || result.truncated) &&
      `Only the first ${grouped(drawnRows.length)} of ${total} are drawn.`,
    names.length > PALETTE.length &&
      `Of ${grouped(names.length)} series, the first ${PALETTE.length} have a colour. Point at another for its name.`,
    missing > 0 && `Not drawn: ${counted(missing, 'value')} with a NULL or no finite number.`,
    kind !== 'scatter' && repeats && 'Some rows share a place. Each is drawn by itself: use GROUP BY to combine them.',
  ];
  return {
    points,
    axis,
    xName: x === undefined ? 'row' : columns[x].name,
    yName: y === 'all' ? 'value' : columns[y].name,
    colours: new Map(names.slice(0, PALETTE.length).map((name, index) => [name, PALETTE[index]])),
    notices: notices.filter((notice) => typeof notice === 'string'),
  };
}
