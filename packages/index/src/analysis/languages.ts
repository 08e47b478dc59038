/**
 * Stemmers and stop words by language. What they give is stored, so the libraries are pinned to exact versions:
 * a stem that changed would no longer find the documents that were written before.
 */

import { requireLater } from '@ordinaldb/runtime';

export const LANGUAGES: readonly string[] =
  'arabic armenian bulgarian danish dutch english finnish french german greek hungarian indonesian irish italian lithuanian norwegian portuguese romanian russian spanish swedish turkish'.split(
    ' ',
  );

/** The short list that Lucene's English analyzer has. */
export const ENGLISH_STOP_WORDS =
  'a an and are as at be but by for if in into is it no not of on or such that the their then there these they this to was will with'.split(
    ' ',
  );

/** The articles that an apostrophe joins to the next word. */
export const ELIDED: Readonly<Record<string, readonly string[]>> = {
  french: 'l m t qu n s j d c jusqu quoiqu lorsqu puisqu'.split(' '),
  italian: 'c l all dall dell nell sull coll pell gl agl dagl degl negl sugl un m t s v d'.split(' '),
  irish: ['d', 'm', 'b'],
};

export function stopWordsOf(language: string): readonly string[] {
  if (language === 'english') return ENGLISH_STOP_WORDS;
  return requireLater<{ stopwords: string[] }>(`@orama/stopwords/${language}`)().stopwords;
}

/** `english` is Porter's first algorithm, as in Elasticsearch. `porter2` and the other languages are Snowball's. */
export const STEMMERS: readonly string[] = [...LANGUAGES, 'porter', 'porter2', 'minimal_english', 'possessive_english'];

const REMEMBERED_STEMS = 50_000;

export function stemmerOf(name: string): (word: string) => string {
  if (name === 'possessive_english') return (word) => word.replace(/['’＇]s$/i, '');
  if (name === 'minimal_english') return singular;
  const stem =
    name === 'porter2'
      ? requireLater<{ stem(word: string): string }>('porter2')().stem
      : requireLater<{ stemmer(word: string): string }>(`@orama/stemmers/${name === 'porter' ? 'english' : name}`)()
          .stemmer;
  const stems = new Map<string, string>();
  return (word) => {
    if (stems.size === REMEMBERED_STEMS) stems.clear();
    if (!stems.has(word)) stems.set(word, stem(word) || word);
    return stems.get(word) as string;
  };
}

/** The S-stemmer of Harman's "How effective is suffixing?". */
function singular(word: string): string {
  if (word.length < 3 || !word.endsWith('s')) return word;
  if (/[^ae]ies$/.test(word)) return `${word.slice(0, -3)}y`;
  return /(?:[us]|[iaoe]e)s$/.test(word) ? word : word.slice(0, -1);
}
