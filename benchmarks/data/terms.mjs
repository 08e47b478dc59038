/** Seeded numbers, and terms spelled from them. A `spell` writes a term's bytes at `at` and returns where they end. */

/** MurmurHash3's finalizer. Under one seed it is a permutation of the 32-bit integers. */
function hash(seed, number) {
  let bits = number ^ Math.imul(seed, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A fraction in [0, 1). It uses up `seed` and `seed + 1`. */
export function random(seed, row) {
  return (hash(seed, hash(seed + 1, row)) >>> 0) / 2 ** 32;
}

export const MAX_TERM_BYTES = 36;
const LETTERS = Buffer.from('abcdefghijklmnopqrstuvwxyz_.-789');
const HEX = Buffer.from('0123456789abcdef');
const HYPHEN = 45;

/** 8 to 15 characters, of which the first 7 hold all 32 bits of a permutation: so no two ranks share a word. */
export function spellWord(rank, bytes, at) {
  let end = at;
  const head = hash(1, rank);
  for (let shift = 0; shift < 32; shift += 5) bytes[end++] = LETTERS[(head >>> shift) & 31];
  const tail = hash(2, rank);
  for (let shift = 4 * (tail & 7); shift < 32; shift += 4) bytes[end++] = LETTERS[(tail >>> shift) & 15];
  return end;
}

/** A version 4 UUID. */
export function spellUuid(rank, bytes, at) {
  let end = at;
  let bits = 0;
  for (let digit = 0; digit < 32; digit++, bits >>= 4) {
    if (digit % 8 === 0) bits = hash(3 + digit, rank);
    if (digit === 8 || digit === 12 || digit === 16 || digit === 20) bytes[end++] = HYPHEN;
    bytes[end++] = HEX[digit === 12 ? 4 : digit === 16 ? 8 | (bits & 3) : bits & 15];
  }
  return end;
}
