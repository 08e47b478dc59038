/** Character filters change a text before it is cut. Each gives its edits, from which offsets are traced back. */

import { requireLater } from '@ordinaldb/runtime';
import { type Options, unescapeRule } from './component.ts';
import type { Analyzer } from './token.ts';

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The edits come in order, and do not overlap. */
export type CharFilter = (text: string) => Edit[];

const entities = requireLater<typeof import('html-entities')>('html-entities');

const INLINE_TAGS = new Set(
  'a abbr acronym b basefont bdo big cite code dfn em font i img input kbd label q s samp select small span strike strong sub sup textarea tt u var'.split(
    ' ',
  ),
);
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<(script|style)\b[\s\S]*?(?:<\/\1\s*>|$)|<\/?([a-z][\w:-]*)(?=[\s/>])[^<>]*>|<[!?][^<>]*>|&#?\w{1,32};/gi;

function htmlStrip(options: Options): CharFilter {
  const kept = options.list('escaped_tags')?.map((tag) => tag.toLowerCase()) ?? [];
  return (text) =>
    [...text.matchAll(MARKUP)].flatMap(({ 0: markup, 1: block, 2: element, index }) => {
      const tag = (block ?? element)?.toLowerCase();
      if (kept.includes(tag)) return [];
      const space = tag && !INLINE_TAGS.has(tag) ? '\n' : '';
      const replacement = markup[0] === '&' ? entities().decode(markup).replace('\u00a0', ' ') : space;
      return { start: index, end: index + markup.length, text: replacement };
    });
}

function mapping(options: Options): CharFilter {
  const rules = new Map<string, string>();
  for (const rule of options.list('mappings') ?? []) {
    const arrow = rule.lastIndexOf('=>');
    const [from, to] = [rule.slice(0, arrow), rule.slice(arrow + 2)].map((side) => unescapeRule(side.trim()));
    if (arrow < 0 || from === '') throw options.refuse(`cannot read the rule "${rule}". Write it as "from => to"`);
    rules.set(from, to);
  }
  if (rules.size === 0) throw options.refuse('needs "mappings"');
  const longestFirst = [...rules.keys()].sort((left, right) => right.length - left.length);
  const pattern = new RegExp(longestFirst.map((from) => from.replace(/\W/g, '\\$&')).join('|'), 'g');
  return (text) =>
    Array.from(text.matchAll(pattern), ({ 0: from, index }) => ({
      start: index,
      end: index + from.length,
      text: rules.get(from) as string,
    }));
}

/** The replacement names groups as Java does: `$1`. */
export function patternReplace(options: Options): CharFilter {
  const pattern = options.pattern();
  const replacement = options.text('replacement', '');
  const fill = (group: (number: number) => string | null): string =>
    replacement.replace(/\\(.)|\$(\d)/gs, (_, char, number) => char ?? group(Number(number)) ?? '');
  fill((number) => {
    if (number > pattern.groupCount()) throw options.refuse(`has no group ${number} for its replacement`);
    return null;
  });
  return (text) => {
    const edits: Edit[] = [];
    for (const matcher = pattern.matcher(text); matcher.find(); )
      edits.push({ start: matcher.start(), end: matcher.end(), text: fill((number) => matcher.group(number)) });
    return edits;
  };
}

export const CHAR_FILTERS = { html_strip: htmlStrip, mapping, pattern_replace: patternReplace };

export function edited(text: string, edits: readonly Edit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? 0);
}

/** Analyzes what a filter makes of a text. Offsets stay those of the text itself. */
export function afterCharFilter(filter: CharFilter, analyzer: Analyzer): Analyzer {
  return (text, emit) => {
    const edits = filter(text);
    if (edits.length === 0) return analyzer(text, emit);
    const origins: number[] = [];
    let next = 0;
    for (const edit of edits) {
      while (next < edit.start) origins.push(next++);
      for (let at = 0; at < edit.text.length; at++) origins.push(Math.max(next, Math.min(next + at, edit.end - 1)));
      next = edit.end;
    }
    while (next <= text.length) origins.push(next++);
    analyzer(edited(text, edits), (term, position, start, end, type) =>
      emit(term, position, origins[start], origins[end], type),
    );
  };
}
