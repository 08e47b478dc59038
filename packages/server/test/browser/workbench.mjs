/** The SQL page: editing, running, and the grid. */

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const ENDLESS = 'SELECT count(*) FROM range(1000000000000) WHERE range % 7 = 9';
const MARKUP = '=<img src=x onerror=alert(1)>';

async function download({ page, button }) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button('Download CSV').click()]);
  return readFileSync(await saved.path(), 'utf8');
}

export async function valuesAreExact(user) {
  const { page, visit, run, cell } = user;
  await visit('?x=1');
  await run(`SELECT TIMESTAMP '2024-02-29 01:02:03.000456', 0.1::FLOAT, 9007199254740993, '${MARKUP}'`);
  for (const text of ['2024-02-29 01:02:03.000456', '0.1', '9007199254740993', MARKUP]) await cell(text).waitFor();
  assert.equal(await page.locator('.grid img').count(), 0);
  assert.match(await download(user), /'=<img/);
}

export async function tabCompletesAndEnterDoesNot({ page, visit, button, write, editorText, shoot }) {
  await visit();
  await button('order').waitFor();
  const type = async (start, keys, option) => {
    await write(start);
    await page.keyboard.type(keys);
    await page.getByRole('option', { name: option, selected: true }).waitFor();
  };
  await type('SELECT count(*) AS ', 'n', /./);
  await page.keyboard.press('Enter');
  assert.equal(await editorText(), 'SELECT count(*) AS n\n');
  for (const [start, keys, option, expected] of [
    ['SELECT ', 'desti', /^destination/, 'SELECT destination'],
    ['SELECT ', 'unit', /^unit price/, 'SELECT "unit price"'],
    ['SELECT ', '"unit p', /^"unit price/, 'SELECT "unit price"'],
    ['SELECT ', 'quantile_co', /^quantile_cont/, 'SELECT quantile_cont'],
    ['FROM flights ', 'qualif', /^QUALIFY/, 'FROM flights QUALIFY'],
    ['FROM ', 'ord', /^order/, 'FROM "order"'],
  ]) {
    await type(start, keys, option);
    if (keys === 'desti') await shoot('completion');
    await page.keyboard.press('Tab');
    assert.equal(await editorText(), expected);
  }
}

export async function textIsKept({ page, visit, run, write, button, cell, tab, editorText, shows, shoot }) {
  await visit();
  await run('CREATE TABLE made AS SELECT 1 AS n; SELECT 41 + 1');
  await button('made').waitFor();
  await write('SELECT unsent');
  await button('order').click();
  await cell('first').waitFor();
  await page.reload();
  await tab('SELECT unsent');
  await page.locator('.cm-line', { hasText: 'SELECT unsent' }).waitFor();
  await button('History').click();
  await shoot('history');
  await button(/CREATE TABLE made/).click();
  await shows('SELECT 41 + 1');
  assert.match(await editorText(), /^CREATE TABLE made/);
}

export async function aWriteRunsOnce(user) {
  const { page, server, visit, run, start, write, button, tab, shows } = user;
  const count = async () => (await server.sql('SELECT count(*) FROM writes'))[0][0];
  await server.sql('CREATE TABLE writes (n INTEGER)');
  await visit();
  await write('INSERT INTO writes VALUES (1)');
  await button('Run').click();
  await shows('Inserted 1 row.');
  // The second click of a double click, which comes when the write is already over.
  await button('Run').dispatchEvent('click', { detail: 2 });
  await run('SELECT 1');
  assert.equal(await count(), 1);

  await run('/* a /* nested */ comment */ INSERT INTO writes VALUES (2); SELECT count(*) AS n FROM writes');
  assert.match(await download(user), /^n\s+2\s*$/);
  await tab('Plan');
  await page.locator('.plan').waitFor();
  assert.equal(await count(), 2);

  // The write has committed, but its answer is held up until Cancel has been pressed.
  const holdAnswer = async (route) => {
    const response = await route.fetch();
    await button('Cancel').click();
    await route.fulfill({ response });
  };
  await page.route('**/_sql', holdAnswer, { times: 1 });
  await start('INSERT INTO writes VALUES (3)');
  await shows('It finished before it could be cancelled');
  assert.equal(await count(), 3);
}

export async function thePlanIsOfTheLastQuery({ page, visit, run, tab, shoot }) {
  await visit();
  await run("SELECT 1; SET join_order = 'written'; SELECT origin, count(*) FROM flights WHERE delay > 60 GROUP BY 1");
  await tab('Plan');
  await page.locator('.plan li', { hasText: /^Scan flights.*rows.*ms$/ }).waitFor();
  await shoot('plan');
}

export async function theGridKeepsItsRows({ page, visit, run, tab, cell, shows, drag, shoot }) {
  const isWhole = (locator) => locator.evaluate((element) => element.scrollWidth <= element.clientWidth);
  const wide = 'a value that is much wider than any of those before it';
  await visit();
  await run(`SELECT CASE WHEN range = 99999 THEN '${wide}' ELSE 'a' END AS text, range FROM range(100001) ORDER BY 2`);
  await shows('The first 100,000 rows');
  await page.getByRole('table').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await cell(wide).waitFor();
  await tab('Explore');
  await tab('SQL');
  await cell(wide).waitFor();
  assert.ok((await cell(wide).boundingBox()).y < 720);
  assert.ok((await page.getByRole('row').count()) < 100);
  assert.ok(await isWhole(cell(wide)));
  await shoot('rows');
  await drag(page.locator('.resizer').first(), 0.5, -20);
  assert.ok(!(await isWhole(cell(wide))));

  await run('EXPLAIN SELECT origin, count(*) FROM flights GROUP BY 1');
  assert.match(await page.getByRole('cell', { name: /Scan/ }).innerText(), /^ {2}/);
}

export async function aRunAndADownloadGoOnTogether(user) {
  const { page, visit, run, start, button, shows, shoot } = user;
  await visit();
  await run('SELECT 42 AS answer');
  await start(ENDLESS);
  await shows('Previous result');
  assert.match(await download(user), /42/);
  await shoot('running');
  assert.equal(await page.getByRole('status').textContent(), 'Running…');
  await button('Cancel').click();
  await shows('The query was cancelled.');

  await run("SELECT (CASE WHEN range < 900000 THEN range::VARCHAR ELSE 'oops' END)::INTEGER FROM range(1000000)");
  await button('Download CSV').click();
  await shows(/The download failed.*oops/);
}
