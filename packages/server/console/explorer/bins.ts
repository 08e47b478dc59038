/** The edges of a histogram's bins. A bin includes its first edge and not its second. */

const NUMBER_BINS = 24;
const TIME_BINS = 200;
const DAY = 86_400_000;

/** Round numbers, as exact decimal text, from at most `min` to more than `max`. None if doubles cannot part them. */
export function numberEdges(min: string, max: string, isInteger: boolean): string[] {
  const span = isInteger ? Number(BigInt(max) - BigInt(min)) : Number(max) - Number(min);
  const least = Math.max(span / NUMBER_BINS, isInteger ? 1 : 0);
  const exponent = Math.floor(Math.log10(least));
  const multiple = [1, 2, 5].find((each) => each * 10 ** exponent >= least) ?? 10;
  if (isInteger) {
    const step = BigInt(multiple) * 10n ** BigInt(exponent);
    const edges = [BigInt(min) - (((BigInt(min) % step) + step) % step)];
    while (edges[edges.length - 1] <= BigInt(max)) edges.push(edges[edges.length - 1] + step);
    return edges.map(String);
  }
  const edgeAt = (index: number): number => Number(`${index * multiple}e${exponent}`);
  let index = Math.floor(Number(min) / edgeAt(1)) + 1;
  if (!(Math.abs(index) < 1e13)) return [];
  while (edgeAt(index) > Number(min)) index--;
  const edges = [edgeAt(index)];
  while (edges[edges.length - 1] <= Number(max)) edges.push(edgeAt(++index));
  return edges.every(Number.isFinite) ? edges.map(String) : [];
}

const UNITS = [
  { unit: 'millisecond', millis: 1, counts: [1, 10, 100] },
  { unit: 'second', millis: 1000, counts: [1, 5, 10, 30] },
  { unit: 'minute', millis: 60_000, counts: [1, 5, 10, 30] },
  { unit: 'hour', millis: 3_600_000, counts: [1, 3, 6, 12] },
  { unit: 'day', millis: DAY, counts: [1, 7] },
  { unit: 'month', millis: 30 * DAY, months: 1, counts: [1, 3] },
  { unit: 'year', millis: 365 * DAY, months: 12, counts: [1, 10, 100, 10_000] },
];
const WIDTHS = UNITS.flatMap(({ unit, millis, months = 0, counts }) =>
  counts.map((count) => ({ count, unit, millis: count * millis, months: count * months })),
);
/** Where `time_bucket` counts from: a Monday, or for months the start of its year. */
const ORIGIN = Date.UTC(2000, 0, 3);

export interface TimeBins {
  readonly count: number;
  readonly unit: string;
  /** In milliseconds since 1970. */
  readonly edges: readonly number[];
}

/** The buckets that `time_bucket` makes from `min` to `max`, at the finest width that gives few enough. */
export function timeBins(min: number, max: number, isDate: boolean): TimeBins {
  const least = Math.max((max - min) / TIME_BINS, isDate ? DAY : 0);
  const { count, unit, millis, months } = WIDTHS.find((width) => width.millis >= least) ?? WIDTHS[WIDTHS.length - 1];
  const edgeAt = (index: number): number => (months ? Date.UTC(2000, index * months) : ORIGIN + index * millis);
  const first = new Date(min);
  const month = 12 * (first.getUTCFullYear() - 2000) + first.getUTCMonth();
  let index = Math.floor(months ? month / months : (min - ORIGIN) / millis);
  const edges = [edgeAt(index)];
  while (edges[edges.length - 1] <= max) edges.push(edgeAt(++index));
  return { count, unit, edges };
}
