/** The best 3 messages in each of the top 10 conversations, over HTTP, at rest and while messages arrive. */
import { setTimeout as sleep } from 'node:timers/promises';
import { bulkOf, MAPPINGS, SEARCHED } from '../data/messages.mjs';
import { withServer } from '../engines/search-servers.mjs';
import { median, timed } from '../support/measure.mjs';
import { figure, table, targets } from '../support/report.mjs';

const BULK_ROWS = 10_000;
const COMMIT_ROWS = 1000;

export const engines = ['opensearch', 'ordinaldb'];
export const datasets = () => [];

const bodyFor = (word) =>
  JSON.stringify({
    size: 0,
    track_total_hits: true,
    query: { match: { text: word } },
    aggs: {
      top: {
        terms: { field: 'conversation', order: { score: 'desc' } },
        aggs: { score: { max: { script: '_score' } }, best: { top_hits: { size: 3 } } },
      },
    },
  });

async function measureServer(request, { scale, seconds }, log) {
  const send = (method, path, body) => request(method, `/messages${path}`, body);
  const search = (word) => timed(() => send('POST', '/_search?request_cache=false', bodyFor(word)));
  const [rowCount, conversationCount] = [5e6 * scale, 1e6 * scale];

  let next = 0;
  const nextBulk = (count) => {
    next += count;
    return Buffer.from(bulkOf(next - count, count, conversationCount));
  };
  const bulks = Array.from({ length: Math.ceil(rowCount / BULK_ROWS) }, () => nextBulk(BULK_ROWS));
  await send('PUT', '', JSON.stringify({ settings: { number_of_replicas: 0 }, mappings: MAPPINGS }));
  const fill = async () => {
    while (bulks.length > 0) await send('POST', '/_bulk', bulks.shift());
  };
  const { ms: loadMs } = await timed(() => Promise.all([fill(), fill()]).then(() => send('POST', '/_refresh')));
  log(`loaded in ${figure(loadMs)} ms`);
  await sleep(50_000 * scale);

  const words = {};
  for (const [label, word] of Object.entries(SEARCHED)) {
    const runs = [];
    while (runs.length < 40) runs.push(await search(word));
    const { hits, aggregations } = runs[0].answer;
    const answer = [hits.total.value, ...aggregations.top.buckets.map(({ key }) => key)];
    words[label] = { ms: median(runs.slice(20).map(({ ms }) => ms)), answer };
  }
  for (const [label, word] of Object.entries(SEARCHED)) {
    const deadline = performance.now() + 10_000 * seconds;
    const writing = (async () => {
      while (performance.now() < deadline)
        await Promise.all([send('POST', '/_bulk?refresh=true', nextBulk(COMMIT_ROWS)), sleep(1000)]);
    })();
    // Searches arrive ten a second, whether or not the last has been answered, so a stall delays all that it should.
    const searches = [];
    while (performance.now() < deadline) searches.push(search(word)) && (await sleep(100));
    const times = (await Promise.all(searches)).map(({ ms }) => ms).sort((a, b) => a - b);
    await writing;
    words[label].p99 = times[Math.ceil(0.99 * times.length) - 1];
    log(`${label}: ${figure(words[label].ms)} ms, and ${figure(words[label].p99)} ms at the 99th percentile`);
  }
  return { rowsPerSecond: (1000 * rowCount) / loadMs, words };
}

export const measure = (engine, options, log) => withServer(engine, (send) => measureServer(send, options, log));

export function report({ ordinaldb: ours, opensearch: peer }) {
  const pairs = Object.keys(SEARCHED).map((label) => [label, ours?.words[label], peer?.words[label]]);
  const wrongCount =
    ours && peer ? pairs.filter(([, a, b]) => String(a.answer) !== String(b.answer)).length : Number.NaN;
  const rows = pairs.map(([label, a, b]) => [
    label,
    ...[(a ?? b).answer[0], a?.ms, b?.ms, a?.p99, b?.p99].map((value) => figure(value)),
  ]);
  return {
    isWrong: wrongCount > 0,
    blocks: [
      targets([
        ["Totals and top conversations equal OpenSearch's", wrongCount, ' differ', (count) => count === 0],
        ...pairs.flatMap(([label, a, b]) => [
          [`${label} word: 3x faster at rest`, b?.ms / a?.ms, 'x', (x) => x >= 3],
          [`${label} word: 20x faster at the 99th percentile under writes`, b?.p99 / a?.p99, 'x', (x) => x >= 20],
        ]),
        [
          `Bulk indexing 1.5x as fast (${figure(ours?.rowsPerSecond)} and ${figure(peer?.rowsPerSecond)} a second)`,
          ours?.rowsPerSecond / peer?.rowsPerSecond,
          'x',
          (x) => x >= 1.5,
        ],
      ]),
      table(['word', 'matches', 'ordinaldb ms', 'opensearch ms', 'ordinaldb p99 ms', 'opensearch p99 ms'], rows),
    ],
  };
}
