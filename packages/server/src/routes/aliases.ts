import { aliasesOf, changeAliases, wildcard } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, INDEX_LIST } from '../call.ts';

const change = (call: Call, body: unknown): Promise<object> =>
  call.acknowledging((transaction) => changeAliases(call.services.engine, transaction, body));

/** What the body names takes the place of what the path does. */
function putAlias(call: Call): Promise<object> {
  const { index, name } = call.path;
  const { name: listed, ...body } = call.body;
  return change(call, { actions: [{ add: { index, alias: listed ?? name, ...body } }] });
}

/** The last of some patterns that matches a name decides. One that starts with `-` says no. */
export function namesMatching(expression = '*'): (name: string) => boolean {
  const parts = expression.split(',').map((part, at) => {
    const excludes = at > 0 && part.startsWith('-');
    return { excludes, matches: wildcard(part === '_all' ? '*' : part.slice(Number(excludes))) };
  });
  return (name) => parts.findLast(({ matches }) => matches(name))?.excludes === false;
}

async function getAliases(call: Call): Promise<Answer> {
  const { name } = call.path;
  const isWanted = namesMatching(name);
  const indices = await call.indices({ expand: ['open', 'closed', 'hidden'] });
  const all = indices
    .filter(({ meta }) => !meta.stream)
    .map((index) => [index.name, { aliases: aliasesOf(index, isWanted) }] as const);
  const found = Object.fromEntries(all.filter(([, { aliases }]) => !name || Object.keys(aliases).length > 0));
  const known = new Set(all.flatMap(([, { aliases }]) => Object.keys(aliases)));
  const missing = (name?.split(',') ?? []).filter(
    (one) => !/\*|^-|^_all$/.test(one) && isWanted(one) && !known.has(one),
  );
  if (missing.length === 0) return new Answer(200, found);
  const error = `alias${missing.length > 1 ? 'es' : ''} [${missing.sort()}] missing`;
  return new Answer(404, { error, status: 404, ...found });
}

export const ALIAS_ROUTES: readonly Route[] = [
  { methods: 'POST', paths: '/_aliases', handle: (call) => change(call, call.body) },
  { methods: 'PUT POST', paths: '[/:index]/_alias/:name [/:index]/_aliases/:name', handle: putAlias },
  { methods: 'PUT', paths: '[/:index]/_alias /:index/_aliases', handle: putAlias },
  {
    methods: 'DELETE',
    paths: '/:index/_alias/:name /:index/_aliases/:name',
    handle: (call) =>
      change(call, { actions: [{ remove: { index: call.path.index, aliases: call.path.name?.split(',') } }] }),
  },
  {
    methods: 'GET',
    paths: '[/:index]/_alias [/:index]/_aliases [/:index]/_alias/:name',
    parameters: `${INDEX_LIST} local`,
    handle: getAliases,
  },
  {
    methods: 'HEAD',
    paths: '[/:index]/_alias/:name',
    parameters: `${INDEX_LIST} local`,
    handle: getAliases,
  },
];
