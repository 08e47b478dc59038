/** Writes and gets of single documents. */

import type { Fetching, Hit, Operation } from '@ordinaldb/search';
import {
  getDocuments,
  Json,
  LIMITS,
  parseUpdate,
  REQUEST,
  RequestError,
  routingOf,
  soleIndex,
  writeJson,
} from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, errorBody } from '../call.ts';
import { SOURCE_PARAMETERS, sourceIn } from './search.ts';
import { changeBody, forcesRefresh, parseWrite, scriptsOf, statusOf, WRITE_KEYS } from './writes.ts';

async function writeOne(call: Call, action: Operation['action']): Promise<Answer> {
  const { index, id } = call.path;
  const { _source: source } = sourceIn(call) as Fetching;
  const given = Object.keys(call.parameters).map((name) => [name, call.parameter(name)]);
  const options = { ...Object.fromEntries(given), _source: source === undefined ? undefined : new Json(source) };
  const [text, isRefreshed] = [action === 'delete' ? undefined : call.text, forcesRefresh(call)];
  if (text === '') throw new RequestError('parse_exception', 'The request needs a body.');
  // A document that is given no id is new, so a data stream takes it.
  const names = {
    action: id === undefined && !options.op_type ? 'create' : action,
    index: index as string,
    id,
  } as const;
  const update = action === 'update' ? parseUpdate(call.text, await scriptsOf(call)) : undefined;
  const write = parseWrite(new Json(undefined, REQUEST), names, options, update);
  const [{ index: written, change }] = await call.services.documents.write([write.update ? write : { ...write, text }]);
  if (change instanceof Error) throw change;
  return new Answer(statusOf(change), changeBody(written, change, write, isRefreshed));
}

interface Get {
  readonly index: string;
  readonly id: string;
  readonly routing: string | undefined;
  /** The get fails unless the document has this version. */
  readonly version: Json | undefined;
  readonly fetching: Fetching;
}

/** The gets are of one index, and show the same. */
function getAll(call: Call, gets: readonly Get[]): Promise<(Hit | Error)[]> {
  return call.reading(async (query) => {
    const destination = soleIndex(query.schemas, gets[0].index);
    const refusals = new Map<Get, Error>();
    const wanted = gets.map((get) => {
      try {
        return { id: get.id, routing: routingOf(destination, get.routing, get.id) };
      } catch (error) {
        refusals.set(get, error as Error);
        return get;
      }
    });
    const hits = await getDocuments(query, call.services.engine.store, destination.index, wanted, gets[0].fetching);
    return hits.map((hit, at) => refusals.get(gets[at]) ?? withVersion(hit, gets[at].version));
  });
}

function withVersion(hit: Hit, version: Json | undefined): Hit | Error {
  if (!version || !hit.found || version.text() === String(hit._version)) return hit;
  const reason = `[${hit._id}]: version conflict, current version [${hit._version}] is different than the one provided [${version.text()}]`;
  return new RequestError('version_conflict_engine_exception', reason, 'CONFLICT');
}

function fetchingIn(call: Call): Fetching {
  for (const name of ['realtime', 'refresh']) call.flag(name);
  const stored = call.parameters.stored_fields;
  return { ...sourceIn(call), ...(stored && { stored_fields: stored.split(',') }) };
}

async function getOne(call: Call): Promise<Hit> {
  const { index, id } = call.path as Record<string, string>;
  const get = {
    index,
    id,
    routing: call.parameters.routing,
    version: call.parameter('version'),
    fetching: fetchingIn(call),
  };
  const [hit] = await getAll(call, [get]);
  if (hit instanceof Error) throw hit;
  return hit;
}

async function getSource(call: Call): Promise<unknown> {
  if (call.parameters._source === 'false')
    throw new RequestError(
      'action_request_validation_exception',
      'This route gives only the source, so _source cannot be false.',
    );
  const { _index, _id, _source } = await getOne(call);
  if (_source) return _source;
  throw new RequestError('resource_not_found_exception', `Document not found [${_index}]/[${_id}]`, 'NOT_FOUND');
}

function parseGets(call: Call): Get[] {
  const body = new Json(call.body, REQUEST);
  const { docs, ids } = body.members(['docs', 'ids']);
  const invalid = (problem: string): Error =>
    new RequestError('action_request_validation_exception', `Validation Failed: 1: ${problem};`);
  const listed: Partial<Record<string, Json>>[] = [
    ...(docs?.items(LIMITS.window) ?? []).map((item) =>
      item.members(['_index', '_id', '_source', 'stored_fields', 'routing', 'version', 'version_type']),
    ),
    ...(ids?.items(LIMITS.window) ?? []).map((_id) => ({ _id })),
  ];
  if (listed.length === 0) throw invalid('no documents to get');
  return listed.map(({ _index, _id, _source, stored_fields: stored, routing, version }, at) => {
    const index = _index?.string() ?? call.path.index;
    if (index === undefined || !_id) throw invalid(`${_id ? 'index' : 'id'} is missing for doc ${at}`);
    const own = {
      ...(_source && { _source: _source.value }),
      ...(stored && { stored_fields: stored.strings(LIMITS.listedFields) }),
    };
    return {
      index,
      id: _id.text(),
      routing: routing?.text() ?? call.parameters.routing,
      version,
      fetching: { ...fetchingIn(call), ...own },
    };
  });
}

async function getMany(call: Call): Promise<object> {
  const gets = parseGets(call);
  const groups = new Map<string, Get[]>();
  for (const get of gets) {
    const key = writeJson([get.index, get.fetching]);
    if (!groups.get(key)?.push(get)) groups.set(key, [get]);
  }
  const answers = new Map<Get, object>();
  for (const group of groups.values()) {
    const hits = await getAll(call, group).catch((error: Error) => group.map(() => error));
    for (const [at, hit] of hits.entries()) {
      const { index, id } = group[at];
      answers.set(group[at], hit instanceof Error ? { _index: index, _id: id, error: errorBody(hit).error } : hit);
    }
  }
  return { docs: gets.map((get) => answers.get(get)) };
}

const writing = (methods: string, paths: string, action: Operation['action'], more = ''): Route => ({
  methods,
  paths,
  parameters: `refresh ${WRITE_KEYS.join(' ')} ${more}`,
  takesDocuments: true,
  handle: (call) => writeOne(call, action),
});
const READ_PARAMETERS = `${SOURCE_PARAMETERS} realtime refresh routing preference`;

export const DOCUMENT_ROUTES: readonly Route[] = [
  writing('POST', '/:index/_doc', 'index', 'op_type pipeline require_alias'),
  writing('PUT POST', '/:index/_doc/:id', 'index', 'op_type pipeline require_alias'),
  writing('PUT POST', '/:index/_create/:id', 'create', 'pipeline require_alias'),
  writing('POST', '/:index/_update/:id', 'update', `retry_on_conflict require_alias ${SOURCE_PARAMETERS}`),
  writing('DELETE', '/:index/_doc/:id', 'delete'),
  {
    methods: 'GET HEAD',
    paths: '/:index/_doc/:id',
    parameters: `${READ_PARAMETERS} stored_fields version version_type`,
    handle: (call) => getOne(call).then((hit) => new Answer(hit.found ? 200 : 404, hit)),
  },
  {
    methods: 'GET HEAD',
    paths: '/:index/_source/:id',
    parameters: `${READ_PARAMETERS} version version_type`,
    handle: getSource,
  },
  { methods: 'GET POST', paths: '[/:index]/_mget', parameters: `${READ_PARAMETERS} stored_fields`, handle: getMany },
];
