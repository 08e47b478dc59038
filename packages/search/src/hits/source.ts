/** A hit's `_source`: which parts of it were asked for, and what it is for a row that has no JSON of its own. */

import type { Scalar, ScalarType, Value } from '@ordinaldb/columns';
import { formatValue, itemType, shortestFloat } from '@ordinaldb/columns';
import { printInstant } from '../buckets/intervals.ts';
import { dateNotation } from '../dates/notation.ts';
import { termOf } from '../fields/field-type.ts';
import type { Field } from '../fields/mapping.ts';
import type { Json } from '../request/json.ts';
import { isRecord, setMember } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';

export type SourceFilter = (source: Record<string, unknown>) => Record<string, unknown>;

/** Gives `undefined` if no source is wanted. */
export function parseSourceFilter(json: Json | undefined): SourceFilter | undefined {
  if (!json || [true, 'true'].includes(json.value as string)) return (source) => source;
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
      const items = value.map((item) => filter(item, path)).filter((item) => item !== undefined);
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
  if (type.kind === 'date') return formatValue(value, type);
  if (type.kind === 'timestamp') return printInstant(Number(termOf(value, type)), dateNotation(0));
  if (type.kind === 'float') return shortestFloat(value as number);
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  return typeof value === 'bigint' ? termOf(value, type) : value;
}

/** Dotted names become objects, unless a value stands where the object would. NULLs are left out. */
export function sourceOfRow(fields: readonly Field[], row: (field: Field) => Value): Record<string, unknown> {
  const source: Record<string, unknown> = {};
  const names = new Set(fields.map(({ name }) => name));
  for (const field of fields) {
    const [value, type] = [row(field), itemType(field.stored.type)];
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
