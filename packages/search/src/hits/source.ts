/** A hit's `_source`: which parts of it were asked for, and what it is for a row that has no JSON of its own. */

import type { Scalar, ScalarType, Value } from '@ordinaldb/columns';
import { blobBytes, formatValue, isTimestamp, itemType, JSON_TYPE, parseJson, shortestFloat } from '@ordinaldb/columns';
import { dateNotation, printInstant } from '../dates/notation.ts';
import type { Field } from '../fields/field.ts';
import { termOf } from '../fields/field-type.ts';
import type { Json } from '../request/json.ts';
import { isRecord, setMember } from '../request/json.ts';
import { parseNumerals, sourceOf, writeJson } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';

export type SourceFilter = (source: Record<string, unknown>) => Record<string, unknown>;

export const WHOLE: SourceFilter = (source) => source;

const isEmpty = (value: unknown): boolean =>
  (isRecord(value) || Array.isArray(value)) && Object.keys(value).length === 0;

/** Gives `undefined` if no source is wanted. */
export function parseSourceFilter(json: Json | undefined): SourceFilter | undefined {
  if (!json || [true, 'true'].includes(json.value as string)) return WHOLE;
  if ([false, 'false'].includes(json.value as string)) return undefined;
  const members = json.isObject ? json.members(['includes', 'excludes', 'include', 'exclude']) : { includes: json };
  const [includes, excludes] = [members.includes ?? members.include, members.excludes ?? members.exclude].map(
    (list) => list?.strings(LIMITS.listedFields) ?? [],
  );
  const [isIncluded, isExcluded] = [includes, excludes].map((patterns) =>
    anyWildcard(patterns.flatMap((pattern) => [pattern, `${pattern}.*`])),
  );

  // Gives `undefined` for a value of which nothing is left.
  const filter = (value: unknown, path: string): unknown => {
    if (path && isExcluded(path)) return undefined;
    const isWanted = includes.length === 0 || isIncluded(path);
    if (Array.isArray(value)) {
      const items = value.map((item) => filter(item, path)).filter((item) => item !== undefined && !isEmpty(item));
      return items.length > 0 || isWanted ? items : undefined;
    }
    if (!isRecord(value)) return isWanted ? value : undefined;
    const entries = Object.entries(value)
      .map(([key, item]) => [key, filter(item, path ? `${path}.${key}` : key)])
      .filter(([, item]) => item !== undefined);
    return entries.length > 0 || isWanted ? Object.fromEntries(entries) : undefined;
  };
  return (source) => (filter(source, '') ?? {}) as Record<string, unknown>;
}

export function showValue(value: Scalar, type: ScalarType): unknown {
  if (['date', 'time', 'interval', 'uuid', 'enum'].includes(type.kind)) return formatValue(value, type);
  if (type.kind === 'json') return parseJson(value as string);
  if (type.kind === 'blob') return Buffer.from(blobBytes(value as string)).toString('base64');
  if (isTimestamp(type)) return printInstant(Number(termOf(value, type)), dateNotation(0));
  if (type.kind === 'float') return shortestFloat(value as number);
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  return typeof value === 'bigint' ? termOf(value, type) : value;
}

/** Dotted names become objects, unless a value stands where the object would. NULLs are left out. */
export function sourceOfRow(fields: readonly Field[], row: (field: Field) => Value): Record<string, unknown> {
  const source: Record<string, unknown> = {};
  const names = new Set(fields.map(({ name }) => name));
  for (const field of fields) {
    const [value, type] = [row(field), field.isJson ? JSON_TYPE : itemType(field.stored.type)];
    if (value === null) continue;
    const steps = field.name.split('.');
    const isFlat = steps.some((step, end) => step === '' || names.has(steps.slice(0, end).join('.')));
    const last = isFlat ? field.name : (steps.pop() as string);
    let object = source;
    for (const step of isFlat ? [] : steps) {
      if (!Object.hasOwn(object, step)) setMember(object, step, {});
      object = object[step] as Record<string, unknown>;
    }
    setMember(
      object,
      last,
      Array.isArray(value)
        ? value.map((item) => (item === null ? null : showValue(item, type)))
        : showValue(value as Scalar, type),
    );
  }
  return source;
}

/** The values at a dotted path of a source, through its arrays. A key may have dots of its own, and a point be a pair. */
export function valuesAtPath(value: unknown, path: string, keepsPairs = false): unknown[] {
  const isPair = keepsPairs && path === '' && Array.isArray(value) && typeof value[0] === 'number';
  if (Array.isArray(value) && !isPair) return value.flatMap((item) => valuesAtPath(item, path, keepsPairs));
  if (path === '') return [value];
  return Object.entries(isRecord(value) ? value : {})
    .filter(([key]) => path === key || path.startsWith(`${key}.`))
    .flatMap(([key, item]) => valuesAtPath(item, path.slice(key.length + 1), keepsPairs));
}

/** A nested object of a source, by its number among those of the last of some paths, each of which is inside the one before. */
export function nestedObject(text: string | null, paths: readonly string[], number: number) {
  let found: { value: unknown; places: object[] }[] = [{ value: parseNumerals(text || '{}'), places: [] }];
  for (const [level, path] of paths.entries()) {
    const field = level === 0 ? path : path.slice(paths[level - 1].length + 1);
    found = found.flatMap(({ value, places }) =>
      valuesAtPath(value, field)
        .filter(isRecord)
        .map((object, offset) => ({ value: object, places: [...places, { field, offset }] })),
    );
  }
  const path = paths[paths.length - 1];
  const { value = {}, places = [{ field: path, offset: number }] } = found[number] ?? {};
  const source = { [path]: value };
  return {
    source,
    identity: places.reduceRight((inner, place) => ({ ...place, _nested: inner })),
    filtered: (filter: SourceFilter) => sourceOf(writeJson(filter(source)[path] ?? {})),
  };
}
