/** The queries behind the explorer. They are all SQL, so a view or a remote table works as a stored table does. */

import { readRows } from '../api.ts';
import type { Table } from '../catalog.ts';
import {
  type Cell,
  type Column,
  isFloating,
  isInteger,
  isList,
  isNumeric,
  isTemporal,
  type Result,
  toMillis,
} from '../result.ts';
import { identifier } from '../sql-text.ts';
import { numberEdges, type TimeBins, timeBins } from './bins.ts';
import { sourceOf } from './conditions.ts';
import { timeRangeOf, type View } from './view.ts';

const SHOWN_ROWS = 500;
const SHOWN_TERMS = 8;
/** A browser opens six connections to a server, and the rest of the page needs some. */
const QUERIES_AT_ONCE = 3;

export interface Term {
  readonly value: Cell;
  readonly count: number;
}

/** `counts` has one for each pair of neighbouring edges. */
export interface Facet {
  readonly column: Column;
  readonly histogram?: { readonly edges: readonly string[]; readonly counts: readonly number[] };
  readonly terms: readonly Term[];
  /** The rows that are in no term and no bin. */
  readonly otherCount: number;
  readonly error?: Error;
}

export interface Timeline extends TimeBins {
  readonly column: Column;
  readonly counts: readonly number[];
  readonly nullCount: number;
}

export interface Overview {
  readonly rowCount: number;
  readonly rows: Result;
  readonly timeline: Timeline | undefined;
  readonly facets: readonly Facet[];
}

export const timeColumnOf = ({ columns }: Table, { time }: View): Column | undefined =>
  columns.find((column) => column.name === time && isTemporal(column)) ?? columns.find(isTemporal);

/** All the rows of a view, the latest first. */
export function rowsQuery(table: Table, view: View): string {
  const time = timeColumnOf(table, view);
  return `SELECT *\n${sourceOf(table, view)}${time ? `\nORDER BY ${identifier(time.name)} DESC` : ''}`;
}

/** What the first query finds of a column, among the matching rows. */
interface Extent {
  readonly column: Column;
  readonly min: Cell;
  readonly max: Cell;
  readonly nullCount: number;
}

export async function loadOverview(
  table: Table,
  view: View,
  mostFacets: number,
  signal: AbortSignal,
): Promise<Overview> {
  const source = sourceOf(table, view);
  const time = timeColumnOf(table, view);
  const columns = table.columns.filter((column) => column !== time).slice(0, mostFacets);
  const [{ rowCount, extents }, rows] = await Promise.all([
    loadExtents(time ? [...columns, time] : columns, source, signal),
    readRows(`${rowsQuery(table, view)} LIMIT ${SHOWN_ROWS}`, signal),
  ]);

  const facets: Facet[] = [];
  const waiting = extents.slice(0, rowCount > 0 ? columns.length : 0).entries();
  const loadFacets = async (): Promise<void> => {
    for (const [index, extent] of waiting) {
      const { column } = extent;
      const failed = (error: Error): Facet => ({ column, terms: [], otherCount: 0, error });
      const loading = loadHistogram(extent, source, signal) ?? loadTerms(extent, rowCount, source, signal);
      facets[index] = await loading.catch(failed);
    }
  };
  const [timeline] = await Promise.all([
    time && loadTimeline(extents[columns.length], view, source, signal),
    ...Array.from({ length: QUERIES_AT_ONCE }, loadFacets),
  ]);
  return { rowCount, rows, timeline, facets };
}

async function loadExtents(columns: readonly Column[], source: string, signal: AbortSignal) {
  const items = columns.flatMap((column) => {
    const name = identifier(column.name);
    const value = isFloating(column) ? `CASE WHEN isfinite(${name}) THEN ${name} END` : name;
    const bounds = isNumeric(column) || isTemporal(column) ? [`min(${value})`, `max(${value})`] : ['0', '0'];
    return [`count(${name})`, ...bounds];
  });
  const [[total, ...cells]] = (await readRows(`SELECT ${['count(*)', ...items].join(', ')} ${source}`, signal)).rows;
  const extents = columns.map((column, index): Extent => {
    const [count, min, max] = cells.slice(3 * index);
    return { column, min, max, nullCount: Number(total) - Number(count) };
  });
  return { rowCount: Number(total), extents };
}

/** NULL is listed however rare it is. */
const nullTerm = ({ nullCount }: Extent): Term[] => (nullCount > 0 ? [{ value: null, count: nullCount }] : []);

async function loadTerms(extent: Extent, rowCount: number, source: string, signal: AbortSignal): Promise<Facet> {
  const { column, nullCount } = extent;
  const name = identifier(column.name);
  const values = `SELECT ${isList(column) ? `unnest(list_distinct(${name}))` : name} AS term ${source}`;
  const query = `SELECT term, count(*) FROM (${values}) WHERE term IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1`;
  const { rows } = await readRows(`${query} LIMIT ${SHOWN_TERMS}`, signal);
  const terms = rows.map(([value, count]) => ({ value, count: Number(count) }));
  const listed = terms.reduce((sum, { count }) => sum + count, nullCount);
  // A row can have several of a list's terms.
  return { column, terms: [...terms, ...nullTerm(extent)], otherCount: isList(column) ? 0 : rowCount - listed };
}

/** Nothing for a column that is better shown by its terms. */
function loadHistogram(extent: Extent, source: string, signal: AbortSignal): Promise<Facet> | undefined {
  const { column, min, max } = extent;
  if (!isNumeric(column) || min === null || max === null || min === max) return undefined;
  const edges = numberEdges(min, max, isInteger(column));
  if (edges.length <= (isInteger(column) ? SHOWN_TERMS + 1 : 1)) return undefined;
  // The comparisons are those of a bin's filter, so the two agree where a division would round.
  const name = identifier(column.name);
  const cases = edges.map((edge, index) => `WHEN ${name} < ${edge} THEN ${index - 1}`).join(' ');
  const bin = `CASE ${cases} WHEN ${name} IS NOT NULL THEN -1 END`;
  return readRows(`SELECT ${bin}, count(*) ${source} GROUP BY 1`, signal).then(({ rows }) => {
    const countOf = (index: number): number => Number(rows.find(([key]) => key === String(index))?.[1] ?? 0);
    const counts = edges.slice(1).map((_, index) => countOf(index));
    return { column, histogram: { edges, counts }, terms: nullTerm(extent), otherCount: countOf(-1) };
  });
}

async function loadTimeline(extent: Extent, view: View, source: string, signal: AbortSignal) {
  const { column, min, max, nullCount } = extent;
  if (min === null || max === null) return undefined;
  const [start, end] = timeRangeOf(view, column.name) ?? [toMillis(min), toMillis(max) + 1];
  if (!(start < end)) return undefined;
  const bins = timeBins(start, end - 1, column.type === 'DATE');
  const bucket = `time_bucket(INTERVAL ${bins.count} ${bins.unit}, CAST(${identifier(column.name)} AS TIMESTAMP))`;
  const { rows } = await readRows(`SELECT ${bucket}, count(*) ${source} GROUP BY 1`, signal);
  const byStart = new Map(rows.map(([edge, count]) => [toMillis(edge ?? ''), Number(count)]));
  return { ...bins, column, nullCount, counts: bins.edges.slice(0, -1).map((edge) => byStart.get(edge) ?? 0) };
}
