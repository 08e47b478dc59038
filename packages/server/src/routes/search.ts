import type { Query } from '@ordinaldb/exec';
import type { SearchResponse } from '@ordinaldb/search';
import { answer, Json, RequestError, Search } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, errorBody, INDEX_LIST, parseObject } from '../call.ts';
import { SERVER_LIMITS } from '../options.ts';

export const QUERY_PARAMETERS = 'q df default_operator analyzer analyze_wildcard lenient';
export const SOURCE_PARAMETERS = '_source _source_includes _source_excludes';
/** These steer a cluster or its caches, and change no answer. */
const IDLE_PARAMETERS =
  'search_type request_cache preference routing allow_partial_search_results batched_reduce_size pre_filter_shard_size max_concurrent_shard_requests max_concurrent_searches ccs_minimize_roundtrips';
const BODY_PARAMETERS = [
  'from',
  'size',
  'track_total_hits',
  'track_scores',
  'version',
  'seq_no_primary_term',
  'timeout',
];
const HEADER_KEYS = ['index', ...`${INDEX_LIST} ${IDLE_PARAMETERS}`.split(' ')];

export function queryIn({ parameters }: Call): object {
  const { q: query, df, default_operator, analyzer, lenient } = parameters;
  return query === undefined
    ? {}
    : { query: { query_string: { query, default_field: df, default_operator, analyzer, lenient } } };
}

export function sourceIn({ parameters }: Call): object {
  const { _source: source, _source_includes: includes, _source_excludes: excludes } = parameters;
  if (source === 'false' || (source === undefined && !includes && !excludes)) return source ? { _source: false } : {};
  return {
    _source: {
      includes: (includes ?? (source === 'true' ? undefined : source))?.split(','),
      excludes: excludes?.split(','),
    },
  };
}

/** The body, with what the URL says in its place. */
function searchBody(call: Call): object {
  const { sort, docvalue_fields: docValues, stored_fields: stored } = call.parameters;
  const given = BODY_PARAMETERS.flatMap((name) =>
    call.parameters[name] === undefined ? [] : [[name, call.parameters[name]]],
  );
  return {
    ...call.body,
    ...Object.fromEntries(given),
    ...queryIn(call),
    ...sourceIn(call),
    ...(sort && {
      sort: sort
        .split(',')
        .map((key) =>
          /:(asc|desc)$/.test(key) ? { [key.slice(0, key.lastIndexOf(':'))]: key.split(':').at(-1) } : key,
        ),
    }),
    ...(docValues && { docvalue_fields: docValues.split(',') }),
    ...(stored && { stored_fields: stored.split(',') }),
  };
}

function shaped(call: Call, response: object): object {
  const { hits } = response as SearchResponse;
  return call.flag('rest_total_hits_as_int')
    ? { ...response, hits: { ...hits, total: hits.total?.value ?? -1 } }
    : response;
}

async function search(call: Call): Promise<object> {
  const searchOn = (query: Query): Search => new Search(query, call.target(query), searchBody(call));
  const { scroll } = call.parameters;
  return shaped(
    call,
    await (scroll === undefined
      ? call.reading((query) => answer(query, searchOn(query)))
      : call.services.scrolls.start(searchOn, scroll, call.signal)),
  );
}

async function multiSearch(call: Call): Promise<object> {
  const started = performance.now();
  const lines = call.lines;
  if (lines.length % 2 > 0 || lines.length > 2 * SERVER_LIMITS.searches)
    throw badArgument(`Expected a header and a body for each of up to ${SERVER_LIMITS.searches} searches.`);
  const objects = lines.map((line) => parseObject(line.trim() || '{}'));
  const responses: object[] = [];
  for (let at = 0; at < objects.length; at += 2) {
    const header = new Json(objects[at], { name: 'Header', errorType: 'illegal_argument_exception' }).members(
      HEADER_KEYS,
    );
    const names = header.index?.strings(SERVER_LIMITS.searches).join() || call.path.index;
    const found = call.reading((query) =>
      answer(
        query,
        new Search(query, call.target(query, names, { ...call.parameters, ...objects[at] }), objects[at + 1]),
      ),
    );
    responses.push(await found.then((response) => ({ ...shaped(call, response), status: 200 }), errorBody));
  }
  return { took: Math.round(performance.now() - started), responses };
}

async function count(call: Call): Promise<object> {
  new Json(call.body).members(['query']);
  const body = { ...call.body, ...queryIn(call), size: 0 };
  const { hits, _shards } = await call.reading((query) => new Search(query, call.target(query), body).next());
  return { count: hits.total?.value, _shards };
}

function scrollIds(call: Call): string[] {
  const { scroll_id: inBody } = new Json(call.body).members(['scroll_id', 'scroll']);
  const ids = inBody?.strings(SERVER_LIMITS.scrolls) ?? (call.path.id ?? call.parameters.scroll_id)?.split(',');
  if (!ids?.length) throw new RequestError('action_request_validation_exception', 'scroll_id is required.');
  return ids;
}

export const SEARCH_ROUTES: readonly Route[] = [
  {
    methods: 'GET POST',
    paths: '[/:index]/_search',
    parameters: `${INDEX_LIST} ${QUERY_PARAMETERS} ${SOURCE_PARAMETERS} ${IDLE_PARAMETERS} ${BODY_PARAMETERS.join(' ')} sort docvalue_fields stored_fields scroll rest_total_hits_as_int`,
    handle: search,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_msearch',
    parameters: `${INDEX_LIST} ${IDLE_PARAMETERS} rest_total_hits_as_int`,
    handle: multiSearch,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_count',
    parameters: `${INDEX_LIST} ${QUERY_PARAMETERS} preference routing`,
    handle: count,
  },
  {
    methods: 'GET POST',
    paths: '/_search/scroll[/:id]',
    parameters: 'scroll scroll_id rest_total_hits_as_int',
    async handle(call) {
      const keep = call.body.scroll === undefined ? call.parameters.scroll : String(call.body.scroll);
      return shaped(call, await call.services.scrolls.next(scrollIds(call)[0], keep, call.signal));
    },
  },
  {
    methods: 'DELETE',
    onlyReads: true,
    paths: '/_search/scroll[/:id]',
    parameters: 'scroll_id',
    async handle(call) {
      const ids = scrollIds(call);
      const freed = await call.services.scrolls.clear(ids.includes('_all') ? undefined : ids);
      return new Answer(freed > 0 || ids.includes('_all') ? 200 : 404, { succeeded: true, num_freed: freed });
    },
  },
];
