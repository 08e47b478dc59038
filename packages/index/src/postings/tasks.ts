/** The tasks of a text search. A cheap one takes only the first. */

import { Arena, defineTask, type Resumable } from '@ordinaldb/runtime';
import { Evaluation, type Norms } from './evaluate.ts';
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

function matchesIn(text: SegmentText, query: TextQuery, norms: Norms, target: Arena): SegmentMatches {
  return text.space.scope(() => {
    const hits = new Evaluation(text, norms).hitsOf(query);
    const { rows, objects } = text.addressesOf(hits.rows);
    const run = { count: rows.length, rows: target.store(rows), values: target.store(hits.scores) };
    return objects ? { ...run, objects: target.store(objects) } : run;
  });
}

/** So many postings are read by the task that counts them. */
const FEW_POSTINGS = 32_768;

type Found = Weighed | (SegmentMatches | undefined)[];

/** Weighs a query in each table. Where it has few postings, this gives the matches of each segment that has any instead. */
export const weighTask = defineTask(
  'weigh',
  function* (job: Omit<Job, 'sources'> & { tables: readonly Job['sources'][] }, space): Resumable<Found[]> {
    const target = new Arena(space.heap, job.arena);
    const found: Found[] = [];
    let room = FEW_POSTINGS;
    for (const sources of job.tables) {
      if (found.length > 0) yield;
      using _ = space.openScope();
      const texts = sources.map((source) => textOf(space, source));
      const weighed = weighQuery(texts, job.query);
      const { query, meanLength, costs } = weighed;
      const cost = costs.reduce((sum, each) => sum + each, 0);
      if (cost > room) {
        found.push(weighed);
        continue;
      }
      room -= cost;
      const norms = { meanLength, ignoresLength: query.ignoresLength };
      found.push(texts.map((text, index) => (costs[index] > 0 ? matchesIn(text, query, norms, target) : undefined)));
    }
    return found;
  },
);

export const evaluateTask = defineTask('evaluateText', function* (job: Job & { meanLength: number }, space): Resumable<
  SegmentMatches[]
> {
  const [norms, target] = [
    { meanLength: job.meanLength, ignoresLength: job.query.ignoresLength },
    new Arena(space.heap, job.arena),
  ];
  const matches: SegmentMatches[] = [];
  for (const source of job.sources) {
    matches.push(matchesIn(textOf(space, source), job.query, norms, target));
    yield;
  }
  return matches;
});
