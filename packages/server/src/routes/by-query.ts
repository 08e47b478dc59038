import { checkAllowed, deleteMatches, Json, RequestError, resolveIndices, targetOf } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { badArgument, INDEX_LIST } from '../call.ts';
import { QUERY_PARAMETERS, queryIn } from './search.ts';

async function deleteByQuery(call: Call): Promise<object> {
  const started = performance.now();
  const { query } = new Json({ ...call.body, ...queryIn(call) }).members(['query', 'conflicts']);
  if (!query)
    throw new RequestError(
      'action_request_validation_exception',
      'A query is required. To delete every document, give match_all.',
    );
  if (call.parameters.wait_for_completion === 'false') throw badArgument('wait_for_completion=false is not supported.');
  const { engine } = call.services;
  const resolved = resolveIndices(await engine.store.tables(), call.path.index, call.selection({ isExact: true }));
  for (const index of resolved.keys()) checkAllowed(index, 'write');
  const deleted = await deleteMatches(engine, targetOf(resolved), query.value, call.signal);
  return {
    took: Math.round(performance.now() - started),
    timed_out: false,
    total: deleted,
    deleted,
    batches: 1,
    version_conflicts: 0,
    noops: 0,
    retries: { bulk: 0, search: 0 },
    throttled_millis: 0,
    requests_per_second: -1,
    throttled_until_millis: 0,
    failures: [],
  };
}

export const BY_QUERY_ROUTES: readonly Route[] = [
  {
    methods: 'POST',
    paths: '/:index/_delete_by_query',
    parameters: `${INDEX_LIST} ${QUERY_PARAMETERS} refresh conflicts wait_for_completion slices scroll_size`,
    handle: deleteByQuery,
  },
];
