/** Reads a request's body. Limits count its bytes as they are after gzip, since those are what it takes in memory. */

import type { IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import { quote, RequestError } from '@ordinaldb/search';
import type { Admission } from './load.ts';

const JSON_TYPES = /^application\/(vnd\.(elasticsearch|opensearch)\+)?(x-nd)?json/;

const tooLong = (limit: number): Error =>
  new RequestError(
    'content_too_long_exception',
    `The body is longer than the limit of ${limit / 2 ** 20} MB.`,
    'LIMIT_EXCEEDED',
  );

const unsupported = (reason: string, status: number): Error =>
  new RequestError('illegal_argument_exception', reason, 'UNSUPPORTED', status);

/** The body as it arrives, inflated. Leaving early keeps the connection, so that the client hears why. */
export async function* bytesOf(request: IncomingMessage, limit: number): AsyncIterable<Buffer> {
  const { 'content-encoding': encoding = 'identity', 'content-length': declared = 0 } = request.headers;
  if (encoding !== 'identity' && encoding !== 'gzip')
    throw unsupported(`Content-Encoding ${quote(encoding)} is not supported.`, 415);
  if (Number(declared) > limit) throw tooLong(limit);
  const inflater = encoding === 'gzip' ? createGunzip({ chunkSize: 2 ** 18 }) : undefined;
  if (inflater) request.once('error', (error) => inflater.destroy(error)).pipe(inflater);
  let length = 0;
  try {
    for await (const chunk of inflater ?? request.iterator({ destroyOnReturn: false })) {
      length += chunk.length;
      if (Math.max(length, inflater?.bytesWritten ?? 0) > limit) throw tooLong(limit);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof RequestError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    const fault = code?.startsWith('Z_') ? 'is not valid gzip' : 'was cut short';
    throw new RequestError('parse_exception', `The body ${fault}: ${message}.`);
  } finally {
    request.unpipe().resume();
  }
}

/** The whole body, which must be JSON or NDJSON. */
export async function jsonOf(request: IncomingMessage, limit: number, admission: Admission): Promise<Buffer> {
  const { 'content-type': type = '', 'content-length': declared = '0', 'transfer-encoding': chunked } = request.headers;
  if (declared === '0' && !chunked) return Buffer.alloc(0);
  if (Number(declared) <= limit) admission.growTo(Number(declared));
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of bytesOf(request, limit)) {
    if (!JSON_TYPES.test(type))
      throw unsupported(`Content-Type ${quote(type)} is not supported. Send application/json.`, 406);
    length += chunk.length;
    admission.growTo(length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
