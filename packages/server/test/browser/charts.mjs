import assert from 'node:assert/strict';

const ticksOf = (page, axis) => page.locator(`[aria-label="${axis}-axis tick label"] text`);
const marksOf = (page, mark) => page.locator(`[aria-label=${mark}] > *`);

/** Whether each element is inside the chart, and clear of the next. */
const areReadable = (ticks) =>
  ticks.evaluateAll((elements) => {
    const frame = elements[0].closest('.figure').getBoundingClientRect();
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const overlap = (a, b) => b && a.right > b.left && b.right > a.left && a.bottom > b.top && b.bottom > a.top;
    return boxes.every(
      (box, index) => box.left >= frame.left && box.right <= frame.right && !overlap(box, boxes[index + 1]),
    );
  });

export async function aChartAddsNothingUp({ page, server, visit, run, tab, shoot }) {
  const query = "SELECT origin, date_trunc('month', date), avg(delay) FROM flights WHERE origin < 'C' GROUP BY 1, 2";
  const rows = await server.sql(query);
  const greatest = Math.max(...rows.map(([, , delay]) => delay));
  const topTick = async () => Number((await ticksOf(page, 'y').allTextContents()).at(-1));
  await visit();
  await run(query);
  await tab('Chart');
  await marksOf(page, 'line').first().waitFor({ state: 'attached' });
  assert.equal(await marksOf(page, 'line').count(), new Set(rows.map(([origin]) => origin)).size);
  assert.ok((await topTick()) < 1.5 * greatest);
  await shoot('chart-lines');
  await page.getByLabel('Kind').selectOption('Bars');
  await page.getByLabel('Series').selectOption('None');
  await marksOf(page, 'bar').first().waitFor({ state: 'attached' });
  assert.ok((await topTick()) < 1.5 * greatest);
  await shoot('chart-columns');
}

export async function aChartCanBeRead({ page, visit, run, tab, shows, shoot }) {
  await visit();
  await tab('Chart');
  await run(
    "SELECT 'series ' || range % 12, range // 12 + 2015 AS year, 1000000 * range + range % 5 * 9000000 FROM range(96)",
  );
  await marksOf(page, 'line').nth(11).waitFor();
  const strokes = await marksOf(page, 'line').evaluateAll((lines) => lines.map((line) => line.getAttribute('stroke')));
  assert.equal(new Set(strokes).size, 12);
  assert.ok((await ticksOf(page, 'y').allTextContents()).includes('100M'));
  assert.ok(await areReadable(ticksOf(page, 'y')));
  await shoot('chart-series');

  await run(
    "SELECT 'FLIGHTS FROM ' || origin || repeat(' AND ONWARD', 9), sum(distance) * 99 FROM flights GROUP BY 1 ORDER BY 2 DESC LIMIT 12",
  );
  await marksOf(page, 'bar').nth(11).waitFor();
  await shoot('chart-bars');
  for (const axis of ['x', 'y']) assert.ok(await areReadable(ticksOf(page, axis)));

  await run('SELECT distance, delay FROM flights LIMIT 20001');
  await shows('Only the first 20,000 of 20,001 rows are drawn.');
  assert.ok((await page.getByRole('note').boundingBox()).y < 500);
  await shoot('chart-scatter');
}
