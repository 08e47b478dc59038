import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { OrdinalError } from '@ordinaldb/runtime';

const CHUNK_BYTES = 256 * 1024;
const HEAD_BYTES = 1024 * 1024;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export interface InputFile {
  readonly path: string;
  readonly sizeBytes: number;
  readonly isGzip: boolean;
  /** The first megabyte or so of what `chunksOf` gives, and whether that is all of it. */
  readonly head: Buffer;
  readonly isWhole: boolean;
}

export async function openFile(path: string): Promise<InputFile> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) {
      const what = stats.isDirectory()
        ? 'a folder. Name the files in it'
        : 'a pipe or a device. Save it to a file first';
      throw new OrdinalError('UNSUPPORTED', `Cannot import ${path}, which is ${what}.`);
    }
    const magic = await readRange(path, 0, Math.min(2, stats.size));
    const file = { path, sizeBytes: stats.size, isGzip: magic[0] === 0x1f && magic[1] === 0x8b };
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const { chunk } of chunksOf(file)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= HEAD_BYTES) break;
    }
    return { ...file, head: Buffer.concat(chunks), isWhole: length < HEAD_BYTES };
  } catch (error) {
    throw fileError(path, error);
  }
}

/** The contents, out of any gzip and without a byte order mark. */
export async function* chunksOf({
  path,
  isGzip,
}: Pick<InputFile, 'path' | 'isGzip'>): AsyncIterable<{ chunk: Buffer; bytesRead: number }> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // A pipeline's errors also come out of its last stream, which is where the loop meets them.
  const stream: Readable = isGzip ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  let isFirst = true;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      const hasMark = isFirst && chunk.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
      isFirst = false;
      yield { chunk: hasMark ? chunk.subarray(BYTE_ORDER_MARK.length) : chunk, bytesRead: file.bytesRead };
    }
  } catch (error) {
    throw fileError(path, error);
  }
}

export async function readRange(path: string, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  const handle = await open(path);
  try {
    const bytes = new Uint8Array(end - start);
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, start);
    return bytes.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

/** Puts a failure of the file system or of gzip in our words. Any other error stays as it is. */
export function fileError(path: string, error: unknown): unknown {
  const { code, errno = 0, syscall, message } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    const hint = /[*?]/.test(path) ? ' Patterns are not supported: list the files.' : '';
    return new OrdinalError('NOT_FOUND', `There is no file ${path}.${hint}`, { cause: error });
  }
  if (code?.startsWith('Z_'))
    return new OrdinalError('BAD_FILE', `${path} is damaged gzip: ${message}.`, { cause: error });
  if (!syscall) return error;
  return new OrdinalError('IO', `Cannot read ${path}: ${getSystemErrorMap().get(errno)?.[1]}.`, { cause: error });
}
