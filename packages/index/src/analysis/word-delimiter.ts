/** Splits tokens at punctuation, at changes of case and between letters and digits: `PowerShot-500` has three parts. */

import type { Options } from './component.ts';
import type { Token, TokenFilter } from './token.ts';
import { type Purpose, rewritten } from './token-graph.ts';

type Step = Token | undefined;

export function wordDelimiter(options: Options, purpose: Purpose): TokenFilter {
  const [keepsWords, keepsNumbers] = ['word', 'number'].map((kind) => options.flag(`generate_${kind}_parts`, true));
  const [joinsWords, joinsNumbers, joinsAll] = ['words', 'numbers', 'all'].map((kind) =>
    options.flag(`catenate_${kind}`),
  );
  const keepsOriginal = options.flag('preserve_original');
  const dropsPossessive = options.flag('stem_english_possessive', true);
  const protectedWords = new Set(options.list('protected_words'));
  const boundaries = [
    ...(options.flag('split_on_case_change', true) ? ['(?<=\\p{Ll})(?=\\p{Lu})'] : []),
    ...(options.flag('split_on_numerics', true) ? ['(?<=\\p{N})(?=\\p{L})|(?<=\\p{L})(?=\\p{N})'] : []),
  ];
  const separator = new RegExp(
    [`(?:${dropsPossessive ? "(?<=\\p{L})'[sS](?![\\p{L}\\p{N}])|" : ''}[^\\p{L}\\p{M}\\p{N}])+`, ...boundaries].join(
      '|',
    ),
    'u',
  );
  const isNumber = ({ term }: Token): boolean => /^\p{N}/u.test(term);
  const joined = (parts: readonly Token[]): Token => ({
    ...parts[0],
    term: parts.map(({ term }) => term).join(''),
    end: parts[parts.length - 1].end,
  });

  const readingsOf = (token: Token): Step[][] => {
    let offset = 0;
    const parts = token.term
      .split(separator)
      .filter(Boolean)
      .map((term) => {
        offset = token.term.indexOf(term, offset) + term.length;
        const isInPlace = token.end - token.start === token.term.length;
        return {
          ...token,
          term,
          ...(isInPlace && { start: token.start + offset - term.length, end: token.start + offset }),
        };
      });
    const runs: Token[][] = [];
    for (const [index, part] of parts.entries()) {
      const joins =
        index > 0 && isNumber(part) === isNumber(parts[index - 1]) && (isNumber(part) ? joinsNumbers : joinsWords);
      if (joins) runs[runs.length - 1].push(part);
      else runs.push([part]);
    }
    const isKept = (part: Token): boolean => (isNumber(part) ? keepsNumbers : keepsWords);
    // In a document, joined parts lie where the first of them does, and the parts between them come only once.
    const isOverlaid = purpose === 'document' && parts.every(isKept);
    const overlay = (run: Token[]): Step[] =>
      run.length > 1 ? [joined(run), ...run.slice(1).map(() => undefined)] : [undefined];
    const readings = [
      keepsOriginal ? [token] : [],
      joinsAll && parts.length > 0 ? [joined(parts)] : [],
      isOverlaid ? runs.flatMap(overlay) : runs.filter((run) => run.length > 1 || isKept(run[0])).map(joined),
      parts.filter(isKept),
    ].filter(({ length }) => length > 0);
    return [
      ...new Map(
        readings.map((reading) => [
          reading
            .map((step) => step?.term)
            .join(' ')
            .trimEnd(),
          reading,
        ]),
      ).values(),
    ];
  };
  return (tokens) =>
    rewritten(tokens, purpose, (index) => {
      const token = tokens[index];
      const isWhole = protectedWords.has(token.term) || token.term.split(separator).length === 1;
      return isWhole ? undefined : { count: 1, readings: readingsOf(token) };
    });
}
