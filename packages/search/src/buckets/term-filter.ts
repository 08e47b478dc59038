import { VARCHAR } from '@ordinaldb/columns';
import {
  and,
  cast,
  constant,
  type Expression,
  FALSE,
  isNull,
  isTrue,
  not,
  or,
  TRUE,
  unlessLonger,
} from '@ordinaldb/exec';
import type { FieldOptions } from '../aggregations/field-options.ts';
import { isOneOf } from '../aggregations/scope.ts';
import { inPart, requireType } from '../fields/values.ts';
import { matchesPattern, translatePattern } from '../queries/pattern.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

/** A set of terms: whether a key is in it, and whether the `missing` value is. */
interface TermSet {
  has(key: Expression): Expression;
  readonly hasMissing: Expression;
}

function parseTermSet(json: Json, { field, missing, dates }: FieldOptions): TermSet {
  if (json.isObject) {
    const members = json.members(['partition', 'num_partitions']);
    const [part, count] = [
      json.required('partition', members.partition).integer(0),
      json.required('num_partitions', members.num_partitions).integer(1),
    ];
    const has = (key: Expression): Expression => inPart(cast(key, VARCHAR), part, count);
    return { has, hasMissing: missing ? has(constant(String(missing.term), VARCHAR)) : FALSE };
  }
  if (typeof json.value === 'string') {
    requireType(field, ['keyword'], json, 'a pattern');
    const pattern = translatePattern(json);
    const has = (key: Expression): Expression => matchesPattern(key, pattern);
    return { has, hasMissing: missing ? has(constant(missing.term, VARCHAR)) : FALSE };
  }
  const literals = json.items(LIMITS.listedValues).map((item) => field.type.literal(item, dates));
  const values = [...new Set(literals.flatMap(({ stored }) => stored ?? []))];
  return {
    has: (key) => isOneOf(key, values),
    hasMissing: literals.some(({ term }) => term === missing?.term) ? TRUE : FALSE,
  };
}

/**
 * Compiles `include` and `exclude` to a test of whether a group may be a bucket. It is meant for groups rather than
 * rows, so it runs once per term. The NULL group is the `missing` bucket, or else none.
 */
export function termFilter(options: FieldOptions, include?: Json, exclude?: Json): (key: Expression) => Expression {
  const included = include && parseTermSet(include, options);
  const excluded = exclude && parseTermSet(exclude, options);
  const passes = (test: (set: TermSet) => Expression): Expression[] => [
    ...(included ? [test(included)] : []),
    ...(excluded ? [not(isTrue(test(excluded)))] : []),
  ];
  return (key) => {
    if (options.missing && !included && !excluded) return TRUE;
    const { longest } = options.field;
    const isAdmittedTerm = and([
      not(isNull(longest === undefined ? key : unlessLonger(key, longest))),
      ...passes((set) => set.has(key)),
    ]);
    return options.missing
      ? or([isAdmittedTerm, and([isNull(key), ...passes((set) => set.hasMissing)])])
      : isAdmittedTerm;
  };
}
