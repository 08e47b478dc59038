/** Credentials against a stand-in with a certificate of its own, which only a new process can be made to trust. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../../../test/support/certificate.ts';

test('a password or a token goes over HTTPS, and only to a server that is trusted', async () => {
  const { path: cert, ...tls } = selfSigned();
  const seen = new Set();
  const server = createServer(tls, ({ headers }, response) => {
    seen.add(headers.authorization);
    response.end('{"id":"q1"}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const ask = (user, query, trusted) =>
    promisify(execFile)(
      process.execPath,
      ['dist/cli.js', 'sql', `trino://${user}@127.0.0.1:${server.address().port}/hive/s${query}`, 'SHOW TABLES'],
      { env: { ...process.env, NODE_EXTRA_CA_CERTS: trusted } },
    );

  const { stderr } = await ask('ann:hidden', '').catch((error) => error);
  expect(stderr).toMatch(/self.signed certificate/);
  expect([stderr.includes('hidden'), seen.size]).toEqual([false, 0]);
  await ask('ann:p%40ss', '', cert);
  await ask('ann', '?token=abc', cert);
  expect([...seen]).toEqual([`Basic ${btoa('ann:p@ss')}`, 'Bearer abc']);
});
