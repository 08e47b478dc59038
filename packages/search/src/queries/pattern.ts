/**
 * Lucene's regular expressions, rewritten for RE2.
 *
 * In Lucene a pattern matches the whole term, `^` and `$` are ordinary characters, `"..."` is literal, `@` is any text
 * and `#` none, and an operator with nothing before it is a character too. The parser follows the grammar in Lucene's
 * `RegExp`, and writes each character as its code so that nothing keeps a meaning that only RE2 gives it.
 *
 *   web-"1.0"@   =>   web\x{2d}(?:1\x{2e}0)(?:.*)
 */

import { VARCHAR } from '@ordinaldb/columns';
import { call, constant, type Expression } from '@ordinaldb/exec';
import type { OrdinalError } from '@ordinaldb/runtime';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

// RE2 unrolls counted repeats, and takes no more than this, multiplied through those that are nested.
const MOST_REPEATS = 1000;
const MOST_DEPTH = 100;
const NOTHING = '[^\\x{0}-\\x{10ffff}]';
const CLASSES = new Map([
  ['d', '\\d'],
  ['D', '\\D'],
  ['w', '\\w'],
  ['W', '\\W'],
  ['s', '\\t\\n\\r '],
  ['S', '\\x{0}-\\x{8}\\x{b}\\x{c}\\x{e}-\\x{1f}\\x{21}-\\x{10ffff}'],
]);
const UNSUPPORTED = new Map([
  ['&', 'intersection'],
  ['~', 'complement'],
  ['<', 'numeric interval'],
]);

/** Whether all of a text matches a pattern from this file. */
export function matchesPattern(text: Expression, pattern: string): Expression {
  return call('regexp_full_match', [text, constant(`(?s:${pattern})`, VARCHAR)]);
}

/** Matches a literal text with its ASCII letters in either case. Elasticsearch folds no others. */
export function anyCasePattern(json: Json): string {
  return charsOf(json).map(inAnyCase).join('');
}

export function translatePattern(json: Json, ignoresCase = false): string {
  return new Translator(json.as('search_phase_execution_exception'), ignoresCase ? inAnyCase : literal).pattern();
}

/** `*` is any text and `?` any character, unless a backslash is before them. Also gives what every match starts with, and contains. */
export function translateWildcard(json: Json, ignoresCase = false): { pattern: string; prefix: string; infix: string } {
  const pieces = charsOf(json).join('').match(/\\?./gsu) ?? [];
  const unescaped = (piece: string): string => piece.replace(/^\\(?=.)/s, '');
  const isWild = (piece: string): boolean => piece === '*' || piece === '?';
  const pattern = pieces.map((piece) =>
    isWild(piece) ? (piece === '*' ? '.*' : '.') : (ignoresCase ? inAnyCase : literal)(unescaped(piece)),
  );
  const fixed = pieces.slice(0, ignoresCase ? 0 : [...pieces, '*'].findIndex(isWild));
  const runs = [''];
  for (const piece of ignoresCase ? [] : pieces.slice(fixed.length)) {
    if (isWild(piece)) runs.push('');
    else runs[runs.length - 1] += unescaped(piece);
  }
  const infix = runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
  return { pattern: pattern.join(''), prefix: fixed.map(unescaped).join(''), infix };
}

function inAnyCase(char: string): string {
  return /[A-Za-z]/.test(char) ? `[${char.toLowerCase()}${char.toUpperCase()}]` : literal(char);
}

function charsOf(json: Json): string[] {
  const text = json.text();
  if (text.length <= LIMITS.patternLength) return [...text];
  throw json.refuse(`the pattern is longer than the limit of ${LIMITS.patternLength} characters.`, 'LIMIT_EXCEEDED');
}

const codeOf = (char: string): number => char.codePointAt(0) as number;

function literal(char: string): string {
  return /\w/.test(char) ? char : `\\x{${codeOf(char).toString(16)}}`;
}

/** Part of a pattern, with the most times that counted repeats copy anything in it, and how deep it nests. */
interface Piece {
  readonly text: string;
  readonly copies: number;
  readonly depth: number;
}

const atom = (text: string): Piece => ({ text, copies: 1, depth: 0 });

function join(pieces: readonly Piece[], separator: string): Piece {
  return {
    text: pieces.map(({ text }) => text).join(separator),
    copies: Math.max(...pieces.map(({ copies }) => copies)),
    depth: Math.max(...pieces.map(({ depth }) => depth)),
  };
}

class Translator {
  readonly #json: Json;
  readonly #chars: readonly string[];
  readonly #literal: (char: string) => string;
  #position = 0;

  constructor(json: Json, spell: (char: string) => string) {
    this.#json = json;
    this.#literal = spell;
    this.#chars = charsOf(json);
  }

  pattern(): string {
    if (this.#chars.length === 0) return '';
    const { text, copies, depth } = this.#union();
    if (this.#position < this.#chars.length) throw this.#broken('")" closes nothing');
    if (copies <= MOST_REPEATS && depth <= MOST_DEPTH) return text;
    const limit = depth > MOST_DEPTH ? `${MOST_DEPTH} levels` : `${MOST_REPEATS} repeats`;
    throw this.#json.refuse(`the pattern has more than the limit of ${limit}.`, 'LIMIT_EXCEEDED');
  }

  #union(): Piece {
    const branches = [this.#sequence()];
    while (this.#take('|')) branches.push(this.#sequence());
    return join(branches, '|');
  }

  #sequence(): Piece {
    const pieces = [this.#repeated()];
    while (this.#position < this.#chars.length && !this.#sees(')|')) pieces.push(this.#repeated());
    return join(pieces, '');
  }

  #repeated(): Piece {
    let { text, copies, depth } = this.#simple();
    while (this.#sees('?*+{')) {
      let operator = this.#next();
      if (operator === '{') {
        const counts = /^(\d+)(,(\d*))?$/.exec(this.#upTo('}'));
        const [least, most] = [Number(counts?.[1]), Number(counts?.[3] || counts?.[1])];
        if (!(least <= most)) throw this.#broken('a repeat must be {n}, {n,} or {n,m}, with n at most m');
        operator = counts?.[2] === ',' ? `{${least},}` : `{${least},${most}}`;
        copies *= Math.max(most, 1);
      }
      text = `(?:${text})${operator}`;
      depth++;
    }
    return { text, copies, depth };
  }

  #simple(): Piece {
    const char = this.#chars[this.#position];
    const feature = UNSUPPORTED.get(char);
    if (feature) {
      const cure = 'Put a backslash before it to match the character.';
      throw this.#json.refuse(`the ${feature} operator "${char}" is not supported in patterns. ${cure}`, 'UNSUPPORTED');
    }
    if (this.#take('.')) return atom('.');
    if (this.#take('@')) return atom('(?:.*)');
    if (this.#take('#')) return atom(NOTHING);
    if (this.#take('"')) return atom(`(?:${[...this.#upTo('"')].map(this.#literal).join('')})`);
    if (this.#take('[')) return atom(this.#set());
    if (this.#take('(')) return this.#group();
    const named = this.#namedClass();
    return atom(named ? `[${named}]` : this.#literal(this.#char()));
  }

  #group(): Piece {
    if (this.#take(')')) return atom('(?:)');
    const inner = this.#union();
    if (!this.#take(')')) throw this.#broken('expected ")"');
    return { text: `(?:${inner.text})`, copies: inner.copies, depth: inner.depth + 1 };
  }

  #set(): string {
    let text = this.#take('^') ? '[^' : '[';
    do text += this.#namedClass() ?? this.#range();
    while (!this.#take(']'));
    return `${text}]`;
  }

  #range(): string {
    const from = this.#char();
    if (!this.#take('-')) return this.#literal(from).replace(/^\[|\]$/g, '');
    const to = this.#char();
    if (codeOf(from) > codeOf(to)) throw this.#broken(`the range ${quote(`${from}-${to}`)} runs backwards`);
    return `${literal(from)}-${literal(to)}`;
  }

  /** The members of a class such as `\d`, if one is next. */
  #namedClass(): string | undefined {
    const letter = this.#chars[this.#position + 1] ?? '';
    if (!this.#sees('\\') || !/[A-Za-z]/.test(letter)) return undefined;
    this.#position += 2;
    if (!CLASSES.has(letter)) throw this.#broken(`\\${letter} is not a class of characters`);
    return CLASSES.get(letter);
  }

  #char(): string {
    this.#take('\\');
    return this.#next();
  }

  #upTo(closer: string): string {
    const start = this.#position;
    const end = this.#chars.indexOf(closer, start);
    if (end < 0) throw this.#broken(`expected a closing ${closer}`);
    this.#position = end + 1;
    return this.#chars.slice(start, end).join('');
  }

  #next(): string {
    if (this.#position === this.#chars.length) throw this.#broken('it ends too soon');
    return this.#chars[this.#position++];
  }

  #sees(choices: string): boolean {
    return this.#position < this.#chars.length && choices.includes(this.#chars[this.#position]);
  }

  #take(char: string): boolean {
    const isNext = this.#sees(char);
    if (isNext) this.#position++;
    return isNext;
  }

  #broken(problem: string): OrdinalError {
    return this.#json.refuse(
      `cannot read the pattern ${quote(this.#json.text())} at character ${this.#position}: ${problem}.`,
    );
  }
}
