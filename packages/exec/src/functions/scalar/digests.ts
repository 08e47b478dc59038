/** Digests of text, and a quick hash of any values. */

import { asKeys, BIGINT, BLOB, flat, flatten, itemType, keyShape, VARCHAR } from '@ordinaldb/columns';
import { I64, SPAN } from '@ordinaldb/runtime';
import { comparable, comparableType } from '../../expression/list-keys.ts';
import { define, fixed, overloaded } from './define.ts';
import type { Functions, Implementation, ScalarFunction } from './function.ts';
import { lengthsOf } from './time/intervals.ts';

const FIRST_STATE = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0, 0, 0, 0];

const fractionBits = (value: number): number => Math.floor((value % 1) * 2 ** 32);

function primes(count: number): number[] {
  const found: number[] = [];
  for (let number = 2; found.length < count; number++)
    if (found.every((prime) => number % prime !== 0)) found.push(number);
  return found;
}

/** `constants` gives the first state and the table, as the digest's standard derives them. */
function digest(wordCount: number, constants: () => number[]): ScalarFunction {
  let words: Uint32Array | undefined;
  const implement: Implementation =
    () =>
    (space, [texts], length) => {
      words ??= Uint32Array.from(constants());
      const { address, nulls } = flatten(space, texts);
      const [bytes, spans] = [space.allocate(length * wordCount * 8), space.allocate(length * 8)];
      space.kernels.digestTexts(
        wordCount,
        address,
        nulls,
        length,
        space.store(words),
        space.allocate(1424),
        bytes,
        spans,
      );
      return flat(SPAN, spans, length, nulls);
    };
  return overloaded(fixed([VARCHAR], VARCHAR, implement), fixed([BLOB], VARCHAR, implement));
}

const hash: Implementation = (call) => (space, args, length) => {
  const hashes = space.zeroed(length * 8);
  for (const [index, arg] of args.entries()) {
    // Intervals are equal when their lengths are.
    const given = call.args[index].type;
    const [value, type] =
      itemType(given).kind === 'interval'
        ? [lengthsOf(space, arg), given.kind === 'list' ? VARCHAR : BIGINT]
        : [arg, comparableType(given)];
    const { address, nulls } = asKeys(space, flatten(space, comparable(space, value)), type);
    const { keyWords, textWords } = keyShape(type);
    space.kernels.mixHashes(address, nulls, length, keyWords - textWords, hashes);
  }
  return flat(I64, hashes, length);
};

export const DIGESTS: Functions = {
  md5: digest(4, () => [
    ...FIRST_STATE,
    ...Array.from({ length: 64 }, (_, step) => fractionBits(Math.abs(Math.sin(step + 1)))),
  ]),
  sha1: digest(5, () => FIRST_STATE),
  sha256: digest(8, () => [...primes(8).map(Math.sqrt), ...primes(64).map(Math.cbrt)].map(fractionBits)),
  /** Never negative or NULL, so `hash(id) % 10` picks one of ten buckets. */
  hash: define(
    (args) => (args.length > 0 ? { parameters: args.map(({ type }) => type), returns: BIGINT } : undefined),
    hash,
    { takesNulls: true },
  ),
};
