/** Text to tokens, as Lucene's tokenizers of the same names cut it. */

import { type Options, unescapeRule } from './component.ts';
import { lowerCase, standardTokenizer } from './standard.ts';
import type { Analyzer } from './token.ts';

/** As in Java, a no-break space is no whitespace. */
const SPACES = '\\t-\\r\\x1c-\\x20\\u1680\\u2000-\\u2006\\u2008-\\u200a\\u2028\\u2029\\u205f\\u3000';
const CLASSES = new Map([
  ['letter', '\\p{L}'],
  ['digit', '\\p{Nd}'],
  ['whitespace', SPACES],
  ['punctuation', '\\p{P}'],
  ['symbol', '\\p{S}'],
]);
const URL_OR_EMAIL =
  /\b(?:(?:https?|ftp|file):\/\/[^\s<>"]*[^\s<>".,;:!?)]|[\w.%+-]{1,64}(@)[a-z\d-]+(?:\.[a-z\d-]+)+|www(?:\.[a-z\d-]+){2,})/gi;

const escaped = (chars: string): string =>
  [...chars].map((char) => `\\u{${char.codePointAt(0)?.toString(16)}}`).join('');
const longestOf = (options: Options): number => options.integer('max_token_length', 255);

function runsOf(chars: string, longest: number, normalize: (word: string) => string = String): Analyzer {
  const pattern = new RegExp(`[${chars}]{1,${longest}}`, 'gu');
  return (text, emit) => {
    let position = 0;
    for (const { 0: word, index } of text.matchAll(pattern))
      emit(normalize(word), position++, index, index + word.length, 'word');
  };
}

export const simple = runsOf('\\p{L}', 255, lowerCase);
export const whitespace = runsOf(`^${SPACES}`, 255);
export const keyword: Analyzer = (text, emit) => emit(text, 0, 0, text.length, 'word');

/** Cuts the tokens that are longer than `max_token_length` into pieces. */
function shortened(options: Options, tokenizer: Analyzer): Analyzer {
  const longest = longestOf(options);
  if (longest >= 255) return tokenizer;
  return (text, emit) => {
    let position = 0;
    tokenizer(text, (term, _position, start, end, type) => {
      for (let at = 0; at < term.length; at += longest)
        emit(term.slice(at, at + longest), position++, start + at, Math.min(end, start + at + longest), type);
    });
  };
}

const urlsAndWords: Analyzer = (text, emit) => {
  let [position, offset] = [0, 0];
  const wordsUntil = (end: number): void =>
    standardTokenizer(text.slice(offset, end), (term, _position, start, stop, type) =>
      emit(term, position++, offset + start, offset + stop, type),
    );
  for (const { 0: address, 1: at, index } of text.matchAll(URL_OR_EMAIL)) {
    wordsUntil(index);
    offset = index + address.length;
    emit(address, position++, index, offset, at ? '<EMAIL>' : '<URL>');
  }
  wordsUntil(text.length);
};

/** Visits the n-grams of a word, by start and then by length, with their offsets in it. */
export type Grams = (word: string, visit: (gram: string, offset: number) => void) => void;

export function gramsOf(options: Options, isEdge: boolean): Grams {
  const [least, most] = [options.integer('min_gram', 1), options.integer('max_gram', 2)];
  if (least > most) throw options.refuse('needs a "min_gram" of at most its "max_gram"');
  return (word, visit) => {
    const chars = [...word];
    for (let first = 0, offset = 0; first < (isEdge ? 1 : chars.length); offset += chars[first++]?.length) {
      let gram = '';
      for (let length = 1; length <= most && first + length <= chars.length; length++) {
        gram += chars[first + length - 1];
        if (length >= least) visit(gram, offset);
      }
    }
  };
}

const grams =
  (isEdge: boolean) =>
  (options: Options): Analyzer => {
    const gramsIn = gramsOf(options, isEdge);
    const custom = escaped(options.text('custom_token_chars', ''));
    const classes = (options.list('token_chars') ?? []).map((name) => {
      const chars = name === 'custom' ? custom : CLASSES.get(name.toLowerCase());
      if (!chars) throw options.refuse(`cannot use "${name}" in "token_chars"`);
      return chars;
    });
    const words = classes.length === 0 ? keyword : runsOf(classes.join(''), 2 ** 30);
    return (text, emit) => {
      let position = 0;
      words(text, (word, _position, start) =>
        gramsIn(word, (gram, offset) => emit(gram, position++, start + offset, start + offset + gram.length, 'word')),
      );
    };
  };

/** The tokens are a group of each match or, with a group of -1, what lies between the matches. */
function byPattern(options: Options, group: number, fallback: string): Analyzer {
  const pattern = options.pattern(fallback);
  if (!(group >= -1 && group <= pattern.groupCount())) throw options.refuse(`has no group ${group}`);
  return (text, emit) => {
    let [position, next] = [0, 0];
    const cut = (start: number, end: number): void => {
      if (end > start) emit(text.slice(start, end), position++, start, end, 'word');
    };
    for (const matcher = pattern.matcher(text); matcher.find(); next = matcher.end()) {
      if (group < 0) cut(next, matcher.start());
      else cut(matcher.start(group), matcher.end(group));
    }
    if (group < 0) cut(next, text.length);
  };
}

function pathHierarchy(options: Options): Analyzer {
  const delimiter = options.text('delimiter', '/');
  if (delimiter.length !== 1) throw options.refuse('needs one character as "delimiter"');
  const replacement = options.text('replacement', delimiter);
  const skipped = options.integer('skip', 0, 0);
  const isReversed = options.flag('reverse');
  options.integer('buffer_size', 1024);
  const part = new RegExp(isReversed ? `(?<=${escaped(delimiter)})` : `(?=${escaped(delimiter)})`, 'u');
  return (text, emit) => {
    const bounds = [0];
    for (const { length } of text.split(part)) bounds.push(bounds[bounds.length - 1] + length);
    const last = bounds.length - 1 - skipped;
    for (let index = 0; index < last; index++) {
      const [start, end] = isReversed ? [bounds[index], bounds[last]] : [bounds[skipped], bounds[skipped + index + 1]];
      emit(text.slice(start, end).split(delimiter).join(replacement), index, start, end, 'word');
    }
  };
}

export const TOKENIZERS: Readonly<Record<string, (options: Options) => Analyzer>> = {
  standard: (options) => shortened(options, standardTokenizer),
  uax_url_email: (options) => shortened(options, urlsAndWords),
  letter: () => runsOf('\\p{L}', 255),
  lowercase: () => simple,
  whitespace: (options) => runsOf(`^${SPACES}`, longestOf(options)),
  keyword: (options) => {
    options.integer('buffer_size', 256);
    return keyword;
  },
  ngram: grams(false),
  edge_ngram: grams(true),
  char_group: (options) => {
    const separators = options.list('tokenize_on_chars') ?? [];
    const chars = separators.map((name) => CLASSES.get(name) ?? escaped(unescapeRule(name)));
    return runsOf(`^${chars.join('')}`, longestOf(options));
  },
  pattern: (options) => byPattern(options, Number(options.text('group', '-1')), '\\W+'),
  simple_pattern: (options) => byPattern(options, 0, ''),
  simple_pattern_split: (options) => byPattern(options, -1, ''),
  path_hierarchy: pathHierarchy,
};
