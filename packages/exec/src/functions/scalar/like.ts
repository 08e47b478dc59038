/**
 * LIKE, without backtracking. The `%`s cut a pattern into pieces of fixed length. The first piece must start the text
 * and the last must end it; each one between is taken where it first fits, which never rules out a match.
 */

import { BOOLEAN, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { compiled, constantText, defineBoxed, takes } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';
import { characterCount, lower } from './strings.ts';

/** Runs of literal text with one `_` between each two: `a__b` is `['a', '', 'b']`. */
type Piece = string[];

function piecesOf(pattern: string, escapeCharacter: string): Piece[] {
  const pieces: Piece[] = [['']];
  let escaped = false;
  for (const character of pattern) {
    const piece = pieces[pieces.length - 1];
    const special: boolean = !escaped;
    escaped = special && character === escapeCharacter;
    if (escaped) continue;
    if (special && character === '%') pieces.push(['']);
    else if (special && character === '_') piece.push('');
    else piece[piece.length - 1] += character;
  }
  if (escaped) throw new OrdinalError('BAD_VALUE', 'A LIKE pattern must not end with its escape character.');
  return pieces;
}

/** The texts between the `%`s of a pattern that has no `_`. */
export function literalPieces(pattern: string, escapeCharacter: string): string[] | undefined {
  const pieces = piecesOf(pattern, escapeCharacter);
  return pieces.every((runs) => runs.length === 1) ? pieces.flat() : undefined;
}

const isSecondHalf = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** Where the piece ends if it starts at `start`, or -1. */
function matchAt(text: string, piece: Piece, start: number): number {
  let at = start;
  for (let run = 0; run < piece.length; run++) {
    if (run > 0) at += isSecondHalf(text, at + 1) ? 2 : 1;
    if (at > text.length || !text.startsWith(piece[run], at)) return -1;
    at += piece[run].length;
  }
  return at;
}

/** Where the piece ends when it first fits at or after `from`, or -1. */
function matchFrom(text: string, piece: Piece, from: number): number {
  for (let start = from; start <= text.length; start++) {
    start = text.indexOf(piece[0], start);
    if (start < 0) break;
    const end = isSecondHalf(text, start) ? -1 : matchAt(text, piece, start);
    if (end >= 0) return end;
  }
  return -1;
}

function matcher(pattern: string, escapeCharacter: string): (text: string) => boolean {
  const [first, ...middle] = piecesOf(pattern, escapeCharacter);
  const last = middle.pop();
  if (!last) return (text) => matchAt(text, first, 0) === text.length;
  const lastLength = characterCount(last.join('_'));
  return (text) => {
    let at = matchAt(text, first, 0);
    for (let index = 0; index < middle.length && at >= 0; index++) at = matchFrom(text, middle[index], at);
    let start = text.length;
    for (let count = 0; count < lastLength && start >= 0; count++) start -= isSecondHalf(text, start - 1) ? 2 : 1;
    return at >= 0 && start >= at && matchAt(text, last, start) === text.length;
  };
}

function like(fold: (text: string) => string): ScalarFunction {
  return defineBoxed(takes([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, 2), ({ args }) => {
    const escapeCharacter = constantText(args[2], 'The escape character of LIKE');
    if (characterCount(escapeCharacter) > 1)
      throw new OrdinalError('BAD_VALUE', 'The escape of LIKE must be one character.');
    const matcherOf = compiled(args[1], (pattern) => matcher(fold(pattern), fold(escapeCharacter)));
    return (text: string, pattern: string) => matcherOf(pattern)(fold(text));
  });
}

export const LIKE: Functions = { like: like((text) => text), ilike: like(lower) };
