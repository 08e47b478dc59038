/** Searches of one pattern over a year of daily indices. */
import { bulkOf, MAPPINGS, SEARCHED, sentAt } from '../data/messages.mjs';
import { withServer } from '../engines/search-servers.mjs';
import { median, timed } from '../support/measure.mjs';
import { figure, table, targets } from '../support/report.mjs';

const DAILY_ROWS = 2000;
const CONVERSATIONS = 200;

export const engines = ['opensearch', 'ordinaldb'];
export const datasets = () => [];

function bodiesFor(days) {
  const newest = [{ sent: 'desc' }];
  const busiest = { terms: { field: 'conversation', shard_size: CONVERSATIONS } };
  return {
    'the newest hits for a word': { query: { match: { text: SEARCHED.middling } }, sort: newest },
    'the busiest conversations, and counts over time': {
      size: 0,
      aggs: { busiest, overTime: { date_histogram: { field: 'sent', fixed_interval: '3h' } } },
    },
    'the last week': {
      query: { range: { sent: { gte: sentAt((days - 7) * DAILY_ROWS) } } },
      sort: newest,
      aggs: { busiest },
    },
  };
}

const answerOf = ({ hits, aggregations = {} }) =>
  JSON.stringify([
    hits.total.value,
    hits.hits.map(({ sort }) => sort),
    Object.keys(aggregations)
      .sort()
      .map((name) => aggregations[name].buckets.map(({ key, doc_count: count }) => [key, count])),
  ]);

export const measure = (engine, { scale, only }, log) =>
  withServer(engine, async (send) => {
    const days = Math.max(7, Math.round(365 * scale));
    const definition = JSON.stringify({ settings: { number_of_replicas: 0 }, mappings: MAPPINGS });
    for (let day = 0; day < days; day++) {
      await send('PUT', `/day-${day}`, definition);
      await send('POST', `/day-${day}/_bulk?refresh=true`, bulkOf(day * DAILY_ROWS, DAILY_ROWS, CONVERSATIONS));
    }
    const results = {};
    for (const [label, body] of Object.entries(bodiesFor(days)).filter(([label]) => only.test(label))) {
      const text = JSON.stringify({ ...body, track_total_hits: true });
      const runs = [];
      while (runs.length < 60) runs.push(await timed(() => send('POST', '/day-*/_search?request_cache=false', text)));
      results[label] = { ms: median(runs.slice(40).map(({ ms }) => ms)), answer: answerOf(runs[0].answer) };
      log(`${label}: ${figure(results[label].ms)} ms`);
    }
    return results;
  });

export function report({ ordinaldb: ours, opensearch: peer }) {
  const pairs = Object.keys(ours ?? peer).map((label) => [label, ours?.[label], peer?.[label]]);
  const wrongCount = ours && peer ? pairs.filter(([, a, b]) => a.answer !== b.answer).length : Number.NaN;
  return {
    isWrong: wrongCount > 0,
    blocks: [
      targets([
        ["Answers equal OpenSearch's", wrongCount, ' differ', (count) => count === 0],
        ...pairs.map(([label, a, b]) => [`No slower: ${label}`, b?.ms / a?.ms, 'x', (x) => x >= 1]),
      ]),
      table(
        ['search', 'ordinaldb ms', 'opensearch ms'],
        pairs.map(([label, a, b]) => [label, figure(a?.ms), figure(b?.ms)]),
      ),
    ],
  };
}
