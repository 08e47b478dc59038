/** Runs a query of one column's terms over a table's postings. */

import type { SegmentMatches, TextQuery, TextSource, Weighed } from '@ordinaldb/index';
import { evaluateTask, readsTerms, transientIndexOf, weighTask } from '@ordinaldb/index';
import { allFinished } from '@ordinaldb/runtime';
import type { Segment, TableState } from '@ordinaldb/storage';
import { columnsWithIds, liveRowCount, segmentStarts } from '@ordinaldb/storage';
import { matchQuery } from '../../functions/scalar/match.ts';
import type { LookupRun } from '../../functions/scalar/search/lookup.ts';
import type { Scheduler } from '../../pipeline/scheduler.ts';
import { conditionOf } from '../../plan/build.ts';
import type { Expression } from '../../plan/expression.ts';
import { conjunctsOf } from '../../plan/expression.ts';
import type { RowSet, Scan } from '../../plan/plan.ts';
import { type BlockRows, blocksOf, MOST_LISTED_ROWS, rowSet } from './block-rows.ts';
import { candidateBlocks } from './prune-blocks.ts';
import { rowsExcept, rowsOfRuns } from './row-sets.ts';

/** A text column, and how its words are cut. */
export interface TextColumn {
  readonly id: number;
  readonly analyzer: string;
  /** Of a field of nested objects: the column that says which object each value is of. Objects are then what matches. */
  readonly owners?: number;
}

/** Each segment's matching rows, deleted ones too, with their scores. */
export type TextMatches = readonly LookupRun[];

/** A posting costs about as much as this many rows of a scan. */
const ROWS_PER_POSTING = 2;

/** A table, and where the postings of each of its segments are. It has no sources if it is not searched. */
interface Searched {
  readonly table: TableState;
  readonly sources: readonly TextSource[];
}

/** Each table is weighed by itself. */
export async function searchText(
  scheduler: Scheduler,
  searched: readonly { table: TableState; column?: TextColumn }[],
  query: TextQuery,
): Promise<TextMatches[]> {
  const transient: Segment[] = [];
  const indexing: Promise<void>[] = [];
  const tables = searched.map(({ table, column }): Searched => {
    if (!column) return { table, sources: [] };
    const { id, analyzer, owners } = column;
    const sourceIn = (index: Segment, tokens: number, segment: Segment): TextSource => ({
      segment: index.reader.handle,
      column: tokens,
      owners: owners === undefined ? undefined : sourceOf(segment, owners),
    });
    const tokens = table.schema.columns.find(
      ({ tokensOf }) => tokensOf?.column === id && tokensOf.analyzer === analyzer,
    );
    if (tokens) return { table, sources: table.segments.map((segment) => sourceIn(segment, tokens.id, segment)) };
    const sources: TextSource[] = [];
    const [schema] = columnsWithIds(table.schema, [id]);
    const index = async (segment: Segment, place: number): Promise<void> => {
      const isQuick = scheduler.isFew(100 * segment.entry.rowCount);
      const made = await transientIndexOf(scheduler.runtime, segment, schema, analyzer, isQuick);
      transient.push(made);
      sources[place] = sourceIn(made, id, segment);
    };
    indexing.push(...table.segments.map(index));
    return { table, sources };
  });
  try {
    if (indexing.length > 0) await allFinished(indexing);
    return await searchPostings(scheduler, tables, query);
  } finally {
    for (const segment of transient) segment.release();
  }
}

/** The rows `within` a set that match one query of each list. */
export async function findWords(
  scheduler: Scheduler,
  table: TableState,
  lists: NonNullable<Scan['words']>,
  within: RowSet | undefined,
): Promise<RowSet> {
  let rows = within ?? { rowCount: liveRowCount(table) };
  for (const queries of lists) {
    const matches: TextMatches[] = [];
    for (const { column, query } of queries) matches.push(...(await searchText(scheduler, [{ table, column }], query)));
    const matching = rowsOfRuns(scheduler.arena, table, matches.flat(), rows);
    rows = queries[0]?.isNegated ? rowsExcept(scheduler.arena, table, rows, matching) : matching;
  }
  return rows;
}

const sourceOf = ({ reader }: Segment, column: number): TextSource => ({ segment: reader.handle, column });

async function searchPostings(
  scheduler: Scheduler,
  tables: readonly Searched[],
  query: TextQuery,
): Promise<TextMatches[]> {
  const starts = tables.map(({ table }) => segmentStarts(table));
  const rowCount = starts.reduce((sum, each) => sum + each[each.length - 1], 0);
  const job = { tables: tables.map(({ sources }) => sources), query, arena: scheduler.memory.arena };
  const found = await scheduler.run(weighTask, job, scheduler.isFew(rowCount / (readsTerms(query) ? 1 : 256)));
  const matches: TextMatches[] = [];
  const evaluating = found.flatMap((each, place) => {
    const placed = (runs: readonly (SegmentMatches | undefined)[]): void => {
      matches[place] = runs.flatMap((run, segment) => (run ? { start: starts[place][segment], ...run } : []));
    };
    if ('costs' in each) return evaluate(scheduler, tables[place].sources, each).then(placed);
    placed(each);
    return [];
  });
  await allFinished(evaluating);
  return matches;
}

/** The matches in each segment that has any postings to read. */
async function evaluate(
  scheduler: Scheduler,
  sources: readonly TextSource[],
  { costs, ...weighed }: Weighed,
): Promise<(SegmentMatches | undefined)[]> {
  const { runtime, memory } = scheduler;
  const inline = scheduler.isFew(ROWS_PER_POSTING * costs.reduce((sum, cost) => sum + cost, 0));
  // The costliest segments are assigned first, each to the thread that has least so far.
  const shares = Array.from({ length: inline ? 1 : runtime.threads }, () => ({ cost: 0, segments: [] as number[] }));
  for (const segment of [...costs.keys()].filter((index) => costs[index] > 0).sort((a, b) => costs[b] - costs[a])) {
    const share = shares.reduce((least, other) => (other.cost < least.cost ? other : least));
    share.cost += costs[segment];
    share.segments.push(segment);
  }
  const found = new Array<SegmentMatches | undefined>(sources.length).fill(undefined);
  await allFinished(
    shares.map(async ({ segments }) => {
      const job = { ...weighed, ...memory, sources: segments.map((segment) => sources[segment]) };
      for (const [index, run] of (await scheduler.run(evaluateTask, job, inline)).entries())
        found[segments[index]] = run;
    }),
  );
  return found;
}

/** Postings beat a scan for at most this many terms, of a column in which a term has few rows. */
const MOST_LISTED = 256;
const MOST_ROWS_PER_TERM = 256;

/**
 * Narrows a scan by the tests that postings can answer. A `match` is then settled. A list of keywords stays in the
 * filter, since only large segments have postings for those.
 */
export async function usePostings(scheduler: Scheduler, table: TableState, scan: Scan): Promise<Scan> {
  let { within } = scan;
  const rest: Expression[] = [];
  for (const test of conjunctsOf(scan.filter)) {
    const [tested, other] = test.args;
    const id =
      tested?.kind === 'column' ? scan.columns.find(({ column }) => column.id === tested.id)?.source : undefined;
    const words = id === undefined ? undefined : matchQuery(test);
    const terms =
      test.kind === 'in'
        ? test.values
        : test.kind === 'compare' && test.operator === '=' && other.kind === 'constant' && [other.value];
    if (id !== undefined && words) {
      within = rowsOfRuns(
        scheduler.arena,
        table,
        (await searchText(scheduler, [{ table, column: { id, analyzer: words.analyzer } }], words.query))[0],
        within,
      );
      continue;
    }
    rest.push(test);
    if (id === undefined || !terms || terms.length > MOST_LISTED || !isSelective(table, id, within)) continue;
    const query = {
      kind: 'any',
      terms: { among: terms.filter((term) => typeof term === 'string') },
      weight: 1,
    } as const;
    const sources = table.segments.map((segment) => sourceOf(segment, id));
    const [runs] = await searchPostings(scheduler, [{ table, sources }], query);
    const isPosted = ({ segment }: BlockRows): boolean => Boolean(table.segments[segment].reader.column(id).postings);
    const others = candidateBlocks(table, { ...scan, filter: undefined, within }).filter((block) => !isPosted(block));
    const posted = rowsOfRuns(scheduler.arena, table, runs, within);
    const otherRows = others.reduce(
      (sum, { segment, block }) => sum + table.segments[segment].reader.blockRows(block),
      0,
    );
    within = rowSet(
      posted.rowCount + otherRows,
      [...(blocksOf(posted) ?? []), ...others].sort((a, b) => a.segment - b.segment || a.block - b.block),
    );
  }
  return within === scan.within ? scan : { ...scan, within, filter: conditionOf(rest), matched: scan.filter };
}

function isSelective(table: TableState, id: number, within: RowSet | undefined): boolean {
  if (within?.isSubset && within.rowCount <= MOST_LISTED_ROWS) return false;
  const posted = table.segments.filter(({ reader }) => reader.column(id).postings);
  const isSparse = ({ reader }: Segment): boolean =>
    reader.rowCount <= MOST_ROWS_PER_TERM * (reader.column(id).dictionary?.size ?? 0);
  return posted.length > 0 && posted.every(isSparse);
}
