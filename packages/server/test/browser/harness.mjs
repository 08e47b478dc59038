/** A server, and a page of Chromium with the moves that a person makes in the console. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const fromRoot = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

export async function startServer(database, { token, flags = [] } = {}) {
  const args = [fromRoot('dist/cli.js'), 'serve', database, '--port', '0', '--threads', '2', ...flags];
  const env = { ...process.env, ORDINALDB_TOKEN: token };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exit = once(child, 'exit');
  const [url] = /http:\S*\d/.exec(await Promise.race([once(child.stdout, 'data'), exit]));
  const sql = async (query) => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${url}/_sql`, { method: 'POST', headers, body: JSON.stringify({ query }) });
    const { rows, error } = await response.json();
    if (error) throw new Error(error.reason);
    return rows;
  };
  return { url, sql, stop: () => child.kill() && exit };
}

/** `problems` gets each uncaught error, and each request to another host. */
export async function openConsole(browser, server, { screenshots, problems }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('request', (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith('http://127.0.0.1:'))
      problems.push(request.url());
  });
  // Only some browsers show a reviver the digits that a number was written with.
  await page.addInitScript(() => {
    const { parse } = JSON;
    JSON.parse = (text, reviver) => parse(text, reviver && ((key, value) => reviver(key, value)));
  });
  const editor = page.getByRole('textbox', { name: 'SQL' });
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  const write = async (text) => {
    await editor.press('Control+A');
    await page.keyboard.insertText(text);
  };
  const start = async (query) => {
    await write(query);
    await page.keyboard.press('Control+Enter');
  };
  return {
    page,
    server,
    editor,
    button,
    write,
    start,
    visit: (suffix = '', { url } = server) => page.goto(`${url}/console${suffix}`),
    tab: (name) => page.getByRole('tab', { name, exact: typeof name === 'string' }).click(),
    cell: (name) => page.getByRole('cell', { name, exact: true }).first(),
    card: (name) => page.getByRole('region', { name, exact: true }),
    shows: (text) => page.getByText(text).first().waitFor(),
    editorText: async () => (await page.locator('.cm-line').allTextContents()).join('\n'),
    shoot: (name) => screenshots && page.screenshot({ path: join(screenshots, `${name}.png`) }),
    async run(query) {
      const isIt = (response) => response.request().postData()?.includes('max_rows');
      await Promise.all([page.waitForResponse(isIt), start(query)]);
      await page.locator('.toolbar .primary:enabled').waitFor();
    },
    async drag(locator, fromShare, toShare) {
      const { x, y, width, height } = await locator.boundingBox();
      await page.mouse.move(x + width * fromShare, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width * toShare, y + height / 2, { steps: 2 });
      await page.mouse.up();
    },
  };
}
