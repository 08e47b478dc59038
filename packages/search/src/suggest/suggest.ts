/** A body's `suggest`: named suggesters, each of a text that it may share with the others. */

import type { Context } from '../request/context.ts';
import { type Json, setMember } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { completionSuggester } from './completion.ts';
import { termSuggester } from './term.ts';

const SUGGESTERS = { term: termSuggester, completion: completionSuggester };

/** With `hasTypedKeys`, each name in the result has its kind before it. `source` is the body's `_source`. */
export function compileSuggesters(
  json: Json,
  context: Context,
  hasTypedKeys: boolean,
  source?: Json,
): () => Promise<object> {
  const { text: shared, ...named } = Object.fromEntries(json.entries());
  json.holding(Object.keys(named)).items(LIMITS.orderCriteria);
  if (context.tables.indices.length === 0) return async () => ({});
  const suggesters = Object.entries(named).map(([name, body]) => {
    const { text, prefix, regex, ...kinds } = body.members(['text', 'prefix', 'regex', 'term', 'completion']);
    const [kind, options] = body.only('suggester', ['text', 'prefix', 'regex']) as [keyof typeof kinds, Json];
    if (regex && (prefix || kind !== 'completion'))
      throw regex.refuse('this goes only with "completion", in place of a "prefix".', 'BAD_VALUE');
    const given = body.required('text', prefix ?? regex ?? text ?? shared);
    if (given.text().length > LIMITS.patternLength)
      throw given.refuse(`the text is longer than the limit of ${LIMITS.patternLength} characters.`, 'LIMIT_EXCEEDED');
    return {
      name: hasTypedKeys ? `${kind}#${name}` : name,
      run: SUGGESTERS[kind](options, given.text(), context, source, regex),
    };
  });
  return async () => {
    const results = {};
    for (const { name, run } of suggesters) setMember(results, name, await run());
    return results;
  };
}
