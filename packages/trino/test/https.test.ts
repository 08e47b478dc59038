/** Credentials against a stand-in with a certificate of its own, which only a new process can be made to trust. */
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../../../test/support/databases.ts';

test('a password or a token goes over HTTPS, and only to a server that is trusted', async () => {
  const folder = scratch();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const seen = new Set();
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ headers }, response) => {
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
