/** Filters for scripts that are written without spaces. */

import type { Options } from './component.ts';
import type { Token, TokenFilter } from './token.ts';

const SCRIPTS = { han: '<IDEOGRAPHIC>', hiragana: '<HIRAGANA>', katakana: '<KATAKANA>', hangul: '<HANGUL>' };

/** Full-width Latin and half-width Katakana, in their usual widths. */
export const foldWidth = (text: string): string => text.replace(/[！-～･-ﾟ]+/g, (wide) => wide.normalize('NFKC'));

/** Overlapping pairs of characters: 北京大学 is 北京, 京大 and 大学. */
export function cjkBigram(options: Options): TokenFilter {
  const ignored = options.list('ignored_scripts') ?? [];
  const types = Object.entries(SCRIPTS).flatMap(([script, type]) => (ignored.includes(script) ? [] : type));
  const keepsSingles = options.flag('output_unigrams');
  return (tokens) => {
    const output: Token[] = [];
    let run: Pick<Token, 'term' | 'start' | 'end'>[] = [];
    let position = -1;
    const endRun = (): void => {
      for (const [index, { term, start, end }] of run.entries()) {
        const next = run[index + 1];
        const isSingle = keepsSingles || run.length === 1;
        if (next || isSingle) position++;
        if (isSingle) output.push({ term, position, start, end, type: '<SINGLE>' });
        if (next) output.push({ term: term + next.term, position, start, end: next.end, type: '<DOUBLE>' });
      }
      run = [];
    };
    for (const [index, token] of tokens.entries()) {
      const joins = types.includes(token.type);
      if (!joins || run.at(-1)?.end !== token.start) endRun();
      if (!joins) {
        position += token.position - (tokens[index - 1]?.position ?? -1);
        output.push({ ...token, position });
        continue;
      }
      let { start } = token;
      for (const term of token.term.length === 1 ? token.term : (token.term.match(/.[\p{M}ﾞﾟ]*/gsu) as string[])) {
        run.push({ term, start, end: start + term.length });
        start += term.length;
      }
    }
    endRun();
    return output;
  };
}
