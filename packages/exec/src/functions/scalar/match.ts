/** `match(text, words, mode, analyzer)`. In a scan's filter, postings answer it. Elsewhere each text is analyzed. */

import { BOOLEAN, itemType, VARCHAR } from '@ordinaldb/columns';
import type { Phrase, TextQuery, Token } from '@ordinaldb/index';
import { analyze, phraseTokens, searchAnalyzerOf } from '@ordinaldb/index';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import type { Functions } from './define.ts';
import { constantText, define } from './define.ts';

const MODES = ['or', 'and', 'phrase'];

function wordsOf({ args }: Call): { mode: string; analyzer: string; tokens: Token[] } {
  const [words, mode, analyzer] = args
    .slice(1)
    .map((arg) => constantText(arg, 'Every argument of match but the first'));
  if (!MODES.includes(mode))
    throw new OrdinalError('BAD_VALUE', `The third argument of match is 'or', 'and' or 'phrase', not '${mode}'.`);
  return { mode, analyzer, tokens: analyze(searchAnalyzerOf(analyzer), words) };
}

const phraseOf = (tokens: readonly Token[]): Phrase => ({
  kind: 'phrase',
  slots: tokens.map(({ term, position }) => ({ terms: [term], position })),
  slop: 0,
  weight: 1,
});

/** What to ask of postings, if the test is a `match`. */
export function matchQuery(test: Expression): { analyzer: string; query: TextQuery } | undefined {
  if (test.kind !== 'call' || test.name !== 'match') return undefined;
  const { mode, analyzer, tokens } = wordsOf(test);
  if (mode === 'phrase' && tokens.length > 1) return { analyzer, query: phraseOf(tokens) };
  const clauses = tokens.map(({ term }) => ({ kind: 'word', term, weight: 1 }) as const);
  return {
    analyzer,
    query: { kind: 'combination', clauses, minimum: mode === 'and' ? Math.max(1, clauses.length) : 1 },
  };
}

export const MATCH: Functions = {
  match: define(
    (args) =>
      args.length === 4 && itemType(args[0].type).kind === 'varchar'
        ? { parameters: [args[0].type, VARCHAR, VARCHAR, VARCHAR], returns: BOOLEAN }
        : undefined,
    (call) => {
      const { mode, analyzer, tokens } = wordsOf(call);
      return (value: string | (string | null)[]) => {
        const texts = [value].flat().map((text) => analyze(analyzer, text ?? ''));
        if (mode === 'phrase' && tokens.length > 0)
          return texts.some((found) => phraseTokens(phraseOf(tokens), found).length > 0);
        const present = new Set(texts.flat().map(({ term }) => term));
        const count = tokens.filter(({ term }) => present.has(term)).length;
        return count > 0 && (mode === 'or' || count === tokens.length);
      };
    },
  ),
};
