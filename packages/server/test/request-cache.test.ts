import { expect, test } from 'vitest';
import { useServer } from './support/server.ts';

const server = useServer();

test('`_stats` counts the hits of the aggregate cache, which `request_cache=false` passes by', async () => {
  await server.sql('CREATE TABLE logs AS SELECT range % 1000 AS latency FROM range(400000)');
  const body = { size: 0, aggs: { total: { sum: { field: 'latency' } } } };
  const hitsAfterSearches = async (path) => {
    for (let use = 0; use < 3; use++)
      expect((await server.ask('POST', path, body)).response.aggregations.total.value).toBe(400 * 499_500);
    return (await server.ask('GET', '/logs/_stats/request_cache')).response._all.total.request_cache.hit_count;
  };
  expect(await hitsAfterSearches('/logs/_search?request_cache=false')).toBe(0);
  expect(await hitsAfterSearches('/logs/_search')).toBeGreaterThan(0);
});
