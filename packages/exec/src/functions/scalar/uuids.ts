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
import { fixed } from './define.ts';
import { decideRest, eachRow } from './each-row.ts';
import type { Functions, Implementation } from './function.ts';
import type { Text } from './text.ts';

const [VARIANT_BYTE, VERSION_BYTE] = [7, 9];

function fromUuid(asText: boolean): Implementation {
  return () =>
    (space, [vector], length) => {
      const { address, nulls } = widen(space, flatten(space, vector), I128);
      const spans = space.allocate(length * 8);
      space.kernels.formatUuids(address, nulls, length, asText, space.allocate(length * (asText ? 36 : 16)), spans);
      return flat(SPAN, spans, length, nulls);
    };
}

function toUuid(asText: boolean, byValue: Implementation): Implementation {
  return (call) => {
    const general = byValue(call);
    return (space, [vector], length) => {
      const texts = flatten(space, vector);
      const [out, undecided] = [space.allocate(length * 16), space.allocate(length)];
      space.kernels.parseUuids(texts.address, texts.nulls, length, asText, out, undecided);
      if (!unlessEmpty(space, undecided, length)) return flat(I128, out, length, texts.nulls);
      const nulls = texts.nulls ? space.clone(texts.nulls, length) : space.zeroed(length);
      const results = decideRest(space, flat(I128, out, length, nulls), undecided, [texts], general, UUID);
      return { ...results, nulls: unlessEmpty(space, results.nulls, length) };
    };
  };
}

const plainBlob = (text: Text): Text | undefined =>
  text.kernels.isPlainBlob(text.start, text.byteLength) ? text : undefined;

/** The casts among UUID, BLOB and VARCHAR. */
export function uuidCast(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (![from, to].every(({ kind }) => kind === 'uuid' || kind === 'blob' || kind === 'varchar')) return undefined;
  if (from.kind === 'uuid') return fromUuid(to.kind === 'varchar');
  return to.kind === 'uuid' ? toUuid(from.kind === 'varchar', byValue) : eachRow(plainBlob, byValue);
}

/** RFC 9562. Version 4 is random, and version 7 starts with the time in milliseconds, so that later ones sort later. */
function generate(space: Workspace, length: number, version: 4 | 7): Flat {
  const address = space.allocate(length * 16);
  const bytes = nodeCrypto().randomFillSync(space.heap.bytes(address, length * 16));
  const now = Date.now();
  for (let at = 0; at < bytes.length; at += 16) {
    if (version === 7) bytes.writeUIntLE(now + 2 ** 47, at + VERSION_BYTE + 1, 6);
    bytes[at + VERSION_BYTE] = (bytes[at + VERSION_BYTE] & 0x0f) | (version << 4);
    bytes[at + VARIANT_BYTE] = (bytes[at + VARIANT_BYTE] & 0x3f) | 0x80;
  }
  return flat(I128, address, length);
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
