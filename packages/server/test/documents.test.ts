/** What a recorded answer cannot show: restarts, SQL beside the API, sizes, and the places where we differ on purpose. */

import { cpSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch, using } from '../../../test/support/databases.ts';
import { send } from './support/replay.mjs';
import { startServer, useServer } from './support/server.ts';

const server = useServer();
const bodyOf = async (...request) => (await server.ask(...request)).response;
const count = async (index, q = '*') => (await bodyOf('GET', `/${index}/_count?q=${q}`)).count;
const guard = ({ _seq_no, _primary_term }) => ({ if_seq_no: _seq_no, if_primary_term: _primary_term });

test('a sequence number is never given twice, across deletes, SQL, a crash and a backup', async () => {
  const [folder, crashed, backup] = [scratch(), scratch(), scratch()];
  const seen = [];
  const writeAndDelete = async (db) => {
    const locks = db.index('locks');
    seen.push((await locks.put('a', { n: 1 }))._seq_no);
    for (const sql of ['UPDATE locks SET n = 2', "DELETE FROM locks; INSERT INTO locks (_id, n) VALUES ('a', 3)"]) {
      await db.sql(sql);
      seen.push((await locks.get('a'))._seq_no);
    }
    seen.push((await locks.delete('a'))._seq_no);
  };
  await using(folder, {}, async (db) => {
    await writeAndDelete(db);
    await db.settle();
    cpSync(folder, crashed, { recursive: true });
  });
  await using(crashed, {}, async (db) => {
    await writeAndDelete(db);
    await db.sql('OPTIMIZE locks');
  });
  await using(crashed, {}, (db) => writeAndDelete(db).then(() => db.backup(backup)));
  await using(backup, {}, writeAndDelete);
  expect(seen).toEqual([...Array(16).keys()]);
});

test('the sequence number of a delete that found nothing is not given again after a crash', async () => {
  const [folder, crashed] = [scratch(), scratch()];
  await using(folder, {}, async (db) => {
    await db.index('locks').put('a', { n: 1 });
    expect(await db.index('locks').delete('b')).toMatchObject({ result: 'not_found', _seq_no: 1 });
    cpSync(folder, crashed, { recursive: true });
  });
  await using(crashed, {}, async (db) => expect((await db.index('locks').put('b', { n: 2 }))._seq_no).toBe(2));
});

test('a bulk is answered alike whether or not its answer is reshaped', async () => {
  const linesFor = (_index) => [
    ...['a', 'a', 'b', '"é\\', '","_version":', undefined].flatMap((_id) => [{ index: { _index, _id } }, { n: 1 }]),
    ...[{ create: { _index, _id: 'a' } }, {}, { update: { _index, _id: 'b', _source: true } }, { doc: { n: 2 } }],
    ...[
      { update: { _index, _id: 'b' } },
      { doc: { n: 2 } },
      { delete: { _index, _id: 'a' } },
      { delete: { _index, _id: 'z' } },
    ],
  ];
  const answers = [];
  for (const parameter of ['', '&pretty']) {
    const { items, errors } = await bodyOf('POST', `/_bulk?refresh${parameter}`, linesFor('shaped'));
    items[5].index._id = items[5].index._id.length;
    answers.push({ items, errors });
    await server.ask('DELETE', '/shaped');
  }
  expect(answers[0]).toEqual(answers[1]);
});

test('an index of format 1 keeps its numbers, and goes on beyond them', async () => {
  const folder = scratch();
  cpSync(new URL('../../../test/formats/1', import.meta.url), folder, { recursive: true });
  await using(folder, {}, async (db) => {
    const notes = db.index('memos');
    const [first, second] = [await notes.get('0'), await notes.get('1')];
    expect([first._seq_no, second._seq_no]).toEqual([1, 0]);
    await db.sql("UPDATE notes SET key = 'changed' WHERE _id = '1'");
    await expect(notes.put('1', {}, guard(second))).rejects.toMatchObject({ code: 'CONFLICT' });
    const written = await notes.put('0', { body: '北京' }, { ...guard(first), routing: 'r' });
    expect(written).toMatchObject({ _version: 3, _seq_no: 2 ** 32 + 1 });
    expect((await notes.search({ query: { match: { body: 'beijing' } } })).hits.total.value).toBe(11);
  });
});

test("SQL's writes refresh what follows from a field, and obey a block", async () => {
  const copies = { type: 'text', copy_to: 'all' };
  const properties = { title: copies, body: copies, all: { type: 'text' }, client: { type: 'ip' } };
  await bodyOf('PUT', '/chat', {
    mappings: { properties: { ...properties, code: { type: 'keyword', fields: { n: { type: 'long' } } } } },
  });
  await bodyOf('PUT', '/chat/_doc/1', { title: 'Trip', body: 'Flight to Beijing', client: '10.0.0.1', code: '7' });
  await server.sql("UPDATE chat SET body = 'redacted', client = '10.9.0.1', code = '8'");
  await server.sql("INSERT INTO chat (title, body, client) VALUES ('Trip', 'Train', '10.9.0.2')");
  const queries = ['all:flight', 'all:redacted', 'all:trip', 'all:train', 'client:%2210.9.0.0/16%22', 'code.n:8'];
  expect(await Promise.all(queries.map((q) => count('chat', q)))).toEqual([0, 1, 2, 1, 2, 1]);
  expect(await bodyOf('GET', '/chat/_doc/1')).toMatchObject({ _version: 2, _seq_no: 1, _source: { body: 'redacted' } });

  expect((await server.sql("UPDATE chat SET client = 'nowhere'")).error.reason).toContain('of type ip cannot take');
  await bodyOf('PUT', '/chat/_block/write');
  for (const sql of ['DELETE FROM chat', "INSERT INTO chat (title) VALUES ('x')"])
    expect((await server.sql(sql)).status).toBe(403);
});

test("SQL writes a date into the source in its field's format", async () => {
  const date = (format) => ({ type: 'date', format });
  const properties = {
    at: date('dd/MM/yyyy||dd/MM/yyyy HH:mm'),
    seen: { properties: { at: date('epoch_second') } },
    days: date('basic_date'),
    loose: { ...date('basic_date'), ignore_malformed: true },
  };
  await bodyOf('PUT', '/dated', { mappings: { properties } });
  const loose = '2020-01-01T00:00:00Z';
  await bodyOf('PUT', '/dated/_doc/1', { at: '01/01/2020', seen: { at: 1 }, days: ['20200101'], loose });
  const values = `TIMESTAMP '2024-03-22 10:30', TIMESTAMP '2024-01-01', [TIMESTAMP '2024-03-01']`;
  await server.sql(`INSERT INTO dated (_id, at, "seen.at", days) VALUES ('2', ${values})`);
  await server.sql(`UPDATE dated SET at = '2024-03-22 10:30', "seen.at" = '2024-01-01', days = ['2024-03-01']`);
  await server.sql(`INSERT INTO dated (_id, at, "seen.at", days) VALUES ('3', ${values})`);
  const source = { at: '22/03/2024 10:30', seen: { at: 1704067200 }, days: ['20240301'], n: 1 };
  for (const id of [1, 2, 3]) {
    expect(await bodyOf('POST', `/dated/_update/${id}`, { doc: { n: 1 } })).toMatchObject({ result: 'updated' });
    expect(await bodyOf('GET', `/dated/_source/${id}`)).toEqual(id === 1 ? { ...source, loose } : source);
  }
  expect((await server.sql("UPDATE dated SET at = '2024-03-22 10:30:05'")).error.reason).toContain('cannot hold');
});

test('an UPDATE leaves nothing of the old value, where fields differ only in letter case too', async () => {
  await bodyOf('PUT', '/cased/_doc/1', { note: 'kept', Note: 'secret' });
  await server.sql(`UPDATE cased SET "Note_2" = 'redacted'`);
  expect(await bodyOf('GET', '/cased/_source/1')).toEqual({ note: 'kept', Note: 'redacted' });
});

test('an id under another routing is refused, and the first document stays', async () => {
  await bodyOf('PUT', '/routed', { settings: { number_of_shards: 4 } });
  await bodyOf('PUT', '/routed/_doc/1?routing=a', { room: 'a' });
  const lines = [
    { delete: { _id: '1', routing: 'b' } },
    { index: { _id: '1', routing: 'b' } },
    {},
    { index: { _id: '1' } },
    {},
  ];
  const { items } = await bodyOf('POST', '/routed/_bulk', lines);
  expect(items.map((item) => Object.values(item)[0].status)).toEqual([404, 400, 400]);
  expect((await bodyOf('GET', '/routed/_doc/1?routing=a'))._source).toEqual({ room: 'a' });
});

test('a source comes back byte for byte, and an update keeps the spelling of what it leaves', async () => {
  const text = '{"price":10.0, "rate":0.1234567890123456789012,"z":1e2,"1":"\\u00e9"}';
  await send(server.url, { method: 'PUT', path: '/exact/_doc/1', text });
  const textAt = async (path) => (await fetch(server.url + path)).text();
  expect(await textAt('/exact/_source/1')).toBe(text);
  for (const path of ['/exact/_doc/1', '/exact/_search']) expect(await textAt(path)).toContain(text);
  await bodyOf('POST', '/_reindex', { source: { index: 'exact' }, dest: { index: 'copy' } });
  expect(await textAt('/copy/_source/1')).toBe(text);
  await bodyOf('POST', '/exact/_update/1', { doc: { z: 2 } });
  expect(await textAt('/exact/_source/1?_source_excludes=1')).toBe(
    '{"price":10.0,"rate":0.1234567890123456789012,"z":2}',
  );
});

test('a document that is too long, too wide or not UTF-8 fails alone', async () => {
  await bodyOf('PUT', '/faults', { settings: { 'mapping.total_fields.limit': 10_000 } });
  const wide = Object.fromEntries(Array.from({ length: 4100 }, (_, n) => [`f${n}`, n]));
  const documents = [{ n: 1 }, { text: 'x'.repeat(33 << 20) }, wide, { text: 'caf\xe9' }, { n: 2 }];
  const text = Buffer.from(
    documents.map((one) => `{"index":{"_type":"_doc"}}\r\n${JSON.stringify(one)}\r\n`).join(''),
    'latin1',
  );
  const { response } = await send(server.url, { method: 'POST', path: '/faults/_bulk', text });
  expect(response.items.map(({ index }) => index.status)).toEqual([201, 400, 400, 400, 201]);
});

test('a long bulk is checked whole, answered in order, and fits a small heap', async () => {
  vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=160');
  const { url, ask, stop } = await startServer().finally(vi.unstubAllEnvs);
  onTestFinished(stop);
  const text = Array.from(
    { length: 200_000 },
    (_, n) => `{"index":{"_id":"${n}"}}\n{"n":${n === 150_000 ? '"x"' : n}}\n`,
  ).join('');
  const bulk = (body) =>
    send(url, { method: 'POST', path: '/long/_bulk?filter_path=errors,items.*._id,error', text: body });
  expect((await bulk(`${text}{"nope":{}}\n`)).status).toBe(400);
  expect((await ask('HEAD', '/long')).status).toBe(404);
  const { errors, items } = (await bulk(text)).response;
  expect([errors, items.length, items.every(({ index }, n) => index._id === `${n}`)]).toEqual([true, 200_000, true]);
  expect((await ask('GET', '/long/_count')).response.count).toBe(199_999);
}, 60_000);

test('a pattern deletes no table that SQL made, and nothing at all if the cluster asks for names', async () => {
  await server.sql('CREATE TABLE "Kept" (n INTEGER); CREATE TABLE keys (n INTEGER)');
  await bodyOf('PUT', '/kite');
  const statuses = async (...paths) =>
    Promise.all(paths.map(async (path) => (await server.ask('DELETE', path)).status));
  expect(await statuses('/k*', '/kept')).toEqual([400, 404]);
  await bodyOf('PUT', '/_cluster/settings', { transient: { 'action.destructive_requires_name': true } });
  expect(await statuses('/ki*', '/Kept,keys')).toEqual([400, 200]);
  await bodyOf('PUT', '/_cluster/settings', { transient: { 'action.*': null } });
  expect([await statuses('/ki*'), await bodyOf('GET', '/k*')]).toEqual([[200], {}]);
  expect((await server.sql('SHOW TABLES')).rows.flat()).not.toContain('(cluster)');
});

test('under a stream of writes, a block through an alias is final, and a pattern is deleted', async () => {
  await bodyOf('PUT', '/busy-1', { aliases: { busy: {} } });
  let [isWriting, created] = [true, 0];
  const writers = Array.from({ length: 8 }, async () => {
    while (isWriting) if ((await server.ask('POST', '/busy/_doc?require_alias', { n: 1 })).status === 201) created++;
  });
  await expect.poll(() => created, { timeout: 10_000 }).toBeGreaterThan(20);
  await bodyOf('PUT', '/busy/_block/write');
  const blocked = await count('busy');
  await setTimeout(100);
  expect([await count('busy'), created]).toEqual([blocked, blocked]);
  await bodyOf('PUT', '/busy/_settings', { 'blocks.write': false });
  await expect.poll(() => created, { timeout: 10_000 }).toBeGreaterThan(blocked + 20);
  const { status } = await server.ask('DELETE', '/busy-*');
  isWriting = false;
  await Promise.all(writers);
  expect([status, await bodyOf('GET', '/busy*')]).toEqual([200, {}]);
});

test('a task can be watched, paced and cancelled, and meets a later write as a conflict', async () => {
  await bodyOf(
    'POST',
    '/paced/_bulk',
    [1, 2, 3].flatMap((n) => [{ index: { _id: n } }, { n }]),
  );
  const start = async () => {
    const path =
      '/paced/_update_by_query?wait_for_completion=false&scroll_size=1&requests_per_second=0.001&conflicts=proceed';
    const { task } = await bodyOf('POST', path, { sort: 'n', script: 'ctx._source.n += 10' });
    await expect.poll(async () => (await bodyOf('GET', `/_tasks/${task}`)).task.status.updated).toBe(1);
    return task;
  };
  const ended = async (task) => (await bodyOf('GET', `/_tasks/${task}?wait_for_completion=true`)).response;
  const first = await start();
  await bodyOf('PUT', '/paced/_doc/3', { n: 100 });
  await bodyOf('POST', `/_update_by_query/${first}/_rethrottle?requests_per_second=-1`);
  expect(await ended(first)).toMatchObject({ total: 3, updated: 2, version_conflicts: 1 });
  const second = await start();
  await bodyOf('POST', `/_tasks/${second}/_cancel`);
  expect(await ended(second)).toMatchObject({ updated: 1, canceled: 'by user request' });
  expect((await server.sql('SELECT n FROM paced ORDER BY _id')).rows).toEqual([[21], [12], [100]]);
});

test('retention deletes old indices, and never one that is written to or has no policy', async () => {
  await bodyOf('PUT', '/_cluster/settings', { persistent: { 'indices.lifecycle.poll_interval': '1s' } });
  for (const [name, min_age] of Object.entries({ brief: '1s', long: '1d' }))
    await bodyOf('PUT', `/_ilm/policy/${name}`, {
      policy: { phases: { delete: { min_age, actions: { delete: {} } } } },
    });
  await bodyOf('PUT', '/aged-brief', { settings: { 'lifecycle.name': 'brief' } });
  await bodyOf('PUT', '/aged-long', { settings: { 'lifecycle.name': 'long' } });
  await bodyOf('PUT', '/aged-written', {
    settings: { 'lifecycle.name': 'brief' },
    aliases: { latest: { is_write_index: true } },
  });
  await bodyOf('PUT', '/aged-plain');
  const template = { lifecycle: { data_retention: '1s' } };
  await bodyOf('PUT', '/_index_template/aged', { index_patterns: 'aged-stream', data_stream: {}, template });
  await bodyOf('POST', '/aged-stream/_doc', { '@timestamp': 0 });
  const names = async () => Object.keys(await bodyOf('GET', '/aged-*'));
  const kept = ['.ds-aged-stream-000002', 'aged-long', 'aged-plain', 'aged-written'];
  await expect.poll(names, { timeout: 20_000 }).toEqual(kept);
  await setTimeout(1100);
  expect(await names()).toEqual(kept);
}, 30_000);

test('the status routes that tools ask for', async () => {
  expect(Object.values((await bodyOf('GET', '/_nodes/_all/http')).nodes)[0].http.publish_address).toBe(
    new URL(server.url).host,
  );
  expect(Object.keys(Object.values((await bodyOf('GET', '/_nodes/stats/jvm')).nodes)[0])).toContain('jvm');
  expect((await server.ask('GET', '/_cluster/health?wait_for_nodes=3&timeout=10ms')).status).toBe(408);
  expect((await server.ask('GET', '/_stats/merge')).status).toBe(400);
  expect(await (await fetch(`${server.url}/_cat/health?v&h=status,node.total`)).text()).toBe(
    'status node.total\ngreen  1\n',
  );
});
