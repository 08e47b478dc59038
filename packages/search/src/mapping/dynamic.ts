/** The mapping that a new field gets from its first value. */

import { DEFAULT_FORMAT } from '../dates/format.ts';
import { UTC } from '../dates/instant.ts';
import { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { MAPPING } from './declare.ts';
import type { DeclaredObject } from './definitions.ts';

const DEFAULTS: Record<string, object> = {
  string: { type: 'text', fields: { keyword: { type: 'keyword', ignore_above: 256 } } },
  long: { type: 'long' },
  double: { type: 'float' },
  boolean: { type: 'boolean' },
  date: { type: 'date' },
};
const ISO_DATE = /^\d{4}-\d\d(-\d\d(T.*)?)?$/;
const SLASHED_DATE = /^\d{4}\/\d\d\/\d\d( \d\d:\d\d:\d\d)?$/;
const SLASHED_FORMAT = 'yyyy/MM/dd HH:mm:ss||yyyy/MM/dd||epoch_millis';

/** Gives the template's mapping for a field that it matches. */
export function parseTemplate(json: Json): (name: string, kind: string) => object | undefined {
  const [, body] = json.only('template');
  const members = body.members(['match_mapping_type', 'match', 'unmatch', 'path_match', 'path_unmatch', 'mapping']);
  const mapping = body.required('mapping', members.mapping);
  mapping.entries();
  const fits = (patterns: Json | undefined, text: string, otherwise: boolean): boolean =>
    patterns ? anyWildcard(patterns.strings(LIMITS.listedFields))(text) : otherwise;
  return (name, kind) => {
    const key = name.slice(name.lastIndexOf('.') + 1);
    const isMatch =
      fits(members.match_mapping_type, kind, true) &&
      fits(members.match, key, true) &&
      fits(members.path_match, name, true) &&
      !fits(members.unmatch, key, false) &&
      !fits(members.path_unmatch, name, false);
    const { type } = DEFAULTS[kind] as { type: string };
    const given = mapping.value as { type?: string };
    return isMatch ? { ...given, type: (given.type ?? type).replace('{dynamic_type}', type) } : undefined;
  };
}

/** `isFraction` tells 1.0 from 1, which are the same value. */
export function dynamicMapping(
  name: string,
  value: unknown,
  isFraction: boolean,
  root: DeclaredObject['definition'] = {},
): object {
  const mayBeDate = typeof value === 'string' && root.date_detection !== false;
  const isSlashed = mayBeDate && SLASHED_DATE.test(value);
  const isDate =
    isSlashed || (mayBeDate && ISO_DATE.test(value) && DEFAULT_FORMAT.parse(value, false, UTC) !== undefined);
  const isWhole = typeof value === 'bigint' || (Number.isSafeInteger(value) && !isFraction);
  const kind = isDate ? 'date' : isWhole ? 'long' : typeof value === 'number' ? 'double' : typeof value;
  for (const template of root.dynamic_templates ?? []) {
    const mapping = parseTemplate(new Json(template, MAPPING))(name, kind);
    if (mapping) return mapping;
  }
  return isSlashed ? { type: 'date', format: SLASHED_FORMAT } : DEFAULTS[kind];
}
