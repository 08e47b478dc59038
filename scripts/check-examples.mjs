// Runs the examples against a real server. scripts/check-package.mjs runs the README's code, where the package is installed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const run = (example, ...args) =>
  execFileSync(process.execPath, [fromRoot(`examples/${example}`), ...args], { encoding: 'utf8', timeout: 60_000 });

/** The aggregation that Grafana makes of a panel's query. */
function bodyOf({ metrics: [metric], bucketAggs: [terms, time] }) {
  const series = {
    date_histogram: { field: time.field, fixed_interval: '1d' },
    aggs: { value: { [metric.type]: { field: metric.field } } },
  };
  return { size: 0, aggs: { split: { terms: { field: terms.field }, aggs: { series } } } };
}

const server = spawn(process.execPath, [fromRoot('dist/cli.js'), 'serve', ':memory:', '--port', '0']);
const [url] = /http:\S*\d/.exec(await once(server.stdout, 'data'));
try {
  assert.match(run('embedded.mjs'), /'\/' +│ 300 +│ 90/);
  const analytics = run('analytics.mjs', 'America/New_York');
  assert.match(analytics, /'looked' +│ 200.*'joined' +│ 100.*'paid' +│ 50/s);
  // Two in the morning on the 4th, in UTC, is still the 3rd there.
  assert.match(analytics, /'2024-03-03' +│ 15 /);
  assert.deepEqual(run('messages.mjs', url).trim().split('\n').sort(), [
    'dinner: 北京烤鸭很好吃',
    'trip: The flight to Beijing leaves at nine',
    'trip: 我们明天去北京',
  ]);
  assert.match(run('monitoring/live.mjs', '3'), /has had [1-9]\d* hits/);
  run('monitoring/feed.mjs', url, '1');
  for (const { targets } of JSON.parse(readFileSync(fromRoot('examples/monitoring/dashboards/machines.json'))).panels) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(bodyOf(targets[0])),
    };
    const { aggregations } = await (await fetch(`${url}/metrics/_search`, request)).json();
    assert.equal(typeof aggregations.split.buckets[0].series.buckets[0].value.value, 'number');
  }
  console.log('The embedded app, the analytics service, the message search and the dashboard give their answers.');
} finally {
  server.kill();
  await once(server, 'exit');
}
