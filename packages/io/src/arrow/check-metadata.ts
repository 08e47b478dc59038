/** The library trusts the length of each list in the metadata, and would spend minutes on a damaged one. */

import { type InputFile, readRangeSync } from '../import/file.ts';
import { FlatBuffer } from './flat-buffer.ts';

const [SCHEMA, DICTIONARY_BATCH, RECORD_BATCH] = [1, 2, 3];
const BLOCK_BYTES = 24;
/** The footer's length, and `ARROW1`. */
const TAIL_BYTES = 10;

/** A schema has its fields and then its metadata at index 1, and a field its children and metadata at 5. */
function checkFields(flat: FlatBuffer, parent: number, index: number): void {
  for (const item of flat.items(parent, index)) checkFields(flat, flat.follow(item), 5);
  flat.items(parent, index + 1);
}

export function checkMessage(bytes: Buffer): void {
  const flat = new FlatBuffer(bytes);
  const message = flat.follow(0);
  const [kind, header] = [bytes[flat.field(message, 1)], flat.target(message, 2)];
  flat.items(message, 4);
  if (kind === SCHEMA) checkFields(flat, header, 1);
  const batch = kind === DICTIONARY_BATCH ? flat.target(header, 1) : kind === RECORD_BATCH ? header : 0;
  // Its nodes, its buffers, and the counts of its views' buffers.
  for (const index of [1, 2, 4]) flat.items(batch, index);
}

/** Of the file format: the footer, and each message that it lists. */
export function checkFooter({ path, sizeBytes }: InputFile): void {
  const read = (start: number, length: number): Buffer => {
    if (!(start >= 0 && length >= 0 && start + length <= sizeBytes)) throw new Error('a part lies outside the file');
    return Buffer.from(readRangeSync(path, start, start + length).buffer);
  };
  const length = read(sizeBytes - TAIL_BYTES, 4).readInt32LE();
  const bytes = read(sizeBytes - TAIL_BYTES - length, length);
  const flat = new FlatBuffer(bytes);
  const footer = flat.follow(0);
  checkFields(flat, flat.target(footer, 1), 1);
  flat.items(footer, 4);
  for (const block of [2, 3].flatMap((index) => flat.items(footer, index, BLOCK_BYTES))) {
    let at = Number(bytes.readBigInt64LE(block));
    if (read(at, 4).readInt32LE() === -1) at += 4;
    checkMessage(read(at + 4, read(at, 4).readInt32LE()));
  }
}
