import type { TemplateKind } from '@ordinaldb/search';
import {
  anyWildcard,
  clusterOf,
  deleteTemplates,
  putTemplate,
  RequestError,
  showTemplate,
  simulate,
} from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer } from '../call.ts';

async function getTemplates(call: Call, kind: TemplateKind, noun: string): Promise<Answer> {
  const { name: pattern } = call.path;
  const isWanted = anyWildcard(pattern?.split(',') ?? ['*']);
  const found = clusterOf(await call.services.engine.store.tables())
    [kind].filter(({ name }) => isWanted(name))
    .map(({ name, body }) => [name, showTemplate(kind, body, call.flag('flat_settings'))] as const);
  const status = pattern !== undefined && found.length === 0 ? 404 : 200;
  if (kind === 'legacyTemplates') return new Answer(status, Object.fromEntries(found));
  if (status === 404 && !pattern?.includes('*'))
    throw new RequestError(
      'resource_not_found_exception',
      `${noun.replace('_', ' ')} matching [${pattern}] not found`,
      'NOT_FOUND',
    );
  return new Answer(status, { [`${noun}s`]: found.map(([name, template]) => ({ name, [noun]: template })) });
}

function routesOf(kind: TemplateKind, noun: string): Route[] {
  return [
    {
      methods: 'GET HEAD',
      paths: `/_${noun}[/:name]`,
      parameters: 'flat_settings local',
      handle: (call) => getTemplates(call, kind, noun),
    },
    {
      methods: 'PUT POST',
      paths: `/_${noun}/:name`,
      parameters: `create cause ${kind === 'legacyTemplates' ? 'order' : ''}`,
      handle(call) {
        const body = { order: call.parameters.order, ...call.body };
        return call.acknowledging((transaction) =>
          putTemplate(transaction, kind, call.path.name as string, body, call.flag('create')),
        );
      },
    },
    {
      methods: 'DELETE',
      paths: `/_${noun}/:name`,
      handle: (call) =>
        call.acknowledging((transaction) => deleteTemplates(transaction, kind, call.path.name as string)),
    },
  ];
}

export const TEMPLATE_ROUTES: readonly Route[] = [
  ...routesOf('indexTemplates', 'index_template'),
  ...routesOf('componentTemplates', 'component_template'),
  ...routesOf('legacyTemplates', 'template'),
  {
    methods: 'POST',
    paths: '/_index_template/_simulate[/:template] /_index_template/_simulate_index/:index',
    onlyReads: true,
    handle: async ({ services, path, body }) => simulate(await services.engine.store.tables(), path, body),
  },
];
