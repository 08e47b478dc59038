/** The mapping that a new field gets from its first value, by Elasticsearch's rules. */

import { parseDouble } from '@ordinaldb/columns';
import { RE2JS } from 're2js';
import type { Analysis } from '../analysis/settings.ts';
import { parseFormat } from '../dates/format.ts';
import { UTC } from '../dates/instant.ts';
import { isRecord, Json, type Subject } from '../request/json.ts';
import { Numeral } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';
import type { ObjectDefinition } from './definitions.ts';
import { parseField } from './field-options.ts';

export const MAPPING: Subject = { name: 'Mapping', errorType: 'mapper_parsing_exception' };

type Mapping = { readonly type?: string } & Record<string, unknown>;

/** What each kind of JSON value is mapped as when no template matches it. */
const DEFAULTS = {
  string: { type: 'text', fields: { keyword: { type: 'keyword', ignore_above: 256 } } },
  long: { type: 'long' },
  double: { type: 'float' },
  boolean: { type: 'boolean' },
  date: { type: 'date' },
  binary: { type: 'binary' },
  object: { type: 'object' },
} as const;
type Kind = keyof typeof DEFAULTS;

const ISO_FORMAT = 'strict_date_optional_time';
const DATE_FORMATS = [ISO_FORMAT, 'yyyy/MM/dd HH:mm:ss||yyyy/MM/dd||epoch_millis'];
const TEMPLATE_KEYS = [
  'match_mapping_type',
  'unmatch_mapping_type',
  'match',
  'unmatch',
  'path_match',
  'path_unmatch',
  'match_pattern',
  'mapping',
] as const;

interface Template {
  readonly mapping: Json;
  matches(name: string, kind: Kind): boolean;
}

function anyRegex(json: Json): (name: string) => boolean {
  const compiled = json.oneOrMany(LIMITS.listedFields).map((item) => {
    const pattern = item.string();
    try {
      return RE2JS.compile(pattern);
    } catch (error) {
      throw item.refuse(`this regular expression is not supported: ${(error as Error).message}.`, 'UNSUPPORTED');
    }
  });
  return (name) => compiled.some((regex) => regex.matches(name));
}

function parseTemplate(json: Json): Template {
  const [, body] = json.only('template');
  const members = body.members(TEMPLATE_KEYS);
  const mapping = body.required('mapping', members.mapping);
  mapping.entries();
  const isRegex = members.match_pattern?.choice(['simple', 'regex']) === 'regex';
  const ofNames = (patterns: Json | undefined) =>
    patterns && (isRegex ? anyRegex(patterns) : anyWildcard(patterns.strings(LIMITS.listedFields)));
  const ofKinds = (kinds: Json | undefined) =>
    kinds &&
    anyWildcard(kinds.oneOrMany(LIMITS.listedFields).map((one) => one.choice(['*', ...Object.keys(DEFAULTS)])));
  const [isKind, isOtherKind] = [members.match_mapping_type, members.unmatch_mapping_type].map(ofKinds);
  const [isKey, isOtherKey] = [members.match, members.unmatch].map(ofNames);
  const [isPath, isOtherPath] = [members.path_match, members.path_unmatch].map(ofNames);
  return {
    mapping,
    matches(name, kind) {
      const key = lastStep(name);
      const isWanted = (isKind?.(kind) ?? true) && (isKey?.(key) ?? true) && (isPath?.(name) ?? true);
      return isWanted && !isOtherKind?.(kind) && !isOtherKey?.(key) && !isOtherPath?.(name);
    },
  };
}

const lastStep = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** Refuses a template that no document could use. One with placeholders can be checked only against a document. */
export function checkTemplate(json: Json, analysis: Analysis): void {
  const { mapping } = parseTemplate(json);
  const { type = 'object' } = mapping.value as Mapping;
  if (type === 'object' || type === 'nested' || /\{(name|dynamic_?[tT]ype)\}/.test(JSON.stringify(mapping.value)))
    return;
  parseField(mapping, analysis);
}

function filled(value: unknown, fill: (text: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => filled(item, fill));
  if (!isRecord(value)) return typeof value === 'string' ? fill(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [fill(key), filled(item, fill)]));
}

/** The rules of one index. */
export class DynamicMapping {
  readonly #root: ObjectDefinition;
  readonly #templates: readonly Template[];

  constructor(root: ObjectDefinition) {
    this.#root = root;
    this.#templates = (root.dynamic_templates ?? []).map((template) => parseTemplate(new Json(template, MAPPING)));
  }

  /** A number must have its spelling, since `1.0` is no integer. An array counts as an object. */
  of(name: string, value: unknown): { mapping: Mapping; isOfTemplate: boolean } {
    const { kind, format } = this.#detect(value);
    const { type } = DEFAULTS[kind];
    const template = this.#templates.find(({ matches }) => matches(name, kind));
    const fill = (text: string): string =>
      text.replaceAll('{name}', () => lastStep(name)).replace(/\{dynamic(_t|T)ype\}/g, type);
    const mapping: Mapping = template ? { type, ...(filled(template.mapping.value, fill) as Mapping) } : DEFAULTS[kind];
    const hasFormat = format !== undefined && format !== ISO_FORMAT && mapping.type?.startsWith('date');
    return { mapping: hasFormat ? { format, ...mapping } : mapping, isOfTemplate: template !== undefined };
  }

  #detect(value: unknown): { kind: Kind; format?: string } {
    if (typeof value === 'boolean') return { kind: 'boolean' };
    if (typeof value === 'object' && !(value instanceof Numeral)) return { kind: 'object' };
    const text = String(value);
    const numberKind = /^[-+]?\d+$/.test(text) ? 'long' : 'double';
    if (typeof value !== 'string') return { kind: numberKind };
    const { numeric_detection: numbers, date_detection: dates = true, dynamic_date_formats: formats } = this.#root;
    if (Number.isFinite(parseDouble(text))) return { kind: numbers ? numberKind : 'string' };
    const fits = (format: string): boolean => parseFormat(new Json(format)).parse(text, false, UTC) !== undefined;
    const format = dates ? (formats ?? DATE_FORMATS).find(fits) : undefined;
    return { kind: format === undefined ? 'string' : 'date', format };
  }
}
