/** A file with some bytes changed is read or refused, and never leads a kernel out of its buffers. */

import { readFileSync, writeFileSync } from 'node:fs';
import { RecordBatchReader } from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { database, failure, file } from './support.ts';

const ROWS = `SELECT nullif(range % 9, 2) AS n, 'é' || range AS text, 'k' || range % 3 AS key, [range, 1] AS list,
  (range / 4)::DECIMAL(9, 2) AS price FROM range(16)`;

test.each(['arrow', 'arrows', 'parquet', 'orc'])('damaged %s', async (ending) => {
  const [db, path] = [await database(), file(`t.${ending}`, '')];
  // So few rows come as one batch, so the bytes are the same in every run.
  if (ending !== 'orc') await db.sql(`COPY (${ROWS}) TO $1 (COMPRESSION none)`, [path]);
  const whole = readFileSync(ending === 'orc' ? new URL('../../../test/files/strides.orc', import.meta.url) : path);
  const changes = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const check = async (changed) => {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of changed) bytes[at] = byte;
    writeFileSync(path, bytes);
    expect(await failure(db.sql('FROM read_files($1)', [path]))).toMatch(/^(no error|BAD_FILE|BAD_VALUE|UNSUPPORTED)/);
  };
  await fc.assert(fc.asyncProperty(fc.noBias(changes), check), runs(40));
});

test('an Arrow footer that puts a batch past the end is refused, rather than taken for the last', async () => {
  const [db, path] = [await database(), file('t.arrow', '')];
  await db.sql('COPY (SELECT 1 AS n) TO $1', [path]);
  const bytes = readFileSync(path);
  const block = RecordBatchReader.from(bytes).open().footer.getRecordBatch(0);
  bytes.writeBigInt64LE(
    2n ** 40n,
    bytes.lastIndexOf(Buffer.from(Int32Array.of(block.offset, 0, block.metaDataLength).buffer)),
  );
  writeFileSync(path, bytes);
  expect(await failure(db.import('t', path))).toMatch(/^BAD_FILE/);
});

test.each(['arrow', 'arrows'])('a huge count of buffers in %s is refused at once', async (ending) => {
  const [db, path] = [await database(), file(`t.${ending}`, '')];
  await db.sql('COPY (SELECT 1 AS n) TO $1', [path]);
  const bytes = readFileSync(path);
  // Two buffers, of which the first is empty and at 0.
  bytes.writeInt32LE(2 ** 30, bytes.indexOf(Buffer.from(Int32Array.of(2, 0, 0, 0, 0).buffer)));
  writeFileSync(path, bytes);
  expect(await failure(db.import('t', path))).toMatch(/^BAD_FILE: .*metadata is too long/);
});
