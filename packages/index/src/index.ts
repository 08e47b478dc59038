export {
  ANALYZER_NAMES,
  analyze,
  analyzerOf,
  builtInChain,
  type Chain,
  normalize,
  normalizerOf,
  searchAnalyzerOf,
  withFilters,
} from './analysis/analyzers.ts';
export type { Component } from './analysis/component.ts';
export type { Token } from './analysis/token.ts';
export { analyzeTask, withTokens } from './analysis/token-columns.ts';
export { newDocumentId, withDocumentIds } from './keys/document-ids.ts';
export type { OrdinalTuning, PinnedOrdinals } from './ordinals/field-ordinals.ts';
export { GlobalDictionary, type OrdinalView } from './ordinals/global-dictionary.ts';
export { GlobalOrdinals, type OrdinalReport } from './ordinals/global-ordinals.ts';
export { type OrdinalMap, toGlobalIds } from './ordinals/ordinal-map.ts';
export { buildBaseTask, extendTailTask, loadBaseTask, matchBaseTask } from './ordinals/tasks.ts';
export type { TextSource } from './postings/segment-text.ts';
export { evaluateTask, type SegmentMatches, weighTask } from './postings/tasks.ts';
export {
  type Expansion,
  editDistance,
  type Phrase,
  type TermSet,
  type TextQuery,
  termTest,
} from './postings/text-query.ts';
export { phraseQuery, rowTest, tokenFinder, wordOf, wordQueries } from './postings/token-queries.ts';
export { dropTransientIndexes, transientIndexOf, transientIndexTask } from './postings/transient-index.ts';
export { inverseFrequency, readsTerms, type Weighed } from './postings/weigh.ts';
