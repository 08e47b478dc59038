/**
 * Small commits, appended one after another.
 *
 *   log       := magic:8 version:u32 watermark watermark record*
 *   watermark := end:u32 checksum:u32
 *   record    := "RCRD" checksum:u32 offset:u32 payloadBytes:u32 payload
 *
 * A record's checksum covers all that follows it. `offset` is its own place in the file, which keeps bytes that a user
 * stored from passing for a record.
 *
 * A crash can tear only the last record, which was never acknowledged. A watermark says how far the log was synced, so
 * that records which are lost later do not pass for such a tear. It is written after the sync, and reaches the disk
 * with the next one. The two are written in turn, so a crash can tear only one.
 *
 * A log of format 1 has no watermarks, and may end in a record with no payload.
 */

import { checksum, type OrdinalError } from '@ordinaldb/runtime';
import { checkHeader, HEADER_BYTES, messagePack, writeHeader } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { AppendFile, Folder } from '../fs/folder.ts';
import type { LogEntry } from './entry.ts';

const MAGIC = 'ORDINLOG';
const MARK = 'RCRD';
const WATERMARK_BYTES = 8;
const FIRST_RECORD = HEADER_BYTES + 2 * WATERMARK_BYTES;
const RECORD_HEADER_BYTES = 16;

export const logFile = (id: number): string => `${id}.log`;

/** What a manifest says of its log. */
export interface LogName {
  readonly id: number;
  /** Where its last record ends, if it takes no more. */
  readonly end?: number;
  /** Format 1 names a log before it makes one. */
  readonly mayBeMissing: boolean;
}

export interface LogContents {
  /** The entries of each record. */
  readonly records: readonly (readonly LogEntry[])[];
  /** Where the last of them ends, or else where reading started. */
  readonly end: number;
  /** Set if acknowledged records should have followed. */
  readonly damage?: OrdinalError;
}

/** Reads from byte `start`, which is 0 or the `end` of an earlier read. */
export async function readLog(folder: Folder, log: LogName, start: number): Promise<LogContents> {
  const name = logFile(log.id);
  const damaged = (problem: string): OrdinalError => corrupt(folder.pathOf(name), problem);
  // The watermarks are read first, so that a writer cannot move them past what is read afterwards.
  const header = start === 0 ? await folder.read(name, 0, FIRST_RECORD) : undefined;
  const bytes = (await folder.read(name, start))?.subarray(0, log.end === undefined ? undefined : log.end - start);
  if (!bytes) return { records: [], end: start, damage: log.mayBeMissing ? undefined : damaged('it is missing') };

  const version = header ? versionOf(header, folder.pathOf(name)) : undefined;
  const first = version === undefined ? start : version === 1 ? HEADER_BYTES : FIRST_RECORD;
  const { records, end, isGap } = recordsIn(bytes, start, version === 0 && log.mayBeMissing ? HEADER_BYTES : first);
  const read = { records, end: records.length > 0 ? end : start };
  if (isGap) return { ...read, damage: damaged(`the record at byte ${end} fails its checksum`) };
  if (!header || version === 1) return read;
  // Format 1 may have torn the header of a log that has no record yet.
  if (version === 0 && log.mayBeMissing && records.length === 0) return read;
  const watermark = version === 0 ? undefined : watermarkOf(header);
  if (watermark === undefined) return { ...read, damage: damaged('its header cannot be read') };
  const synced = Math.max(watermark, log.end ?? 0);
  return end < synced ? { ...read, damage: damaged(`it has lost its commits from byte ${end} to ${synced}`) } : read;
}

/** 0 for a header that is no log's. */
function versionOf(header: Buffer, path: string): number {
  if (header.length < HEADER_BYTES || header.toString('latin1', 0, 8) !== MAGIC) return 0;
  const version = header.readUInt32LE(8);
  if (version > 0) checkHeader(header, MAGIC, path);
  return version;
}

function watermarkOf(header: Buffer): number | undefined {
  const sound = [0, 1]
    .map((slot) => header.subarray(HEADER_BYTES + slot * WATERMARK_BYTES).subarray(0, WATERMARK_BYTES))
    .filter((bytes) => bytes.length === WATERMARK_BYTES && bytes.equals(watermarkAt(bytes.readUInt32LE())));
  return sound.length === 0 ? undefined : Math.max(...sound.map((bytes) => bytes.readUInt32LE()));
}

/** `bytes` are the file from `start` on. A gap is a bad record that a good one follows. */
function recordsIn(
  bytes: Buffer,
  start: number,
  first: number,
): { records: LogEntry[][]; end: number; isGap: boolean } {
  const payloadAt = (at: number): Buffer | undefined => {
    if (at + RECORD_HEADER_BYTES > bytes.length || bytes.readUInt32LE(at + 8) !== start + at) return undefined;
    const end = at + RECORD_HEADER_BYTES + bytes.readUInt32LE(at + 12);
    const isWhole =
      bytes.toString('latin1', at, at + 4) === MARK &&
      checksum(bytes.subarray(at + 8, end)) === bytes.readUInt32LE(at + 4);
    return isWhole ? bytes.subarray(at + RECORD_HEADER_BYTES, end) : undefined;
  };
  const records: LogEntry[][] = [];
  let at = first - start;
  for (let payload = payloadAt(at); payload?.length; payload = payloadAt(at)) {
    records.push(messagePack.unpack(payload));
    at += RECORD_HEADER_BYTES + payload.length;
  }
  let next = bytes.indexOf(MARK, at + 1);
  while (next >= 0 && !payloadAt(next)) next = bytes.indexOf(MARK, next + 1);
  return { records, end: start + at, isGap: next >= 0 };
}

export class LogWriter {
  readonly #file: AppendFile;
  #nextSlot = 0;
  size = FIRST_RECORD;

  private constructor(file: AppendFile) {
    this.#file = file;
  }

  /** Its header is on disk when this resolves; its name is after the folder's next sync. */
  static async create(folder: Folder, id: number): Promise<LogWriter> {
    const file = await folder.openForAppend(logFile(id));
    try {
      await file.write(Buffer.concat([writeHeader(MAGIC), watermarkAt(FIRST_RECORD), watermarkAt(FIRST_RECORD)]), 0);
      await file.sync();
    } catch (error) {
      await Promise.allSettled([file.close()]);
      throw error;
    }
    return new LogWriter(file);
  }

  async append(entries: readonly LogEntry[]): Promise<void> {
    const bytes = recordAt(this.size, messagePack.pack(entries));
    await this.#file.write(bytes, this.size);
    await this.#file.sync();
    this.size += bytes.length;
    const [{ status }] = await Promise.allSettled([
      this.#file.write(watermarkAt(this.size), HEADER_BYTES + this.#nextSlot * WATERMARK_BYTES),
    ]);
    if (status === 'fulfilled') this.#nextSlot ^= 1;
  }

  /** Takes back whatever a failed `append` wrote. */
  rollBack(): Promise<void> {
    return this.#file.truncate(this.size);
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

function watermarkAt(end: number): Buffer {
  const watermark = Buffer.alloc(WATERMARK_BYTES);
  watermark.writeUInt32LE(end);
  watermark.writeUInt32LE(checksum(watermark.subarray(0, 4)), 4);
  return watermark;
}

function recordAt(offset: number, payload: Uint8Array): Buffer {
  const record = Buffer.concat([Buffer.alloc(RECORD_HEADER_BYTES), payload]);
  record.write(MARK);
  record.writeUInt32LE(offset, 8);
  record.writeUInt32LE(payload.length, 12);
  record.writeUInt32LE(checksum(record.subarray(8)), 4);
  return record;
}
