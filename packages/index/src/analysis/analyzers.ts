/**
 * An analyzer is known by a text that says all that it does: the name of a built-in one, or a `Chain` as JSON.
 * So a column of tokens, a worker and SQL's `match` need no settings to run it.
 */

import { afterCharFilter, CHAR_FILTERS } from './char-filters.ts';
import { type Component, Options, unsupported } from './component.ts';
import { ELIDED, ENGLISH_STOP_WORDS, LANGUAGES } from './languages.ts';
import { standard } from './standard.ts';
import { type Analyzer, type Token, tokensIn } from './token.ts';
import { NORMALIZING_FILTERS, TOKEN_FILTERS } from './token-filters.ts';
import type { Purpose } from './token-graph.ts';
import { keyword, simple, TOKENIZERS, whitespace } from './tokenizers.ts';

export interface Chain {
  readonly charFilters?: readonly Component[];
  readonly tokenizer: Component;
  readonly filters: readonly Component[];
  /** `document` by default. */
  readonly purpose?: Purpose;
}

const LOWERCASE = { type: 'lowercase' };
const STANDARD = { type: 'standard' };
const CJK_STOP_WORDS = [...ENGLISH_STOP_WORDS.filter((word) => word !== 'an'), 's', 't', 'www'];

function stopFilters(options: Options, fallback: readonly string[]): Component[] {
  const stopwords = options.list('stopwords') ?? fallback;
  return stopwords.length > 0 ? [{ type: 'stop', stopwords }] : [];
}

function languageChain(options: Options, language: string, stemmer = language): Chain {
  const keywords = options.list('stem_exclusion');
  const filters = [
    ...(language === 'english' ? [{ type: 'stemmer', language: 'possessive_english' }] : []),
    ...(language in ELIDED ? [{ type: 'elision', articles: ELIDED[language], articles_case: 'true' }] : []),
    ...(language === 'turkish' ? [{ type: 'apostrophe' }, { ...LOWERCASE, language }] : [LOWERCASE]),
    ...stopFilters(options, [`_${language}_`]),
    ...(keywords ? [{ type: 'keyword_marker', keywords }] : []),
    { type: 'stemmer', language: stemmer },
  ];
  return { tokenizer: STANDARD, filters };
}

const BUILT_IN: Readonly<Record<string, (options: Options) => Chain>> = {
  standard: (options) => ({
    tokenizer: { ...STANDARD, max_token_length: options.text('max_token_length', '255') },
    filters: [LOWERCASE, ...stopFilters(options, [])],
  }),
  simple: () => ({ tokenizer: { type: 'letter' }, filters: [LOWERCASE] }),
  stop: (options) => ({ tokenizer: { type: 'letter' }, filters: [LOWERCASE, ...stopFilters(options, ['_english_'])] }),
  whitespace: () => ({ tokenizer: { type: 'whitespace' }, filters: [] }),
  keyword: () => ({ tokenizer: { type: 'keyword' }, filters: [] }),
  pattern: (options) => ({
    tokenizer: { type: 'pattern', pattern: options.text('pattern', '\\W+'), flags: options.text('flags', '') },
    filters: [...(options.flag('lowercase', true) ? [LOWERCASE] : []), ...stopFilters(options, [])],
  }),
  cjk: (options) => ({
    tokenizer: STANDARD,
    filters: [LOWERCASE, { type: 'cjk_bigram' }, { type: 'cjk_width' }, ...stopFilters(options, CJK_STOP_WORDS)],
  }),
  fingerprint: (options) => ({
    tokenizer: STANDARD,
    filters: [
      LOWERCASE,
      { type: 'asciifolding' },
      ...stopFilters(options, []),
      {
        type: 'fingerprint',
        separator: options.text('separator', ' '),
        max_output_size: options.text('max_output_size', '255'),
      },
    ],
  }),
  pinyin: () => ({ tokenizer: STANDARD, filters: [LOWERCASE, { type: 'pinyin' }] }),
  snowball(options) {
    const language = options.choice('language', LANGUAGES, 'english');
    return languageChain(options, language, language === 'english' ? 'porter2' : language);
  },
  ...Object.fromEntries(LANGUAGES.map((name) => [name, (options: Options) => languageChain(options, name)])),
};

export const ANALYZER_NAMES: readonly string[] = Object.keys(BUILT_IN);

/** The stages of a built-in analyzer with these options. */
export const builtInChain = (component: Component): Chain => Options.build('analyzer', component, BUILT_IN);

const chainOf = (analyzer: string): Chain =>
  analyzer.startsWith('{') ? JSON.parse(analyzer) : builtInChain({ type: analyzer });

/** The text by which a chain is known. Refuses one that cannot be built. */
export function analyzerOf(chain: Chain): string {
  const { type, ...options } = chain.tokenizer;
  // The tokenizer `pinyin` is the analyzer, with options.
  const stages = type === 'pinyin' && {
    tokenizer: STANDARD,
    filters: [LOWERCASE, { type, ...options }, ...chain.filters],
  };
  const analyzer = JSON.stringify({ ...chain, ...stages });
  analyzerNamed(analyzer);
  return analyzer;
}

/** The analyzer of a keyword's whole value. */
export function normalizerOf({ charFilters, filters }: Omit<Chain, 'tokenizer'>): string {
  const stray = filters.find(({ type }) => !Object.hasOwn(NORMALIZING_FILTERS, type))?.type;
  if (stray) throw unsupported(`In a normalizer, the filter "${stray}"`, stray, Object.keys(NORMALIZING_FILTERS));
  return analyzerOf({ charFilters, tokenizer: { type: 'keyword' }, filters });
}

/** An analyzer with more filters at its end. */
export function withFilters(analyzer: string, filters: readonly Component[]): string {
  const chain = chainOf(analyzer);
  return analyzerOf({ ...chain, filters: [...chain.filters, ...filters] });
}

function build({ charFilters = [], tokenizer, filters, purpose = 'document' }: Chain): Analyzer {
  const tokenize = charFilters.reduceRight(
    (inner, filter) => afterCharFilter(Options.build('character filter', filter, CHAR_FILTERS), inner),
    Options.build('tokenizer', tokenizer, TOKENIZERS),
  );
  const run = filters.reduce(
    (before, component) => {
      const makers = Object.entries(TOKEN_FILTERS).map(([type, make]) => [
        type,
        (options: Options) => make(options, purpose, before),
      ]);
      const filter = Options.build<(tokens: Token[]) => Token[]>('filter', component, Object.fromEntries(makers));
      return (text) => filter(before(text));
    },
    (text: string): Token[] => tokensIn(tokenize, text),
  );
  return (text, emit) => {
    for (const { term, position, start, end, type, span } of run(text)) emit(term, position, start, end, type, span);
  };
}

const MOST_REMEMBERED = 1000;

/** A function of an analyzer's text, which remembers what it gave for those that were met lately. */
function remembered<Made>(make: (analyzer: string) => Made): (analyzer: string) => Made {
  const known = new Map<string, Made>();
  return (analyzer) => {
    if (known.size === MOST_REMEMBERED) known.clear();
    if (!known.has(analyzer)) known.set(analyzer, make(analyzer));
    return known.get(analyzer) as Made;
  };
}

/** These make no list of tokens on the way. */
const STREAMING = new Map(Object.entries({ standard, simple, whitespace, keyword }));

export const analyzerNamed = remembered((analyzer): Analyzer => STREAMING.get(analyzer) ?? build(chainOf(analyzer)));

/** The same stages, for the text of a query. */
export const searchAnalyzerOf = remembered((analyzer): string => {
  const chain = chainOf(analyzer);
  const differs = chain.filters.some(({ type }) => /^(pinyin|synonym|word_delimiter)/.test(type));
  return differs ? JSON.stringify({ ...chain, purpose: 'query' }) : analyzer;
});

export const analyze = (analyzer: string, text: string): Token[] => tokensIn(analyzerNamed(analyzer), text);

const characterStagesOf = remembered((analyzer): string => {
  const { charFilters, tokenizer, filters } = chainOf(analyzer);
  const kept = filters.filter(({ type }) => Object.hasOwn(NORMALIZING_FILTERS, type));
  return normalizerOf({
    charFilters: charFilters?.filter(({ type }) => type !== 'html_strip'),
    filters: tokenizer.type === 'lowercase' ? [LOWERCASE, ...kept] : kept,
  });
});

/** A text that is not cut into words, such as a prefix or a keyword, with the analyzer's changes to its characters. */
export const normalize = (analyzer: string, text: string): string => analyze(characterStagesOf(analyzer), text)[0].term;
