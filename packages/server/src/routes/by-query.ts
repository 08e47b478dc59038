/** `_delete_by_query`, `_update_by_query` and `_reindex`. Each runs as a task. */

import type { Resolved, Rewrite } from '@ordinaldb/search';
import {
  checkAllowed,
  copying,
  deleteMatches,
  destinationOf,
  inPlace,
  Json,
  LIMITS,
  Progress,
  parseScript,
  REQUEST,
  RequestError,
  resolveIndices,
  rewriteMatches,
  searchFor,
  targetOf,
  updating,
} from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, INDEX_LIST } from '../call.ts';
import { QUERY_PARAMETERS, queryIn } from './search.ts';
import { scriptsOf } from './writes.ts';

const PAGE_SIZE = 1000;
const SEARCH_KEYS = ['query', 'sort', 'slice'] as const;
const BOUND_KEYS = ['conflicts', 'max_docs', 'size'] as const;
/** `slices`, `scroll` and the last four say how a cluster would divide the work, and change no outcome. */
const PARAMETERS = 'refresh wait_for_completion requests_per_second max_docs slices scroll';
const IN_PLACE_PARAMETERS = `${PARAMETERS} ${INDEX_LIST} ${QUERY_PARAMETERS} conflicts routing scroll_size preference search_type request_cache version`;

const invalid = (reason: string): Error => new RequestError('action_request_validation_exception', reason);
const valuesOf = (members: Partial<Record<string, Json>>): object =>
  Object.fromEntries(Object.entries(members).map(([key, json]) => [key, json?.value]));

export function rateIn(call: Call): number {
  const json = call.parameter('requests_per_second');
  const rate = json?.number() ?? -1;
  if (json && rate <= 0 && rate !== -1) throw json.expected('a number above 0, or -1 for no limit');
  return rate;
}

function boundsIn(
  call: Call,
  members: Partial<Record<(typeof BOUND_KEYS)[number], Json>>,
): Pick<Rewrite, 'maxDocuments' | 'proceeds'> {
  const limits = [call.parameter('max_docs'), members.max_docs, members.size].flatMap((json) => json?.integer(0) ?? []);
  if (new Set(limits).size > 1) throw badArgument(`max_docs is given as both ${limits.join(' and ')}.`);
  return {
    maxDocuments: limits[0] ?? Number.POSITIVE_INFINITY,
    proceeds: (call.parameter('conflicts') ?? members.conflicts)?.choice(['abort', 'proceed']) === 'proceed',
  };
}

/** No more than every index lets one search give. */
function pageSize(resolved: Resolved, given: Json | undefined): number {
  const windows = [...resolved.keys()].map((index) => Number(index.setting('max_result_window') ?? LIMITS.window));
  return Math.min(given?.integer(1) ?? PAGE_SIZE, ...windows);
}

/** `work` is by default to make the rewrite's writes. Either way its search is checked before there is a task. */
async function run(
  call: Call,
  action: string,
  rewrite: Rewrite,
  work?: (progress: Progress, signal: AbortSignal) => Promise<void>,
): Promise<object> {
  const { engine, documents, tasks } = call.services;
  const waits = call.parameters.wait_for_completion === undefined || call.flag('wait_for_completion');
  call.flag('refresh');
  await call.reading((query) => void searchFor(query, rewrite));
  const progress = Object.assign(new Progress(), { requests_per_second: rateIn(call) });
  const task = tasks.start(`indices:data/write/${action}`, `${action} [${rewrite.target.tables}]`, progress, (own) => {
    const signal = waits ? AbortSignal.any([own, call.signal]) : own;
    return work ? work(progress, signal) : rewriteMatches(engine, documents, rewrite, progress, signal);
  });
  if (!waits) return { task: task.name };
  const response = await task.done;
  const status = progress.failures.reduce((worst, failure) => Math.max(worst, failure.status), 200);
  const absent = {
    ...(action !== 'reindex' && { created: undefined }),
    ...(action === 'delete/byquery' && { updated: undefined }),
  };
  return new Answer(status, { ...response, ...absent });
}

async function inPlaceRewrite(
  call: Call,
  members: Partial<Record<string, Json>>,
  writeFor: Rewrite['writeFor'],
): Promise<Rewrite> {
  const schemas = await call.services.engine.store.tables();
  const resolved = resolveIndices(schemas, call.path.index, call.selection({ isExact: true }));
  for (const index of resolved.keys()) checkAllowed(index, 'write');
  const { query, sort, slice } = members;
  const body = { ...valuesOf({ query, sort, slice }), size: pageSize(resolved, call.parameter('scroll_size')) };
  return { target: targetOf(resolved, call.parameters.routing), body, writeFor, ...boundsIn(call, members) };
}

const bodyIn = (call: Call): Json => new Json({ ...call.body, ...queryIn(call) });

async function deleteByQuery(call: Call): Promise<object> {
  const members = bodyIn(call).members([...SEARCH_KEYS, ...BOUND_KEYS]);
  const { query, slice } = members;
  if (!query) throw invalid('A query is required. To delete every document, give match_all.');
  const rewrite = await inPlaceRewrite(call, members, (hit) => inPlace(hit, 'delete'));
  if (slice || rewrite.maxDocuments < Number.POSITIVE_INFINITY || rateIn(call) > 0)
    return run(call, 'delete/byquery', { ...rewrite, body: { ...rewrite.body, _source: false } });
  return run(call, 'delete/byquery', rewrite, async (progress, signal) => {
    for (const table of rewrite.target.tables) {
      const count = await deleteMatches(
        call.services.engine,
        table,
        { bool: { must: query.value, filter: rewrite.target.filter ?? [] } },
        signal,
      );
      progress.total += count;
      progress.deleted += count;
      progress.batches += Math.sign(count);
    }
  });
}

async function updateByQuery(call: Call): Promise<object> {
  const members = bodyIn(call).members([...SEARCH_KEYS, ...BOUND_KEYS, 'script']);
  return run(
    call,
    'update/byquery',
    await inPlaceRewrite(
      call,
      members,
      updating(members.script && parseScript(members.script, await scriptsOf(call)), call.parameters.pipeline),
    ),
  );
}

async function reindex(call: Call): Promise<object> {
  const json = new Json(call.body, REQUEST);
  const members = json.members(['source', 'dest', 'script', ...BOUND_KEYS]);
  const {
    index: from,
    size,
    remote,
    ...search
  } = members.source?.members(['index', 'size', 'remote', '_source', ...SEARCH_KEYS]) ?? {};
  const dest = members.dest?.members(['index', 'op_type', 'version_type', 'routing', 'pipeline']) ?? {};
  if (remote)
    throw remote.refuse(
      'reading from another server is not supported. Copy with a tool such as elasticdump.',
      'UNSUPPORTED',
    );
  const names = from?.strings(LIMITS.listedFields).join();
  if (!names || !dest.index) throw invalid('source.index and dest.index are required.');
  const copy = {
    index: dest.index.string(),
    action: dest.op_type?.choice(['index', 'create']) ?? 'index',
    routing: dest.routing?.string() ?? 'keep',
    versionType: dest.version_type?.choice(['internal', 'external', 'external_gt', 'external_gte']) ?? 'internal',
    pipeline: dest.pipeline?.string(),
    requiresAlias: call.flag('require_alias'),
  };
  if (!/^(keep$|discard$|=.)/.test(copy.routing))
    throw invalid('dest.routing must be keep, discard, or = and a routing.');
  const schemas = await call.services.engine.store.tables();
  const resolved = resolveIndices(schemas, names, { allowsNone: false });
  const written = destinationOf(schemas, copy.index)?.index;
  if (written && resolved.has(written))
    throw invalid(`reindex cannot write into an index that it reads from: [${written.name}]`);
  return run(call, 'reindex', {
    target: targetOf(resolved),
    body: { ...valuesOf(search), size: pageSize(resolved, size) },
    writeFor: copying(copy, members.script && parseScript(members.script, await scriptsOf(call))),
    ...boundsIn(call, members),
  });
}

export const BY_QUERY_ROUTES: readonly Route[] = [
  { methods: 'POST', paths: '/:index/_delete_by_query', parameters: IN_PLACE_PARAMETERS, handle: deleteByQuery },
  {
    methods: 'POST',
    paths: '/:index/_update_by_query',
    parameters: `${IN_PLACE_PARAMETERS} pipeline`,
    handle: updateByQuery,
  },
  { methods: 'POST', paths: '/_reindex', parameters: `${PARAMETERS} require_alias`, handle: reindex },
];
