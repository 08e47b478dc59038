/** `match(text, words, mode, analyzer)`. In a scan's filter, postings answer it. Elsewhere each text is analyzed. */

import { BOOLEAN, itemType, VARCHAR } from '@ordinaldb/columns';
import type { TextQuery } from '@ordinaldb/index';
import { analyze, phraseQuery, rowTest, searchAnalyzerOf, wordQueries } from '@ordinaldb/index';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import { boxed } from './boxed.ts';
import { constantText, define } from './define.ts';
import type { Functions } from './function.ts';

const MODES = ['or', 'and', 'phrase'];

function wordsOf({ args }: Call): { analyzer: string; query: TextQuery } {
  const [words, mode, analyzer] = args
    .slice(1)
    .map((arg) => constantText(arg, 'Every argument of match but the first'));
  if (!MODES.includes(mode))
    throw new OrdinalError('BAD_VALUE', `The third argument of match is 'or', 'and' or 'phrase', not '${mode}'.`);
  const tokens = analyze(searchAnalyzerOf(analyzer), words);
  if (mode === 'phrase' && tokens.length > 0) return { analyzer, query: phraseQuery(tokens, { slop: 0 }) };
  const clauses = wordQueries(tokens);
  return {
    analyzer,
    query: { kind: 'combination', clauses, minimum: mode === 'and' ? Math.max(1, clauses.length) : 1 },
  };
}

/** What to ask of postings, if the test is a `match`. */
export function matchQuery(test: Expression): { analyzer: string; query: TextQuery } | undefined {
  return test.kind === 'call' && test.name === 'match' ? wordsOf(test) : undefined;
}

export const MATCH: Functions = {
  match: define(
    (args) =>
      args.length === 4 && itemType(args[0].type).kind === 'varchar'
        ? { parameters: [args[0].type, VARCHAR, VARCHAR, VARCHAR], returns: BOOLEAN }
        : undefined,
    boxed((call) => {
      const { analyzer, query } = wordsOf(call);
      const matches = rowTest(query);
      return (value: string | (string | null)[]) =>
        matches([value].flat().map((text) => analyze(analyzer, text ?? '')));
    }),
    { internal: true },
  ),
};
