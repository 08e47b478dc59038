/**
 * Small commits, appended one after another.
 *
 *   log    := magic:8 version:u32 record*
 *   record := "RCRD" checksum:u32 offset:u32 payloadBytes:u32 payload
 *
 * The checksum covers all that follows it. A crash can tear only the last record, which was never acknowledged; so a
 * bad record is ignored, unless a good one follows it. `offset` is the record's own place in the file, which keeps
 * bytes that a user stored from passing for a record.
 */

import { checksum } from '@ordinaldb/runtime';
import { checkHeader, HEADER_BYTES, messagePack, writeHeader } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { AppendFile, Folder } from '../fs/folder.ts';

const MARK = 'RCRD';
const RECORD_HEADER_BYTES = 16;

export const logFile = (id: number): string => `${id}.log`;

/** A record is a list of these: whole segment files, each to follow its shard's last. */
export interface LoggedSegment {
  readonly table: number;
  readonly shard: number;
  readonly rowCount: number;
  readonly inputBytes: number;
  readonly file: Uint8Array;
}

/** The segments of the records from byte `start` on, and where the last whole record ends. */
export async function readLog(
  folder: Folder,
  id: number,
  start: number,
): Promise<{ segments: LoggedSegment[]; end: number }> {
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

  const segments: LoggedSegment[] = [];
  let at = start === 0 ? HEADER_BYTES : 0;
  for (let payload = payloadAt(at); payload; payload = payloadAt(at)) {
    segments.push(...messagePack.unpack(payload));
    at += RECORD_HEADER_BYTES + payload.length;
  }
  for (let later = bytes.indexOf(MARK, at + 1); later >= 0; later = bytes.indexOf(MARK, later + 1)) {
    if (payloadAt(later)) throw corrupt(name, `the record at byte ${start + at} fails its checksum`);
  }
  // The header is written with the first record, and may be torn with it. One that gives a version is not.
  const hasHeader = segments.length > 0 || (bytes.length >= HEADER_BYTES && bytes.readUInt32LE(8) > 0);
  if (start === 0 && hasHeader) checkHeader(bytes, 'ORDINLOG', name);
  return { segments, end: segments.length > 0 ? start + at : start };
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

  async append(segments: readonly LoggedSegment[]): Promise<void> {
    const start = this.size === 0 ? writeHeader('ORDINLOG') : Buffer.alloc(0);
    const payload = messagePack.pack(segments);
    const bytes = Buffer.concat([start, Buffer.alloc(RECORD_HEADER_BYTES), payload]);
    const record = bytes.subarray(start.length);
    record.write(MARK);
    record.writeUInt32LE(this.size + start.length, 8);
    record.writeUInt32LE(payload.length, 12);
    record.writeUInt32LE(checksum(record.subarray(8)), 4);
    this.#file ??= await this.#folder.openForAppend(logFile(this.id));
    if (this.size === 0) await this.#folder.sync();
    await this.#file.write(bytes, this.size);
    this.size += bytes.length;
    this.recordCount++;
  }

  /** Takes back whatever a failed `append` wrote. */
  async rollBack(): Promise<void> {
    await this.#file?.truncate(this.size);
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }
}
