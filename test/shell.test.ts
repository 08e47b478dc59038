/** The shell on a real terminal, which util-linux's `script` lends it. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from './support/databases.ts';

test.skipIf(process.platform !== 'linux')(
  'takes several lines, completes names, cancels, and keeps a history',
  async () => {
    const history = join(scratch(), 'history');
    const child = spawn('script', ['-qec', '"$NODE" dist/cli.js sql :memory:', '/dev/null'], {
      env: { ...process.env, NODE: process.execPath, ORDINALDB_HISTORY: history, TERM: 'xterm' },
    });
    onTestFinished(() => child.kill());
    let screen = '';
    child.stdout.on('data', (text) => (screen += text));
    const type = async (keys, expected) => {
      screen = '';
      child.stdin.write(keys);
      await vi.waitFor(() => expect(screen).toMatch(expected), { timeout: 30_000 });
    };

    await type('', /ordinaldb> /);
    await type("CREATE TABLE cities AS SELECT 'a;'\r", /\.\.\.> /);
    await type('AS district;\r', /Time: .*ordinaldb> /s);
    await type('FROM cit', /cit/);
    await type('\t', /ies/);
    await type(';\r', /a;.*\(1 row\).*ordinaldb> /s);
    await type('SELECT sum(range % 7) FROM range(1000000000000);\r', /\n/);
    await type('\x03', /cancelled.*ordinaldb> /s);
    await type('SELECT distrct FROM cities;\r', /Did you mean "district".*ordinaldb> /s);
    child.stdin.write('.quit\r');
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(readFileSync(history, 'utf8')).toContain('FROM cities;\n');
  },
);
