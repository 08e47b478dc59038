/** `_analyze`: the tokens of a text, by a field's analyzer, by a named one, or by stages that the request lists. */

import { analyze, analyzerOf, type Component } from '@ordinaldb/index';
import { GAP_POSITIONS } from '@ordinaldb/storage';
import type { Index } from '../mapping/stored-index.ts';
import { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { type Analysis, analysisOf } from './settings.ts';

const MOST_TOKENS = 10_000;
const KEYS = ['analyzer', 'normalizer', 'field', 'tokenizer', 'filter', 'char_filter'] as const;

function analyzerIn(members: Partial<Record<(typeof KEYS)[number], Json>>, analysis: Analysis, index?: Index): string {
  const { analyzer, normalizer, field, tokenizer, filter, char_filter: charFilter } = members;
  const stage = (section: 'tokenizer' | 'filter' | 'char_filter', json: Json): Component => {
    if (!json.isObject) return analysis.component(section, json.string());
    const options = json
      .entries()
      .map(([key, value]) => [key, value.oneOrMany(LIMITS.listedValues).map((item) => item.text())] as const)
      .map(([key, values]) => [key, key === 'type' ? values[0] : values]);
    return analysis.component(section, Object.fromEntries(options));
  };
  const listed = tokenizer ?? filter ?? charFilter;
  if (listed && (analyzer || normalizer)) throw listed.refuse('give an analyzer or its stages, not both.');
  if (listed) {
    return analyzerOf({
      charFilters: charFilter?.oneOrMany(LIMITS.listedFields).map((json) => stage('char_filter', json)),
      tokenizer: tokenizer ? stage('tokenizer', tokenizer) : { type: 'keyword' },
      filters: filter?.oneOrMany(LIMITS.listedFields).map((json) => stage('filter', json)) ?? [],
    });
  }
  if (analyzer) return analysis.analyzer(analyzer);
  if (normalizer) return analysis.normalizingAnalyzer(normalizer);
  const declared = field && index?.field(field.string());
  if (!field || !declared) return analysis.defaultAnalyzer;
  const { normalizer: name } = declared.definition as { normalizer?: string };
  return declared.analyzers?.index ?? (name ? analysis.normalizingAnalyzer(field.holding(name)) : 'keyword');
}

export function analyzeText(body: unknown, index: Index | undefined): object {
  const json = new Json(body, { name: 'Request', errorType: 'illegal_argument_exception' });
  const { text, explain, ...members } = json.members(['text', 'explain', ...KEYS]);
  if (explain?.boolean()) throw explain.refuse('explain is not supported.', 'UNSUPPORTED');
  const settings: Readonly<Record<string, unknown>> = index?.meta.settings ?? {};
  const analyzer = analyzerIn(members, analysisOf(settings), index);
  const most = Math.min(Number(settings['analyze.max_token_count'] ?? MOST_TOKENS), LIMITS.listedValues);
  // The values of a field lie far apart, so that no phrase spans two.
  const gap = members.field || members.tokenizer || analyzer.startsWith('{') ? GAP_POSITIONS : 0;
  const tokens: object[] = [];
  let [offset, first] = [0, 0];
  for (const value of json.required('text', text).strings(most)) {
    const found = analyze(analyzer, value.slice(0, 256 * most));
    if (tokens.length + found.length > most)
      throw json.refuse(`the text has more than the limit of ${most} tokens.`, 'LIMIT_EXCEEDED');
    for (const { term, start, end, type, position, span } of found)
      tokens.push({
        token: term,
        start_offset: offset + start,
        end_offset: offset + end,
        type,
        position: first + position,
        ...(span && { positionLength: span }),
      });
    offset += value.length + 1;
    first += (found.at(-1)?.position ?? -1) + 1 + gap;
  }
  return { tokens };
}
