/**
 * The envelope of segments, saved ordinals and the manifest.
 *
 *   file := magic:8 version:u32 chunk* footer footerBytes:u32 footerChecksum:u32
 *
 * The footer is MessagePack, and says where each chunk lies and what its checksum is. So the footer's own checksum
 * stands for the whole file.
 */

import { closeSync, openSync, readSync } from 'node:fs';
import { type Allocator, checksum, discard, type Heap, OrdinalError, requireLater } from '@ordinaldb/runtime';

import { Packr } from 'msgpackr/pack';
import type { Bytes } from '../dictionary/sorted-terms.ts';
import { asIoError, corrupt, isMissing } from './errors.ts';

export const FORMAT_VERSION = 2;
export type Magic = 'ORDINSEG' | 'ORDINMAN' | 'ORDINLOG' | 'ORDINDEL' | 'ORDINBAS' | 'ORDINMAP';
export const HEADER_BYTES = 12;
export const TRAILER_BYTES = 8;
/** How much of a long chunk is tried, to learn whether compressing it pays. */
const SAMPLE_BYTES = 8 * 1024;

const lz4 = requireLater<typeof import('lz4-napi')>('lz4-napi');
export const messagePack = new Packr({ useRecords: false });

/** A chunk is LZ4 when it is stored in fewer bytes than it has. The checksum is of the stored bytes. */
export type Chunk = readonly [offset: number, storedBytes: number, bytes: number, checksum: number];

/** Where a container lies: in a file or in shared memory, as plain data for any thread, or in a buffer. */
export type ContainerSource = { readonly name: string; readonly size: number } & (
  | { readonly fd: number }
  /** A file that is opened by its `name` for each read. One that `mayVanish` is another process's to remove. */
  | { readonly mayVanish: boolean }
  | { readonly address: number }
  | { readonly bytes: Uint8Array }
);

/** The checksum of a container's footer, from bytes that end where it does. */
export function fingerprintOf(file: Uint8Array): number {
  return new DataView(file.buffer, file.byteOffset).getUint32(file.length - 4, true);
}

export function writeHeader(magic: Magic): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(FORMAT_VERSION, header.write(magic));
  return header;
}

export function checkHeader(header: Buffer, magic: Magic, name: string): void {
  if (header.toString('latin1', 0, 8) !== magic) throw corrupt(name, `it does not start with ${magic}`);
  const version = header.readUInt32LE(8);
  if (version > FORMAT_VERSION) {
    throw new OrdinalError(
      'FORMAT_TOO_NEW',
      `${name} has format version ${version}, but this release reads up to ${FORMAT_VERSION}. Upgrade ordinaldb.`,
    );
  }
  if (version < 1) throw corrupt(name, 'it has no format version');
}

export class ContainerWriter {
  readonly #pieces: Uint8Array[];
  readonly #copies: ArrayBuffer[] = [];
  #size = HEADER_BYTES;

  constructor(magic: Magic) {
    this.#pieces = [writeHeader(magic)];
  }

  add(heap: Heap, { address, length }: Bytes): Chunk {
    const raw = Buffer.from(heap.u8.slice(address, address + length).buffer);
    const stored = compressIfItPays(raw);
    if (stored === raw) this.#copies.push(raw.buffer);
    else discard(raw.buffer);
    this.#pieces.push(stored);
    this.#size += stored.length;
    return [this.#size - stored.length, stored.length, length, checksum(stored)];
  }

  /** The file, in a buffer of its own. */
  finish(footer: unknown): Uint8Array<ArrayBuffer> {
    const packed = messagePack.pack(footer);
    const file = Buffer.from(new ArrayBuffer(this.#size + packed.length + TRAILER_BYTES));
    let offset = 0;
    for (const piece of [...this.#pieces, packed]) {
      file.set(piece, offset);
      offset += piece.length;
    }
    this.#copies.forEach(discard);
    file.writeUInt32LE(checksum(packed), file.writeUInt32LE(packed.length, offset));
    return file;
  }
}

function compressIfItPays(raw: Buffer): Buffer {
  if (raw.length < 256) return raw;
  const sample = raw.length > 8 * SAMPLE_BYTES ? raw.subarray(-SAMPLE_BYTES) : raw;
  const tried = lz4().compressSync(sample);
  if (tried.length > sample.length * 0.875) return raw;
  const compressed = sample.length === raw.length ? tried : lz4().compressSync(raw);
  return compressed.length < raw.length ? compressed : raw;
}

export class ContainerReader<Footer> {
  readonly footer: Footer;
  readonly fingerprint: number;
  readonly #heap: Heap;
  readonly #source: ContainerSource;

  constructor(heap: Heap, source: ContainerSource, magic: Magic) {
    this.#heap = heap;
    this.#source = source;
    const read = (offset: number, length: number): Buffer =>
      this.#read(offset, length, () => Buffer.allocUnsafe(length));
    checkHeader(read(0, HEADER_BYTES), magic, source.name);
    const trailer = read(source.size - TRAILER_BYTES, TRAILER_BYTES);
    const footerBytes = trailer.readUInt32LE(0);
    const footer = read(source.size - TRAILER_BYTES - footerBytes, footerBytes);
    this.fingerprint = trailer.readUInt32LE(4);
    if (checksum(footer) !== this.fingerprint) throw this.corrupt('its footer fails its checksum');
    this.footer = messagePack.unpack(footer);
  }

  readonly corrupt = (problem: string): OrdinalError => corrupt(this.#source.name, problem);

  /** A chunk as it is stored, verified. */
  readStored(
    [offset, storedBytes, , expected]: Chunk,
    allocate = (): Buffer => Buffer.allocUnsafe(storedBytes),
  ): Buffer {
    const stored = this.#read(offset, storedBytes, allocate);
    if (checksum(stored) !== expected) throw this.corrupt(`the chunk at byte ${offset} fails its checksum`);
    return stored;
  }

  readChunk(chunk: Chunk, target: Allocator): Bytes {
    const [, storedBytes, length] = chunk;
    const address = target.allocate(length);
    const isRaw = storedBytes === length;
    const stored = this.readStored(chunk, isRaw ? () => this.#heap.bytes(address, length) : undefined);
    if (!isRaw) this.#heap.u8.set(lz4().uncompressSync(stored).subarray(0, length), address);
    return { address, length };
  }

  #read(offset: number, length: number, allocate: () => Buffer): Buffer {
    const source = this.#source;
    if (offset < 0 || offset + length > source.size) throw this.corrupt('it is cut short');
    const into = allocate();
    if ('bytes' in source) into.set(source.bytes.subarray(offset, offset + length));
    else if ('address' in source) into.set(this.#heap.bytes(source.address + offset, length));
    else readFile(source, into, offset);
    return into;
  }
}

function readFile(
  source: Extract<ContainerSource, { fd: number } | { mayVanish: boolean }>,
  into: Buffer,
  offset: number,
): void {
  const { name } = source;
  let fd: number | undefined;
  try {
    fd = 'fd' in source ? source.fd : openSync(name, 'r');
    for (let done = 0, got = 0; done < into.length; done += got) {
      got = readSync(fd, into, done, into.length - done, offset + done);
      if (got === 0) throw corrupt(name, 'it is cut short');
    }
  } catch (error) {
    if (!isMissing(error)) throw asIoError(error, `read ${name}`);
    if (!('mayVanish' in source && source.mayVanish)) throw corrupt(name, 'it is missing');
    throw new OrdinalError(
      'CONFLICT',
      `${name} is gone. If the writer has just merged it, try again, or raise this process's limit of open files.`,
    );
  } finally {
    if (fd !== undefined && !('fd' in source)) closeSync(fd);
  }
}
