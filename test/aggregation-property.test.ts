import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { open } from 'ordinaldb';
import { expect, test } from 'vitest';
import { body, COLUMNS, row } from '../packages/search/test/support/arbitraries.ts';
import { differences } from '../packages/search/test/support/cases.ts';
import { modelSearch } from '../packages/search/test/support/model.ts';
import { runs } from './support/seed.ts';

/** The ways to declare a column: its encoding, and for text whether its ordinals are eager. */
function declarations([name, { type, isArray }]) {
  const brackets = isArray ? '[]' : '';
  const choices = [`${type}${brackets}`, `${type}${brackets} PLAIN`];
  if (type !== 'BOOLEAN') choices.push(`LowCardinality(${type})${brackets}`);
  if (type === 'VARCHAR') choices.push(`${type}${brackets} EAGER`);
  return fc.constantFrom(...choices.map((choice) => `"${name}" ${choice}`));
}

/** All that must not change an answer. A commit takes `rowCount` rows, and the last one all that are left. */
const layout = fc.record({
  columns: fc.tuple(...Object.entries(COLUMNS).map(declarations)),
  shards: fc.integer({ min: 1, max: 4 }),
  shardKey: fc.constantFrom('word', 'uuid', 'num'),
  threads: fc.integer({ min: 1, max: 3 }),
  tuning: fc.record({
    inlineRows: fc.constantFrom(0, 1e6),
    segmentRows: fc.constantFrom(16, 1e6),
    logRows: fc.constantFrom(0, 10, 1e4),
    mergeFactor: fc.constantFrom(2, 4, Number.POSITIVE_INFINITY),
    tailTerms: fc.constantFrom(1, 8, 1e6),
  }),
  commits: fc.array(
    fc.record({
      rowCount: fc.integer({ min: 1, max: 25 }),
      next: fc.subarray(['search', 'settle', 'reopen']),
    }),
    { minLength: 1, maxLength: 6 },
  ),
});

function withHint(aggs, hint) {
  const hinted = Object.entries(aggs).map(([name, { terms, aggs: inner }]) => [
    name,
    terms ? { terms: { ...terms, execution_hint: hint }, aggs: withHint(inner, hint) } : aggs[name],
  ]);
  return Object.fromEntries(hinted);
}

async function expectModelAnswers(db, rows, bodies) {
  for (const request of bodies) {
    const expected = modelSearch(rows, request);
    for (const hint of [undefined, 'map', 'global_ordinals']) {
      const response = await db.table('t').search({ ...request, aggs: withHint(request.aggs, hint) });
      expect(differences(expected, response), `${fc.stringify(request)} with hint ${hint}`).toEqual([]);
    }
  }
}

async function checkLayout(rows, bodies, { columns, shards, shardKey, threads, tuning, commits }) {
  const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-property-'));
  let db = await open(folder, { threads, tuning });
  try {
    await db.sql(`CREATE TABLE t (${columns.join(', ')}) WITH (shards = ${shards}, shard_key = '${shardKey}')`);
    let written = 0;
    for (const [index, { rowCount, next }] of commits.entries()) {
      const end = index === commits.length - 1 ? rows.length : written + rowCount;
      written += await db.table('t').insert(rows.slice(written, end));
      // A search between commits builds ordinals, which later commits and merges must then keep right.
      if (next.includes('search')) await expectModelAnswers(db, rows.slice(0, written), bodies.slice(0, 2));
      if (next.includes('settle')) await db.settle();
      if (next.includes('reopen')) {
        await db.close();
        db = await open(folder, { threads, tuning });
      }
    }
    await expectModelAnswers(db, rows, bodies);
  } finally {
    await db.close();
    rmSync(folder, { recursive: true });
  }
}

test('an aggregation equals the model’s, however its rows are stored and however it runs', async () => {
  const rows = fc.array(row, { maxLength: 80, size: 'max' });
  const bodies = fc.array(body, { minLength: 1, maxLength: 8, size: 'max' });
  const property = fc.asyncProperty(rows, bodies, layout, layout, async (table, requests, ...layouts) => {
    for (const one of layouts) await checkLayout(table, requests, one);
  });
  await fc.assert(property, runs(40));
});
