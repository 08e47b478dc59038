/** A pattern in RE2's syntax, parsed and compiled by re2js into the instructions of a nondeterministic automaton. */

import { OrdinalError, requireLater } from '@ordinaldb/runtime';
import type { RE2JS } from 're2js';

const re2js = requireLater<typeof import('re2js')>('re2js');

/** The operations of re2js, which are those of Go's `regexp/syntax`. From `RUNE` on, they read a character. */
export const ALT = 1;
export const ALT_MATCH = 2;
export const CAPTURE = 3;
export const EMPTY_WIDTH = 4;
export const FAIL = 5;
export const MATCH = 6;
export const RUNE = 8;

/** What an `EMPTY_WIDTH` may ask of its place. */
export const BEGIN_LINE = 1;
export const END_LINE = 2;
export const BEGIN_TEXT = 4;
export const END_TEXT = 8;
export const WORD_BOUNDARY = 16;
export const NO_WORD_BOUNDARY = 32;

export interface Instruction {
  readonly op: number;
  readonly out: number;
  /** The second choice of an `ALT`, the slot of a `CAPTURE`, or the conditions of an `EMPTY_WIDTH`. */
  readonly arg: number;
  matchRune(codePoint: number): boolean;
}

export interface Program {
  readonly source: RE2JS;
  readonly instructions: readonly Instruction[];
  readonly start: number;
  readonly groupCount: number;
  /** Whether a match can begin only where the text does. */
  readonly isAnchored: boolean;
  /** Text that every match begins with, and the longest that every match contains. Either may be empty. */
  readonly prefix: string;
  readonly required: string;
}

/** What re2js keeps of a pattern. Its version is pinned, since this is not documented. */
interface Compiled {
  readonly prog: { readonly inst: Instruction[]; readonly start: number };
  readonly cond: number;
  readonly prefix: string;
  readonly prefilter: Prefilter | null;
}

interface Prefilter {
  readonly type: number;
  readonly str: string;
  readonly subs: readonly Prefilter[];
}

const ALL_OF = 2;

export function compileProgram(pattern: string, options: string): Program {
  const re2 = re2js().RE2JS;
  const flags = (options.includes('i') ? re2.CASE_INSENSITIVE : 0) | (options.includes('s') ? re2.DOTALL : 0);
  let source: RE2JS;
  try {
    source = re2.compile(options.includes('l') ? re2.quote(pattern) : pattern, flags);
  } catch (cause) {
    throw new OrdinalError('BAD_VALUE', `Bad regular expression: ${(cause as Error).message}.`, { cause });
  }
  const { prog, cond, prefix, prefilter } = source.re2() as unknown as Compiled;
  const literals = prefilter?.type === ALL_OF ? prefilter.subs.map(({ str }) => str) : [prefilter?.str ?? ''];
  return {
    source,
    instructions: prog.inst,
    start: prog.start,
    groupCount: source.groupCount(),
    isAnchored: (cond & BEGIN_TEXT) !== 0,
    prefix,
    required: literals.reduce((longest, literal) => (literal.length > longest.length ? literal : longest), ''),
  };
}
