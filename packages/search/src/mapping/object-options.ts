/** The options of an object's mapping, and of the document's own. */

import type { Analysis } from '../analysis/settings.ts';
import { parseFormat } from '../dates/format.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { DYNAMIC, type ObjectDefinition } from './definitions.ts';
import { checkTemplate } from './dynamic.ts';

const COMMON = ['properties', 'dynamic', 'enabled'];
const OF_OBJECT = [...COMMON, 'type', 'include_in_parent', 'include_in_root'];
const OF_DOCUMENT = [
  ...COMMON,
  'date_detection',
  'numeric_detection',
  'dynamic_date_formats',
  'dynamic_templates',
  '_meta',
  '_routing',
  '_source',
  '_data_stream_timestamp',
];

/** Reads an object's mapping, and gives its properties unread. */
export function parseObject(
  json: Json,
  isDocument: boolean,
  analysis: Analysis,
): { definition: ObjectDefinition; properties: Json | undefined } {
  const members = json.members(isDocument ? OF_DOCUMENT : OF_OBJECT);
  const { type, properties, dynamic, enabled, _meta, _routing, _source } = members;
  const { date_detection: dates, numeric_detection: numbers, _data_stream_timestamp: stamp } = members;
  const { dynamic_date_formats: formats, dynamic_templates: templates } = members;
  for (const copy of [members.include_in_parent, members.include_in_root])
    if (copy?.boolean()) throw copy.refuse('this option is not supported. Use copy_to.', 'UNSUPPORTED');
  for (const template of templates?.items(LIMITS.fields) ?? []) checkTemplate(template, analysis);
  for (const format of formats?.oneOrMany(LIMITS.listedFields) ?? []) parseFormat(format);
  const definition: ObjectDefinition = {
    ...(type?.choice(['object', 'nested']) === 'nested' && { type: 'nested' }),
    ...(dynamic && { dynamic: dynamic.holding(dynamic.text()).choice(DYNAMIC) }),
    ...(enabled && { enabled: enabled.boolean() }),
    ...(dates && { date_detection: dates.boolean() }),
    ...(numbers && { numeric_detection: numbers.boolean() }),
    ...(formats && { dynamic_date_formats: formats.strings(LIMITS.listedFields) }),
    ...(templates && { dynamic_templates: templates.value as unknown[] }),
    ...(_meta && { _meta: Object.fromEntries(_meta.entries().map(([key, { value }]) => [key, value])) }),
    ...(_routing && { _routing: { required: _routing.members(['required']).required?.boolean() ?? false } }),
    ...(_source && { _source: parseSource(_source) }),
    ...(stamp && { _data_stream_timestamp: parseStamp(stamp) }),
  };
  return { definition, properties };
}

function parseStamp(json: Json): ObjectDefinition['_data_stream_timestamp'] {
  const { enabled, timestamp_field: field } = json.members(['enabled', 'timestamp_field']);
  const name = field?.required('name', field.members(['name']).name).string() ?? '@timestamp';
  return { enabled: enabled?.boolean() ?? false, ...(name !== '@timestamp' && { timestamp_field: { name } }) };
}

function parseSource(json: Json): ObjectDefinition['_source'] {
  const { enabled, ...lists } = json.members(['enabled', 'includes', 'excludes']);
  const patterns = Object.entries(lists).map(([key, list]) => [key, list.strings(LIMITS.listedFields)]);
  return {
    ...(enabled?.boolean() === false && { enabled: false }),
    ...Object.fromEntries(patterns.filter(([, { length }]) => length > 0)),
  };
}

/** The options that stay as an object was first declared, with their defaults. A mapping does not show those. */
export const FIXED_OPTIONS = { enabled: true, _routing: { required: false }, _source: {} } as const;
