import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Located } from './located.ts';

const CHUNK_BYTES = 256 * 1024;
const START_BYTES = 256;
const HEAD_BYTES = 1024 * 1024;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export interface InputFile extends Located {
  readonly sizeBytes: number;
  readonly inode: number;
  readonly isGzip: boolean;
  /** Of its text, unless that is UTF-8. */
  readonly encoding?: string;
}

/** The first megabyte or so of what `chunksOf` gives, and whether that is all of it. */
export interface Head {
  readonly bytes: Buffer;
  readonly isWhole: boolean;
}

/** `start` is the first bytes of the contents, which tell the format. */
export async function openFile(located: Located, encoding?: string): Promise<{ file: InputFile; start: Buffer }> {
  try {
    const { size, ino } = await stat(located.path);
    await located.fetch?.([[0, START_BYTES]]);
    const start = Buffer.from(readRangeSync(located.path, 0, Math.min(START_BYTES, size)));
    const file = { ...located, sizeBytes: size, inode: ino, isGzip: isGzip(start), encoding };
    if (!file.isGzip && !encoding) return { file, start: withoutMark(start) };
    await located.fetch?.();
    return { file, start: (await readHead(file)).bytes };
  } catch (error) {
    throw fileError(located.name, error);
  }
}

export async function readHead(file: InputFile): Promise<Head> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const { chunk } of chunksOf(file)) {
    chunks.push(Buffer.from(chunk));
    length += chunk.length;
    if (length >= HEAD_BYTES) break;
  }
  return { bytes: Buffer.concat(chunks), isWhole: length < HEAD_BYTES };
}

const isGzip = (start: Uint8Array): boolean => start[0] === 0x1f && start[1] === 0x8b;

function withoutMark(bytes: Buffer): Buffer {
  return bytes.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK)
    ? bytes.subarray(BYTE_ORDER_MARK.length)
    : bytes;
}

/** The contents, out of any gzip, in UTF-8 and without a byte order mark. A chunk lasts until the next is asked for. */
export async function* chunksOf(file: InputFile): AsyncIterable<{ chunk: Buffer; bytesRead: number }> {
  const progress = { bytesRead: 0 };
  const chunks = file.isGzip ? gunzipped(file, progress) : storedChunks(file, progress);
  let isFirst = true;
  try {
    for await (const chunk of file.encoding ? toUtf8(chunks, file.encoding) : chunks) {
      yield { chunk: isFirst ? withoutMark(chunk) : chunk, bytesRead: progress.bytesRead };
      isFirst = false;
    }
  } catch (error) {
    throw fileError(file.name, error);
  }
}

/** All in one buffer: every 64 MB of new ones would cost a full garbage collection. */
async function* storedChunks({ path }: InputFile, progress: { bytesRead: number }): AsyncIterable<Buffer> {
  const [file, buffer] = [await open(path), Buffer.allocUnsafeSlow(CHUNK_BYTES)];
  try {
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
      progress.bytesRead += read.bytesRead;
      yield buffer.subarray(0, read.bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** zlib goes on to a member that follows another at once, but stops in silence at anything else, such as padding. */
async function* gunzipped(
  { path, name, sizeBytes }: InputFile,
  progress: { bytesRead: number },
): AsyncIterable<Buffer> {
  for (let start = 0; start < sizeBytes; ) {
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
    // A pipeline's errors also come out of its last stream, which is where the loop meets them.
    for await (const chunk of pipeline(
      createReadStream(path, { start, highWaterMark: CHUNK_BYTES }),
      gunzip,
      () => {},
    )) {
      progress.bytesRead = start + gunzip.bytesWritten;
      yield chunk;
    }
    start += gunzip.bytesWritten;
    for (let skipped = -1; skipped < 0 && start < sizeBytes; ) {
      const next = readRangeSync(path, start, Math.min(sizeBytes, start + CHUNK_BYTES));
      skipped = next.findIndex((byte) => byte !== 0);
      start += skipped < 0 ? next.length : skipped;
    }
    if (start < sizeBytes && !isGzip(readRangeSync(path, start, Math.min(sizeBytes, start + 2)))) {
      throw new OrdinalError('BAD_FILE', `${name} is damaged gzip: something else follows it, from byte ${start}.`);
    }
  }
}

async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncIterable<Buffer> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** A file as any thread can open it again. */
export type FileHandle = Pick<InputFile, 'path' | 'name' | 'inode'>;

/** Reads at offsets that were found earlier, which would mean nothing in a file that has taken this one's place. */
export function withFile<Result>({ path, name, inode }: FileHandle, read: (fd: number) => Result): Result {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r');
    if (fstatSync(fd).ino !== inode)
      throw new OrdinalError('IO', `Cannot read ${name}: it was replaced while it was being read.`);
    return read(fd);
  } catch (error) {
    throw fileError(name, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

export function readInto(fd: number, bytes: Uint8Array, start: number): void {
  if (start < 0 || readSync(fd, bytes, 0, bytes.length, start) < bytes.length) throw new Error('the file ends early');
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
  readInto(fd, bytes, start);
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
  if (/not supported|^unsupported (encoding|compression)/.test(detail))
    return new OrdinalError('UNSUPPORTED', `${place}: ${detail}.`, { cause: error });
  const problem = `not ${format} that can be read, perhaps damaged or cut short (${detail})`;
  return new OrdinalError('BAD_FILE', `${place}: ${problem}.`, { cause: error });
}
