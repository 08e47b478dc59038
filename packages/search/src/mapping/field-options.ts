/** The options of each type of field. One that is accepted is obeyed, or says only what Lucene would store. */

import type { Analysis } from '../analysis/settings.ts';
import { parseFormat } from '../dates/format.ts';
import type { Json } from '../request/json.ts';
import { quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { COLUMN_TYPES, type FieldDefinition } from './definitions.ts';

interface Option {
  readonly types: readonly string[];
  /** Gives `undefined` for the default, which a mapping does not show. */
  read(json: Json, type: string, analysis: Analysis): unknown;
  /** Whether it may differ from one declaration of a field to the next. */
  readonly canChange?: boolean;
}

const words = (list: string): string[] => list.split(' ');
const TEXTS = words('text match_only_text search_as_you_type');
const KEYWORDS = words('keyword wildcard');
const NUMBERS = words('long integer short byte unsigned_long double float half_float scaled_float');
const DATES = words('date date_nanos');
const ALL = [...COLUMN_TYPES.keys()];

const unless = <Value>(value: Value, usual: Value): Value | undefined => (value === usual ? undefined : value);
const flag = (usual: boolean) => (json: Json) => unless(json.boolean(), usual);

/** For an option of which only the default is supported. */
const only =
  (...usual: string[]) =>
  (json: Json): undefined => {
    if (json.value === null || usual.includes(json.text())) return undefined;
    throw json.refuse(`${quote(json.text())} is not supported. Leave this option out.`, 'UNSUPPORTED');
  };

function analyzerName(json: Json, _: string, analysis: Analysis): string | undefined {
  if (json.value === 'default') return undefined;
  analysis.analyzer(json);
  return json.string();
}

const OPTIONS: Readonly<Record<string, Option>> = {
  analyzer: { types: [...TEXTS, 'completion'], read: analyzerName },
  search_analyzer: { types: [...TEXTS, 'completion'], read: analyzerName, canChange: true },
  normalizer: {
    types: KEYWORDS,
    read: (json, _, analysis) => (json.value === null ? undefined : analysis.normalizer(json) && json.string()),
  },
  format: {
    types: DATES,
    read: (json, type) =>
      parseFormat(json) && unless(json.string(), type === 'date' ? 'strict_date_optional_time||epoch_millis' : ''),
  },
  // OpenSearch lists this beside a format that it has detected. It is that format's first part, as it is here.
  print_format: { types: DATES, read: (json) => void parseFormat(json) },
  ignore_above: { types: KEYWORDS, read: (json) => unless(json.integer(0), 2 ** 31 - 1), canChange: true },
  ignore_malformed: {
    types: [...NUMBERS, ...DATES, 'ip', 'geo_point'],
    read: (json) => json.boolean(),
    canChange: true,
  },
  coerce: { types: NUMBERS, read: (json) => json.boolean(), canChange: true },
  null_value: {
    types: [...KEYWORDS, ...NUMBERS, ...DATES, 'boolean', 'ip', 'geo_point'],
    read: (json) => json.value ?? undefined,
  },
  scaling_factor: { types: ['scaled_float'], read: (json) => json.number(Number.MIN_VALUE) },
  eager_global_ordinals: { types: [...KEYWORDS, ...TEXTS], read: flag(false), canChange: true },
  copy_to: {
    types: ALL,
    read: (json) => (json.strings(LIMITS.listedFields).length > 0 ? json.strings(LIMITS.listedFields) : undefined),
    canChange: true,
  },
  meta: {
    types: ALL,
    read: (json) =>
      json.entries().length > 0
        ? Object.fromEntries(json.entries().map(([key, value]) => [key, value.string()]))
        : undefined,
    canChange: true,
  },
  index: { types: ALL, read: flag(true) },
  store: { types: ALL, read: flag(false) },
  doc_values: { types: ALL, read: (json, type) => flag(![...TEXTS, 'binary'].includes(type))(json) },
  norms: { types: [...TEXTS, ...KEYWORDS], read: (json, type) => flag(TEXTS.includes(type))(json), canChange: true },
  index_options: {
    types: [...TEXTS, ...KEYWORDS],
    read: (json, type) =>
      TEXTS.includes(type)
        ? unless(json.choice(['docs', 'freqs', 'positions', 'offsets']), 'positions')
        : unless(json.choice(['docs', 'freqs']), 'docs'),
  },
  fielddata: { types: TEXTS, read: flag(false), canChange: true },
  term_vector: { types: TEXTS, read: (json) => unless(json.string(), 'no') },
  index_phrases: { types: TEXTS, read: flag(false) },
  index_prefixes: {
    types: TEXTS,
    read(json) {
      const { min_chars: least, max_chars: most } = json.members(['min_chars', 'max_chars']);
      return { min_chars: least?.integer(1) ?? 2, max_chars: most?.integer(1) ?? 5 };
    },
  },
  skip_list: { types: [...NUMBERS, ...DATES], read: flag(false) },
  value: { types: ['constant_keyword'], read: (json) => json.string() },
  path: { types: ['alias'], read: (json) => json.string(), canChange: true },
  max_shingle_size: {
    types: ['search_as_you_type'],
    read: (json) => Number(json.holding(json.text()).choice(words('2 3 4'))),
  },
  preserve_separators: { types: ['completion'], read: (json) => json.boolean() },
  preserve_position_increments: { types: ['completion'], read: (json) => json.boolean() },
  max_input_length: { types: ['completion'], read: (json) => json.integer(1), canChange: true },
  boost: { types: ALL, read: only('1') },
  similarity: { types: [...TEXTS, ...KEYWORDS], read: only('BM25') },
  position_increment_gap: { types: TEXTS, read: only('100') },
  split_queries_on_whitespace: { types: KEYWORDS, read: only('false') },
  ignore_z_value: { types: ['geo_point'], read: only('true') },
  locale: { types: DATES, read: only('', 'ROOT', 'en', 'en_US', 'en-US') },
};

/** The options that a type must have. */
const REQUIRED = new Map([
  ['scaled_float', 'scaling_factor'],
  ['constant_keyword', 'value'],
  ['alias', 'path'],
]);

/** The options that a type shows even at their defaults. */
const SHOWN = new Map<string, object>([
  [
    'completion',
    { analyzer: 'simple', preserve_separators: true, preserve_position_increments: true, max_input_length: 50 },
  ],
  ['search_as_you_type', { doc_values: false, max_shingle_size: 3 }],
]);

export const canChange = (option: string): boolean => OPTIONS[option]?.canChange ?? false;

/** Reads a field's mapping, and gives its sub-fields unread. */
export function parseField(json: Json, analysis: Analysis): { definition: FieldDefinition; fields: Json | undefined } {
  const { type: given, fields, ...members } = json.members(['type', 'fields', ...Object.keys(OPTIONS)]);
  const type = json.required('type', given).string();
  if (!COLUMN_TYPES.has(type) && type !== 'alias') throw json.unknown('field type', type, [...ALL, 'alias', 'nested']);
  const required = REQUIRED.get(type);
  if (required) json.required(required, members[required]);
  const printed = members.print_format;
  if (printed && printed.value !== (members.format?.string() ?? 'strict_date_optional_time').split('||')[0])
    throw printed.refuse('only the first part of the format is supported here.', 'UNSUPPORTED');
  const options = Object.entries(members as Record<string, Json>).flatMap(([name, member]) => {
    if (!OPTIONS[name].types.includes(type)) throw member.refuse(`a field of type ${type} has no such option.`);
    const value = OPTIONS[name].read(member, type, analysis);
    return value === undefined ? [] : [[name, value]];
  });
  return { definition: { type, ...SHOWN.get(type), ...Object.fromEntries(options) }, fields };
}
