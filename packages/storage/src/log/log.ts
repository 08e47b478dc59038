/**
 * Small commits, appended one after another.
 *
 *   log    := magic:8 version:u32 record* [seal]
 *   record := "RCRD" checksum:u32 offset:u32 payloadBytes:u32 payload
 *
 * The checksum covers all that follows it. A crash can tear only the last record, which was never acknowledged; so a
 * bad record is ignored, unless a good one follows it. `offset` is the record's own place in the file, which keeps
 * bytes that a user stored from passing for a record.
 *
 * The seal is a record with no payload. It is written once the last record is on disk, so that damage to that one
 * does not pass for a tear. It is never synced, and the next record overwrites it.
 */

import { checksum } from '@ordinaldb/runtime';
import { checkHeader, HEADER_BYTES, messagePack, writeHeader } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { AppendFile, Folder } from '../fs/folder.ts';
import type { LogEntry } from './record.ts';

const MAGIC = 'ORDINLOG';
const MARK = 'RCRD';
const RECORD_HEADER_BYTES = 16;

export const logFile = (id: number): string => `${id}.log`;

/** The entries of the records from byte `start` on, and where the last whole record ends. */
export async function readLog(
  folder: Folder,
  id: number,
  start: number,
): Promise<{ entries: LogEntry[]; end: number }> {
  const bytes = (await folder.read(logFile(id), start)) ?? Buffer.alloc(0);
  const name = folder.pathOf(logFile(id));
  const payloadAt = (at: number): Buffer | undefined => {
    if (at + RECORD_HEADER_BYTES > bytes.length || bytes.readUInt32LE(at + 8) !== start + at) return undefined;
    const end = at + RECORD_HEADER_BYTES + bytes.readUInt32LE(at + 12);
    const isWhole =
      bytes.toString('latin1', at, at + 4) === MARK &&
      checksum(bytes.subarray(at + 8, end)) === bytes.readUInt32LE(at + 4);
    return isWhole ? bytes.subarray(at + RECORD_HEADER_BYTES, end) : undefined;
  };

  const entries: LogEntry[] = [];
  let end = start;
  let at = start === 0 ? HEADER_BYTES : 0;
  for (let payload = payloadAt(at); payload?.length; payload = payloadAt(at)) {
    for (const entry of messagePack.unpack(payload)) entries.push(entry);
    end = start + at + RECORD_HEADER_BYTES + payload.length;
    at += RECORD_HEADER_BYTES + payload.length;
  }
  for (let later = bytes.indexOf(MARK, at + 1); later >= 0; later = bytes.indexOf(MARK, later + 1)) {
    if (payloadAt(later)) throw corrupt(name, `the record at byte ${start + at} fails its checksum`);
  }
  // The header is synced before any record is written. Until then it may be torn, and that is an empty log.
  const hasHeader =
    end > start ||
    (bytes.length >= HEADER_BYTES && bytes.toString('latin1', 0, 8) === MAGIC && bytes.readUInt32LE(8) > 0);
  if (start === 0 && hasHeader) checkHeader(bytes, MAGIC, name);
  return { entries, end };
}

/** A new log. Its file is made by the first record. */
export class LogWriter {
  readonly id: number;
  readonly #folder: Folder;
  #file: AppendFile | undefined;
  size = 0;
  recordCount = 0;

  constructor(folder: Folder, id: number) {
    this.#folder = folder;
    this.id = id;
  }

  async append(entries: readonly LogEntry[]): Promise<void> {
    if (!this.#file) {
      this.#file = await this.#folder.openForAppend(logFile(this.id));
      await this.#file.write(writeHeader(MAGIC), 0);
      await this.#file.sync();
      await this.#folder.sync();
      this.size = HEADER_BYTES;
    }
    const bytes = recordAt(this.size, messagePack.pack(entries));
    await this.#file.write(bytes, this.size);
    await this.#file.sync();
    this.size += bytes.length;
    this.recordCount++;
    await Promise.allSettled([this.#file.write(recordAt(this.size, Buffer.alloc(0)), this.size)]);
  }

  /** Takes back whatever a failed `append` wrote. */
  async rollBack(): Promise<void> {
    await this.#file?.truncate(this.size);
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }
}

function recordAt(offset: number, payload: Uint8Array): Buffer {
  const record = Buffer.concat([Buffer.alloc(RECORD_HEADER_BYTES), payload]);
  record.write(MARK);
  record.writeUInt32LE(offset, 8);
  record.writeUInt32LE(payload.length, 12);
  record.writeUInt32LE(checksum(record.subarray(8)), 4);
  return record;
}
