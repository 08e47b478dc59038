/** Checks against a real cluster, which scripts/check-trino.mjs runs. Each says what it has shown, or throws. */
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { globSync } from 'tinyglobby';
import { ask } from '../../../../benchmarks/engines/trino-cluster.mjs';
import { open } from '../../../../dist/index.js';

const FLIGHTS = join(import.meta.dirname, '../../../../node_modules/vega-datasets/data/flights-3m.parquet');
const tuples = async (db, sql, ...rest) => (await db.sql(sql, ...rest)).tuples();

export async function checkRepublishing({ cluster, folder, schema }) {
  const target = { to: join(folder, 'the lake'), trino: cluster.url(schema) };
  const [db, remote] = [await open(join(folder, 'db')), await open(target.trino)];
  const totals = 'SELECT count(*), count(DISTINCT id), sum(id) FROM t';
  const seen = new Set();
  const published = new Set();
  const publish = async (change) => {
    await db.sql(change);
    published.add(String(await tuples(db, totals)));
    const { filesWritten, filesKept } = await db.publish('T', target);
    assert.deepEqual(await tuples(remote, totals), await tuples(db, totals));
    return [filesWritten, filesKept];
  };
  assert.deepEqual(await publish('CREATE TABLE T AS SELECT range AS Id FROM range(50000)'), [1, 0]);
  let isReading = true;
  const reader = (async () => {
    while (isReading) seen.add(String(await ask(cluster.origin, totals.replace('FROM t', `FROM hive.${schema}.t`))));
  })();
  assert.deepEqual(await publish('INSERT INTO t FROM range(50000, 90000)'), [1, 1]);
  assert.deepEqual(await publish('DELETE FROM t WHERE id > 70000'), [1, 1]);
  assert.deepEqual(await publish('OPTIMIZE t'), [1, 0]);
  isReading = false;
  await reader;
  assert.deepEqual(
    [...seen].filter((answer) => !published.has(answer)),
    [],
    'a reader saw part of a publish',
  );

  const folders = () => globSync('*/*/_publish=*', { cwd: target.to, onlyDirectories: true, absolute: true });
  await publish(`ALTER TABLE t ADD "it's ""new""" VARCHAR[]; UPDATE t SET "it's ""new""" = ['a', NULL] WHERE id = 3`);
  assert.equal(folders().length, 1, 'replaced rows are still in the lake');
  const [here, there] = await Promise.all([db, remote].map((side) => side.sql('FROM t ORDER BY id LIMIT 5')));
  assert.deepEqual([there.columns, there.tuples()], [here.columns, here.tuples()]);
  await assert.rejects(remote.sql('DELETE FROM t'), { code: 'READ_ONLY' });
  await Promise.all([db.close(), remote.close()]);
  return `inserts, deletes, merges and a new column arrive, and a reader saw ${seen.size} states, all whole`;
}

export async function checkPublishingToS3({ cluster, s3, folder, schema }) {
  const target = { to: `${s3.url}/published`, trino: cluster.url(schema, 's3'), grace: 0 };
  const [db, remote] = [await open(join(folder, 'db')), await open(target.trino)];
  const publish = async (change) => {
    await db.sql(change);
    const { filesWritten, filesKept } = await db.publish('t', target);
    const totals = 'SELECT count(*), sum(id) FROM t';
    assert.deepEqual(await tuples(remote, totals), await tuples(db, totals));
    const { Contents } = await s3.client.send(new ListObjectsV2Command({ Bucket: s3.bucket, Prefix: 'published/' }));
    return [filesWritten, filesKept, Contents.filter(({ Key }) => Key.endsWith('.parquet')).length];
  };
  assert.deepEqual(await publish('CREATE TABLE t AS SELECT range AS id FROM range(50000)'), [1, 0, 1]);
  assert.deepEqual(await publish('INSERT INTO t FROM range(50000, 90000)'), [1, 1, 3]);
  assert.deepEqual(await publish('DELETE FROM t WHERE id > 70000'), [1, 1, 3]);
  assert.deepEqual(await publish('DELETE FROM t'), [0, 0, 0]);
  await Promise.all([db.close(), remote.close()]);
  return 'Trino reads from S3, only changes are sent, and deleted rows leave the bucket';
}

export async function checkStores({ cluster, folder, schema }) {
  const to = join(folder, 'lake');
  const [first, second] = [schema, `${schema}2`].map((name) => ({ to, trino: cluster.url(name), grace: 0 }));
  const publish = async (name, change, target) => {
    const db = await open(join(folder, name));
    await db.sql(change);
    return db.publish('t', target).finally(() => db.close());
  };
  const seen = async (name) => (await ask(cluster.origin, `SELECT id FROM hive.${name}.t ORDER BY 1`)).flat();

  // The first release kept no origin, and had no schema in its paths.
  const db = await open(join(folder, 'db'));
  await db.sql('CREATE TABLE t AS SELECT 1::BIGINT AS id');
  const { store } = await db.publish('t', second);
  const [root, files] = [join(to, 't__files'), `hive.${schema}.t__files`];
  const old = join(root, `_store=${store}`, '_publish=1-1');
  mkdirSync(old, { recursive: true });
  await db.sql('COPY (SELECT id, 0::BIGINT AS _ordinaldb_row FROM t) TO $1', [join(old, '0-old.parquet')]);
  await db.close();
  const keys = "ARRAY['_store', '_publish']";
  for (const sql of [
    `CREATE SCHEMA hive.${schema}`,
    `CREATE TABLE ${files} (_ordinaldb_row BIGINT, id BIGINT, _store VARCHAR, _publish VARCHAR)
     WITH (format = 'PARQUET', partitioned_by = ${keys}, external_location = 'file://${root}')`,
    `CALL hive.system.register_partition('${schema}', 't__files', ${keys}, ARRAY['${store}', '1-1'], 'file://${old}')`,
  ])
    await ask(cluster.origin, sql);

  await publish('db', 'INSERT INTO t VALUES (2)', first);
  assert.deepEqual([await seen(schema), await seen(`${schema}2`), globSync('**', { cwd: root })], [[1, 2], [1], []]);
  renameSync(join(folder, 'db'), join(folder, 'moved'));
  await publish('moved', 'INSERT INTO t VALUES (3)', first);
  cpSync(join(folder, 'moved'), join(folder, 'copy'), { recursive: true });
  await assert.rejects(publish('copy', 'UPDATE t SET id = id + 3', first), /Set the option store/);
  assert.deepEqual(await seen(schema), [1, 2, 3]);
  await publish('copy', 'SELECT 1', { ...first, store: 'copy' });
  assert.deepEqual([await seen(schema), await seen(`${schema}2`)], [[1, 2, 3, 4, 5, 6], [1]]);
  return 'two schemas share a folder, an older table carries on, a moved database keeps its store, and a copy must name one';
}

export async function checkAttach({ cluster }) {
  const db = await open(':memory:');
  await db.sql(
    `ATTACH '${cluster.url('tiny', 'tpch')}' AS lake; CREATE TABLE wanted AS FROM (VALUES (7, 'seven'), (8, 'eight')) v(key, word)`,
  );
  const joined =
    "SELECT word, name FROM wanted JOIN lake.nation ON nationkey = key WHERE strip_accents(name) LIKE 'G%' AND regionkey = 3";
  assert.deepEqual(await tuples(db, joined), [['seven', 'GERMANY']]);
  assert.equal((await tuples(db, 'SELECT orderkey FROM lake.lineitem LIMIT 3')).length, 3);
  const sent = await ask(
    cluster.origin,
    `SELECT query FROM system.runtime.queries WHERE source = 'ordinaldb' AND query LIKE 'SELECT%"tiny"%' ORDER BY created`,
  );
  assert.match(sent.at(-2)[0], /WHERE .*"regionkey"/);
  assert.doesNotMatch(sent.at(-2)[0], /comment/);
  assert.match(sent.at(-1)[0], /LIMIT 3$/);
  await assert.rejects(db.sql('FROM lake.natoin'), /Did you mean "nation"/);
  await db.close();
  return 'a stored table joins a remote one, with columns, filters and limits sent';
}

export async function checkFlights({ cluster, folder, schema, every }) {
  const target = { to: join(folder, 'lake'), trino: cluster.url(schema) };
  const rows = `(FROM '${FLIGHTS}' WHERE distance % ${every} = 0)`;
  const [whole, remote] = [await open(':memory:'), await open(target.trino)];
  await whole.sql(`CREATE TABLE flights AS FROM ${rows}`);
  const publishHalf = async (test, index) => {
    const db = await open(join(folder, `store-${index}`));
    await db.sql(`CREATE TABLE flights AS FROM ${rows} WHERE ${test}`);
    return db;
  };
  for (const db of await Promise.all(["origin < 'M'", "origin >= 'M'"].map(publishHalf))) {
    await db.publish('flights', target);
    await db.close();
  }
  const body = {
    size: 0,
    aggs: { top: { terms: { field: 'origin' }, aggs: { delay: { stats: { field: 'delay' } } } } },
  };
  const [here, there] = await Promise.all([whole, remote].map((db) => db.table('flights').search(body)));
  assert.deepEqual([there.hits, there.aggregations], [here.hits, here.aggregations]);
  const busy = await ask(
    cluster.origin,
    `SELECT DISTINCT node_id FROM system.runtime.tasks JOIN system.runtime.queries USING (query_id)
     WHERE query LIKE 'SELECT%"flights__files"%' AND physical_input_bytes > 0 ORDER BY 1`,
  );
  assert.deepEqual(busy.flat(), ['node-1', 'node-2']);
  await Promise.all([whole.close(), remote.close()]);
  return `${here.hits.total.value} flights from two stores give the answer of one, and both workers read them`;
}

export async function checkLostWorker({ cluster }) {
  const db = await open(cluster.url('sf1000', 'tpch'));
  const endless = 'SELECT count(DISTINCT suppkey % 1000) FROM lineitem';
  const until = async (state) => {
    const sql = `SELECT state FROM system.runtime.queries WHERE source = 'ordinaldb' AND query LIKE '%"sf1000"."lineitem"%' ORDER BY created DESC LIMIT 1`;
    for (const deadline = Date.now() + 60_000; (await ask(cluster.origin, sql))[0]?.[0] !== state; )
      assert.ok(Date.now() < deadline, `the query is not ${state}`);
  };
  const controller = new AbortController();
  const cancelled = assert.rejects(db.sql(endless, [], { signal: controller.signal }), { code: 'CANCELLED' });
  await until('RUNNING');
  controller.abort();
  await Promise.all([cancelled, until('FAILED')]);
  const failed = assert.rejects(db.sql(endless), { code: 'REMOTE', message: /worker|node/i });
  await until('RUNNING');
  await cluster.workers[0].stop();
  await failed;
  await db.close();
  return 'a cancel reaches Trino, and a stopped worker fails the query';
}

export async function checkTypes({ cluster, folder, schema }) {
  const [db, remote] = [await open(join(folder, 'db')), await open(cluster.url(schema))];
  await db.sql(
    `CREATE TABLE t (id INT, seen TIMESTAMPTZ, clock TIME, wait INTERVAL, code UUID, bytes BLOB, size ENUM('small', 'big'), props JSON, times TIMESTAMPTZ[]);
     INSERT INTO t VALUES
       (1, '2024-02-29 23:59:59.999999+02', '01:02:03.5', '1 year 2 months 3 days 04:05:06.000007', 'ffffffff-0000-4000-8000-000000000001', '\\x00\\xFF', 'big', '{"a": [1]}', ['2024-01-01 00:00Z', NULL]),
       (2, '1969-12-31 00:00Z', '00:00', '-3 days -00:00:01.5', '00000000-0000-4000-8000-000000000002', '', 'small', 'null', NULL),
       (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)`,
  );
  await db.publish('t', { to: join(folder, 'lake'), trino: cluster.url(schema) });
  for (const sql of [
    'FROM t ORDER BY id',
    'SELECT min(seen), max(clock), min(wait), max(code), max(size) FROM t',
    'SELECT seen::VARCHAR, clock::VARCHAR, code::VARCHAR, size::VARCHAR, props::VARCHAR, seen::DATE, year(seen) FROM t ORDER BY size',
    "SELECT id FROM t WHERE seen > '2000-01-01' AND clock > '01:00' AND size = 'big' AND bytes = '\\x00\\xFF' AND code > '10000000-0000-4000-8000-000000000000'",
  ])
    assert.deepEqual(await tuples(remote, sql), await tuples(db, sql), sql);

  await ask(
    cluster.origin,
    `CREATE VIEW hive.${schema}.other AS SELECT
       CAST(ROW(DATE '2024-02-29', X'00ff', ARRAY[TIMESTAMP '2024-01-01 10:00:00']) AS ROW(day DATE, "raw bytes" VARBINARY, seen ARRAY(TIMESTAMP(6)))) AS r,
       map(ARRAY[DATE '2024-02-29'], ARRAY[X'01']) AS m`,
  );
  const [[row, map]] = await tuples(remote, 'FROM other');
  assert.deepEqual(JSON.parse(row), { day: '2024-02-29', 'raw bytes': '00ff', seen: ['2024-01-01 10:00:00.000000'] });
  assert.deepEqual(JSON.parse(map), { '2024-02-29': '01' });
  await Promise.all([db.close(), remote.close()]);
  return 'every type comes back equal, and rows and maps of dates and bytes can be selected';
}
