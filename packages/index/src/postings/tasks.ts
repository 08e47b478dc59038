/** The tasks of a text search. A cheap one takes only the first. */

import { Arena, defineTask, type Resumable } from '@ordinaldb/runtime';
import { Evaluation, Norms } from './evaluate.ts';
import { textOf } from './object-text.ts';
import type { SegmentText, TextSource } from './segment-text.ts';
import type { TextQuery } from './text-query.ts';
import { type Weighed, weighQuery } from './weigh.ts';

interface Job {
  readonly sources: readonly TextSource[];
  readonly query: TextQuery;
  /** The query's arena, where the results go. */
  readonly arena: number;
}

/** The addresses of a segment's matching rows and of their scores. */
export interface SegmentMatches {
  readonly count: number;
  readonly rows: number;
  readonly values: number;
  /** Of nested objects: the address of their numbers. A row then comes once for each. */
  readonly objects?: number;
}

function matchesIn(text: SegmentText, query: TextQuery, norms: Norms, home: Arena): SegmentMatches {
  return text.space.scope(() => {
    const hits = new Evaluation(text, norms).hitsOf(query);
    const { rows, objects } = text.addressesOf(hits.rows);
    const run = { count: rows.length, rows: home.store(rows), values: home.store(hits.scores) };
    return objects ? { ...run, objects: home.store(objects) } : run;
  });
}

/** Weighs a query. If it reads at most `mostCost` postings, this also finds the matches of each segment that has any. */
export const weighTask = defineTask(
  'weigh',
  (job: Job & { mostCost: number }, space): Weighed & { matches?: (SegmentMatches | undefined)[] } => {
    const texts = job.sources.map((source) => textOf(space, source));
    const weighed = weighQuery(texts, job.query);
    const { query, meanLength, costs } = weighed;
    if (costs.reduce((sum, cost) => sum + cost, 0) > job.mostCost) return weighed;
    const [norms, home] = [new Norms(meanLength, query.ignoresLength), new Arena(space.heap, job.arena)];
    const matches = texts.map((text, index) => (costs[index] > 0 ? matchesIn(text, query, norms, home) : undefined));
    return { query, meanLength, costs, matches };
  },
);

export const evaluateTask = defineTask('evaluateText', function* (job: Job & { meanLength: number }, space): Resumable<
  SegmentMatches[]
> {
  const [norms, home] = [new Norms(job.meanLength, job.query.ignoresLength), new Arena(space.heap, job.arena)];
  const matches: SegmentMatches[] = [];
  for (const source of job.sources) {
    matches.push(matchesIn(textOf(space, source), job.query, norms, home));
    yield;
  }
  return matches;
});
