import * as Plot from '@observablehq/plot';
import { tickLabel } from '../format.ts';
import { PLOT_STYLE } from '../parts/figure.tsx';
import { fitted, widestOf } from './labels.ts';
import { type ChartData, type Point, UNCOLOURED } from './points.ts';
import type { ChartSpec } from './spec.ts';

const BAR_PIXELS = 22;
/** Of a label below a chart. One at the side may take a third of the chart's width. */
const LABEL_PIXELS = 160;
const MARGINS = { marginTop: 28, marginRight: 24, marginBottom: 48 };

export function drawChart(kind: ChartSpec['kind'], data: ChartData, width: number, height: number): Element {
  const options = (kind === 'bar' ? bars : linesOrDots)(data, width, kind);
  return Plot.plot({ width, height, style: PLOT_STYLE, color: { type: 'identity' }, ...MARGINS, ...options });
}

const colourOf = ({ colours }: ChartData, { series }: Point): string => colours.get(series) ?? UNCOLOURED;

const describe = ({ xName, yName }: ChartData, { series, xText, yText }: Point): string =>
  [series, `${xName}: ${xText}`, `${yName}: ${yText}`].filter(Boolean).join('\n');

/** A vertical axis of numbers, with a margin that its longest label fits. */
function valueAxis({ points, yName }: ChartData, zero: boolean): Plot.PlotOptions {
  const values = [...points.map(({ y }) => y).filter(Number.isFinite), ...(zero ? [0] : [])];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const step = 10 ** Math.floor(Math.log10((high - low) / 20 || 1));
  const labels = [low, high].map((end) => tickLabel(Number((Math.round(end / step) * step).toPrecision(14))));
  return {
    marginLeft: 28 + widestOf([...labels, '0000']),
    y: { label: yName, grid: true, nice: true, zero, tickFormat: tickLabel },
  };
}

/** As many of some labels as fit side by side, evenly spread. */
function spread<Item>(items: readonly Item[], textOf: (item: Item) => string, width: number): Plot.ScaleOptions {
  const tickFormat = (item: Item): string => fitted(textOf(item), LABEL_PIXELS);
  const labelPixels = 12 + Math.min(LABEL_PIXELS, widestOf(items.map(textOf)));
  const every = Math.ceil((items.length * labelPixels) / (width - 100));
  return { domain: items, ticks: items.filter((_, index) => index % every === 0), tickFormat };
}

function linesOrDots(data: ChartData, width: number, kind: ChartSpec['kind']): Plot.PlotOptions {
  const { points, axis, xName, colours } = data;
  const colour = (point: Point): string => colourOf(data, point);
  const isWhole = points.every(({ x }) => Number.isInteger(x));
  const scale: Plot.ScaleOptions = {
    time: { type: 'utc' as const },
    number: { tickFormat: (x: number) => (isWhole && !Number.isInteger(x) ? '' : tickLabel(x)) },
    label: { type: 'point' as const, ...spread([...new Set(points.map(({ xText }) => xText))], String, width) },
  }[axis];
  const inOrder = axis === 'label' ? points : points.toSorted((a, b) => Number(a.x) - Number(b.x));
  // The series with no colour go behind the others.
  const layered = inOrder.toSorted((a, b) => Number(colours.has(a.series)) - Number(colours.has(b.series)));
  const place = { x: 'x', y: 'y' };
  return {
    ...valueAxis(data, false),
    x: { label: xName, ...scale },
    marks: [
      kind === 'line' && Plot.line(layered, { ...place, z: 'series', stroke: colour }),
      // A series of one point has no line to show it.
      (kind === 'scatter' || points.length <= 2000) &&
        Plot.dot(layered, { ...place, fill: colour, r: kind === 'line' ? 1.8 : 2.5, fillOpacity: 0.75 }),
      Plot.tip(points, Plot.pointer({ ...place, title: (point) => describe(data, point) })),
    ].filter((mark) => mark !== false),
  };
}

/** Each point has a band of its own, beside the others of its label. Labels read best down the side. */
function bars(data: ChartData, width: number): Plot.PlotOptions {
  const { axis, xName, yName } = data;
  const firstOf = (text: string): number => data.points.findIndex(({ xText }) => xText === text);
  const points = data.points.toSorted((a, b) =>
    axis === 'label' ? firstOf(a.xText) - firstOf(b.xText) : Number(a.x) - Number(b.x),
  );
  const bands = [...points.keys()];
  const starts = bands.filter((index) => points[index].xText !== points[index - 1]?.xText);
  // An empty band parts one group of bars from the next.
  const hasGroups = starts.length < bands.length;
  const domain = bands.flatMap((index) => (hasGroups && index > 0 && starts.includes(index) ? [-index, index] : index));
  const common = {
    fill: (point: Point) => colourOf(data, point),
    title: (point: Point) => describe(data, point),
    tip: true,
  };
  if (axis !== 'label') {
    return {
      ...valueAxis(data, true),
      x: {
        ...spread(starts, (index) => points[index].xText.replace(/ 00:00:00(\+00)?$/, ''), width),
        domain,
        label: xName,
      },
      marks: [Plot.barY(points, { x: bands, y1: 0, y2: 'y', ...common })],
    };
  }
  const tickFormat = (index: number): string => fitted(points[index].xText, width / 3);
  return {
    height: 60 + BAR_PIXELS * domain.length,
    marginTop: 44,
    marginBottom: 16,
    marginLeft: 16 + widestOf(starts.map(tickFormat)),
    x: { label: yName, axis: 'top', grid: true, nice: true, tickFormat: tickLabel, tickSpacing: 110 },
    y: { domain, ticks: starts, tickFormat, label: null },
    marks: [Plot.barX(points, { y: bands, x1: 0, x2: 'y', ...common })],
  };
}
