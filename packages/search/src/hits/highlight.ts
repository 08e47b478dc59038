/** Marks the words that a query matched, in the sentences that have most of them. */

import type { Value } from '@ordinaldb/columns';
import type { TextQuery } from '@ordinaldb/index';
import { analyze, tokenFinder } from '@ordinaldb/index';
import type { Field } from '../fields/field.ts';
import { isString } from '../queries/clause.ts';
import { compileQuery } from '../queries/compile.ts';
import type { Context } from '../request/context.ts';
import type { Json, Members } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

const OPTIONS = [
  'pre_tags',
  'post_tags',
  'fragment_size',
  'number_of_fragments',
  'require_field_match',
  'no_match_size',
  'encoder',
  'order',
  'type',
  'highlight_query',
  'tags_schema',
  'force_source',
  'max_analyzer_offset',
  'max_analyzed_offset',
] as const;
/** Characters of one value that are searched for matches. */
const LONGEST_ANALYZED = 1_000_000;
const SENTENCE = /[^.!?。！？\n]*(?:[.!?]+(?=\S)[^.!?。！？\n]*)*(?:[.!?。！？\n]+\s*|$)/g;
const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#x27;',
  '/': '&#x2F;',
};

export interface Highlighter {
  readonly field: Field;
  fragments(value: Value): string[];
}

interface Stretch {
  start: number;
  end: number;
}

export function parseHighlight(json: Json, context: Context): Highlighter[] {
  const { fields, ...shared } = json.members(['fields', ...OPTIONS]);
  const entries = json
    .required('fields', fields)
    .oneOrMany(LIMITS.listedFields)
    .flatMap((item) => item.entries());
  return entries.flatMap(([pattern, own]) => {
    const options = { ...shared, ...own.members(OPTIONS) };
    const { marks } = options.highlight_query ? compileQuery(options.highlight_query, context) : context.main;
    const isStrict = options.require_field_match?.boolean() ?? true;
    return context.mapping
      .flattened()
      .fieldsUnder(pattern, own)
      .filter(isString)
      .flatMap((field) => {
        const queries = marks.filter((mark) => !isStrict || isSame(mark.field, field)).map(({ query }) => query);
        return queries.length > 0 || options.no_match_size ? highlighter(field, queries, options, own, context) : [];
      });
  });
}

const isSame = (left: Field, right: Field): boolean =>
  left.name === right.name && right.indices.includes(left.indices[0]);

function highlighter(
  field: Field,
  clauses: readonly TextQuery[],
  options: Members<typeof OPTIONS>,
  place: Json,
  context: Context,
): Highlighter {
  const longest = context.limit('highlight.max_analyzed_offset', LONGEST_ANALYZED);
  const isPlain = options.type?.choice(['unified', 'plain', 'fvh']) === 'plain';
  const isStyled = options.tags_schema?.choice(['default', 'styled']) === 'styled';
  const analyzedLength = (options.max_analyzer_offset ?? options.max_analyzed_offset)?.integer(1) ?? Infinity;
  options.force_source?.boolean();
  const [before, after] = [
    options.pre_tags?.strings(LIMITS.listedFields)[0] ?? (isStyled ? '<em class="hlt1">' : '<em>'),
    options.post_tags?.strings(LIMITS.listedFields)[0] ?? '</em>',
  ];
  const size = options.fragment_size?.integer(0) ?? 100;
  const count = options.number_of_fragments?.integer(0) ?? 5;
  const noMatchSize = options.no_match_size?.integer(0) ?? 0;
  const isByScore = options.order?.choice(['none', 'score']) === 'score';
  const encode =
    options.encoder?.choice(['default', 'html']) === 'html'
      ? (text: string) => text.replace(/[&<>"'/]/g, (char) => ENTITIES[char])
      : String;
  const analyzer = field.words?.analyzer ?? field.normalizer ?? 'keyword';
  const find = tokenFinder({ kind: 'combination', clauses, minimum: 1 });

  const matchesIn = (text: string): Stretch[] => {
    if (Math.min(text.length, analyzedLength) > longest && (isPlain || field.definition.index_options !== 'offsets'))
      throw place.refuse(
        `a text is longer than index.highlight.max_analyzed_offset, which is ${longest}. Give "max_analyzer_offset".`,
        'LIMIT_EXCEEDED',
      );
    const whole = !field.words || field.type.name === 'text' ? [] : analyze('keyword', text);
    const merged: Stretch[] = [];
    for (const { start, end } of [...find(whole), ...find(analyze(analyzer, text.slice(0, analyzedLength)))].sort(
      (a, b) => a.start - b.start,
    )) {
      const last = merged.at(-1);
      if (last && start < last.end) last.end = Math.max(last.end, end);
      else merged.push({ start, end });
    }
    return merged;
  };
  const marked = (text: string, passage: Stretch, matches: readonly Stretch[]): string => {
    const pieces = matches.map(
      ({ start, end }, index) =>
        encode(text.slice(matches[index - 1]?.end ?? passage.start, start)) +
        before +
        encode(text.slice(start, end)) +
        after,
    );
    const whole = pieces.join('') + encode(text.slice(matches[matches.length - 1].end, passage.end));
    return isPlain ? whole : whole.trim();
  };
  return {
    field,
    fragments(value) {
      const texts = [value]
        .flat()
        .filter((text): text is string => typeof text === 'string' && text.length <= (field.longest ?? Infinity));
      const passages = texts.flatMap((text) => {
        const matches = matchesIn(text);
        const width = count === 0 || size === 0 || !field.words ? text.length : size;
        const found =
          isPlain && width < text.length
            ? plainPassages(text, analyze(analyzer, text), matches, width)
            : passagesOf(text, matches, width);
        return found.map(([passage, own]) => ({
          score: own.length,
          text: marked(text, passage, own),
        }));
      });
      if (passages.length === 0)
        return noMatchSize > 0 && texts[0] ? [encode(openingOf(texts[0], noMatchSize, isPlain))] : [];
      const best = passages.toSorted((a, b) => b.score - a.score).slice(0, count || undefined);
      return (isByScore ? best : passages.filter((passage) => best.includes(passage))).map(({ text }) => text);
    },
  };
}

/** A passage starts with the sentence of a match, and takes the next ones that fit. A long sentence is cut at spaces. */
function passagesOf(text: string, matches: readonly Stretch[], size: number): [Stretch, Stretch[]][] {
  if (matches.length > 0 && size >= text.length * 1000) return [[{ start: 0, end: text.length }, [...matches]]];
  const ends =
    size === text.length
      ? [text.length]
      : Array.from(text.matchAll(SENTENCE), ({ 0: sentence, index }) => index + sentence.length);
  const passages: [Stretch, Stretch[]][] = [];
  let sentence = 0;
  for (const match of matches) {
    const last = passages.at(-1);
    if (last && match.start < last[0].end) {
      last[0].end = Math.max(last[0].end, match.end);
      last[1].push(match);
      continue;
    }
    while (ends[sentence] <= match.start) sentence++;
    let start = Math.max(ends[sentence - 1] ?? 0, last?.[0].end ?? 0);
    let end = ends[sentence];
    for (let next = sentence + 1; ends[next] - start <= size; next++) end = ends[next];
    if (end - start > size) {
      if (match.end - start > size)
        start = Math.min(match.start, text.indexOf(' ', match.end - size) + 1 || match.start);
      const space = text.slice(start + size, end).search(/\s|\p{sc=Han}/u);
      end = space < 0 ? end : start + size + space;
    }
    passages.push([{ start, end: Math.max(end, match.end) }, [match]]);
  }
  return passages;
}

/** The `plain` highlighter cuts the text before each token that ends past another `size` characters. */
function plainPassages(
  text: string,
  tokens: readonly Stretch[],
  matches: readonly Stretch[],
  size: number,
): [Stretch, Stretch[]][] {
  const cuts = [0];
  for (const [index, { end }] of tokens.entries()) {
    if (index > 0 && end >= size * cuts.length && text.length - end >= size / 2) cuts.push(tokens[index - 1].end);
  }
  let next = 0;
  return cuts.flatMap((start, index): [Stretch, Stretch[]][] => {
    const [first, end] = [next, cuts[index + 1] ?? text.length];
    while (matches[next]?.start < end) next++;
    return next > first ? [[{ start, end: Math.max(end, matches[next - 1].end) }, matches.slice(first, next)]] : [];
  });
}

/** About `size` characters, to the end of the word that passes them or, if it `stopsShort`, of the one before. */
function openingOf(text: string, size: number, stopsShort: boolean): string {
  if (size >= text.length) return text;
  const opening = text.slice(0, size).toWellFormed();
  if (stopsShort)
    return /\w/.test(text[size]) ? opening.slice(0, Math.max(0, opening.lastIndexOf(' '))) : opening.trimEnd();
  return (opening + (/^\s?(?:(?!\p{sc=Han})[\p{L}\p{N}])*/u.exec(text.slice(size, size + 255))?.[0] ?? '')).trim();
}
