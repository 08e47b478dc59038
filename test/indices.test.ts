/** The search API with no server. */

import { open } from 'ordinaldb';
import { expect, test } from 'vitest';
import { scratch, using } from './support/databases.ts';

const MAPPINGS = { properties: { room: { type: 'keyword' }, body: { type: 'text', analyzer: 'pinyin' } } };
const idsOf = ({ hits }) => hits.hits.map(({ _id }) => _id).sort();

test('an index is declared, written by id, and searched by pattern and alias, before and after a restart', async () => {
  const folder = scratch();
  await using(folder, {}, async (db) => {
    const template = { mappings: MAPPINGS, aliases: { lobby: { filter: { term: { room: 'lobby' } } } } };
    await db.request('PUT', '/_index_template/chat', { index_patterns: ['chat-*'], template });
    const chat = db.index('chat-1');
    expect(await chat.exists()).toBe(false);
    await chat.create({ settings: { number_of_shards: 2 } });
    expect(await chat.put('a/1?', { room: 'lobby', body: '北京', n: 2n ** 60n })).toMatchObject({ result: 'created' });
    const { items } = await chat.bulk([
      { create: { _id: 'b' } },
      { room: 'hall', body: '北京' },
      { delete: { _id: 'c' } },
    ]);
    expect(items).toMatchObject([{ create: { status: 201 } }, { delete: { status: 404 } }]);
    expect(await chat.update('a/1?', { doc: { read: true } })).toMatchObject({ _version: 2 });
    await expect(chat.put('b', {}, { op_type: 'create' })).rejects.toMatchObject({ code: 'CONFLICT', status: 409 });
    await expect(chat.put('b', {}, { ruoting: 'x' })).rejects.toThrow('Did you mean "routing"?');
    // Closing waits for a write that is under way.
    void db.index('chat-2').put('d', { room: 'lobby', body: '北京烤鸭' });
  });
  await using(folder, {}, async (db) => {
    const body = { query: { match: { body: 'beijing' } } };
    expect(idsOf(await db.index('chat-*').search(body))).toEqual(['a/1?', 'b', 'd']);
    expect(idsOf(await db.index('lobby').search(body))).toEqual(['a/1?', 'd']);
    expect((await db.index('chat-1').get('a/1?'))._source).toEqual({
      room: 'lobby',
      body: '北京',
      n: 2n ** 60n,
      read: true,
    });
    expect(await db.index('chat-1').delete('b')).toMatchObject({ result: 'deleted' });
    expect(await db.index('chat-1').get('b')).toBeUndefined();
    await db.index('chat-2').drop();
    expect(await db.request('GET', '/_cat/indices?h=index')).toBe('chat-1\n');
    expect(await db.tables()).toEqual(['chat-1']);
  });
  await using(folder, { readOnly: true }, (db) =>
    expect(db.index('chat-1').add({})).rejects.toMatchObject({ code: 'READ_ONLY' }),
  );
});

test("a hit's source that is changed and written back is written as changed", () =>
  using(':memory:', {}, async (db) => {
    await db.index('notes').put('a', { n: 1 });
    const [{ _source }] = (await db.table('notes').search({})).hits.hits;
    _source.n = 2;
    await db.index('notes').put('a', _source);
    expect((await db.index('notes').get('a'))._source).toEqual({ n: 2 });
  }));

test('a data stream is dropped by its name, and messages name what exists', async () => {
  const db = await open(':memory:');
  try {
    const properties = { t: { type: 'text', fields: { raw: { type: 'keyword' } } }, bare: { type: 'text' } };
    const template = { index_patterns: ['l-*'], data_stream: {}, template: { mappings: { properties } } };
    await db.request('PUT', '/_index_template/l', template);
    const stream = db.index('l-a');
    await stream.add({ '@timestamp': 1 });
    await expect(stream.search({ sort: ['t'] })).rejects.toThrow('a keyword field, such as "t.raw".');
    await expect(stream.search({ sort: ['bare'] })).rejects.toThrow(/a keyword field\.$/);
    await expect(stream.search({}, { onWarning() {} })).rejects.toThrow('index.search() has no option "onWarning"');
    await expect(db.sql('FROM "l-a"')).rejects.toThrow('backing indices, such as ".ds-l-a-000001"');
    await stream.drop();
    expect(await stream.exists()).toBe(false);
    await expect(stream.drop()).rejects.toThrow('no such index [l-a]');
  } finally {
    await db.close();
  }
});
