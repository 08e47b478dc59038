// Uses the web console in Chromium as a person would. With a folder as its argument, it saves screenshots there.
// CHROMIUM names the browser, if it is not /usr/bin/chromium.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { open } from 'ordinaldb';
import { chromium } from 'playwright-core';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const MARKUP = '=<img src=x onerror=alert(1)>';
const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-console-'));

const db = await open(folder);
await db.import('flights', fromRoot('node_modules/vega-datasets/data/flights-3m.parquet'));
await db.close();
const server = spawn(process.execPath, [fromRoot('dist/cli.js'), 'serve', folder, '--port', '0', '--token', 'sesame']);
const [url] = /http:\S*\d/.exec(await once(server.stdout, 'data'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });

try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'request',
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || problems.push(request.url()),
  );
  const shoot = (name) => process.argv[2] && page.screenshot({ path: join(process.argv[2], `${name}.png`) });
  const tab = (name) => page.getByRole('tab', { name }).click();
  const shows = (text) => page.getByText(text).first().waitFor();
  const run = async (query) => {
    await page.getByRole('textbox').fill(query);
    await page.keyboard.press('Control+Enter');
    await page.getByRole('textbox').blur();
  };

  await page.goto(`${url}/console`);
  await page.getByLabel('token').fill('sesame');
  await page.keyboard.press('Enter');
  await shows('destination');
  await page.getByRole('textbox').pressSequentially('SELECT dest');
  await page.getByRole('option', { name: 'destination' }).waitFor();

  await run('FROM flights');
  await shows('The first 100,000 rows');
  await page.getByRole('table').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await page.getByText('100000', { exact: true }).waitFor();
  assert.ok((await page.getByRole('row').count()) < 100);
  await shoot('rows');

  await run(
    "SELECT date_trunc('week', date) AS week, avg(delay) AS delay, origin\nFROM flights\nWHERE origin IN ('ORD', 'SFO', 'ATL')\nGROUP BY ALL",
  );
  await shows(/^\d\d rows/);
  await tab('Chart');
  await page.locator('[aria-label=line] path').nth(2).waitFor();
  await shoot('chart');
  await tab('Plan');
  await page.locator('.operator', { hasText: /^Scan flights.*rows.*ms$/ }).waitFor();
  await shoot('plan');

  await tab('Rows');
  await run(`SELECT '${MARKUP}' AS text, 9007199254740993 AS id`);
  await page.getByRole('cell', { name: MARKUP }).waitFor();
  await page.getByRole('cell', { name: '9007199254740993' }).waitFor();
  assert.equal(await page.locator('.grid img').count(), 0);
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download CSV').click()]);
  assert.match(readFileSync(await download.path(), 'utf8'), /'=<img/);
  await run('SELECT orign FROM flights');
  await shows('Did you mean "origin"?');

  await tab('Explore');
  await shows('3,000,000 rows');
  const term = page
    .locator('.card', { hasText: /^origin/ })
    .getByRole('button')
    .first();
  const count = await term.locator('.number').textContent();
  await term.click();
  await shows(`${count} rows`);
  await shoot('console');
  assert.deepEqual(problems, []);
  console.log('The console asks for its token, completes names, and shows rows, a chart, a plan and facets.');
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  rmSync(folder, { recursive: true });
}
