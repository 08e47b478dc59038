/** Analyzers for scripts that are written without spaces. */

import { requireLater } from '@ordinaldb/runtime';
import { type Analyzer, standard } from './tokenizers.ts';

interface Character {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Visits the standard tokens of a text, but those of some types as runs of adjacent characters. */
function inRuns(
  text: string,
  types: readonly string[],
  visitRun: (run: readonly Character[]) => void,
  visitWord: (word: string, start: number, end: number, type: string) => void,
): void {
  let run: Character[] = [];
  const endRun = (): void => {
    if (run.length > 0) visitRun(run);
    run = [];
  };
  standard(text, (term, _position, start, end, type) => {
    const joins = types.includes(type);
    if (!joins || run.at(-1)?.end !== start) endRun();
    if (!joins) return visitWord(term, start, end, type);
    let offset = start;
    for (const character of term.length === 1 ? term : (term.match(/.[\p{M}ﾞﾟ]*/gsu) as string[])) {
      run.push({ text: character, start: offset, end: offset + character.length });
      offset += character.length;
    }
  });
  endRun();
}

const CJK_TYPES = ['<IDEOGRAPHIC>', '<HIRAGANA>', '<KATAKANA>', '<HANGUL>'];
const STOP_WORDS = new Set(
  'a and are as at be but by for if in into is it no not of on or s such t that the their then there these they this to was will with www'.split(
    ' ',
  ),
);

/** Full-width Latin and half-width Katakana, in their usual widths. */
const foldWidth = (text: string): string => text.replace(/[！-～･-ﾟ]+/g, (wide) => wide.normalize('NFKC'));

/** Overlapping pairs of characters: 北京大学 is 北京, 京大 and 大学. */
export const cjk: Analyzer = (text, emit) => {
  let position = 0;
  inRuns(
    text,
    CJK_TYPES,
    (run) => {
      if (run.length === 1) emit(foldWidth(run[0].text), position++, run[0].start, run[0].end, '<SINGLE>');
      for (let index = 1; index < run.length; index++) {
        const [first, second] = [run[index - 1], run[index]];
        emit(foldWidth(first.text + second.text), position++, first.start, second.end, '<DOUBLE>');
      }
    },
    (word, start, end, type) => {
      const term = foldWidth(word);
      if (!STOP_WORDS.has(term)) emit(term, position, start, end, type);
      position++;
    },
  );
};

const LONGEST_SPELLING = 4;
const pinyinPro = requireLater<typeof import('pinyin-pro')>('pinyin-pro');

/**
 * The standard tokens and, at each Chinese character, the pinyin of up to four characters from it on, in full and as
 * initials: 北京 is 北, bei, beijing and bj, then 京 and jing. A character is read in its context, so 重庆 is chongqing.
 */
export const pinyin: Analyzer = (text, emit) => {
  let position = 0;
  inRuns(
    text,
    ['<IDEOGRAPHIC>'],
    (run) => {
      const bare = run.map(({ text }) => String.fromCodePoint(text.codePointAt(0) as number)).join('');
      const syllables = pinyinPro().pinyin(bare, { type: 'array', toneType: 'none', v: true });
      for (const [first, { text, start, end }] of run.entries()) {
        emit(text, position, start, end, '<IDEOGRAPHIC>');
        let [full, initials] = ['', ''];
        for (let last = first; last < first + LONGEST_SPELLING && /^[a-z]+$/.test(syllables[last] ?? ''); last++) {
          full += syllables[last];
          initials += syllables[last][0];
          emit(full, position, start, run[last].end, '<PINYIN>');
          if (last > first && initials !== full) emit(initials, position, start, run[last].end, '<PINYIN>');
        }
        position++;
      }
    },
    (word, start, end, type) => emit(word, position++, start, end, type),
  );
};
