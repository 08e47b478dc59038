import type { Query } from '@ordinaldb/exec';
import type { SearchResponse, Target } from '@ordinaldb/search';
import { answer, Json, REQUEST, RequestError, Search, writeJson } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { badArgument, errorBody, INDEX_LIST, parseObject } from '../call.ts';
import { SERVER_LIMITS } from '../options.ts';
import { keepAliveOf } from '../scrolls.ts';

export const QUERY_PARAMETERS = 'q df default_operator analyzer analyze_wildcard lenient';
export const SOURCE_PARAMETERS = '_source _source_includes _source_excludes';
/** These steer a cluster or its caches. Here they change no answer, as there is one copy of each index and one node. */
const IDLE_PARAMETERS =
  'search_type request_cache preference allow_partial_search_results batched_reduce_size pre_filter_shard_size max_concurrent_shard_requests max_concurrent_searches ccs_minimize_roundtrips';
const BODY_PARAMETERS =
  'from size track_total_hits track_scores version seq_no_primary_term timeout terminate_after explain';
const LIST_PARAMETERS = 'docvalue_fields stored_fields stats';
const SUGGEST_PARAMETERS = 'suggest_field suggest_text suggest_mode suggest_size';
const SHARED_PARAMETERS = `${INDEX_LIST} ${IDLE_PARAMETERS} routing`;
const HEADER_KEYS = ['index', 'indices', ...SHARED_PARAMETERS.split(' ')];

type Body = Record<string, unknown>;

export function queryIn({ parameters }: Call): object {
  const { q: query, df, default_operator, analyzer, analyze_wildcard, lenient } = parameters;
  return query === undefined
    ? {}
    : { query: { query_string: { query, default_field: df, default_operator, analyzer, analyze_wildcard, lenient } } };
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

function checkIdle(given: Readonly<Body>): void {
  const read = (name: string): Json | undefined =>
    given[name] === undefined ? undefined : new Json(given[name], { ...REQUEST, name: `The parameter ${name}` });
  read('search_type')?.choice(['query_then_fetch', 'dfs_query_then_fetch']);
  read('batched_reduce_size')?.as('action_request_validation_exception').integer(2);
  for (const name of ['pre_filter_shard_size', 'max_concurrent_shard_requests']) read(name)?.integer(1);
  if (read('preference')?.text().startsWith('_shards:'))
    throw badArgument('A preference for some shards is not supported.');
}

/** The body, which a client that cannot send one puts in the parameter `source`. */
function bodyOf(call: Call): Body {
  const { source, source_content_type: type } = call.parameters;
  if (source === undefined) return call.body;
  if (!type?.startsWith('application/json'))
    throw badArgument('With source, source_content_type must be application/json.');
  return parseObject(source);
}

/** The parameters of some names, as members of a body. */
const membersIn = (
  { parameters }: Call,
  names: string,
  read: (value: string) => unknown = (value) => value || true,
): Body =>
  Object.fromEntries(
    names.split(' ').flatMap((name) => (parameters[name] === undefined ? [] : [[name, read(parameters[name])]])),
  );

/** The body, with what the URL says in its place. The URL's sort keys come after the body's. */
function searchBody(call: Call): Body {
  const {
    sort,
    suggest_field: field,
    suggest_text: text = call.parameters.q,
    suggest_mode,
    suggest_size: size,
  } = call.parameters;
  const body = bodyOf(call);
  const keys = sort?.split(',').map((key) => {
    const [, name, order] = /^(.*):(asc|desc)$/.exec(key) ?? [];
    return order ? { [name]: order } : key;
  });
  return {
    ...body,
    ...membersIn(call, BODY_PARAMETERS),
    ...membersIn(call, LIST_PARAMETERS, (list) => list.split(',')),
    ...queryIn(call),
    ...sourceIn(call),
    ...(keys && { sort: [body.sort ?? [], keys].flat() }),
    ...(field && { suggest: { [field]: { text, term: { field, suggest_mode, size } } } }),
  };
}

export function shaped(call: Call, response: object): object {
  const { hits } = response as SearchResponse;
  if (!call.flag('rest_total_hits_as_int')) return response;
  // The hits of `top_hits` and `inner_hits` have totals too.
  const change = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    const { total, hits: list } = value as SearchResponse['hits'];
    if (value === hits || (Array.isArray(list) && total?.relation)) Object.assign(value, { total: total?.value ?? -1 });
    for (const [key, item] of Object.entries(value)) if (key !== '_source' && key !== 'meta') change(item);
  };
  change(response);
  return response;
}

/** One search that is no scroll. `given` has the parameters that choose its indices. */
async function searchOnce(
  call: Call,
  { pit, ...body }: Body,
  names: string | undefined,
  given: Readonly<Body>,
): Promise<object> {
  checkIdle(given);
  if (call.flag('rest_total_hits_as_int') && /^\d+$/.test(String(body.track_total_hits)))
    throw badArgument('rest_total_hits_as_int cannot go with a total that is capped.');
  const run = (query: Query, target: Target): Promise<SearchResponse> =>
    answer(query, new Search(query, target, body, { hasTypedKeys: call.flag('typed_keys') }));
  if (pit === undefined)
    return shaped(call, await call.reading((query) => run(query, call.target(query, names, given))));

  if (names || given.routing)
    throw new RequestError(
      'action_request_validation_exception',
      'A point in time has its own indices and routing. Give neither.',
    );
  const json = new Json(pit, { name: 'The pit', errorType: 'x_content_parse_exception' });
  const { id, keep_alive: keep } = json.members(['id', 'keep_alive']);
  const { points } = call.services.scrolls;
  const point = points.renew(json.required('id', id).string(), keep && keepAliveOf(keep.string()));
  if (point.breaksTies && body.sort && !/"_(shard_)?doc"/.test(writeJson(body.sort)))
    body.sort = [body.sort, '_shard_doc'].flat();
  return shaped(call, {
    pit_id: point.id,
    ...(await points.reading(point, call.signal, (query) => run(query, point.target))),
  });
}

async function search(call: Call): Promise<object> {
  const [body, { scroll }] = [searchBody(call), call.parameters];
  if (scroll === undefined) return searchOnce(call, body, call.path.index, call.parameters);
  checkIdle(call.parameters);
  const options = { hasTypedKeys: call.flag('typed_keys'), isScroll: true };
  const searchOn = (query: Query): Search => new Search(query, call.target(query), body, options);
  return shaped(call, await call.services.scrolls.start(searchOn, scroll, call.signal));
}

async function multiSearch(call: Call): Promise<object> {
  const started = performance.now();
  const lines = call.lines;
  if (lines.length % 2 > 0 || lines.length > 2 * SERVER_LIMITS.searches)
    throw badArgument(`Expected a header and a body for each of up to ${SERVER_LIMITS.searches} searches.`);
  const objects = lines.map((line) => parseObject(line.trim() || '{}'));
  const responses: object[] = [];
  for (let at = 0; at < objects.length; at += 2) {
    const header = new Json(objects[at], { ...REQUEST, name: 'Header' }).members(HEADER_KEYS);
    const names = (header.index ?? header.indices)?.strings(SERVER_LIMITS.searches).join() || call.path.index;
    const found = searchOnce(call, objects[at + 1], names, { ...call.parameters, ...objects[at] });
    responses.push(await found.then((response) => ({ ...response, status: 200 }), errorBody));
  }
  return { took: Math.round(performance.now() - started), responses };
}

async function count(call: Call): Promise<object> {
  const given = bodyOf(call);
  if (new Json(given).members(['query']).query && call.parameters.q !== undefined)
    throw badArgument('Give q or a query, not both.');
  const body = { ...given, ...queryIn(call), ...membersIn(call, 'min_score terminate_after'), size: 0 };
  const response = (await searchOnce(call, body, call.path.index, call.parameters)) as SearchResponse;
  return { terminated_early: response.terminated_early, count: response.hits.total?.value, _shards: response._shards };
}

/** Whether a search would take the query. */
function validate(call: Call): Promise<object> {
  return call.reading((query) => {
    const [target, _shards] = [call.target(query), { total: 1, successful: 1, failed: 0 }];
    try {
      const body = { ...bodyOf(call), ...queryIn(call) };
      new Json(body).members(['query']);
      new Search(query, target, body);
      return { _shards, valid: true };
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return { _shards, valid: false, ...(call.flag('explain') && { error: error.message }) };
    }
  });
}

const BODY_IN_URL = 'source source_content_type';

export const SEARCH_ROUTES: readonly Route[] = [
  {
    methods: 'GET POST',
    paths: '[/:index]/_search',
    parameters: `${SHARED_PARAMETERS} ${QUERY_PARAMETERS} ${SOURCE_PARAMETERS} ${BODY_PARAMETERS} ${LIST_PARAMETERS} ${SUGGEST_PARAMETERS} ${BODY_IN_URL} sort scroll typed_keys rest_total_hits_as_int`,
    handle: search,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_msearch',
    parameters: `${SHARED_PARAMETERS} typed_keys rest_total_hits_as_int`,
    handle: multiSearch,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_count',
    parameters: `${INDEX_LIST} ${QUERY_PARAMETERS} ${BODY_IN_URL} preference routing min_score terminate_after`,
    handle: count,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_validate/query',
    parameters: `${INDEX_LIST} ${QUERY_PARAMETERS} ${BODY_IN_URL} explain`,
    handle: validate,
  },
];
