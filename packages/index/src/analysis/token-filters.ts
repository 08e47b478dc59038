/** The token filters, by the names and with the options that Elasticsearch gives them. */

import { requireLater } from '@ordinaldb/runtime';
import { edited, patternReplace } from './char-filters.ts';
import { cjkBigram, foldWidth } from './cjk.ts';
import type { Options } from './component.ts';
import { ELIDED, LANGUAGES, STEMMERS, stemmerOf, stopWordsOf } from './languages.ts';
import { pinyinFilter } from './pinyin.ts';
import { lowerCase } from './standard.ts';
import { synonyms } from './synonyms.ts';
import type { Token, TokenFilter } from './token.ts';
import type { Purpose } from './token-graph.ts';
import { gramsOf } from './tokenizers.ts';
import { wordDelimiter } from './word-delimiter.ts';

/** `before` is the stages of the analyzer that come before this one. */
type Maker = (options: Options, purpose: Purpose, before: (text: string) => Token[]) => TokenFilter;

const asciiFolder = requireLater<{ foldMaintaining(text: string): string }>('fold-to-ascii');

/** Each term changed. With `keepsOriginal`, one that changes is also kept as it was. */
function changing(change: (term: string, token: Token) => string, keepsOriginal = false): TokenFilter {
  return (tokens) => {
    const output: Token[] = [];
    for (const token of tokens) {
      const term = change(token.term, token);
      if (term !== token.term) output.push({ ...token, term });
      if (term === token.term || keepsOriginal) output.push(token);
    }
    return output;
  };
}

const keeping =
  (test: (term: string) => boolean): TokenFilter =>
  (tokens) =>
    tokens.filter(({ term }) => test(term));

function stemming(name: string): TokenFilter {
  const stem = stemmerOf(name);
  return changing((term, { isKeyword }) => (isKeyword ? term : stem(term)));
}

/** A test for the words of a list, in which `_french_` and the like stand for a language's stop words. */
function wordList(options: Options, key: string, fallback: readonly string[], caseKey = 'ignore_case') {
  const fold = options.flag(caseKey) ? lowerCase : String;
  const words = (options.list(key) ?? fallback).flatMap((word) => {
    const [, language] = /^_(\w+)_$/.exec(word) ?? [];
    if (language === undefined || language === 'none') return language ? [] : word;
    if (!LANGUAGES.includes(language)) throw options.refuse(`has no list "${word}"`);
    return stopWordsOf(language);
  });
  const listed = new Set(words.map((word) => fold(word)));
  return (term: string): boolean => listed.has(fold(term));
}

const grams =
  (isEdge: boolean): Maker =>
  (options) => {
    const gramsIn = gramsOf(options, isEdge);
    const keepsOriginal = options.flag('preserve_original');
    if (isEdge) options.choice('side', ['front'], 'front');
    return (tokens) =>
      tokens.flatMap((token) => {
        const found: Token[] = [];
        gramsIn(token.term, (term) => found.push({ ...token, term }));
        return keepsOriginal && !found.some(({ term }) => term === token.term) ? [...found, token] : found;
      });
  };

function shingle(options: Options): TokenFilter {
  const [least, most] = [options.integer('min_shingle_size', 2, 2), options.integer('max_shingle_size', 2, 2)];
  const keepsWords = options.flag('output_unigrams', true);
  const keepsLoneWords = options.flag('output_unigrams_if_no_shingles');
  const [separator, filler] = [options.text('token_separator', ' '), options.text('filler_token', '_')];
  return (tokens) => {
    const at = new Map(tokens.toReversed().map((token) => [token.position, token]));
    const last = tokens.at(-1)?.position ?? -1;
    const output: Token[] = [];
    for (let position = 0; position <= last; position++) {
      const words = [at.get(position)];
      if (keepsWords && words[0]) output.push(words[0]);
      while (words.length < most && position + words.length <= last) {
        words.push(at.get(position + words.length));
        const present = words.filter((word) => word !== undefined);
        if (words.length < least || present.length === 0) continue;
        const term = words.map((word) => word?.term ?? filler).join(separator);
        output.push({ term, position, start: present[0].start, end: present[present.length - 1].end, type: 'shingle' });
      }
    }
    return output.length === 0 && keepsLoneWords ? tokens : output;
  };
}

function distinct(isByPosition: boolean): TokenFilter {
  return (tokens) => {
    const seen = new Set<string>();
    const output: Token[] = [];
    let shift = 0;
    for (const [index, token] of tokens.entries()) {
      const key = isByPosition ? `${token.position} ${token.term}` : token.term;
      if (!seen.has(key))
        output.push(
          shift === 0 ? token : { ...token, position: Math.max(token.position - shift, output.at(-1)?.position ?? 0) },
        );
      else shift += token.position - tokens[index - 1].position;
      seen.add(key);
    }
    return output;
  };
}

function stemmerOverride(options: Options): TokenFilter {
  const stems = new Map<string, string>();
  for (const rule of options.list('rules') ?? []) {
    const [words, stem] = rule.split('=>');
    if (stem === undefined) throw options.refuse(`cannot read the rule "${rule}". Write it as "word => stem"`);
    for (const word of words.split(',')) stems.set(word.trim(), stem.trim());
  }
  return (tokens) =>
    tokens.map((token) =>
      stems.has(token.term) ? { ...token, term: stems.get(token.term) as string, isKeyword: true } : token,
    );
}

/** Each group that a pattern captures in a token is another token at its position. */
function patternCapture(options: Options): TokenFilter {
  const patterns = (options.list('patterns') ?? []).map((source) => options.compile(source));
  if (patterns.length === 0) throw options.refuse('needs "patterns"');
  const keepsOriginal = options.flag('preserve_original', true);
  return (tokens) =>
    tokens.flatMap((token) => {
      const captures: { start: number; term: string }[] = [];
      for (const pattern of patterns) {
        for (const matcher = pattern.matcher(token.term); matcher.find(); ) {
          for (let group = 1; group <= matcher.groupCount(); group++) {
            const term = matcher.group(group);
            if (term && !(keepsOriginal && term === token.term)) captures.push({ start: matcher.start(group), term });
          }
        }
      }
      const found = captures.sort((a, b) => a.start - b.start).map(({ term }) => ({ ...token, term }));
      return keepsOriginal || found.length === 0 ? [token, ...found] : found;
    });
}

/** One token of all the distinct ones in order, unless that would be too long. */
function fingerprint(options: Options): TokenFilter {
  const [separator, longest] = [options.text('separator', ' '), options.integer('max_output_size', 255)];
  return (tokens) => {
    const term = [...new Set(tokens.map((token) => token.term))].sort().join(separator);
    if (term === '' || term.length > longest) return [];
    return [{ term, position: 0, start: 0, end: tokens[tokens.length - 1].end, type: 'fingerprint' }];
  };
}

const UMLAUTS: Readonly<Record<string, string>> = { ä: 'a', ö: 'o', ü: 'u', ß: 'ss' };

/** Umlauts lose their dots, and `ae`, `oe` and `ue` their `e`, unless the `u` follows a vowel or a `q`. */
const normalizeGerman = (term: string): string =>
  term.replace(/([ao]|(?<![aeiouyqäöü])u)e|[äöüß]/g, (found, vowel) => vowel ?? UMLAUTS[found]);

/** Unicode has the digits of each script in a row, from 0 to 9. */
function asciiDigit(digit: string): string {
  let code = digit.codePointAt(0) as number;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(--code))) value++;
  return String(value % 10);
}

/** These change characters and never words, so normalizers take them, and patterns pass through them. */
export const NORMALIZING_FILTERS: Readonly<Record<string, Maker>> = {
  lowercase(options) {
    const isTurkish = options.choice('language', ['', 'turkish'], '') === 'turkish';
    return changing(isTurkish ? (term) => term.toLocaleLowerCase('tr') : lowerCase);
  },
  uppercase: () => changing((term) => term.toUpperCase()),
  asciifolding: (options) =>
    changing(
      (term) => (/[^ -~]/.test(term) ? asciiFolder().foldMaintaining(term) : term),
      options.flag('preserve_original'),
    ),
  cjk_width: () => changing(foldWidth),
  decimal_digit: () => changing((term) => term.replace(/(?!\d)\p{Nd}/gu, asciiDigit)),
  german_normalization: () => changing(normalizeGerman),
  trim: () => changing((term) => term.trim()),
  elision(options) {
    const isArticle = wordList(options, 'articles', ELIDED.french, 'articles_case');
    return changing((term) => term.replace(/^([^'’]*)['’]/, (elided, article) => (isArticle(article) ? '' : elided)));
  },
  pattern_replace(options) {
    const editsOf = patternReplace(options);
    const count = options.flag('all', true) ? undefined : 1;
    return changing((term) => edited(term, editsOf(term).slice(0, count)));
  },
};

export const TOKEN_FILTERS: Readonly<Record<string, Maker>> = {
  ...NORMALIZING_FILTERS,
  stop(options) {
    const isStopWord = wordList(options, 'stopwords', ['_english_']);
    const isSpared = (tokens: readonly Token[], index: number): boolean => sparesLast && index === tokens.length - 1;
    const sparesLast = !options.flag('remove_trailing', true);
    return (tokens) => tokens.filter(({ term }, index) => !isStopWord(term) || isSpared(tokens, index));
  },
  keep: (options) => keeping(wordList(options, 'keep_words', [], 'keep_words_case')),
  length(options) {
    const [least, most] = [options.integer('min', 0, 0), options.integer('max', 2 ** 31, 0)];
    return keeping(({ length }) => length >= least && length <= most);
  },
  limit(options) {
    const count = options.integer('max_token_count', 1);
    options.flag('consume_all_tokens');
    return (tokens) => tokens.slice(0, count);
  },
  truncate(options) {
    const length = options.integer('length', 10);
    return changing((term) => term.slice(0, length).toWellFormed());
  },
  reverse: () => changing((term) => [...term].reverse().join('')),
  apostrophe: () => changing((term) => term.replace(/['’].*/s, '')),
  unique: (options) => distinct(options.flag('only_on_same_position')),
  remove_duplicates: () => distinct(true),
  stemmer: (options) => stemming(options.choice(options.list('name') ? 'name' : 'language', STEMMERS, 'english')),
  snowball(options) {
    const language = options.choice(options.list('name') ? 'name' : 'language', [...LANGUAGES, 'porter'], 'english');
    return stemming(language === 'english' ? 'porter2' : language);
  },
  porter_stem: () => stemming('porter'),
  stemmer_override: stemmerOverride,
  keyword_marker(options) {
    const isListed = wordList(options, 'keywords', []);
    return (tokens) => tokens.map((token) => (isListed(token.term) ? { ...token, isKeyword: true } : token));
  },
  keyword_repeat: () => (tokens) => tokens.flatMap((token) => [{ ...token, isKeyword: true }, token]),
  ngram: grams(false),
  edge_ngram: grams(true),
  shingle,
  pattern_capture: patternCapture,
  fingerprint,
  synonym: synonyms,
  synonym_graph: synonyms,
  word_delimiter: wordDelimiter,
  word_delimiter_graph: wordDelimiter,
  // A document's tokens are flat already.
  flatten_graph: () => (tokens) => tokens,
  cjk_bigram: cjkBigram,
  pinyin: pinyinFilter,
};
