/** ORC's run-length encodings. Each reader gives exactly `count` values, and throws if the stream has fewer. */

/** The bit widths that a code of five bits stands for. */
const WIDTHS = [...Array.from({ length: 24 }, (_, code) => code + 1), 26, 28, 30, 32, 40, 48, 56, 64];
const LONGEST_RUN = 512;

export class Bytes {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  next(): number {
    if (this.#at >= this.#bytes.length) throw new Error('a stream ends early');
    return this.#bytes[this.#at++];
  }

  /** Seven bits a byte, lowest first, of any length. A signed one is zigzagged: 0, -1, 1, -2. */
  varint(isSigned: boolean): bigint {
    let byte = 0x80;
    let low = 0;
    for (let shift = 0; byte & 0x80 && shift < 28; shift += 7) {
      byte = this.next();
      low |= (byte & 0x7f) << shift;
    }
    if (!(byte & 0x80)) return BigInt(isSigned ? (low >>> 1) ^ -(low & 1) : low);
    let value = BigInt(low);
    for (let shift = 28n; byte & 0x80; shift += 7n) {
      if (shift > 140n) throw new Error('a number is too long');
      byte = this.next();
      value |= BigInt(byte & 0x7f) << shift;
    }
    return isSigned ? (value >> 1n) ^ -(value & 1n) : value;
  }

  /** Puts `count` big-endian values of `width` bits into 64-bit slots, as pairs of words. They end on a byte. */
  unpack(width: number, count: number, words: Int32Array, firstSlot: number): void {
    let byte = 0;
    let bitsLeft = 0;
    for (let slot = firstSlot; slot < firstSlot + count; slot++) {
      let [low, high] = [0, 0];
      for (let wanted = width; wanted > 0; ) {
        if (bitsLeft === 0) [byte, bitsLeft] = [this.next(), 8];
        const taken = Math.min(wanted, bitsLeft);
        bitsLeft -= taken;
        wanted -= taken;
        high = (high << taken) | (low >>> (32 - taken));
        low = (low << taken) | ((byte >> bitsLeft) & ((1 << taken) - 1));
      }
      words[2 * slot] = low;
      words[2 * slot + 1] = high;
    }
  }
}

/** A count that the stream cannot hold is refused before memory is set aside for it. */
function checkCount(stream: Uint8Array, count: number, mostPerByte: number): void {
  if (count > stream.length * mostPerByte) throw new Error('a stream ends early');
}

/** A header below 128 repeats the next byte that many times and three more. Any other is minus a count of literals. */
export function readBytes(stream: Uint8Array, count: number): Uint8Array {
  checkCount(stream, count, 65);
  const bytes = new Bytes(stream);
  const values = new Uint8Array(count);
  for (let at = 0; at < count; ) {
    const header = bytes.next();
    const end = at + (header < 128 ? header + 3 : 256 - header);
    if (header < 128) values.fill(bytes.next(), at, end);
    else for (; at < end; at++) values[at] = bytes.next();
    at = end;
  }
  return values;
}

/** Eight to a byte, the highest bit first. */
export function readBooleans(stream: Uint8Array, count: number): Uint8Array {
  const packed = readBytes(stream, Math.ceil(count / 8));
  const values = new Uint8Array(count);
  for (let at = 0; at < count; at++) values[at] = (packed[at >> 3] >> (7 - (at & 7))) & 1;
  return values;
}

export function readIntegers(stream: Uint8Array, count: number, version: 1 | 2, isSigned: boolean): BigInt64Array {
  checkCount(stream, count, LONGEST_RUN / 4);
  const runs = new IntegerRuns(stream, count, isSigned);
  for (let at = 0; at < count; ) at = version === 1 ? runs.readFirstVersion(at) : runs.readSecondVersion(at);
  return runs.values.subarray(0, count);
}

/** For integers that fit 32 bits. */
export function narrow(values: BigInt64Array): Int32Array {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const narrowed = new Int32Array(values.length);
  for (let at = 0; at < narrowed.length; at++) {
    narrowed[at] = words[2 * at];
    if (words[2 * at + 1] !== narrowed[at] >> 31) throw new Error('a number is too large for its type');
  }
  return narrowed;
}

/** Each method reads one run into the slots from `at`, and returns where it ends. */
class IntegerRuns {
  readonly values: BigInt64Array;
  readonly #words: Int32Array;
  readonly #bytes: Bytes;
  readonly #isSigned: boolean;

  constructor(stream: Uint8Array, count: number, isSigned: boolean) {
    // The last run may be longer than is wanted, and a run's patches are unpacked behind it.
    this.values = new BigInt64Array(count + LONGEST_RUN + 32);
    this.#words = new Int32Array(this.values.buffer);
    this.#bytes = new Bytes(stream);
    this.#isSigned = isSigned;
  }

  /** As bytes are, but a run has a step of one signed byte, and the values are varints. */
  readFirstVersion(at: number): number {
    const header = this.#bytes.next();
    if (header < 128) {
      const step = BigInt((this.#bytes.next() << 24) >> 24);
      return this.#progression(at, header + 3, this.#bytes.varint(this.#isSigned), step);
    }
    const end = at + 256 - header;
    for (let slot = at; slot < end; slot++) this.values[slot] = this.#bytes.varint(this.#isSigned);
    return end;
  }

  /** The top two bits of the header choose a short repeat, packed values, patched values or deltas. */
  readSecondVersion(at: number): number {
    const header = this.#bytes.next();
    const kind = header >> 6;
    if (kind === 0) {
      this.#packed(at, 1, 8 * ((header >> 3) + 1));
      return this.#progression(at, (header & 7) + 3, this.values[at], 0n);
    }
    const widthCode = (header >> 1) & 31;
    const count = (((header & 1) << 8) | this.#bytes.next()) + 1;
    if (kind === 1) return this.#packed(at, count, WIDTHS[widthCode]);
    return kind === 2 ? this.#patched(at, count, WIDTHS[widthCode]) : this.#deltas(at, count, widthCode);
  }

  #progression(at: number, count: number, first: bigint, step: bigint): number {
    const { values } = this;
    values[at] = first;
    for (let slot = at + 1; slot < at + count; slot++) values[slot] = values[slot - 1] + step;
    return at + count;
  }

  #packed(at: number, count: number, width: number): number {
    const words = this.#words;
    this.#bytes.unpack(width, count, words, at);
    for (let word = 2 * at; this.#isSigned && word < 2 * (at + count); word += 2) {
      const sign = -(words[word] & 1);
      words[word] = ((words[word] >>> 1) | (words[word + 1] << 31)) ^ sign;
      words[word + 1] = (words[word + 1] >>> 1) ^ sign;
    }
    return at + count;
  }

  /** Offsets from a base, in a width that suits most. Each patch is a gap since the last, and an offset's high bits. */
  #patched(at: number, count: number, width: number): number {
    const { values } = this;
    const [third, fourth] = [this.#bytes.next(), this.#bytes.next()];
    const baseBits = 8 * ((third >> 5) + 1);
    const patchBits = WIDTHS[third & 31];
    const entryBits = WIDTHS.find((bits) => bits >= patchBits + (fourth >> 5) + 1);
    if (!entryBits) throw new Error('a patch is wider than 64 bits');

    this.#bytes.unpack(baseBits, 1, this.#words, at);
    const magnitude = BigInt.asUintN(baseBits - 1, values[at]);
    const base = magnitude === values[at] ? magnitude : -magnitude;
    const end = at + count;
    this.#bytes.unpack(width, count, this.#words, at);
    this.#bytes.unpack(entryBits, fourth & 31, this.#words, end);
    let patched = at;
    for (const entry of values.subarray(end, end + (fourth & 31))) {
      patched += Number(BigInt.asUintN(64, entry) >> BigInt(patchBits));
      if (patched >= end) throw new Error('a patch lies outside its run');
      values[patched] |= BigInt.asUintN(patchBits, entry) << BigInt(width);
    }
    for (let slot = at; slot < end; slot++) values[slot] += base;
    return end;
  }

  /** A first value and a first step, whose sign the packed steps after it share. A width code of 0 repeats the step. */
  #deltas(at: number, count: number, widthCode: number): number {
    const { values } = this;
    const first = this.#bytes.varint(this.#isSigned);
    const step = this.#bytes.varint(true);
    if (widthCode === 0) return this.#progression(at, count, first, step);
    this.#progression(at, 2, first, step);
    this.#bytes.unpack(WIDTHS[widthCode], count - 2, this.#words, at + 2);
    const sign = step < 0n ? -1n : 1n;
    for (let slot = at + 2; slot < at + count; slot++) values[slot] = values[slot - 1] + sign * values[slot];
    return at + count;
  }
}
