import type { Change, Hit, Operation } from '@ordinaldb/search';
import {
  documentsWithIds,
  failureOf,
  Json,
  LIMITS,
  quote,
  RequestError,
  sequenceOf,
  writeJson,
  writtenIndex,
} from '@ordinaldb/search';
import { readOnlyError } from '@ordinaldb/storage';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, errorBody, parseObject } from '../call.ts';
import { SOURCE_PARAMETERS, sourceIn } from './search.ts';

/** Every commit is visible at once, so `refresh` has nothing to wait for. Nor does `routing` move a document. */
const WRITE_PARAMETERS = 'refresh routing if_seq_no if_primary_term';
const ACTIONS = ['index', 'create', 'update', 'delete'] as const;
const REQUEST = { name: 'Request', errorType: 'illegal_argument_exception' } as const;
const SHARDS = { total: 1, successful: 1, failed: 0 };

function changeBody(index: string, { id, version, result }: Change): { status: number; body: object } {
  const status = result === 'created' ? 201 : result === 'not_found' ? 404 : 200;
  return {
    status,
    body: { _index: index, _id: id, _version: version, result, _shards: SHARDS, ...sequenceOf(version) },
  };
}

async function writeOne(call: Call, action: Operation['action']): Promise<Answer> {
  const { if_seq_no: sequence, op_type: type } = call.parameters;
  const index = await call.reading(({ schemas }) => writtenIndex(schemas, call.path.index as string));
  const operation = {
    action: type === undefined ? action : new Json(type, REQUEST).choice(['index', 'create']),
    id: call.path.id,
    text: call.text,
    sequence: sequence === undefined ? undefined : new Json(sequence, REQUEST).integer(0),
  };
  const [outcome] = await call.services.documents.write(index, [operation]);
  if (outcome instanceof Error) throw outcome;
  const { status, body } = changeBody(index, outcome);
  return new Answer(status, body);
}

type BulkOperation = Operation & { readonly index: string };

function parseAction(line: Json, defaultIndex: string | undefined): BulkOperation {
  const [verb, json] = line.only('action');
  const members = json.members(['_index', '_id', 'routing', 'retry_on_conflict', 'if_seq_no', 'if_primary_term']);
  const action = line.holding(verb).choice(ACTIONS);
  const index = members._index?.string() ?? defaultIndex;
  const id = members._id?.value === null ? undefined : members._id?.text();
  const invalid = line.as('action_request_validation_exception');
  if (index === undefined) throw invalid.refuse('"_index" is required.');
  if (id === undefined && (action === 'update' || action === 'delete')) throw invalid.refuse('"_id" is required.');
  return { action, index, id, sequence: members.if_seq_no?.integer(0) };
}

/** The whole body is read before anything is written, so one that is malformed changes nothing. */
function parseBulk({ lines, path }: Call): BulkOperation[] {
  const operations: BulkOperation[] = [];
  // Without ids, the actions of a request are mostly all one text.
  let last: { text: string; operation: BulkOperation } | undefined;
  for (let at = 0; at < lines.length; at++) {
    const text = lines[at];
    if (text.trim() === '') continue;
    if (text !== last?.text) {
      const line = new Json(parseObject(text, 'illegal_argument_exception'), { ...REQUEST, name: `Line ${at + 1}` });
      last = { text, operation: parseAction(line, path.index) };
    }
    const { action, index, id, sequence } = last.operation;
    if (action !== 'delete' && ++at === lines.length)
      throw badArgument(`No document follows the action on line ${at}.`);
    operations.push({ action, index, id, sequence, text: action === 'delete' ? undefined : lines[at] });
  }
  if (operations.length === 0)
    throw new RequestError('action_request_validation_exception', 'The request has no action.');
  return operations;
}

async function bulk(call: Call): Promise<object> {
  const started = performance.now();
  const operations = parseBulk(call);
  const schemas = await call.reading((query) => query.schemas);
  if (call.services.engine.store.readOnly) throw readOnlyError();
  const targets = new Map(
    [...new Set(operations.map(({ index }) => index))].map((name) => [name, writtenIndex(schemas, name)]),
  );
  const places = new Map([...targets.values()].map((index): [string, number[]] => [index, []]));
  for (const [place, { index }] of operations.entries()) places.get(targets.get(index) as string)?.push(place);

  const items = new Array<object>(operations.length);
  let errors = false;
  const writes = [...places].map(async ([index, own]) => {
    const outcomes = await call.services.documents
      .write(
        index,
        own.map((place) => operations[place]),
      )
      .catch((error: Error) => own.map(() => error));
    for (const [at, outcome] of outcomes.entries()) {
      const { action, id = null } = operations[own[at]];
      errors ||= outcome instanceof Error;
      const done = outcome instanceof Error ? undefined : changeBody(index, outcome);
      items[own[at]] = {
        [action]: done
          ? Object.assign(done.body, { status: done.status })
          : { _index: index, _id: id, ...failureOf(outcome) },
      };
    }
  });
  await Promise.all(writes);
  return { took: Math.round(performance.now() - started), errors, items };
}

/** Each id's answer to a GET. */
function getAll(call: Call, name: string, ids: readonly string[], source: object): Promise<Hit[]> {
  return call.reading(async (query) => {
    const [index, other] = call.resolve(query, name, false).keys();
    if (!index || other) throw badArgument(`${quote(name)} must stand for one index here.`);
    const found = await documentsWithIds(query, call.services.engine.store, index.name, ids, {
      ...source,
      seq_no_primary_term: true,
    });
    return ids.map((id) => ({ _index: index.name, _id: id, found: found.has(id), ...found.get(id)?.hit }));
  });
}

async function getOne(call: Call, show: (hit: Hit) => unknown): Promise<Answer> {
  const [hit] = await getAll(call, call.path.index as string, [call.path.id as string], sourceIn(call));
  return new Answer(hit.found ? 200 : 404, hit.found ? show(hit) : hit);
}

async function getMany(call: Call): Promise<object> {
  const body = new Json(call.body, REQUEST);
  const { docs, ids } = body.members(['docs', 'ids']);
  const wanted = body
    .required('docs', docs ?? ids)
    .items(LIMITS.window)
    .map((item) => {
      const { _index, _id, _source } = docs
        ? item.members(['_index', '_id', '_source', 'routing'])
        : ({ _id: item } as Record<string, Json | undefined>);
      const index = _index?.string() ?? call.path.index ?? item.required('_index', undefined).string();
      const source = _source ? { _source: _source.value } : sourceIn(call);
      return { index, id: item.required('_id', _id).text(), source, group: writeJson([index, source]) };
    });
  const answers = new Map<object, object>();
  for (const group of new Set(wanted.map((item) => item.group))) {
    const own = wanted.filter((item) => item.group === group);
    const [{ index, source }] = own;
    const hits = await getAll(
      call,
      index,
      own.map(({ id }) => id),
      source,
    ).catch((error) => own.map(({ id }) => ({ _index: index, _id: id, error: errorBody(error).error })));
    for (const [at, hit] of hits.entries()) answers.set(own[at], hit);
  }
  return { docs: wanted.map((item) => answers.get(item)) };
}

const writing = (methods: string, paths: string, action: Operation['action'], more = ''): Route => ({
  methods,
  paths,
  parameters: `${WRITE_PARAMETERS} ${more}`,
  takesDocuments: true,
  handle: (call) => writeOne(call, action),
});
const READ_PARAMETERS = `${SOURCE_PARAMETERS} realtime refresh routing preference`;

export const DOCUMENT_ROUTES: readonly Route[] = [
  writing('POST', '/:index/_doc', 'index', 'op_type'),
  writing('PUT POST', '/:index/_doc/:id', 'index', 'op_type'),
  writing('PUT POST', '/:index/_create/:id', 'create'),
  writing('POST', '/:index/_update/:id', 'update', 'retry_on_conflict'),
  writing('DELETE', '/:index/_doc/:id', 'delete'),
  { methods: 'PUT POST', paths: '[/:index]/_bulk', parameters: 'refresh routing', takesDocuments: true, handle: bulk },
  {
    methods: 'GET HEAD',
    paths: '/:index/_doc/:id',
    parameters: READ_PARAMETERS,
    handle: (call) => getOne(call, (hit) => hit),
  },
  {
    methods: 'GET HEAD',
    paths: '/:index/_source/:id',
    parameters: READ_PARAMETERS,
    handle: (call) => getOne(call, (hit) => hit._source),
  },
  { methods: 'GET POST', paths: '[/:index]/_mget', parameters: READ_PARAMETERS, handle: getMany },
];
