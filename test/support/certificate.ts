import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './databases.ts';

/** A key and a certificate for 127.0.0.1, and the certificate's path. */
export function selfSigned() {
  const folder = scratch();
  const [key, path] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', path], { stdio: 'ignore' });
  return { key: readFileSync(key), cert: readFileSync(path), path };
}
