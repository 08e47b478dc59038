/** A `buckets_path` names a number in a bucket: `_count`, `_key`, `metric`, `metric.member`, `metric[member]` or `filter>path`. */

import { suggest } from '@ordinaldb/runtime';
import type { Bucketing, Named, Reported } from '../aggregations/aggregation.ts';
import type { Json } from '../request/json.ts';
import { ownMember, quote } from '../request/json.ts';
import { numberFormat } from '../response/numbers.ts';

const SPECIAL = ['_count', '_key'];

function parseStep(step: string): [name: string, member?: string] {
  const [, name, inBrackets, afterDot] = /^(.+?)(?:\[(.+)\]|\.(.+))?$/s.exec(step) ?? [];
  return [name ?? '', inBrackets ?? afterDot];
}

/** A name may itself have a dot. */
function stepIn(step: string, has: (name: string) => boolean): [name: string, member?: string] {
  return has(step) ? [step] : parseStep(step);
}

/** The aggregations, with each pipeline after those that it reads. Refuses a path that leads nowhere. */
export function inOrderOfNeed(all: readonly Named[]): Named[] {
  const ordered = new Set(all.filter(({ aggregation }) => aggregation.kind !== 'pipeline'));
  const visit = (named: Named, waiting: readonly Named[]): void => {
    if (ordered.has(named) || named.aggregation.kind !== 'pipeline') return;
    for (const path of named.aggregation.paths) {
      const first = checkPath(path, all, named.aggregation.inBucket !== undefined);
      if (first && [...waiting, named].includes(first)) throw invalid(path, 'this path leads back to itself.');
      if (first) visit(first, [...waiting, named]);
    }
    ordered.add(named);
  };
  for (const named of all) visit(named, []);
  return [...ordered];
}

const invalid = (path: Json, problem: string): Error => path.as('action_request_validation_exception').refuse(problem);

/** Gives the sibling at which the path starts. One that `crosses` buckets has one step with a list of them. */
function checkPath(path: Json, siblings: readonly Named[], crosses: boolean): Named | undefined {
  const steps = path.string().split('>');
  let [level, first, listCount]: [readonly Named[], Named | undefined, number] = [siblings, undefined, 0];
  for (const [index, step] of steps.entries()) {
    const isLast = index === steps.length - 1;
    if (isLast && SPECIAL.includes(step)) break;
    const names = level.map(({ name }) => name);
    const [name, member] = stepIn(step, (whole) => names.includes(whole));
    const named = level.find((candidate) => candidate.name === name);
    if (!named) throw invalid(path, `there is no aggregation ${quote(name)} here.${suggest(name, names)}`);
    const { aggregation } = named;
    if (aggregation.kind === 'metric') {
      const known = [...aggregation.calls.keys(), ...(aggregation.derived?.keys() ?? [])];
      if (![member ?? 'value', `${member}.0`].some((each) => known.includes(each)))
        throw invalid(path, `${quote(name)} has the values ${known.join(', ')}. Name one.`);
    }
    listCount += Number(aggregation.kind === 'bucketing' && aggregation.makes !== 'bucket');
    first ??= named;
    level = named.children;
  }
  if (listCount === Number(crosses)) return first;
  throw invalid(
    path,
    crosses ? 'the path must pass through one aggregation of several buckets.' : 'the path must lead to one number.',
  );
}

/** The aggregation of several buckets that a path passes through. */
export function listOnPath(siblings: readonly Named[], path: string): Named {
  const [step, ...rest] = path.split('>');
  const [name] = stepIn(step, (whole) => siblings.some((sibling) => sibling.name === whole));
  const named = siblings.find((sibling) => sibling.name === name) as Named;
  return (named.aggregation as Bucketing).makes === 'bucket' ? listOnPath(named.children, rest.join('>')) : named;
}

/** The buckets of the list that a path passes through, and the rest of the path. */
export function bucketsOnPath(bucket: Reported, path: string): [buckets: Reported[], rest: string] {
  const [step, ...rest] = path.split('>');
  const [name, member] = stepIn(step, (whole) => Object.hasOwn(bucket, whole));
  const result = bucket[name] as Reported;
  return Array.isArray(result.buckets)
    ? [result.buckets, rest.join('>') || (member ?? '_count')]
    : bucketsOnPath(result, rest.join('>'));
}

/** `undefined` where a pipeline gave the bucket no result. */
export function valueAt(bucket: Reported, path: string): unknown {
  const [step, ...rest] = path.split('>');
  if (SPECIAL.includes(step)) return step === '_key' ? bucket.key : bucket.doc_count;
  const [name, member = 'value'] = stepIn(step, (whole) => Object.hasOwn(bucket, whole));
  const result = ownMember(bucket, name) as Reported | undefined;
  if (!result || rest.length > 0) return result && valueAt(result, rest.join('>'));
  if ('doc_count' in result) return result.doc_count;
  if (!result.values)
    return ownMember(result, member) ?? ownMember(result.std_deviation_bounds, member.replace('std_', '')) ?? null;
  const values = Array.isArray(result.values)
    ? result.values.map(({ key, value }) => [key, value])
    : Object.entries(result.values);
  return values.find(([key]) => Number(key) === Number(member))?.[1];
}

/** Reads a path in a bucket. A gap, which is an empty bucket or no value, gives NaN unless the policy fills it. */
export function pathReader(policy: Json | undefined): (bucket: Reported, path: string) => number {
  const name = policy?.choice(['skip', 'insert_zeros', 'keep_values']) ?? 'skip';
  return (bucket, path) => {
    const value = Number(valueAt(bucket, path) ?? Number.NaN);
    const isGap =
      !Number.isFinite(value) || (bucket.doc_count === 0 && !SPECIAL.includes(path) && name !== 'keep_values');
    return isGap ? (name === 'insert_zeros' ? 0 : Number.NaN) : value;
  };
}

/** JSON has no NaN. */
export const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** Makes the result of a pipeline of one number, which a `format` also gives as text. */
export function valueResult(format: Json | undefined): (value: number) => { value: number | null } {
  const print = format && numberFormat(format);
  return (value) => ({
    value: orNull(value),
    ...(print && Number.isFinite(value) && { value_as_string: print(value) }),
  });
}
