/** Spelling corrections: for each word of a text, the terms of a field that are an edit or two away. */

import { compareScalars, shortestFloat, VARCHAR } from '@ordinaldb/columns';
import { call, constant, newColumn, or, type Plan, TRUE } from '@ordinaldb/exec';
import { editDistance } from '@ordinaldb/index';
import { forEachRow } from '../aggregations/rows.ts';
import { termsOf } from '../fields/terms.ts';
import { requireType } from '../fields/values.ts';
import { aggregateCall } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { tokensOf } from '../text/match.ts';

const KEYS =
  'field analyzer size shard_size sort suggest_mode max_edits prefix_length min_word_length accuracy max_inspections min_doc_freq max_term_freq string_distance'.split(
    ' ',
  );

export function termSuggester(body: Json, text: string, context: Context): () => Promise<object[]> {
  const members = body.members(KEYS);
  const name = body.required('field', members.field);
  const variants = context.mapping.variants(name.string(), name);
  if (variants.length === 0) throw name.refuse(`there is no field ${quote(name.string())}.`, 'BAD_VALUE');
  for (const field of variants) requireType(field, ['text', 'keyword'], name, 'the term suggester');
  members.string_distance?.choice(['internal']);
  const mode = members.suggest_mode?.choice(['missing', 'popular', 'always']) ?? 'missing';
  const isByFrequency = members.sort?.choice(['score', 'frequency']) === 'frequency';
  const edits = Number(members.max_edits?.holding(members.max_edits.text()).choice(['1', '2']) ?? 2);
  const [size, prefixLength] = [members.size?.integer(1) ?? 5, members.prefix_length?.integer(0) ?? 1];
  const [shortest, accuracy] = [members.min_word_length?.integer(1) ?? 4, members.accuracy?.number(0) ?? 0.5];
  const [leastFrequency, mostFrequency] = [
    members.min_doc_freq?.number(0) ?? 0,
    members.max_term_freq?.number(0) ?? 0.01,
  ];
  const tokens = tokensOf(variants[0], body.holding(text), { analyzer: members.analyzer }, context);
  const prefixOf = (term: string): string => [...term].slice(0, prefixLength).join('');
  const { tables, query } = context;

  return async () => {
    const rows = await tables.match(context.bounds);
    const frequencies = new Map<string, number>();
    for (const field of variants) {
      const [list, item, count] = [termsOf(field, tables), newColumn('term', VARCHAR), aggregateCall('count')];
      const input: Plan = {
        kind: 'unnest',
        input: tables.scan([list], TRUE, rows),
        list,
        item,
        distinct: true,
        outer: false,
      };
      const groups: Plan = { kind: 'aggregate', input, keys: [{ column: item, value: item }], calls: [count] };
      const prefixes = [...new Set(tokens.map(({ term }) => prefixOf(term)))];
      const predicate = or(prefixes.map((prefix) => call('starts_with', [item, constant(prefix, VARCHAR)])));
      await forEachRow(query, { kind: 'filter', input: groups, predicate }, (row) => {
        const term = row(item) as string;
        frequencies.set(term, (frequencies.get(term) ?? 0) + Number(row(count.column)));
      });
    }
    // A frequency below 1 is a share of the documents.
    const rowsOf = (frequency: number): number => (frequency < 1 ? frequency * rows.rowCount : frequency);
    const optionsFor = (word: string): object[] => {
      const own = frequencies.get(word) ?? 0;
      if ([...word].length < shortest || (mode === 'missing' && own > 0) || own > Math.ceil(rowsOf(mostFrequency)))
        return [];
      const least = Math.max(mode === 'popular' ? own + 1 : 1, Math.floor(rowsOf(leastFrequency)));
      return [...frequencies]
        .filter(([term, freq]) => freq >= least && term !== word && term.startsWith(prefixOf(word)))
        .flatMap(([term, freq]) => {
          const distance = editDistance(term, { term: word, edits, swaps: true });
          const score = shortestFloat(
            Math.fround(1 - Math.fround(distance / Math.min([...term].length, [...word].length))),
          );
          return distance <= edits && score >= accuracy ? { text: term, score, freq } : [];
        })
        .sort(
          (a, b) =>
            (isByFrequency ? b.freq - a.freq : 0) ||
            b.score - a.score ||
            b.freq - a.freq ||
            compareScalars(a.text, b.text),
        )
        .slice(0, size);
    };
    return tokens.map(({ term, start, end }) => ({
      text: term,
      offset: start,
      length: end - start,
      options: optionsFor(term),
    }));
  };
}
