/** Uses the web console in Chromium as a person would. CHROMIUM names the browser, if it is not on the PATH. */
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { program } from 'commander';
import { open } from 'ordinaldb';
import { chromium } from 'playwright-core';
import { inScratch } from '../benchmarks/support/cache.mjs';
import * as charts from '../packages/server/test/browser/charts.mjs';
import * as explorer from '../packages/server/test/browser/explorer.mjs';
import * as firstVisit from '../packages/server/test/browser/first-visit.mjs';
import { fromRoot, openConsole, startServer } from '../packages/server/test/browser/harness.mjs';
import * as workbench from '../packages/server/test/browser/workbench.mjs';

const CHECKS = { ...explorer, ...charts, ...workbench, ...firstVisit };
const FLIGHTS = fromRoot('node_modules/vega-datasets/data/flights-3m.parquet');

const { only, screenshots, flights } = program
  .option('--only <regex>', 'run only the checks that match, such as "Chart"', (text) => new RegExp(text), /./)
  .option('--screenshots <folder>', 'save pictures of the console there')
  .option('--flights <share>', 'take this share of the three million flights', Number, 0.05)
  .parse()
  .opts();

/** Installs Debian's if there is none. */
function findChromium() {
  const onPath = () => spawnSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).stdout.trim();
  if (process.env.CHROMIUM || onPath()) return process.env.CHROMIUM || onPath();
  const apt = `${process.getuid() === 0 ? '' : 'sudo '}apt-get -qq`;
  execSync(`${apt} update && ${apt} install -y --no-install-recommends chromium fonts-dejavu-core`, {
    stdio: 'inherit',
  });
  return onPath();
}

async function fill(folder) {
  const db = await open(folder);
  await db.sql(`
    CREATE TABLE flights AS FROM '${FLIGHTS.replaceAll("'", "''")}' WHERE minute(date) < ${60 * flights};
    CREATE TABLE "order" AS SELECT 'first' AS item, 2.5 AS "unit price"`);
  await db.close();
}

if (screenshots) mkdirSync(screenshots, { recursive: true });
await inScratch(async (folder) => {
  await fill(folder);
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  const server = await startServer(folder);
  try {
    for (const [name, check] of Object.entries(CHECKS).filter(([name]) => only.test(name))) {
      const problems = [];
      const user = await openConsole(browser, server, { screenshots, problems });
      try {
        await check(user);
        assert.deepEqual(problems, []);
        console.log(`${name}: passed`);
      } catch (error) {
        process.exitCode = 1;
        console.error(`${name}: FAILED`, error, ...problems);
        await user.shoot(`failed-${name}`);
      }
      await user.page.context().close();
    }
  } finally {
    await browser.close();
    await server.stop();
  }
});
