/** UUIDs: making them, and their casts. In memory one is its 16 bytes in reverse, with the top bit flipped. */

import {
  type DataType,
  type Flat,
  flat,
  flatten,
  INTEGER,
  TIMESTAMPTZ,
  UUID,
  unlessEmpty,
  widen,
} from '@ordinaldb/columns';
import { I64, I128, nodeCrypto, OrdinalError, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { HEX_VALUES } from './binary.ts';
import { fixed } from './define.ts';
import { decideRest } from './each-row.ts';
import type { Functions, Implementation } from './function.ts';

const DIGITS = Buffer.from('0123456789abcdef');
const HYPHEN = 0x2d;
const TEXT_BYTES = 36;
/** Where each byte in memory has its two digits in the text. */
const PLACES = Uint8Array.of(34, 32, 30, 28, 26, 24, 21, 19, 16, 14, 11, 9, 6, 4, 2, 0);
const [VARIANT_BYTE, VERSION_BYTE, FIRST_BYTE] = [7, 9, 15];

const toText: Implementation =
  () =>
  (space, [vector], length) => {
    const { address, nulls } = widen(space, flatten(space, vector), I128);
    const { u8, u32 } = space.heap;
    const [texts, spans] = [space.allocate(length * TEXT_BYTES), space.allocate(length * 8)];
    u8.fill(HYPHEN, texts, texts + length * TEXT_BYTES);
    for (let row = 0; row < length; row++) {
      const text = texts + row * TEXT_BYTES;
      for (let index = 0; index < 16; index++) {
        const byte = u8[address + 16 * row + index] ^ (index === FIRST_BYTE ? 0x80 : 0);
        u8[text + PLACES[index]] = DIGITS[byte >> 4];
        u8[text + PLACES[index] + 1] = DIGITS[byte & 15];
      }
      u32[(spans >>> 2) + 2 * row] = text;
      u32[(spans >>> 2) + 2 * row + 1] = nulls && u8[nulls + row] ? 0 : TEXT_BYTES;
    }
    return flat(SPAN, spans, length, nulls);
  };

function fromText(byValue: Implementation): Implementation {
  return (call) => {
    const general = byValue(call);
    return (space, [vector], length) => {
      const texts = flatten(space, vector);
      const { u8, u32 } = space.heap;
      const [out, undecided] = [space.zeroed(length * 16), space.zeroed(length)];
      const nulls = texts.nulls ? space.clone(texts.nulls, length) : space.zeroed(length);
      for (let row = 0; row < length; row++) {
        if (u8[nulls + row]) continue;
        const text = u32[(texts.address >>> 2) + 2 * row];
        const hasHyphens =
          u8[text + 8] === HYPHEN && u8[text + 13] === HYPHEN && u8[text + 18] === HYPHEN && u8[text + 23] === HYPHEN;
        let all = u32[(texts.address >>> 2) + 2 * row + 1] === TEXT_BYTES && hasHyphens ? 0 : -1;
        for (let index = 0; index < 16 && all >= 0; index++) {
          const byte = (HEX_VALUES[u8[text + PLACES[index]]] << 4) | HEX_VALUES[u8[text + PLACES[index] + 1]];
          u8[out + 16 * row + index] = byte ^ (index === FIRST_BYTE ? 0x80 : 0);
          all |= byte;
        }
        u8[undecided + row] = +(all < 0);
      }
      const usual = flat(I128, out, length, nulls);
      const results = unlessEmpty(space, undecided, length)
        ? decideRest(space, usual, undecided, [texts], general, UUID)
        : usual;
      return { ...results, nulls: unlessEmpty(space, results.nulls, length) };
    };
  };
}

export function uuidCast(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (from.kind === 'uuid' && to.kind === 'varchar') return toText;
  return from.kind === 'varchar' && to.kind === 'uuid' ? fromText(byValue) : undefined;
}

/** RFC 9562. Version 4 is random, and version 7 starts with the time in milliseconds, so that later ones sort later. */
function generate(space: Workspace, length: number, version: 4 | 7): Flat {
  const bytes = nodeCrypto().randomFillSync(Buffer.allocUnsafe(length * 16));
  const now = Date.now();
  for (let at = 0; at < bytes.length; at += 16) {
    if (version === 7) bytes.writeUIntLE(now + 2 ** 47, at + VERSION_BYTE + 1, 6);
    bytes[at + VERSION_BYTE] = (bytes[at + VERSION_BYTE] & 0x0f) | (version << 4);
    bytes[at + VARIANT_BYTE] = (bytes[at + VARIANT_BYTE] & 0x3f) | 0x80;
  }
  return flat(I128, space.store(bytes), length);
}

const versions: Implementation =
  () =>
  (space, [vector], length) => {
    const { address, nulls } = widen(space, flatten(space, vector), I128);
    const [out, { u8 }] = [space.allocate(length), space.heap];
    for (let row = 0; row < length; row++) u8[out + row] = u8[address + 16 * row + VERSION_BYTE] >> 4;
    return flat(U8, out, length, nulls);
  };

const times: Implementation =
  () =>
  (space, [vector], length) => {
    const { address, nulls } = widen(space, flatten(space, vector), I128);
    const [out, { u8, data }] = [space.zeroed(length * 8), space.heap];
    for (let row = 0; row < length; row++) {
      if (nulls && u8[nulls + row]) continue;
      const at = address + 16 * row;
      if (u8[at + VERSION_BYTE] >> 4 !== 7) throw new OrdinalError('BAD_VALUE', 'Only a UUID of version 7 has a time.');
      const micros =
        ((data.getUint32(at + 12, true) ^ 0x80000000) >>> 0) * 65_536_000 + data.getUint16(at + 10, true) * 1000;
      data.setUint32(out + 8 * row, micros, true);
      data.setUint32(out + 8 * row + 4, micros / 2 ** 32, true);
    }
    return flat(I64, out, length, nulls);
  };

export const UUIDS: Functions = {
  uuid: fixed([], UUID, () => (space, _, length) => generate(space, length, 4), {
    volatile: true,
    aliases: ['gen_random_uuid', 'uuidv4'],
  }),
  uuidv7: fixed([], UUID, () => (space, _, length) => generate(space, length, 7), { volatile: true }),
  uuid_extract_version: fixed([UUID], INTEGER, versions),
  uuid_extract_timestamp: fixed([UUID], TIMESTAMPTZ, times),
};
