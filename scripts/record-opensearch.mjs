// Sends the steps of a file of cases to a real OpenSearch, and writes its answers into the file as the expected ones.
// Usage: node scripts/record-opensearch.mjs packages/search/test/cases/grafana.ndjson
import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { startNode } from '../benchmarks/engines/opensearch-node.mjs';
import { inScratch } from '../benchmarks/support/cache.mjs';
import { load, normalize, readDataSet, readLines, send, stringify } from '../packages/server/test/support/replay.mjs';

const [file] = process.argv.slice(2);
const cases = readLines(file);

await inScratch(async (folder) => {
  const node = await startNode(folder);
  try {
    for (const index of ['cases-edge', 'cases-logs', 'cases-messages'])
      await load(node.url, readDataSet(dirname(file), index));
    for (const step of cases.flatMap(({ steps }) => steps)) {
      const { status, response } = await send(node.url, step);
      Object.assign(step, { status, response: normalize(response) });
    }
  } finally {
    await node.stop();
  }
});
writeFileSync(file, cases.map((line) => `${stringify(line)}\n`).join(''));
