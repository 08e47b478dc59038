import { beforeAll, expect, test } from 'vitest';
import { times } from '../../../test/support/databases.ts';
import { useServer } from '../../server/test/support/server.ts';

const server = useServer();
const search = async (body, path = '/pages/_search') => (await server.ask('POST', path, body)).response;
const idsOf = ({ hits }) => hits.hits.map(({ _id }) => Number(_id));
/** Half hours around the one that Berlin's clocks repeat. */
const START = Date.parse('2024-10-26T22:00:00Z');
const COUNT = 12;

beforeAll(async () => {
  await server.ask('PUT', '/pages', { mappings: { properties: { at: { type: 'date', format: 'epoch_second' } } } });
  await server.ask(
    'POST',
    '/pages/_bulk',
    times(COUNT, (n) => [{ index: { _id: n } }, { at: START / 1000 + n * 1800, half: n % 2 }]).flat(),
  );
});

test.each([undefined, 'yyyy-MM-dd', 'yyyy-MM-dd HH:mm', 'yyyy'])(
  'composite pages through every hour once in the format %s',
  async (format) => {
    const sources = [
      { hour: { date_histogram: { field: 'at', calendar_interval: '1h', time_zone: 'Europe/Berlin', format } } },
    ];
    const counts = [];
    for (let after = null; counts.length <= COUNT; ) {
      const { page } = (await search({ size: 0, aggs: { page: { composite: { size: 1, sources, after } } } }))
        .aggregations;
      if (page.buckets.length === 0) break;
      counts.push(page.buckets[0].doc_count);
      after = page.after_key;
    }
    expect(counts).toEqual(times(COUNT / 2, () => 2));
  },
);

test.each([undefined, 'yyyy-MM-dd'])('search_after pages through every date once in the format %s', async (format) => {
  const ids = [];
  for (let after = null; ids.length < COUNT; ) {
    const response = await search({ size: 5, sort: { at: { format } }, search_after: after ?? undefined });
    ids.push(...idsOf(response));
    after = response.hits.hits.at(-1).sort;
  }
  expect(ids).toEqual(times(COUNT, (n) => n));
});

test.each([
  ['/pages/_search', { search_after: [0] }],
  ['/pages/_search?scroll=1m', {}],
])('collapse is refused where its groups would repeat: %s', async (path, more) => {
  expect((await search({ collapse: { field: 'half' }, sort: 'at', ...more }, path)).status).toBe(400);
});

test('slices and partitions divide the documents and the terms', async () => {
  const slices = await Promise.all(
    times(3, (id) => search({ size: 99, slice: { id, max: 3 } }, '/pages/_search?scroll=1m')),
  );
  expect(slices.flatMap(idsOf).sort((a, b) => a - b)).toEqual(times(COUNT, (n) => n));
  expect(slices.every((slice) => idsOf(slice).length < COUNT)).toBe(true);
  const parts = await Promise.all(
    times(2, (partition) =>
      search({ aggs: { at: { terms: { field: 'at', size: 99, include: { partition, num_partitions: 2 } } } } }),
    ),
  );
  expect(parts.flatMap(({ aggregations }) => aggregations.at.buckets.map(({ key }) => key)).sort()).toEqual(
    times(COUNT, (n) => START + n * 1_800_000),
  );
});

test('a point in time keeps its snapshot, through failures too, until it is deleted', async () => {
  await server.ask('POST', '/moment/_bulk', times(4, (n) => [{ index: { _id: n } }, { same: 1 }]).flat());
  const { id } = (await server.ask('POST', '/moment/_pit?keep_alive=1m')).response;
  const { pit_id: other } = (await server.ask('POST', '/moment/_search/point_in_time?keep_alive=1m')).response;
  await server.ask('DELETE', '/moment/_doc/3');
  await server.ask('POST', '/moment/_forcemerge');
  expect((await search({ pit: { id }, query: { none: {} } }, '/_search')).status).toBe(400);
  const first = await search({ pit: { id }, size: 2, sort: 'same' }, '/_search');
  const second = await search({ pit: { id }, sort: 'same', search_after: first.hits.hits[1].sort }, '/_search');
  expect([...idsOf(first), ...idsOf(second)]).toEqual([0, 1, 2, 3]);
  await server.ask('DELETE', '/_pit', { id });
  expect((await search({ pit: { id } }, '/_search')).status).toBe(404);
  expect((await search({ pit: { id: other } }, '/_search')).hits.total.value).toBe(4);
  expect((await server.ask('DELETE', '/_search/point_in_time/_all')).response.pits).toEqual([
    { pit_id: other, successful: true },
  ]);
});

test('a DECIMAL falls in its own bucket', async () => {
  await server.sql(
    'CREATE TABLE prices (price DECIMAL(6, 2)); INSERT INTO prices VALUES (0.30), (0.39), (0.60), (0.70)',
  );
  const { aggregations } = await search(
    { aggs: { h: { histogram: { field: 'price', interval: 0.1 } } } },
    '/prices/_search',
  );
  expect(aggregations.h.buckets.map(({ key, doc_count: count }) => `${key}: ${count}`)).toEqual([
    '0.3: 2',
    '0.4: 0',
    '0.5: 0',
    '0.6: 1',
    '0.7: 1',
  ]);
});
