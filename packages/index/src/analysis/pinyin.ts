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

/** Options of Elasticsearch's pinyin plugin that are taken only with the value that says what is done here. */
const FIXED = {
  lowercase: true,
  trim_whitespace: true,
  keep_none_chinese_together: true,
  keep_none_chinese_in_first_letter: false,
  keep_none_chinese_in_joined_full_pinyin: false,
  remove_duplicated_term: false,
  ignore_pinyin_offset: false,
};

/** The forms by which a text is found. */
interface Forms {
  readonly characters: boolean;
  /** Words that are not Chinese. */
  readonly otherWords: boolean;
  readonly syllables: boolean;
  readonly joined: boolean;
  /** The most initials that are found together. */
  readonly initials: number;
  readonly singleInitials: boolean;
  /** Whether a query's word is cut into syllables. */
  readonly cutsWords: boolean;
}

function formsOf(options: Options): Forms {
  for (const [key, value] of Object.entries(FIXED)) {
    if (options.flag(key, value) !== value) throw options.refuse(`does not support "${key}": ${!value}. Leave it out`);
  }
  const ofCharacters = ['keep_original', 'keep_separate_chinese'].filter((key) => options.list(key));
  const mostInitials = options.integer('limit_first_letter_length', 16, 0) || Infinity;
  return {
    characters: ofCharacters.length === 0 || ofCharacters.map((key) => options.flag(key)).includes(true),
    otherWords: options.flag('keep_none_chinese', true) || options.flag('keep_original'),
    syllables: options.flag('keep_full_pinyin', true),
    joined: options.flag('keep_joined_full_pinyin', true),
    initials: options.flag('keep_first_letter', true) ? mostInitials : 0,
    singleInitials: options.flag('keep_separate_first_letter'),
    cutsWords: options.flag('none_chinese_pinyin_tokenize', true),
  };
}

export function pinyinFilter(options: Options, purpose: Purpose): TokenFilter {
  const forms = formsOf(options);
  return (given) => {
    const tokens = given.map((token) => ({ ...token, term: lowerCase(token.term.trim()) }));
    const characters = rewritten(tokens, 'document', (index) => byCharacter(tokens[index]));
    if (purpose === 'document') return runsOf(characters).flatMap((run) => withSpellings(run, forms));
    const query = forms.characters ? characters : runsOf(characters).flatMap((run) => bySound(run, forms));
    return rewritten(query, 'query', (index) => {
      const readings = query[index].type === '<PINYIN>' ? [] : readingsOf(query[index], forms);
      return readings.length > 0 ? { count: 1, readings: [[query[index]], ...readings] } : undefined;
    });
  };
}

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

/** Chinese characters that touch each other are a run, and any other token is one by itself. */
function runsOf(tokens: readonly Token[]): Token[][] {
  const runs: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    const last = tokens[index - 1];
    if (last?.end === token.start && HAN.test(last.term) && HAN.test(token.term)) runs[runs.length - 1].push(token);
    else runs.push([token]);
  }
  return runs;
}

function soundsOf(run: readonly Token[]): string[] {
  const bare = run.map(({ term }) => String.fromCodePoint(term.codePointAt(0) as number)).join('');
  return pinyinPro().pinyin(bare, { type: 'array', toneType: 'none', v: true });
}

function withSpellings(run: readonly Token[], forms: Forms): readonly Token[] {
  if (!HAN.test(run[0].term)) return forms.otherWords ? run : [];
  const syllables = soundsOf(run);
  const isAlone = run.length === 1;
  const output: Token[] = [];
  for (const [first, token] of run.entries()) {
    const { position, start } = token;
    if (forms.characters) output.push(token);
    let [full, initials] = ['', ''];
    for (let last = first; last < first + LONGEST_SPELLING && /^[a-z]+$/.test(syllables[last] ?? ''); last++) {
      const { end } = run[last];
      full += syllables[last];
      initials += syllables[last][0];
      const hasFull = last > first ? forms.joined : forms.syllables || (isAlone && forms.joined);
      const hasInitials = last > first ? initials.length <= forms.initials : forms.singleInitials;
      if (hasFull) output.push({ term: full, position, start, end, type: '<PINYIN>' });
      if (hasInitials && !(hasFull && initials === full))
        output.push({ term: initials, position, start, end, type: '<PINYIN>' });
    }
  }
  return output;
}

/** A document has each pair of sounds at the first of its two characters, so the last position is left open. */
const inPairs = (sounds: readonly string[]): string[] =>
  sounds.map((sound, at) => (at + 1 < sounds.length ? sound + sounds[at + 1] : ''));

const spelt = (token: Token, term: string): Token => ({ ...token, term, type: term === '' ? HOLE : '<PINYIN>' });

/** A query's Chinese, for documents that keep no characters. */
function bySound(run: readonly Token[], forms: Forms): readonly Token[] {
  if (!HAN.test(run[0].term)) return run;
  const sounds = soundsOf(run).map((sound) => (forms.syllables || forms.joined ? sound : sound[0]));
  const hasSingles = forms.syllables || (!forms.joined && forms.singleInitials);
  const terms = hasSingles || run.length === 1 ? sounds : inPairs(sounds);
  return run.flatMap((token, at) => (terms[at] ? spelt(token, terms[at]) : []));
}

/** The ways to read a word as the sounds of several characters. */
function readingsOf(token: Token, forms: Forms): Token[][] {
  const word = withoutTones(token.term);
  const reading = (terms: readonly string[]): Token[] => terms.map((term) => spelt(token, term));
  if (/\d/.test(word)) return forms.syllables && forms.cutsWords ? aroundNumbers(word).map(reading) : [];
  if (!/^[a-z']{2,}$/.test(word)) return [];
  const ways = syllablesOf(word);
  if (ways.length > 0) {
    const longer = ways.filter(({ length }) => length > 1 || (word !== token.term && forms.syllables));
    if (forms.syllables && forms.cutsWords) return longer.map(reading);
    if (forms.joined) return longer.map(inPairs).map(reading);
    if (forms.syllables) return [];
  }
  // No syllable starts with these letters.
  return word !== token.term || word.length > forms.initials || /[iuv']/.test(word)
    ? []
    : [reading(inPairs([...word]))];
}

/** `lǜchá` and `lv4cha2` are `lvcha`, with or without a break between the syllables. */
function withoutTones(word: string): string {
  if (/^(?:[a-zü]+[1-5]){2,}$/.test(word)) return word.replaceAll('ü', 'v').replace(/\d/g, "'");
  return word
    .normalize('NFD')
    .replaceAll('u\u0308', 'v')
    .replace(/[\u0300\u0301\u0304\u030c]/g, '');
}

/** `mingtian3dian` is sounds around a number, and `iphone15shouji` a word and then sounds. */
function aroundNumbers(word: string): string[][] {
  const parts = word.split(/(\d+)/).filter(Boolean);
  const sounds = parts.map((part) => (/^\d/.test(part) ? [part] : syllablesOf(part)[0]));
  const last = /\D$/.test(word) ? sounds.at(-1) : undefined;
  if (!last) return [];
  return [sounds.every(Boolean) ? sounds.flat() : [parts.slice(0, -1).join(''), ...last]];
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
