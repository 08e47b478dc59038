/** Starts a real S3 server on loopback, and checks that files are read from it and written to it. */
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GetObjectCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import { startS3 } from '../benchmarks/engines/s3-server.mjs';
import { inScratch } from '../benchmarks/support/cache.mjs';
import { open } from '../dist/index.js';

const FILES = join(import.meta.dirname, '../packages/io/test/cases/files');
/** A listing has 1,000 keys to a page. */
const MANY = 1005;

async function check(s3, folder) {
  const { url, client, bucket: Bucket } = s3;
  const db = await open(join(folder, 'db'));
  const tuples = async (sql) => (await db.sql(sql)).tuples();
  const keys = async (Prefix) =>
    ((await client.send(new ListObjectsV2Command({ Bucket, Prefix }))).Contents ?? []).map(({ Key }) => Key);

  await db.sql('CREATE TABLE t AS SELECT range AS n, range % 3 AS k, sqrt(range) AS x FROM range(900000)');
  const totals = 'SELECT count(*), sum(n), sum(k), max(x) FROM';
  // The CSV file is long enough to go up in several parts.
  for (const [name, options] of [['a b+c.parquet'], ['t.csv'], ['parts', '(PARTITION_BY (k))']]) {
    await db.sql(`COPY t TO '${url}/out/${name}' ${options ?? ''}`);
    assert.deepEqual(await tuples(`${totals} '${url}/out/${name}'`), await tuples(`${totals} t`), name);
  }
  assert.deepEqual(await tuples(`SELECT count(*) FROM '${url}/out/parts/k=[01]/*.parquet' WHERE k = 1`), [[300_000]]);
  await assert.rejects(db.sql(`COPY (SELECT n, ('x' || n)::INT FROM t) TO '${url}/failed.csv'`), { code: 'BAD_VALUE' });
  assert.deepEqual(await keys('failed'), []);

  for (const name of readdirSync(FILES, { recursive: true }).filter((name) => /^(delta|spark-ntz|job)\//.test(name))) {
    if (statSync(join(FILES, name)).isFile()) await s3.put(name, readFileSync(join(FILES, name)));
  }
  for (const input of ['delta', 'spark-ntz/', 'job/**/*.parquet'])
    assert.deepEqual(await tuples(`FROM '${url}/${input}'`), await tuples(`FROM '${FILES}/${input}'`), input);

  for (let first = 0; first < MANY; first += 15)
    await Promise.all(
      Array.from({ length: 15 }, (_, index) => s3.put(`many/${first + index}.csv`, `n\n${first + index}\n`)),
    );
  assert.equal((await db.import('many', `${url}/many/*.csv`)).rowCount, MANY);
  await assert.rejects(db.import('none', `${url}/absent.csv`), { code: 'NOT_FOUND' });

  await db.backup(`${url}/backups/monday`);
  await assert.rejects(db.backup(`${url}/backups/monday`), { code: 'ALREADY_EXISTS' });
  mkdirSync(join(folder, 'monday'));
  for (const Key of await keys('backups/')) {
    const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
    writeFileSync(join(folder, Key.replace('backups/', '')), await Body.transformToByteArray());
  }
  const restored = await open(join(folder, 'monday'));
  assert.deepEqual((await restored.sql(`${totals} t`)).tuples(), await tuples(`${totals} t`));

  process.env.AWS_SECRET_ACCESS_KEY = 'another-secret';
  await assert.rejects(
    db.sql(`FROM '${url}/out/t.csv'`),
    ({ message }) => /status 403/.test(message) && !/loopback-key|secret/.test(message),
  );
  await Promise.all([db.close(), restored.close()]);
}

await inScratch(async (folder) => {
  const s3 = await startS3(join(folder, 's3'));
  await check(s3, folder).finally(s3.stop);
});
console.log('Files, partitions, patterns, Delta Lake and backups work on S3.');
