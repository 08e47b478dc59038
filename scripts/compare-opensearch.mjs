// Sends the same random mappings, documents and searches to ordinaldb and to a real OpenSearch, and prints each search
// whose answers differ, cut down to the least that still does. A seed gives the same requests every time.
// Usage: node scripts/compare-opensearch.mjs [--requests 2000] [--seed 1] [--url OPENSEARCH] [--prefix NAME]
// With --url it uses a running node, in which it deletes and rewrites the indices NAME0 to NAME2.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { startNode } from '../benchmarks/engines/opensearch-node.mjs';
import { inScratch } from '../benchmarks/support/cache.mjs';
import { differences, normalize, send, stringify } from '../packages/server/test/support/replay.mjs';
import { bodyMaker } from './differential/bodies.mjs';
import { chooser, worldOf } from './differential/worlds.mjs';

const REQUESTS_PER_WORLD = 250;
const AT_ONCE = 5;
const { values: flags } = parseArgs({
  options: {
    requests: { type: 'string', default: '2000' },
    seed: { type: 'string', default: '1' },
    url: { type: 'string' },
    prefix: { type: 'string', default: 'cases-random-' },
  },
});

/** Mulberry32. */
function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

async function load(url, { indices }) {
  for (const { name, definition, bulks } of indices) {
    await send(url, { method: 'DELETE', path: `/${name}` });
    const steps = [
      { method: 'PUT', path: `/${name}`, body: definition },
      ...bulks.map((lines) => ({ method: 'POST', path: `/${name}/_bulk?refresh=true`, lines })),
    ];
    for (const step of steps) {
      const { status, response } = await send(url, step);
      if (status !== 200 || response.errors)
        throw new Error(`${url}${step.path}: ${stringify(response).slice(0, 500)}`);
    }
  }
}

/** The lines on which we differ, or `undefined` if OpenSearch gave no whole answer to compare with. */
async function compare(urls, path, body) {
  const [theirs, ours] = await Promise.all(urls.map((url) => send(url, { method: 'POST', path, body })));
  if (ours.status >= 500) return [`we fail: ${ours.response.error.reason}`];
  if (theirs.status !== 200 || theirs.response._shards.failed > 0) return undefined;
  if (ours.status !== 200) return [`we refuse: ${ours.response.error.reason}`];
  // OpenSearch adds an empty `meta` to an aggregation that it has rewritten.
  return differences({ response: normalize(theirs.response) }, ours.response).filter(
    (line) => !line.includes('.meta: expected {},'),
  );
}

/** Each value that is this one less a member or an item, or with a query in place of one that contains it. */
function* smaller(value, key) {
  if (typeof value !== 'object' || value === null || key === 'sort') return;
  const inner = Object.values(value.bool ?? value.dis_max ?? value.boosting ?? {}).flat();
  yield* [...inner, value.function_score?.query, value.constant_score?.filter].filter(
    (each) => typeof each === 'object',
  );
  for (const [name, item] of Object.entries(value)) {
    const withItem = (other) =>
      Array.isArray(value) ? value.toSpliced(Number(name), 1, ...(other ? [other] : [])) : { ...value, [name]: other };
    if (item !== undefined && !['sort', 'size', 'shard_size', 'min_doc_count'].includes(name))
      yield withItem(undefined);
    for (const other of smaller(item, name)) yield withItem(other);
  }
}

async function shrink(urls, path, body, lines) {
  for (const candidate of smaller(body)) {
    const found = await compare(urls, path, candidate);
    if (found?.length > 0 && found[0].startsWith('we ') === lines[0].startsWith('we '))
      return shrink(urls, path, candidate, found);
  }
  return { body, lines };
}

async function run(oracle) {
  const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
  const server = spawn(process.execPath, [cli, 'serve', ':memory:', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const counts = { same: 0, different: 0, unanswered: 0 };
  try {
    const urls = [oracle, /http:[^ ]*\d/.exec(await once(server.stdout, 'data'))[0]];
    for (let sent = 0, seed = Number(flags.seed); sent < Number(flags.requests); sent += REQUESTS_PER_WORLD, seed++) {
      const choose = chooser(seeded(seed));
      const world = worldOf(choose, flags.prefix);
      await Promise.all(urls.map((url) => load(url, world)));
      const path = `/${world.indices.map(({ name }) => name)}/_search?typed_keys=true`;
      const bodies = Array.from({ length: REQUESTS_PER_WORLD }, bodyMaker(choose, world.isScored));
      const results = [];
      while (results.length < bodies.length)
        results.push(
          ...(await Promise.all(
            bodies.slice(results.length, results.length + AT_ONCE).map((body) => compare(urls, path, body)),
          )),
        );
      for (const [index, body] of bodies.entries()) {
        const lines = results[index];
        counts[!lines ? 'unanswered' : lines.length > 0 ? 'different' : 'same']++;
        if (!lines?.length) continue;
        const least = await shrink(urls, path, body, lines);
        console.log(`seed ${seed}: ${stringify(least.body)}\n  ${least.lines.slice(0, 2).join('\n  ')}`);
      }
    }
  } finally {
    server.kill();
  }
  console.log(
    `${counts.same} the same, ${counts.different} different, ${counts.unanswered} that OpenSearch did not answer`,
  );
  process.exitCode = Number(counts.different > 0);
}

if (flags.url) await run(flags.url);
else {
  await inScratch(async (folder) => {
    const node = await startNode(folder);
    await run(node.url).finally(() => node.stop());
  });
}
