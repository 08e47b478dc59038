export { analyzeText } from './analysis/analyze.ts';
export { parseDuration } from './dates/math.ts';
export { deleteMatches } from './documents/delete-matches.ts';
export { type Change, type Operation, PRIMARY_TERM } from './documents/operations.ts';
export { copying, inPlace, Progress, type Rewrite, rewriteMatches, searchFor, updating } from './documents/rewrite.ts';
export { completeDocuments, prepareRows } from './documents/sql-rows.ts';
export { type Fetching, getDocuments, shownSource } from './documents/stored.ts';
export { parseScript, parseUpdate } from './documents/update.ts';
export { COMMIT_OPERATIONS, DocumentWriter, type Outcome, type Write } from './documents/writer.ts';
export type { Hit } from './hits/fetch.ts';
export { aliasesOf, changeAliases } from './indices/aliases.ts';
export { changeMeta, checkNamed, indicesToDelete, putMapping, putSettings } from './indices/alter.ts';
export { checkAllowed } from './indices/blocks.ts';
export {
  administer,
  type Cluster,
  changeCluster,
  changedClusterSettings,
  clusterOf,
  clusterSetting,
  withNamed,
} from './indices/cluster.ts';
export { templateFor } from './indices/compose.ts';
export { createBackingIndex, createIndex } from './indices/create.ts';
export { fieldCapabilities, fieldMappings, settingsOf } from './indices/describe.ts';
export { applyLifecycles, parsePolicy, parseRetention } from './indices/lifecycle.ts';
export {
  backingIndices,
  badArgument,
  destinationOf,
  indicesOf,
  missingIndex,
  type Resolved,
  resolveIndices,
  type Selection,
  soleIndex,
} from './indices/names.ts';
export { BYTE_UNITS, parseRollover, rollOver } from './indices/rollover.ts';
export { routingOf, targetOf } from './indices/routing.ts';
export { nestedMembers, REQUEST, readDuration } from './indices/settings.ts';
export { deleteTemplates, putTemplate, showTemplate, simulate, type TemplateKind } from './indices/templates.ts';
export { parsePipeline, pipelineNamed, runPipeline } from './ingest/pipeline.ts';
export { PROCESSORS } from './ingest/processors.ts';
export type { StreamPart } from './mapping/definitions.ts';
export { mappingOf } from './mapping/render.ts';
export { Index } from './mapping/stored-index.ts';
export type { SearchBody } from './request/body.ts';
export { type ErrorType, failureOf, RequestError } from './request/errors.ts';
export { isRecord, Json, quote } from './request/json.ts';
export { parseJson, parseStored, writeGivenJson, writeJson } from './request/json-text.ts';
export { LIMITS } from './request/limits.ts';
export { anyWildcard, wildcard } from './request/wildcards.ts';
export type { SearchResponseTo } from './response/typed.ts';
export type { AggregationResults, SearchResponse } from './response/types.ts';
export { answer, Search, type Target } from './search.ts';
