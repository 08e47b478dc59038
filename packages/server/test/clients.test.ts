import { Client as Elastic } from '@elastic/elasticsearch';
import { Client as OpenSearch } from '@opensearch-project/opensearch';
import { expect, test } from 'vitest';
import { useServer } from './support/server.ts';

const server = useServer(':memory:', '--token', 'sesame');
const messages = Array.from({ length: 2500 }, (_, n) => ({
  n,
  room: `r${n % 7}`,
  body: n % 100 ? 'all is well' : '北京 is late',
}));
const mappings = { properties: { room: { type: 'keyword' }, body: { type: 'text', analyzer: 'pinyin' } } };

test.each([
  [
    'elastic',
    () => new Elastic({ node: server.url, auth: { apiKey: 'sesame' }, compression: true }),
    (answer) => answer,
  ],
  [
    'opensearch',
    () => new OpenSearch({ node: server.url, auth: { username: 'any', password: 'sesame' } }),
    ({ body }) => body,
  ],
])('the %s client and its helpers work unchanged', async (index, connect, bodyOf) => {
  const client = connect();
  expect(bodyOf(await client.ping())).toBe(true);
  await client.indices.create({
    index,
    body: { mappings, aliases: { [`${index}-r0`]: { filter: { term: { room: 'r0' } } } } },
  });
  const onDocument = ({ n }) => ({ index: { _index: index, _id: `m/${n}` } });
  const stats = await client.helpers.bulk({
    datasource: messages,
    onDocument,
    flushBytes: 20_000,
    refreshOnCompletion: true,
  });
  expect(stats).toMatchObject({ successful: 2500, failed: 0 });

  await client.update({ index, id: 'm/1', body: { doc: { room: 'lobby' } } });
  const got = bodyOf(await client.get({ index, id: 'm/1' }));
  expect(got).toMatchObject({ _version: 2, _source: { n: 1, room: 'lobby' } });
  const stale = client.index({ index, id: 'm/1', if_seq_no: got._seq_no - 1, if_primary_term: 1, body: { n: 0 } });
  await expect(stale).rejects.toMatchObject({ meta: { statusCode: 409 } });
  const { docs } = bodyOf(await client.mget({ index, body: { ids: ['m/2', 'absent'] } }));
  expect(docs.map(({ found }) => found)).toEqual([true, false]);

  for (const word of ['beijing', 'bj', '北京']) {
    const found = await client.helpers.search({
      index,
      body: { size: 2, sort: 'n', query: { match: { body: word } } },
    });
    expect(found.map(({ n }) => n)).toEqual([0, 100]);
  }
  expect(bodyOf(await client.count({ index: `${index}-r0`, q: 'late' })).count).toBe(4);

  const seen = [];
  for await (const { n } of client.helpers.scrollDocuments({ index, body: { size: 1000, sort: '_doc' } })) {
    if (seen.push(n) === 1) await client.deleteByQuery({ index, body: { query: { range: { n: { gte: 10 } } } } });
  }
  expect(seen.sort((a, b) => a - b)).toEqual(messages.map(({ n }) => n));

  const searches = client.helpers.msearch({ flushInterval: 10 });
  expect((await searches.search({ index }, { size: 20 })).documents).toHaveLength(10);
  searches.stop();
  await client.indices.delete({ index });
  expect(bodyOf(await client.indices.exists({ index }))).toBe(false);
  await client.close();
});
