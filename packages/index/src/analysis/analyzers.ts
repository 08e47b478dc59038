import { cjk, pinyin } from './chinese.ts';
import { type Analyzer, keyword, simple, standard, whitespace } from './tokenizers.ts';

export interface Token {
  readonly term: string;
  readonly position: number;
  readonly start: number;
  readonly end: number;
  readonly type: string;
}

const ANALYZERS: Readonly<Record<string, Analyzer>> = { standard, simple, whitespace, keyword, cjk, pinyin };

export const ANALYZER_NAMES: readonly string[] = Object.keys(ANALYZERS);

/** The name is one of `ANALYZER_NAMES`. */
export const analyzerNamed = (name: string): Analyzer => ANALYZERS[name];

/** The analyzer for queries of what another indexed. Pinyin is only added to documents: 北京 must not find 背景. */
export const searchAnalyzerOf = (name: string): string => (name === 'pinyin' ? 'standard' : name);

export function analyze(analyzer: string, text: string): Token[] {
  const tokens: Token[] = [];
  analyzerNamed(analyzer)(text, (term, position, start, end, type) =>
    tokens.push({ term, position, start, end, type }),
  );
  return tokens;
}
