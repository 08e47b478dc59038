/**
 * Finds Chinese by its sound, as people type it.
 *
 * A document gets, at each Chinese character, the pinyin of up to four characters from it on, in full and as initials:
 * 北京 is 北, bei, beijing and bj, then 京 and jing. A character is read in its context, so 重庆 is chongqing.
 * A query's Chinese gets none, since 北京 must not find 背景. Its Latin words are also read as syllables that follow
 * each other, so `womenmingtianqu` is the phrase "wo men ming tian qu", and takes five positions in a longer phrase.
 */

import { requireLater } from '@ordinaldb/runtime';
import type { Options } from './component.ts';
import { lowerCase } from './standard.ts';
import type { Token, TokenFilter } from './token.ts';
import { HOLE, type Purpose, rewritten } from './token-graph.ts';

const LONGEST_SPELLING = 4;
const LONGEST_SYLLABLE = 6;
/** `xian` is one syllable or two. Of a word's readings, these many with the fewest syllables are tried. */
const MOST_READINGS = 3;
const SYLLABLE =
  /^(?:[ae]|o|a[ino]|ang|e[inr]|eng|ou|(?:[zcs]h?|[bpmfdtnlgkhrwy])(?:a[ino]?|ang|e[in]?|eng|i|ou?|ong|u)|(?:[zcs]h?|[dtnlgkhr])u(?:[aino]|a[in]|ang)|[bpmdtnljqx]i(?:[aenu]?|a[no]|ang|ng)|[jqx]iong|[jqxy]u(?:[en]?|an)|ying?|[nl](?:ve?|ue))$/;
const HAN = /\p{sc=Han}/u;
const pinyinPro = requireLater<typeof import('pinyin-pro')>('pinyin-pro');

export function pinyinFilter(options: Options, purpose: Purpose): TokenFilter {
  const keepsInitials = options.flag('keep_first_letter', true);
  const keepsSingleInitials = options.flag('keep_separate_first_letter');
  // The plugin for Elasticsearch needs these to find what is always found here.
  for (const key of ALWAYS_FOUND) options.flag(key);
  options.integer('limit_first_letter_length', 16);
  return (tokens) => {
    const characters = rewritten(tokens, 'document', (index) => byCharacter(tokens[index]));
    return purpose === 'document'
      ? withSpellings(characters, keepsInitials, keepsSingleInitials)
      : rewritten(characters, 'query', (index) => {
          const readings = readingsOf(characters[index], keepsInitials);
          return readings.length > 0 ? { count: 1, readings: [[characters[index]], ...readings] } : undefined;
        });
  };
}

const ALWAYS_FOUND =
  'keep_full_pinyin keep_joined_full_pinyin keep_original keep_none_chinese keep_none_chinese_together keep_none_chinese_in_first_letter keep_none_chinese_in_joined_full_pinyin none_chinese_pinyin_tokenize keep_separate_chinese lowercase trim_whitespace remove_duplicated_term ignore_pinyin_offset'.split(
    ' ',
  );

/** Gives each Chinese character of a longer token a position of its own. */
function byCharacter(token: Token): { count: 1; readings: Token[][] } | undefined {
  if (token.term.length === 1 || !HAN.test(token.term) || token.type === '<IDEOGRAPHIC>') return undefined;
  const parts = Array.from(
    token.term.matchAll(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu),
    ({ 0: part, index }) => ({
      ...token,
      term: lowerCase(part),
      start: Math.min(token.end, token.start + index),
      end: Math.min(token.end, token.start + index + part.length),
    }),
  );
  return { count: 1, readings: [parts] };
}

function withSpellings(tokens: readonly Token[], keepsInitials: boolean, keepsSingleInitials: boolean): Token[] {
  const output: Token[] = [];
  for (let index = 0; index < tokens.length; ) {
    const run = [tokens[index++]];
    if (!HAN.test(run[0].term)) {
      output.push(run[0]);
      continue;
    }
    while (tokens[index]?.start === tokens[index - 1].end && HAN.test(tokens[index].term)) run.push(tokens[index++]);
    const bare = run.map(({ term }) => String.fromCodePoint(term.codePointAt(0) as number)).join('');
    const syllables = pinyinPro().pinyin(bare, { type: 'array', toneType: 'none', v: true });
    for (const [first, token] of run.entries()) {
      const { position, start } = token;
      output.push(token);
      let [full, initials] = ['', ''];
      for (let last = first; last < first + LONGEST_SPELLING && /^[a-z]+$/.test(syllables[last] ?? ''); last++) {
        const { end } = run[last];
        full += syllables[last];
        initials += syllables[last][0];
        output.push({ term: full, position, start, end, type: '<PINYIN>' });
        if ((last > first ? keepsInitials : keepsSingleInitials) && initials !== full)
          output.push({ term: initials, position, start, end, type: '<PINYIN>' });
      }
    }
  }
  return output;
}

/** The ways to read a word as the sounds of several characters. */
function readingsOf(token: Token, readsInitials: boolean): Token[][] {
  const word = token.term.toLowerCase();
  if (!/^[a-z']{2,}$/.test(word)) return [];
  const ways = syllablesOf(word);
  const part = (term: string): Token => ({ ...token, term, type: term === '' ? HOLE : '<PINYIN>' });
  if (ways.length > 0) return ways.filter(({ length }) => length > 1).map((syllables) => syllables.map(part));
  // No syllable starts with these letters.
  if (!readsInitials || /[iuv']/.test(word)) return [];
  // A document has each pair of initials at the first of its two characters.
  return [[...word].map((_, at) => part(at + 1 < word.length ? word.slice(at, at + 2) : ''))];
}

function syllablesOf(word: string): string[][] {
  const from: string[][][] = [];
  from[word.length] = [[]];
  for (let start = word.length - 1; start >= 0; start--) {
    const ways = word[start] === "'" ? [...from[start + 1]] : [];
    for (let end = Math.min(word.length, start + LONGEST_SYLLABLE); end > start; end--) {
      const syllable = word.slice(start, end);
      if (SYLLABLE.test(syllable))
        ways.push(...from[end].map((rest) => [syllable.replace(/^([nl])ue/, '$1ve'), ...rest]));
    }
    from[start] = ways.sort((left, right) => left.length - right.length).slice(0, MOST_READINGS);
  }
  return from[0];
}
