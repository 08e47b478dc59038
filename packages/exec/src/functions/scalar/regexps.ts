/** Regular expressions in RE2's syntax, which match in time linear in the text. */

import { BOOLEAN, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError, requireLater } from '@ordinaldb/runtime';
import type { Matcher, RE2JS } from 're2js';
import type { Expression } from '../../plan/expression.ts';
import { aliased, compiled, constantText, defineBoxed, takes } from './define.ts';
import type { Functions } from './function.ts';
import { joinText } from './strings.ts';

const re2js = requireLater<typeof import('re2js')>('re2js');

function compile(pattern: string, options: string): RE2JS {
  const re2 = re2js().RE2JS;
  const flags = (options.includes('i') ? re2.CASE_INSENSITIVE : 0) | (options.includes('s') ? re2.DOTALL : 0);
  try {
    return re2.compile(options.includes('l') ? re2.quote(pattern) : pattern, flags);
  } catch (cause) {
    throw new OrdinalError('BAD_VALUE', `Bad regular expression: ${(cause as Error).message}.`, { cause });
  }
}

function optionsOf(arg: Expression | undefined, allowed = 'cils'): string {
  const options = constantText(arg, 'The options of a regular expression');
  const unknown = [...options].find((option) => !allowed.includes(option));
  if (unknown) {
    throw new OrdinalError('BAD_VALUE', `This function has no option '${unknown}', only ${[...allowed].join(', ')}.`);
  }
  return options;
}

function patternOf(arg: Expression, options: string): (pattern: string) => RE2JS {
  return compiled(arg, (pattern) => compile(pattern, options));
}

function groupOf(match: Matcher, group: number): string | null {
  return group >= 0 && group <= match.groupCount() ? match.group(group) : null;
}

/** `\1` in the replacement stands for the first group. */
function replace(text: string, regexp: RE2JS, replacement: string, all: boolean): string {
  const match = regexp.matcher(text);
  const parts: string[] = [];
  let end = 0;
  while ((all || parts.length === 0) && match.find()) {
    // An empty match right after another is no match.
    if (parts.length > 0 && match.end() === end) continue;
    const filled = replacement.replace(/\\([\d\\])/g, (_, name) =>
      name === '\\' ? name : (groupOf(match, Number(name)) ?? ''),
    );
    parts.push(text.slice(end, match.start()), filled);
    end = match.end();
  }
  return joinText([...parts, text.slice(end)], '');
}

/** An empty match splits nothing at either end of a part. */
function split(text: string, regexp: RE2JS): string[] {
  const match = regexp.matcher(text);
  const parts: string[] = [];
  let start = 0;
  while (match.find()) {
    if (match.end() === start || match.start() === text.length) continue;
    parts.push(text.slice(start, match.start()));
    start = match.end();
  }
  return [...parts, text.slice(start)];
}

export const REGEXPS: Functions = {
  regexp_split_to_array: aliased(
    ['string_split_regex', 'str_split_regex'],
    defineBoxed(takes([VARCHAR, VARCHAR, VARCHAR], listOf(VARCHAR), 2), ({ args }) => {
      const regexp = patternOf(args[1], optionsOf(args[2]));
      return (text: string, pattern: string) => split(text, regexp(pattern));
    }),
  ),
  regexp_matches: defineBoxed(takes([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, 2), ({ args }) => {
    const regexp = patternOf(args[1], optionsOf(args[2]));
    return (text: string, pattern: string) => regexp(pattern).test(text);
  }),
  regexp_full_match: defineBoxed(takes([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, 2), ({ args }) => {
    const regexp = patternOf(args[1], optionsOf(args[2]));
    return (text: string, pattern: string) => regexp(pattern).testExact(text);
  }),
  regexp_extract: defineBoxed(takes([VARCHAR, VARCHAR, INTEGER, VARCHAR], VARCHAR, 2), ({ args }) => {
    const regexp = patternOf(args[1], optionsOf(args[3]));
    return (text: string, pattern: string, group = 0) => {
      const match = regexp(pattern).matcher(text);
      return (match.find() && groupOf(match, group)) || '';
    };
  }),
  regexp_extract_all: defineBoxed(takes([VARCHAR, VARCHAR, INTEGER, VARCHAR], listOf(VARCHAR), 2), ({ args }) => {
    const regexp = patternOf(args[1], optionsOf(args[3]));
    return (text: string, pattern: string, group = 0) => {
      const match = regexp(pattern).matcher(text);
      const found: (string | null)[] = [];
      while (match.find()) found.push(groupOf(match, group));
      return found;
    };
  }),
  regexp_replace: defineBoxed(takes([VARCHAR, VARCHAR, VARCHAR, VARCHAR], VARCHAR, 3), ({ args }) => {
    const options = optionsOf(args[3], 'cgils');
    const regexp = patternOf(args[1], options);
    return (text: string, pattern: string, replacement: string) =>
      replace(text, regexp(pattern), replacement, options.includes('g'));
  }),
};
