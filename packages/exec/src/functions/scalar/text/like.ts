/**
 * LIKE, without backtracking. The `%`s cut a pattern into pieces of fixed length. The first piece must start the text
 * and the last must end it; each one between is taken where it first fits, which never rules out a match.
 */

import { BOOLEAN, type Flat, flat, flatten, unlessEmpty, VARCHAR, vectorOf } from '@ordinaldb/columns';
import { OrdinalError, U8 } from '@ordinaldb/runtime';
import { compiled, constantOf, constantText, define, perCall, takes } from '../define.ts';
import { decideRest, eachRow } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import type { Text } from '../text.ts';
import { lowerCase, lowerString } from './letters.ts';

/** Stands for `_` among the bytes of a piece. No UTF-8 text has this byte. */
const ANY_CHARACTER = 0xff;

function piecesOf(pattern: string, escapeCharacter: string): Buffer[] {
  const pieces: number[][] = [[]];
  let escaped = false;
  for (const character of pattern) {
    const piece = pieces[pieces.length - 1];
    const special: boolean = !escaped;
    escaped = special && character === escapeCharacter;
    if (escaped) continue;
    if (special && character === '%') pieces.push([]);
    else if (special && character === '_') piece.push(ANY_CHARACTER);
    else if (character < '\x80') piece.push(character.charCodeAt(0));
    else piece.push(...Buffer.from(character));
  }
  if (escaped) throw new OrdinalError('BAD_VALUE', 'A LIKE pattern must not end with its escape character.');
  return pieces.map((bytes) => Buffer.from(bytes));
}

/** Where the piece ends if it starts at `start`, or -1. */
function matchAt(text: Text, piece: Uint8Array, start: number): number {
  const { bytes, end } = text;
  let at = start;
  for (let index = 0; index < piece.length; index++) {
    if (at >= end) return -1;
    if (piece[index] === ANY_CHARACTER) at = text.next(at);
    else if (piece[index] !== bytes[at++]) return -1;
  }
  return at;
}

/** Where the piece ends when it first fits at or after `from`, or -1. */
function matchFrom(text: Text, piece: Uint8Array, from: number): number {
  const { bytes } = text;
  if (piece.length === 0) return from;
  const first = piece[0];
  for (let start = from; start + piece.length <= text.end; start++) {
    if (first === ANY_CHARACTER ? (bytes[start] & 0xc0) === 0x80 : bytes[start] !== first) continue;
    if (piece.length > 64) text.space.checkStop();
    const end = matchAt(text, piece, start);
    if (end >= 0) return end;
  }
  return -1;
}

function matches(text: Text, pieces: readonly Uint8Array[]): boolean {
  let at = matchAt(text, pieces[0], text.start);
  if (pieces.length === 1) return at === text.end;
  for (let index = 1; index < pieces.length - 1 && at >= 0; index++) at = matchFrom(text, pieces[index], at);
  if (at < 0) return false;
  const last = pieces[pieces.length - 1];
  let characterCount = 0;
  for (let index = 0; index < last.length; index++) if ((last[index] & 0xc0) !== 0x80) characterCount++;
  const start = text.skipBack(text.end, characterCount);
  return start >= at && matchAt(text, last, start) === text.end;
}

/** Tests a call's first argument against two or more literal pieces, in WebAssembly. */
export function matchingPieces(pieces: readonly string[]): Implementation {
  const needed = pieces.filter((piece, index) => piece !== '' || index === 0 || index === pieces.length - 1);
  return () => {
    let stored: Flat | undefined;
    return (space, [texts], length) => {
      stored ??= vectorOf(space.arena, needed, VARCHAR) as Flat;
      const { address, nulls } = flatten(space, texts);
      const mask = space.allocate(length);
      space.kernels.matchPieces(address, length, stored.address, stored.length, mask);
      return flat(U8, mask, length, nulls);
    };
  };
}

/** With each `_` read as `%`, a pattern rules out most texts quickly. `exact` sees only the others. */
function confirming(loose: Implementation, exact: Implementation): Implementation {
  return (call) => {
    const [rule, confirm] = [loose(call), exact(call)];
    return (space, vectors, length) => {
      const args = vectors.map((vector) => flatten(space, vector));
      const results = rule(space, args, length) as Flat;
      return unlessEmpty(space, results.address, length)
        ? decideRest(space, results, results.address, args, confirm, BOOLEAN)
        : results;
    };
  };
}

function matching(fold: (text: string) => string): Implementation {
  return perCall(({ args }) => {
    const escapeCharacter = fold(constantText(args[2], 'The escape character of LIKE'));
    if ([...escapeCharacter].length > 1)
      throw new OrdinalError('BAD_VALUE', 'The escape of LIKE must be one character.');
    const piecesFor = compiled(args[1], (pattern) => piecesOf(fold(pattern), escapeCharacter));
    const known = constantOf(args[1]);
    const pieces = typeof known === 'string' && constantOf(args[2]) !== null ? piecesFor(known) : [];
    const exact = eachRow((text: Text, pattern: Text) => matches(text, piecesFor(pattern)));
    if (pieces.length < 2) return exact;
    const literals = pieces.flatMap((piece) =>
      piece
        .toString('latin1')
        .split('\xff')
        .map((run) => Buffer.from(run, 'latin1').toString()),
    );
    return literals.length === pieces.length ? matchingPieces(literals) : confirming(matchingPieces(literals), exact);
  });
}

const ignoringCase: Implementation = (call) => {
  const [lower, test] = [lowerCase(call), matching(lowerString)(call)];
  return (space, [texts, ...others], length) => test(space, [lower(space, [texts], length), ...others], length);
};

const like = (implement: Implementation, alias: string): ScalarFunction =>
  define(takes([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, 2), implement, { aliases: [alias] });

export const LIKE: Functions = {
  like: like(
    matching((text) => text),
    'like_escape',
  ),
  ilike: like(ignoringCase, 'ilike_escape'),
};
