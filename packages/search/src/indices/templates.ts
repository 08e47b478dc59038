/** Index, component and legacy templates: what each may say, and how they are stored. */

import type { TableSchema, Transaction } from '@ordinaldb/storage';
import { mappingOf } from '../mapping/render.ts';
import { RequestError } from '../request/errors.ts';
import { Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { wildcard } from '../request/wildcards.ts';
import { aliasesOf } from './aliases.ts';
import type { Cluster, IndexParts, Named, Template } from './cluster.ts';
import { changeCluster, clusterOf, withNamed } from './cluster.ts';
import { layersFor, layersOf, merged, templateFor } from './compose.ts';
import { PART_KEYS, parseParts, simulateIndex } from './create.ts';
import { parseRetention } from './lifecycle.ts';
import { badArgument, indicesOf } from './names.ts';
import { REQUEST, showSettings } from './settings.ts';

export type TemplateKind = 'indexTemplates' | 'componentTemplates' | 'legacyTemplates';

const KEYS = {
  indexTemplates: ['index_patterns', 'template', 'priority', 'composed_of', 'data_stream', 'version', '_meta'],
  componentTemplates: ['template', 'version', '_meta'],
  legacyTemplates: ['index_patterns', 'order', 'version', ...PART_KEYS],
};

const invalid = (name: string, cause: string): Error =>
  new RequestError('invalid_index_template_exception', `index_template [${name}] invalid, cause [${cause}]`);

function parseInner(json: Json): IndexParts {
  const { lifecycle, ...parts } = json.members([...PART_KEYS, 'lifecycle']);
  return { ...parseParts(parts), ...(lifecycle && { lifecycle: { data_retention: parseRetention(lifecycle) } }) };
}

function parseStream(json: Json): Template['data_stream'] {
  const { timestamp_field: field, ...flags } = json.members(['timestamp_field', 'hidden', 'allow_custom_routing']);
  for (const flag of Object.values(flags))
    if (flag.boolean()) throw flag.refuse('only false is supported here.', 'UNSUPPORTED');
  return { timestamp_field: { name: field?.members(['name']).name?.string() ?? '@timestamp' } };
}

function parseTemplate(kind: TemplateKind, name: string, body: unknown): Template {
  const json = new Json(body, REQUEST);
  const members = json.members(KEYS[kind]);
  const { template, order, priority, composed_of: components, data_stream: stream, version, _meta } = members;
  if (/^_|[\s,#*\p{Lu}]/u.test(name))
    throw invalid(name, 'a name is in lower case, has no space, comma, # or *, and does not start with _');
  if (kind === 'componentTemplates') json.required('template', template);
  const patterns = members.index_patterns?.strings(LIMITS.listedFields);
  if (kind !== 'componentTemplates' && !patterns?.length)
    throw new RequestError('action_request_validation_exception', 'Validation Failed: 1: index patterns are missing;');
  const stray = patterns?.find((pattern) => /^_|[\\/?"<>|\s,#:]/.test(pattern));
  if (stray !== undefined) throw invalid(name, `no index can match ${quote(stray)}`);
  return {
    ...(patterns && { index_patterns: patterns }),
    ...(kind === 'legacyTemplates' && { order: order?.integer(-(2 ** 31)) ?? 0, template: parseParts(members) }),
    ...(kind === 'indexTemplates' && { composed_of: components?.strings(LIMITS.listedFields) ?? [] }),
    ...(template && { template: parseInner(template) }),
    ...(priority && { priority: priority.integer(0) }),
    ...(stream && { data_stream: parseStream(stream) }),
    ...(version && { version: version.integer(Number.MIN_SAFE_INTEGER) }),
    ...(_meta && { _meta: _meta.value }),
  };
}

/** Whether some name matches both. */
function overlap(a: string, b: string): boolean {
  if (!a.includes('*') || !b.includes('*')) return wildcard(a)(b) || wildcard(b)(a);
  const [[startA, ...restA], [startB, ...restB]] = [a.split('*'), b.split('*')];
  const [endA, endB] = [restA[restA.length - 1], restB[restB.length - 1]];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

const overlapping = (all: readonly Named<Template>[], { name, body }: Named<Template>): Named<Template>[] =>
  all.filter(
    (other) =>
      other.name !== name && other.body.index_patterns?.some((a) => body.index_patterns?.some((b) => overlap(a, b))),
  );

/** A template that could make no index is refused now, and not when the first document comes. */
function checkParts(layers: readonly IndexParts[]): void {
  const parts = merged(layers);
  // The field to sort by may come from another template, or from the request.
  const settings = Object.entries(parts.settings).filter(([name]) => !name.startsWith('sort.'));
  simulateIndex('index', { ...parts, settings: Object.fromEntries(settings) });
}

function checkIndexTemplate(cluster: Cluster, template: Named<Template>): void {
  const { name, body } = template;
  const missing = body.composed_of?.filter(
    (one) => !cluster.componentTemplates.some((component) => component.name === one),
  );
  if (missing?.length) throw invalid(name, `the component templates [${missing.join(', ')}] do not exist`);
  const rival = overlapping(cluster.indexTemplates, template).find(
    (other) => (other.body.priority ?? 0) === (body.priority ?? 0),
  );
  if (rival)
    throw badArgument(
      `The templates ${quote(name)} and ${quote(rival.name)} match the same names at the same priority. Give one another priority.`,
    );
  const layers = layersOf(cluster, body);
  if (body.data_stream && Object.keys(merged(layers).aliases).length > 0)
    throw new RequestError('illegal_argument_exception', 'An alias of a data stream is not supported.', 'UNSUPPORTED');
  checkParts(layers);
}

/** Stores the cluster's new templates, unless a data stream would be left with none to roll over by. */
async function store(transaction: Transaction, cluster: Cluster): Promise<void> {
  for (const { meta } of indicesOf(await transaction.tables())) {
    if (meta.stream && !templateFor(cluster, meta.stream.name)?.body.data_stream)
      throw badArgument(`The data stream ${quote(meta.stream.name)} is in use, and would be left with no template.`);
  }
  await changeCluster(transaction, cluster);
}

export async function putTemplate(
  transaction: Transaction,
  kind: TemplateKind,
  name: string,
  given: unknown,
  isNew: boolean,
): Promise<void> {
  const old = clusterOf(await transaction.tables());
  if (isNew && old[kind].some((one) => one.name === name)) throw badArgument(`index_template [${name}] already exists`);
  const body = parseTemplate(kind, name, given);
  const cluster = { ...old, [kind]: withNamed(old[kind], name, body) };
  if (kind === 'indexTemplates') checkIndexTemplate(cluster, { name, body });
  else checkParts([body.template ?? {}]);
  for (const user of kind === 'componentTemplates' ? cluster.indexTemplates : [])
    if (user.body.composed_of?.includes(name)) checkIndexTemplate(cluster, user);
  await store(transaction, cluster);
}

export async function deleteTemplates(transaction: Transaction, kind: TemplateKind, pattern: string): Promise<void> {
  const old = clusterOf(await transaction.tables());
  const isNamed = wildcard(pattern);
  const kept = old[kind].filter(({ name }) => !isNamed(name));
  if (kept.length === old[kind].length) {
    if (pattern === '*') return;
    throw new RequestError('index_template_missing_exception', `index_template [${pattern}] missing`, 'NOT_FOUND');
  }
  const user = kind === 'componentTemplates' && old.indexTemplates.find(({ body }) => body.composed_of?.some(isNamed));
  if (user)
    throw badArgument(`The component template ${quote(pattern)} is in use by the index template ${quote(user.name)}.`);
  await store(transaction, { ...old, [kind]: kept });
}

/** As `GET` has it. */
export function showTemplate(kind: TemplateKind, { template, ...rest }: Template, isFlat: boolean): object {
  const parts = template && {
    ...template,
    ...(template.settings && { settings: showSettings(template.settings, isFlat) }),
  };
  return kind === 'legacyTemplates'
    ? { ...rest, settings: {}, mappings: {}, aliases: {}, ...parts }
    : { ...rest, template: parts };
}

/** What an index of some name, or one that some template makes, would be. A `body` is taken as one more template. */
export function simulate(
  schemas: readonly TableSchema[],
  names: { index?: string; template?: string },
  body: object,
): object {
  const { index, template: name = '-' } = names;
  const stored = clusterOf(schemas);
  const given = Object.keys(body).length > 0 ? { name, body: parseTemplate('indexTemplates', name, body) } : undefined;
  const cluster = given ? { ...stored, indexTemplates: withNamed(stored.indexTemplates, name, given.body) } : stored;
  if (given) checkIndexTemplate(cluster, given);
  const chosen =
    index === undefined ? cluster.indexTemplates.find((one) => one.name === name) : templateFor(cluster, index);
  if (!chosen && index === undefined) throw badArgument(`There is no index template ${quote(name)}.`);
  if (!chosen) return {};
  const parts = merged(index === undefined ? layersOf(cluster, chosen.body) : layersFor(cluster, index));
  const simulated = simulateIndex(index ?? 'index', parts);
  const mappings = mappingOf(simulated);
  return {
    template: {
      settings: showSettings(parts.settings),
      ...(Object.keys(mappings).length > 0 && { mappings }),
      aliases: aliasesOf(simulated),
    },
    overlapping: overlapping([...cluster.legacyTemplates, ...cluster.indexTemplates], chosen).map((one) => ({
      name: one.name,
      index_patterns: one.body.index_patterns,
    })),
  };
}
