import {
  anyWildcard,
  changeCluster,
  clusterOf,
  Json,
  LIMITS,
  parsePipeline,
  parseStored,
  pipelineNamed,
  REQUEST,
  RequestError,
  runPipeline,
  wildcard,
  withNamed,
  writeJson,
} from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, errorBody } from '../call.ts';

function putPipeline(call: Call): Promise<object> {
  const { body } = call;
  parsePipeline(body);
  return call.acknowledging(async (transaction) => {
    const { pipelines } = clusterOf(await transaction.tables());
    await changeCluster(transaction, { pipelines: withNamed(pipelines, call.path.id as string, body) });
  });
}

async function getPipelines({ services, path }: Call): Promise<Answer> {
  const isWanted = anyWildcard(path.id?.split(',') ?? ['*']);
  const found = clusterOf(await services.engine.store.tables()).pipelines.filter(({ name }) => isWanted(name));
  return new Answer(found.length > 0 ? 200 : 404, Object.fromEntries(found.map(({ name, body }) => [name, body])));
}

function deletePipelines(call: Call): Promise<object> {
  const pattern = call.path.id as string;
  return call.acknowledging(async (transaction) => {
    const { pipelines } = clusterOf(await transaction.tables());
    const kept = pipelines.filter(({ name }) => !wildcard(pattern)(name));
    if (kept.length < pipelines.length) await changeCluster(transaction, { pipelines: kept });
    else if (pattern !== '*')
      throw new RequestError('resource_not_found_exception', `pipeline [${pattern}] is missing`, 'NOT_FOUND');
  });
}

async function simulatePipeline({ services, path, body }: Call): Promise<object> {
  const json = new Json(body, REQUEST);
  const { pipeline, docs } = json.members(['pipeline', 'docs']);
  const cluster = clusterOf(await services.engine.store.tables());
  const step =
    path.id === undefined ? parsePipeline(json.required('pipeline', pipeline).value) : pipelineNamed(cluster, path.id);
  const results = json
    .required('docs', docs)
    .items(LIMITS.window)
    .map((item) => {
      const { _index, _id, _routing, _source } = item.members(['_index', '_id', '_routing', '_source']);
      const text = writeJson(item.required('_source', _source).value);
      try {
        const done = runPipeline(step, {
          index: _index?.text() ?? '_index',
          id: _id?.text() ?? '_id',
          routing: _routing?.text(),
          text,
        });
        return done
          ? {
              doc: {
                _index: done.index,
                _id: done.id,
                _routing: done.routing,
                _source: parseStored(done.text as string),
              },
            }
          : null;
      } catch (error) {
        return { error: errorBody(error).error };
      }
    });
  return { docs: results };
}

export const INGEST_ROUTES: readonly Route[] = [
  { methods: 'PUT', paths: '/_ingest/pipeline/:id', handle: putPipeline },
  { methods: 'GET', paths: '/_ingest/pipeline[/:id]', handle: getPipelines },
  { methods: 'DELETE', paths: '/_ingest/pipeline/:id', handle: deletePipelines },
  { methods: 'GET POST', paths: '/_ingest/pipeline[/:id]/_simulate', handle: simulatePipeline },
];
