import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from 'ordinaldb';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { differences, readCaseFile } from './support/cases.ts';
import { loadIndex } from './support/indices.ts';

/** Some cases also ask for a page of hits. Their totals and aggregations still hold without it. */
function withoutHits({ body: { sort: _, ...body }, response, ...rest }) {
  return { ...rest, body: { ...body, size: 0 }, response: { ...response, hits: { ...response.hits, hits: [] } } };
}

const TOPICS = {
  core: readCaseFile('core.ndjson'),
  edges: readCaseFile('edges.ndjson'),
  assorted: readCaseFile('assorted.ndjson').map(withoutHits),
};

describe.each([
  ['by default', undefined],
  ['on workers and segment files', { inlineRows: 0, logRows: 0, mergeFactor: Number.POSITIVE_INFINITY }],
])('answers as OpenSearch does, %s', (_name, tuning) => {
  const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-search-'));
  let db = null;

  beforeAll(async () => {
    db = await open(folder, { threads: 2, tuning });
    for (const index of ['cases-edge', 'cases-logs', 'cases-messages']) await loadIndex(db, index);
  });

  afterAll(async () => {
    await db?.close();
    rmSync(folder, { recursive: true });
  });

  describe.each(Object.entries(TOPICS))('%s', (_topic, cases) => {
    test.each(cases.map((line) => [line.name, line]))('%s', async (_case, { index, body, response }) => {
      expect(differences(response, await db.table(index).search(body))).toEqual([]);
    });
  });
});
