/** Every recorded request gets the answer that OpenSearch 3.5.0 gave. */

import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { load, readDataSet, readLines, runCase } from './support/replay.mjs';
import { useServer } from './support/server.ts';

const FOLDER = fileURLToPath(new URL('../../search/test/cases', import.meta.url));
const server = useServer();

beforeAll(async () => {
  for (const index of ['cases-edge', 'cases-logs', 'cases-messages'])
    await load(server.url, readDataSet(FOLDER, index));
});

describe.each(readdirSync(FOLDER).filter((name) => name.endsWith('.ndjson')))('%s', (file) => {
  test.each(readLines(`${FOLDER}/${file}`).map((line) => [line.name, line]))('%s', async (_name, line) => {
    expect(await runCase(server.url, line)).toEqual([]);
  });
});
