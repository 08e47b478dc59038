import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Located } from './locate.ts';

const CHUNK_BYTES = 256 * 1024;
const HEAD_BYTES = 1024 * 1024;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export interface InputFile extends Located {
  readonly sizeBytes: number;
  readonly isGzip: boolean;
  /** Of its text, unless that is UTF-8. */
  readonly encoding?: string;
}

/** The first megabyte or so of what `chunksOf` gives, and whether that is all of it. */
export interface Head {
  readonly bytes: Buffer;
  readonly isWhole: boolean;
}

export async function openFile(located: Located, encoding?: string): Promise<{ file: InputFile; head: Head }> {
  try {
    const { size } = await stat(located.path);
    const magic = readRangeSync(located.path, 0, Math.min(2, size));
    const file = { ...located, sizeBytes: size, isGzip: magic[0] === 0x1f && magic[1] === 0x8b, encoding };
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const { chunk } of chunksOf(file)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= HEAD_BYTES) break;
    }
    return { file, head: { bytes: Buffer.concat(chunks), isWhole: length < HEAD_BYTES } };
  } catch (error) {
    throw fileError(located.name, error);
  }
}

/** The contents, out of any gzip, in UTF-8 and without a byte order mark. */
export async function* chunksOf({
  path,
  name,
  isGzip,
  encoding,
}: InputFile): AsyncIterable<{ chunk: Buffer; bytesRead: number }> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // A pipeline's errors also come out of its last stream, which is where the loop meets them.
  const stream: Readable = isGzip ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  let isFirst = true;
  try {
    for await (const chunk of encoding ? toUtf8(stream, encoding) : (stream as AsyncIterable<Buffer>)) {
      const hasMark = isFirst && chunk.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
      isFirst = false;
      yield { chunk: hasMark ? chunk.subarray(BYTE_ORDER_MARK.length) : chunk, bytesRead: file.bytesRead };
    }
  } catch (error) {
    throw fileError(name, error);
  }
}

async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncIterable<Buffer> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

export function readRangeSync(path: string, start: number, end: number): Uint8Array<ArrayBuffer> {
  const fd = openSync(path, 'r');
  try {
    return readBytes(fd, start, end);
  } finally {
    closeSync(fd);
  }
}

export function readBytes(fd: number, start: number, end: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(end - start);
  if (start < 0 || readSync(fd, bytes, 0, bytes.length, start) < bytes.length) throw new Error('the file ends early');
  return bytes;
}

/** Puts a failure of the file system, of gzip or of the encoding in our words. Any other error stays as it is. */
export function fileError(name: string, error: unknown): unknown {
  const { code, errno = 0, syscall, message } = error as NodeJS.ErrnoException;
  const cause = { cause: error };
  if (code === 'ENOENT' || code === 'ENOTDIR') return new OrdinalError('NOT_FOUND', `There is no file ${name}.`, cause);
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return new OrdinalError('BAD_FILE', `${name}: ${message}.`, cause);
  if (code?.startsWith('Z_')) {
    return new OrdinalError('BAD_FILE', `${name} is damaged gzip: ${message}.`, cause);
  }
  if (!syscall) return error;
  return new OrdinalError('IO', `Cannot read ${name}: ${getSystemErrorMap().get(errno)?.[1]}.`, cause);
}

/** A decoder reports a damaged file with whatever error it runs into. */
export function damaged(format: string, place: string, error: unknown): unknown {
  if (error instanceof OrdinalError) return error;
  if ((error as NodeJS.ErrnoException).syscall) return fileError(place, error);
  const detail = (error as Error).message.replace(/^parquet /, '');
  if (/not supported/.test(detail)) return new OrdinalError('UNSUPPORTED', `${place}: ${detail}.`, { cause: error });
  const problem = `not ${format} that can be read, perhaps damaged or cut short (${detail})`;
  return new OrdinalError('BAD_FILE', `${place}: ${problem}.`, { cause: error });
}
