/** Stored scripts, which an update may name by their ids. */

import { changeCluster, clusterOf, Json, parseScript, REQUEST, RequestError, withNamed } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer } from '../call.ts';
import { scriptsOf } from './writes.ts';

function putScript(call: Call): Promise<object> {
  const json = new Json(call.body, REQUEST);
  const script = json.required('script', json.members(['script']).script);
  const { lang, source } = script.members(['lang', 'source']);
  const body = { lang: script.required('lang', lang).string(), source: script.required('source', source).string() };
  parseScript(script, []);
  return call.acknowledging(async (transaction) => {
    const { scripts } = clusterOf(await transaction.tables());
    await changeCluster(transaction, { scripts: withNamed(scripts, call.path.id as string, body) });
  });
}

async function getScript(call: Call): Promise<Answer> {
  const script = (await scriptsOf(call)).find(({ name }) => name === call.path.id)?.body;
  return new Answer(script ? 200 : 404, { _id: call.path.id, found: script !== undefined, script });
}

function deleteScript(call: Call): Promise<object> {
  return call.acknowledging(async (transaction) => {
    const { scripts } = clusterOf(await transaction.tables());
    const kept = scripts.filter(({ name }) => name !== call.path.id);
    if (kept.length === scripts.length)
      throw new RequestError(
        'resource_not_found_exception',
        `stored script [${call.path.id}] does not exist`,
        'NOT_FOUND',
      );
    await changeCluster(transaction, { scripts: kept });
  });
}

export const SCRIPT_ROUTES: readonly Route[] = [
  { methods: 'PUT POST', paths: '/_scripts/:id', handle: putScript },
  { methods: 'GET', paths: '/_scripts/:id', handle: getScript },
  { methods: 'DELETE', paths: '/_scripts/:id', handle: deleteScript },
];
