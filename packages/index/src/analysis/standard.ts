/** Text to words, as Lucene's standard tokenizer cuts it. */

import type { Analyzer } from './token.ts';

// Unicode's word boundaries (UAX #29), in the properties that a regular expression can name. A token ends after 255
// characters, as in Lucene.
const SOUTHEAST_ASIAN = '[[\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Myanmar}\\p{sc=Khmer}]&&[\\p{L}\\p{M}]]';
const KATAKANA = '[\\p{sc=Katakana}ーｰ゛゜〱-〵]';
const LETTER = `[\\p{Alphabetic}--\\p{M}--\\p{sc=Han}--\\p{sc=Hiragana}--${KATAKANA}--${SOUTHEAST_ASIAN}]`;
const MARKS = '[[\\p{M}\\p{Cf}ﾞﾟ]--\\u200b]{0,30}';
const WORD = `(?:${LETTER}${MARKS}(?:[:·‧﹕：.'‘’․＇．](?=${LETTER}))?|\\p{Nd}${MARKS}(?:[,;٬﹐﹔，；.'‘’․＇．](?=\\p{Nd}))?|\\p{Pc}){1,255}`;
const PICTURE = '\\p{Extended_Pictographic}[\\p{Emoji_Modifier}\\ufe0f\\u{e0020}-\\u{e007f}]{0,10}';
const EMOJI = `\\p{Regional_Indicator}{2}|[#*0-9]\\ufe0f?\\u20e3|${PICTURE}(?:\\u200d${PICTURE}){0,10}`;
const KINDS = [
  ['<IDEOGRAPHIC>', `\\p{sc=Han}${MARKS}`],
  ['<EMOJI>', EMOJI],
  ['<ALPHANUM>', WORD],
  ['<HIRAGANA>', `\\p{sc=Hiragana}${MARKS}`],
  ['<KATAKANA>', `(?:${KATAKANA}${MARKS}){1,255}`],
  ['<SOUTHEAST_ASIAN>', `${SOUTHEAST_ASIAN}{1,255}`],
];
let anyToken: RegExp | undefined;
const ASCII_TOKEN = /(?:[a-z](?:[:.'](?=[a-z]))?|\d(?:[,;.'](?=\d))?|_){1,255}/gi;

/** A character at a time, as Java does it: a last sigma is like any other, and İ loses its dot. */
export function lowerCase(text: string): string {
  return (/[Σİ]/.test(text) ? text.replaceAll('Σ', 'σ').replaceAll('İ', 'i') : text).toLowerCase();
}

function typeOfWord(word: string): string | undefined {
  if (/^\p{sc=Hangul}+$/u.test(word)) return '<HANGUL>';
  if (/\p{Alphabetic}/u.test(word)) return '<ALPHANUM>';
  return /\p{Nd}/u.test(word) ? '<NUM>' : undefined;
}

const words =
  (lowers: boolean): Analyzer =>
  (text, emit) => {
    let position = 0;
    if (Buffer.byteLength(text) === text.length) {
      // `matchAll` would copy the pattern for each text.
      const ascii = lowers ? text.toLowerCase() : text;
      ASCII_TOKEN.lastIndex = 0;
      for (let match = ASCII_TOKEN.exec(ascii); match; match = ASCII_TOKEN.exec(ascii)) {
        const { 0: word, index } = match;
        const type = word.charCodeAt(0) >= 97 ? '<ALPHANUM>' : typeOfWord(word);
        if (type) emit(word, position++, index, index + word.length, type);
      }
      return;
    }
    anyToken ??= new RegExp(KINDS.map(([, pattern]) => `(${pattern})`).join('|'), 'gv');
    for (const match of text.matchAll(anyToken)) {
      const { 0: word, index } = match;
      const [kind] = KINDS[match.indexOf(word, 1) - 1];
      const isWord = kind === '<ALPHANUM>';
      const type = isWord ? typeOfWord(word) : kind;
      if (type) emit(isWord && lowers ? lowerCase(word) : word, position++, index, index + word.length, type);
    }
  };

export const standardTokenizer = words(false);

/** The tokenizer and `lowercase` in one pass. */
export const standard = words(true);
