/** Regular expressions in RE2's syntax, which match in time linear in the text. */

import { BOOLEAN, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError, SPAN, U8 } from '@ordinaldb/runtime';
import type { Expression } from '../../../plan/expression.ts';
import { byKernel, UNREAD } from '../by-kernel.ts';
import { aliased, compiled, constantOf, constantText, define, overloaded, perCall, takes } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, ScalarFunction } from '../function.ts';
import type { Text, TextListWriter, TextWriter } from '../text.ts';
import { Matcher } from './matcher.ts';

const [BACKSLASH, ZERO] = Buffer.from('\\0');

/** `c`, `m`, `n` and `p` ask for what is so anyway: that case counts, and that `.` matches no newline. */
function optionsOf(arg: Expression | undefined, allowed = 'cilmnps'): string {
  const options = constantText(arg, 'The options of a regular expression');
  const unknown = [...options].find((option) => !allowed.includes(option));
  if (unknown) {
    throw new OrdinalError('BAD_VALUE', `This function has no option '${unknown}', only ${[...allowed].join(', ')}.`);
  }
  return options;
}

function matcherOf(arg: Expression, options: string, isWhole = false): (pattern: Text | string) => Matcher {
  return compiled(arg, (pattern) => new Matcher(pattern, options, { isWhole, isLasting: arg.kind === 'constant' }));
}

/** For fewer rows, copying the automaton to where a kernel can read it does not pay. */
const MANY_ROWS = 256;

function testing(isWhole: boolean): ScalarFunction {
  const implement = perCall(({ args }) => {
    const matcher = matcherOf(args[1], optionsOf(args[2]), isWhole);
    const byRow = eachRow((text: Text, pattern: Text) => matcher(pattern).test(text));
    const known = constantOf(args[1]);
    if (typeof known !== 'string') return byRow;
    return (call) => {
      const [few, many] = [byRow(call), byKernel([SPAN, UNREAD, UNREAD], U8, matcher(known).testAll, byRow)(call)];
      return (space, vectors, length) => (length < MANY_ROWS ? few : many)(space, vectors, length);
    };
  });
  return define(takes([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, 2), implement);
}

function extract(text: Text, matcher: Matcher, group: number): Text {
  if (group < 0 || group > matcher.groupCount || !matcher.find(text, text.start, group)) return text.narrow(0, 0);
  return text.narrow(matcher.slots[2 * group], matcher.slots[2 * group + 1]);
}

/** The first group of the first match, or the whole of it if the pattern has no group. */
function matchedPart(text: Text, matcher: Matcher): Text | null {
  const { slots } = matcher;
  const group = Math.min(1, matcher.groupCount);
  if (!matcher.find(text, text.start, group) || (group > 0 && slots[2] === 0)) return null;
  return text.narrow(slots[2 * group], slots[2 * group + 1]);
}

function extractAll(out: TextListWriter, text: Text, matcher: Matcher, group: number): TextListWriter {
  const { slots } = matcher;
  for (let from = text.start; group >= 0 && matcher.find(text, from, group); from = matcher.resumeAt(text)) {
    if (group > matcher.groupCount || slots[2 * group] === 0) out.pushNull();
    else out.push(slots[2 * group], slots[2 * group + 1]);
  }
  return out;
}

/** `\1` in the replacement stands for the first group, and `\\` for a backslash. */
function appendReplacement(out: TextWriter, { bytes, start, end }: Text, { slots, groupCount }: Matcher): void {
  let kept = start;
  for (let at = start; at < end - 1; at++) {
    if (bytes[at] !== BACKSLASH) continue;
    const group = bytes[at + 1] - ZERO;
    if (bytes[at + 1] === BACKSLASH) {
      out.appendRange(kept, at++);
      kept = at;
    } else if (group >= 0 && group <= 9) {
      out.appendRange(kept, at++);
      if (group > groupCount)
        throw new OrdinalError('BAD_ARGUMENT', `The replacement has \\${group}, but the pattern has no such group.`);
      out.appendRange(slots[2 * group], slots[2 * group + 1]);
      kept = at + 1;
    }
  }
  out.appendRange(kept, end);
}

function replace(out: TextWriter, text: Text, matcher: Matcher, replacement: Text, replacesAll: boolean): Text {
  const { slots } = matcher;
  let kept = -1;
  for (let from = text.start; matcher.find(text, from, 9); from = matcher.resumeAt(text)) {
    // An empty match right after another is no match.
    if (slots[1] === kept) continue;
    out.appendRange(kept < 0 ? text.start : kept, slots[0]);
    appendReplacement(out, replacement, matcher);
    kept = slots[1];
    if (!replacesAll) break;
  }
  return kept < 0 ? text : out.appendRange(kept, text.end);
}

/** An empty match splits nothing at either end of a part. */
function split(out: TextListWriter, text: Text, matcher: Matcher): TextListWriter {
  const { slots } = matcher;
  let start = text.start;
  for (let from = start; matcher.find(text, from, 0); from = matcher.resumeAt(text)) {
    if (slots[1] === start || slots[0] === text.end) continue;
    out.push(start, slots[0]);
    start = slots[1];
  }
  return out.push(start, text.end);
}

/** `*`, `?` and `[a-z]` or `[!a-z]`, as a regular expression. One whose bracket is not closed matches nothing. */
function globAsRegexp(glob: string): string {
  const quote = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
  return glob.replace(/\[(!?)(.[^\]]*)\]|\\(.)|./gsu, (whole, negated, members, escaped) => {
    if (members)
      return `[${negated && '^'}${members.replace(/(.)-(.)|./gsu, (one: string, from?: string, to?: string) => (from && to ? `${quote(from)}-${quote(to)}` : quote(one)))}]`;
    if (whole === '[') return '\\b\\B';
    return whole === '*' ? '.*' : whole === '?' ? '.' : quote(escaped ?? whole);
  });
}

export const REGEXPS: Functions = {
  regexp_matches: aliased(['regexp_like'], testing(false)),
  regexp_full_match: testing(true),
  glob: define(
    takes([VARCHAR, VARCHAR], BOOLEAN),
    perCall(({ args }) => {
      const matcher = compiled(
        args[1],
        (glob) => new Matcher(globAsRegexp(glob), 's', { isWhole: true, isLasting: args[1].kind === 'constant' }),
      );
      return eachRow((text: Text, glob: Text) => matcher(glob).test(text));
    }),
    { internal: true },
  ),
  regexp_extract: overloaded(
    define(
      takes([VARCHAR, VARCHAR, INTEGER, VARCHAR], VARCHAR, 2),
      perCall(({ args }) => {
        const matcher = matcherOf(args[1], optionsOf(args[3]));
        return eachRow((text: Text, pattern: Text, group = 0) => extract(text, matcher(pattern), group));
      }),
    ),
    define(
      takes([VARCHAR, VARCHAR, VARCHAR], VARCHAR),
      perCall(({ args }) => {
        const matcher = matcherOf(args[1], optionsOf(args[2]));
        return eachRow((text: Text, pattern: Text) => extract(text, matcher(pattern), 0));
      }),
    ),
  ),
  /** `substring(text FROM pattern)`. As in PostgreSQL, `.` matches a newline too. */
  regexp_substring: define(
    takes([VARCHAR, VARCHAR], VARCHAR),
    perCall(({ args }) => {
      const matcher = matcherOf(args[1], 's');
      return eachRow((text: Text, pattern: Text) => matchedPart(text, matcher(pattern)));
    }),
    { internal: true },
  ),
  regexp_extract_all: define(
    takes([VARCHAR, VARCHAR, INTEGER, VARCHAR], listOf(VARCHAR), 2),
    perCall(({ args }) => {
      const matcher = matcherOf(args[1], optionsOf(args[3]));
      return writing((out: TextListWriter, text: Text, pattern: Text, group = 0) =>
        extractAll(out, text, matcher(pattern), group),
      );
    }),
  ),
  regexp_replace: define(
    takes([VARCHAR, VARCHAR, VARCHAR, VARCHAR], VARCHAR, 3),
    perCall(({ args }) => {
      const options = optionsOf(args[3], 'cgilmnps');
      const [matcher, replacesAll] = [matcherOf(args[1], options), options.includes('g')];
      return writing((out: TextWriter, text: Text, pattern: Text, replacement: Text) =>
        replace(out, text, matcher(pattern), replacement, replacesAll),
      );
    }),
  ),
  regexp_split_to_array: define(
    takes([VARCHAR, VARCHAR, VARCHAR], listOf(VARCHAR), 2),
    perCall(({ args }) => {
      const matcher = matcherOf(args[1], optionsOf(args[2]));
      return writing((out: TextListWriter, text: Text, pattern: Text) => split(out, text, matcher(pattern)));
    }),
    { aliases: ['string_split_regex', 'str_split_regex'] },
  ),
};
