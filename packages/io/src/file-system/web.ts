/** Files on a web server. It has no listings, so there are no folders and no patterns. */

import { setTimeout as sleep } from 'node:timers/promises';
import { OrdinalError } from '@ordinaldb/runtime';
import type { ByteRange, FileEntry, RemoteFiles } from './file-system.ts';
import { displayName } from './paths.ts';

const BUSY_STATUSES = [408, 429, 500, 502, 503, 504];
/** OpenSSL's and Node's codes for a certificate that fails, as it would again. */
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;
const RETRY_PAUSES_MS = [100, 400, 1600];

export class WebFiles implements RemoteFiles {
  readonly #signal: AbortSignal | undefined;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  /** Asks for the first byte, since a signed URL allows only GET. */
  async stat(url: string): ReturnType<RemoteFiles['stat']> {
    const { status, headers, body } = await this.#get(url, [0, 1], [404, 416]);
    await body?.cancel();
    if (status === 404) return undefined;
    const size = status === 206 && /\/(\d+)$/.exec(headers.get('content-range') ?? '')?.[1];
    return { path: url, sizeBytes: size ? Number(size) : undefined, modifiedMs: 0, version: versionOf(headers) };
  }

  async read(
    { path, version }: Pick<FileEntry, 'path' | 'version'>,
    range?: ByteRange,
  ): Promise<AsyncIterable<Uint8Array>> {
    const { status, headers, body } = await this.#get(path, range);
    const isSame = !range || (status === 206 && versionOf(headers) === version);
    if (isSame && body) return body;
    await body?.cancel();
    throw failure(path, isSame ? 'the answer has no body' : 'it was replaced while it was being read');
  }

  async list(): Promise<FileEntry[]> {
    return [];
  }

  async #get(url: string, range?: ByteRange, expected: readonly number[] = []): Promise<Response> {
    if (!URL.canParse(url)) throw failure(url, 'it is not a valid URL');
    const target = new URL(url);
    const headers = new Headers(range && { range: `bytes=${range[0]}-${range[1] - 1}` });
    if (target.username || target.password) {
      const login = decodeURIComponent(`${target.username}:${target.password}`);
      headers.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
      [target.username, target.password] = ['', ''];
    }
    for (let attempt = 0; ; attempt++) {
      const answer = await fetch(target, { headers, signal: this.#signal }).catch((error: Error) => error);
      this.#signal?.throwIfAborted();
      const isLast = attempt === RETRY_PAUSES_MS.length;
      if (answer instanceof Error) {
        const { code = answer.name } = (answer.cause ?? {}) as NodeJS.ErrnoException;
        if (UNTRUSTED.test(code))
          throw failure(url, `its certificate is not trusted (${code}). NODE_EXTRA_CA_CERTS can name more authorities`);
        if (isLast) throw failure(url, `the server gave no answer (${code})`);
      } else {
        if (answer.ok || expected.includes(answer.status)) return answer;
        await answer.body?.cancel();
        if (isLast || !BUSY_STATUSES.includes(answer.status))
          throw failure(url, `the server answered with status ${answer.status}`);
      }
      await sleep(RETRY_PAUSES_MS[attempt], undefined, { signal: this.#signal });
    }
  }
}

const versionOf = (headers: Headers): string | undefined =>
  headers.get('etag') ?? headers.get('last-modified') ?? undefined;

function failure(url: string, problem: string): OrdinalError {
  return new OrdinalError('IO', `Cannot read ${displayName(url)}: ${problem}.`);
}
