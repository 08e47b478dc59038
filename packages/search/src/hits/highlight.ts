/** Marks the words that a query matched, in the sentences that have most of them. */

import type { Value } from '@ordinaldb/columns';
import type { TextQuery } from '@ordinaldb/index';
import { analyze, tokenFinder } from '@ordinaldb/index';
import type { Field } from '../fields/mapping.ts';
import type { Members } from '../queries/clause.ts';
import { isString } from '../queries/clause.ts';
import { compileQuery } from '../queries/compile.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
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
      .fieldsUnder(pattern, own)
      .filter(isString)
      .flatMap((field) => {
        const queries = marks.filter((mark) => !isStrict || mark.field === field.name).map(({ query }) => query);
        return queries.length > 0 || options.no_match_size ? highlighter(field, queries, options, context) : [];
      });
  });
}

function highlighter(
  field: Field,
  clauses: readonly TextQuery[],
  options: Members<typeof OPTIONS>,
  { tables }: Context,
): Highlighter {
  options.type?.choice(['unified', 'plain', 'fvh']);
  const [before, after] = [
    options.pre_tags?.strings(LIMITS.listedFields)[0] ?? '<em>',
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
  const analyzer = tables.indices.map((index) => field.words?.columnIn(index)?.analyzer).find(Boolean) ?? 'keyword';
  const find = tokenFinder({ kind: 'combination', clauses, minimum: 1 });

  const matchesIn = (text: string): Stretch[] => {
    const whole = analyzer === 'keyword' || field.type.name === 'text' ? [] : analyze('keyword', text);
    const merged: Stretch[] = [];
    for (const { start, end } of [...find(whole), ...find(analyze(analyzer, text.slice(0, LONGEST_ANALYZED)))].sort(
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
    return (pieces.join('') + encode(text.slice(matches[matches.length - 1].end, passage.end))).trim();
  };
  return {
    field,
    fragments(value) {
      const texts = [value].flat().filter((text) => typeof text === 'string');
      const passages = texts.flatMap((text) => {
        const matches = matchesIn(text);
        return passagesOf(text, matches, count === 0 || size === 0 ? text.length : size).map(([passage, own]) => ({
          score: own.length,
          text: marked(text, passage, own),
        }));
      });
      if (passages.length === 0)
        return noMatchSize > 0 && texts[0] ? [encode(texts[0].slice(0, noMatchSize).toWellFormed())] : [];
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
