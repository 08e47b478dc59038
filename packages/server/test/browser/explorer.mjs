import assert from 'node:assert/strict';

const counts = ({ page }, count) =>
  page
    .getByRole('status')
    .getByText(`${count.toLocaleString('en-US')} row${count === 1 ? '' : 's'}`, { exact: true })
    .waitFor();

/** Checks the explorer's count of flights against a query of our own. */
async function countsFlights(user, condition) {
  const [[count]] = await user.server.sql(`SELECT count(*) FROM flights WHERE ${condition}`);
  await counts(user, count);
}

async function search({ page }, text) {
  await page.getByRole('searchbox').fill(text);
  await page.keyboard.press('Enter');
}

export async function filtersAreInTheUrl(user) {
  const { page, visit, card, button, cell, shows, shoot } = user;
  await visit('#explore?table=flights');
  await countsFlights(user, 'true');
  await card('origin').getByRole('button', { name: /^ORD/ }).click();
  await countsFlights(user, "origin = 'ORD'");
  await cell('ORD').waitFor();
  await search(user, 'delay>15');
  await countsFlights(user, "origin = 'ORD' AND delay > 15");
  await card('destination').getByLabel('Exclude LGA').click();
  const filtered = "origin = 'ORD' AND delay > 15 AND destination <> 'LGA'";
  await countsFlights(user, filtered);
  await page.mouse.move(0, 0);
  await shoot('console');

  const bin = card('distance').getByRole('button').nth(2);
  const [, from, to, count] = /(\d+) to (\d+): ([\d,]+)/.exec(await bin.getAttribute('aria-label'));
  await bin.click();
  await countsFlights(user, `${filtered} AND distance >= ${from} AND distance < ${to}`);
  await counts(user, count);
  await page.reload();
  await counts(user, count);
  await page.goBack();
  await countsFlights(user, filtered);
  await button('Open as SQL').click();
  await shows(`"origin" = 'ORD'`);
  await cell('ORD').waitFor();
  assert.doesNotMatch(await user.editorText(), /LIMIT/, 'a download must have every matching row');
}

export async function timeRangesNarrow(user) {
  const { page, visit, drag, shoot } = user;
  const chip = page.locator('.chip');
  const rangeAfter = async (fromShare, toShare) => {
    const before = await chip.allTextContents();
    await drag(page.locator('.brush'), fromShare, toShare);
    await chip.filter({ hasNotText: before[0] ?? 'none' }).waitFor();
    const [, from, to] = /^date: (.+) to (.+) ✕$/.exec(await chip.textContent());
    await countsFlights(user, `date >= '${from}' AND date < '${to}'`);
    return [from, to];
  };
  await visit('#explore?table=flights');
  await countsFlights(user, 'true');
  const [from, to] = await rangeAfter(0.6, 0.3);
  assert.ok(from.startsWith('2001-02') && to.startsWith('2001-04'));

  await visit('#explore?table=flights&range=["date","2001-01-02","2001-01-03"]');
  await countsFlights(user, "date::DATE = '2001-01-02'");
  await shoot('day');
  assert.deepEqual(await rangeAfter(0.001, 0.001), ['2001-01-02', '2001-01-02 00:10:00']);
}

export async function anyTableOrViewCanBeExplored(user) {
  const { page, server, visit, card, button, cell, shoot } = user;
  await server.sql(`
    CREATE TABLE "_Odd, ""name"" */?#" AS
    SELECT *, 9007199254740993 + range AS id, range / 10 AS share, range % 2 = 0 AS even, ['x', 'y' || range % 2] AS tags
    FROM range(10), (VALUES ('it''s 100%'), (''), (NULL)) AS notes (note);
    CREATE VIEW seen AS FROM "_Odd, ""name"" */?#" WHERE range < 5`);
  await visit('#explore');
  await button('_Odd, "name" */?#').click();
  await counts(user, 30);
  await shoot('types');
  assert.equal(await page.getByRole('alert').count(), 0);
  for (const [column, name, count] of [
    ['note', /^NULL/, 10],
    ['note', /^\(empty\)/, 10],
    ['note', /^Exclude it's/, 20],
    ['id', /^9007199254740993 to/, 3],
    ['share', /^0\.3 to/, 3],
    ['even', /^true/, 15],
    ['tags', /^y1/, 15],
  ]) {
    await card(column).getByRole('button', { name }).click();
    await counts(user, count);
    await page.locator('.chip').click();
    await counts(user, 30);
  }
  await button('seen').click();
  await counts(user, 15);
  await search(user, `"T'S 100%" -even:true`);
  await counts(user, 2);

  await page.getByLabel('Live').click();
  await counts(user, 2);
  await server.sql(`INSERT INTO "_Odd, ""name"" */?#" (range, note) VALUES (1, 'it''s 100% new')`);
  await counts(user, 3);
  await cell("it's 100% new").waitFor();
}

export async function itFitsANarrowDarkWindow(user) {
  const { page, visit, button, run, tab, shoot } = user;
  const fits = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('html, header, .explorer, .workbench')].every(
        (element) => element.scrollWidth <= innerWidth,
      ),
    );
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit('#explore?table=flights');
  await countsFlights(user, 'true');
  await shoot('dark');
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(background.match(/\d+/g).every((channel) => channel < 64));
  await page.setViewportSize({ width: 390, height: 760 });
  await page.waitForFunction(() => document.querySelector('.figure svg').clientWidth < 390);
  assert.ok(await fits());
  await shoot('narrow-explorer');
  await tab('SQL');
  await button('Tables').click();
  await button('order').click();
  await run(
    "SELECT date_trunc('week', date) AS week, origin, avg(delay) FROM flights WHERE origin IN ('ORD', 'SFO') GROUP BY ALL",
  );
  await tab('Chart');
  await page.locator('.figure svg').waitFor();
  assert.ok(await fits());
  await shoot('narrow-chart');
}

export async function everyTypeCanBeFiltered(user) {
  const { page, server, visit, card, drag, shoot } = user;
  const values = {
    day: "DATE '2024-02-29'",
    clock: "TIME '01:02:03'",
    id: "'550e8400-e29b-41d4-a716-446655440000'::UUID",
    document: `'{"a": 1}'::JSON`,
    bytes: "'a\\x00'::BLOB",
    size: "'it''s'::ENUM('it''s', 'big')",
    ratio: "'nan'::FLOAT",
    price: '1.50',
    span: 'INTERVAL 90 MINUTE',
    counts: '[7, 7]',
  };
  const items = Object.entries(values).map(([name, value]) => `CASE WHEN range < 2 THEN ${value} END AS ${name}`);
  await server.sql(`
    CREATE TABLE kinds AS SELECT ('2024-01-01 00:00:00+0' || range)::TIMESTAMPTZ AS seen, ${items} FROM range(3)`);
  await visit('#explore?table=kinds');
  await counts(user, 3);
  await shoot('kinds');
  for (const name of Object.keys(values)) {
    await card(name).getByRole('button').first().click();
    await counts(user, 2);
    await page.locator('.chip').click();
    await counts(user, 3);
  }
  await drag(page.locator('.brush'), 0.001, 0.001);
  await counts(user, 1);
  await page.locator('.chip').click();
  await counts(user, 3);
  await search(user, '446655');
  await counts(user, 2);
}
