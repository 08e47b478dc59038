/** What a write of one document may say, in a URL or in the action of a bulk, and what it is answered with. */

import type { Change, Cluster, Json, Operation, Write } from '@ordinaldb/search';
import { clusterOf, PRIMARY_TERM, shownSource } from '@ordinaldb/search';
import type { Call } from '../call.ts';

export const WRITE_KEYS = ['routing', 'if_seq_no', 'if_primary_term', 'version', 'version_type'] as const;
type Key = (typeof WRITE_KEYS)[number] | 'op_type' | 'pipeline' | 'require_alias' | 'retry_on_conflict' | '_source';
export type WriteOptions = Partial<Record<Key, Json>>;

/** `source` is what an update shows of its document, as a search body would ask for it. */
export type RequestedWrite = Write & { readonly source?: unknown };

const SHARDS = { total: 1, successful: 1, failed: 0 };

function readVersion(json: Json): number | bigint {
  if (json.integer(0) <= Number.MAX_SAFE_INTEGER) return json.integer(0);
  const version = BigInt(json.value as string);
  if (version >= 2n ** 63n) throw json.expected('a version below 2^63');
  return version;
}

/** `place` is the request, or the action's line. A document is not looked at here. */
export function parseWrite(
  place: Json,
  { action: verb, index, id }: Pick<Write, 'action' | 'index' | 'id'>,
  given: WriteOptions,
  update?: Write['update'],
): RequestedWrite {
  const options = { ...given, ...update?.options };
  const { if_seq_no: seqNo, if_primary_term: term, version } = options;
  const action: Operation['action'] = (verb === 'index' && options.op_type?.choice(['index', 'create'])) || verb;
  const type = options.version_type?.choice(['internal', 'external', 'external_gt', 'external_gte']) ?? 'internal';
  const isExternal = type !== 'internal';
  options.retry_on_conflict?.integer(0);
  const problems: [boolean, string][] = [
    [id === undefined && (verb === 'update' || verb === 'delete'), '"_id" is required.'],
    [!seqNo !== !term, 'if_seq_no and if_primary_term go together.'],
    [
      !version === isExternal,
      'a version goes with an external version_type. To guard a write, use if_seq_no and if_primary_term.',
    ],
    [isExternal && (action === 'create' || action === 'update'), `${action} takes no external version.`],
    [
      seqNo !== undefined && (isExternal || action === 'create'),
      'if_seq_no goes with neither an external version nor create.',
    ],
    [seqNo !== undefined && update?.upsert !== undefined, 'if_seq_no does not go with an upsert.'],
    [id === undefined && (isExternal || seqNo !== undefined), 'a version or an if_seq_no needs an id.'],
  ];
  const problem = problems.find(([isSo]) => isSo);
  if (problem) throw place.as('action_request_validation_exception').refuse(problem[1]);
  return {
    action,
    index,
    id,
    text: undefined,
    update,
    routing: options.routing?.text() || undefined,
    ifSeqNo: seqNo?.integer(0),
    ifPrimaryTerm: term?.integer(1),
    external: version && { version: readVersion(version), orEqual: type === 'external_gte' },
    requiresAlias: options.require_alias?.value === '' || options.require_alias?.boolean(),
    pipeline: (verb !== 'delete' && options.pipeline?.string()) || undefined,
    source: update && options._source?.value,
  };
}

export const scriptsOf = async ({ services }: Call): Promise<Cluster['scripts']> =>
  clusterOf(await services.engine.store.tables()).scripts;

/** Every commit is visible at once, so `refresh` has nothing to do but be mentioned in the answer. */
export function forcesRefresh(call: Call): boolean {
  const refresh = call.parameter('refresh');
  return refresh?.value === '' || refresh?.choice(['true', 'false', 'wait_for']) === 'true';
}

export const statusOf = ({ result }: Change): number =>
  result === 'created' ? 201 : result === 'not_found' ? 404 : 200;

export function changeBody(
  index: string,
  change: Change,
  { source }: RequestedWrite,
  isRefreshed: boolean,
): Record<string, unknown> {
  const { id, version, result, seqNo, routing, text } = change;
  const body: Record<string, unknown> = {
    _index: index,
    _id: id,
    _version: version,
    result,
    _shards: result === 'noop' ? { total: 0, successful: 0, failed: 0 } : SHARDS,
    _seq_no: seqNo < 0 ? undefined : seqNo,
    _primary_term: seqNo < 0 ? undefined : PRIMARY_TERM,
  };
  if (isRefreshed && result !== 'noop') body.forced_refresh = true;
  if (source === undefined || source === false || source === 'false') return body;
  const shown = text === undefined ? undefined : shownSource(text, source)._source;
  const found = { _seq_no: seqNo, _primary_term: PRIMARY_TERM, _routing: routing, found: true, _source: shown };
  body.get = seqNo < 0 ? { found: false } : found;
  return body;
}
