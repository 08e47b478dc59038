/** What a search needs of every row. SQL cannot call these, and their `settings` are more than a constant could hold. */

import { compact, DOUBLE, type Flat, flatten, itemType, list, listOf } from '@ordinaldb/columns';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../../plan/expression.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import { type BucketRule, roundToBuckets } from './buckets.ts';
import { DOCUMENT_FUNCTIONS } from './documents.ts';
import { type LookupRun, lookUp, lookUpObjects } from './lookup.ts';
import { measureEach, type PointMeasure } from './points.ts';
import { asDoubles, dropLongTexts, type Summary, summarizeLists } from './values.ts';

/** The DOUBLE that some runs have for a row's position, or NULL. */
export function lookup(position: Expression, runs: readonly LookupRun[]): Expression {
  return { kind: 'call', name: 'score_at', type: DOUBLE, args: [position], settings: runs };
}

/** The DOUBLEs that some runs have for the nested objects of a row, each at its object's number, or NULL. */
export function lookupObjects(position: Expression, runs: readonly LookupRun[]): Expression {
  return { kind: 'call', name: 'object_scores_at', type: listOf(DOUBLE), args: [position], settings: runs };
}

/** Where the bucket of a number, or of each in a list, starts. Dates count as milliseconds. */
export function bucketOf(value: Expression, rule: BucketRule): Expression {
  const type = value.type.kind === 'list' ? listOf(DOUBLE) : DOUBLE;
  return { kind: 'call', name: 'histogram_bucket', type, args: [value], settings: rule };
}

/** A text or a list of them, with NULL for those of more than `longest` UTF-16 units. */
export function unlessLonger(text: Expression, longest: number): Expression {
  return { kind: 'call', name: 'unless_longer', type: text.type, args: [text], settings: longest };
}

/** Of the numbers or dates in a list, as a DOUBLE. NULL if it has none. */
export function listSummary(summary: Summary, items: Expression): Expression {
  return { kind: 'call', name: 'summarize_list', type: DOUBLE, args: [items], settings: summary };
}

/** How far a number, or each in a list, is from an origin. Dates count as milliseconds. */
export function distanceTo(value: Expression, origin: number): Expression {
  const type = value.type.kind === 'list' ? listOf(DOUBLE) : DOUBLE;
  return { kind: 'call', name: 'distance_to', type, args: [value], settings: origin };
}

/** Stands for a value, and fails the query at the first row that needs it. */
export function failWith(value: Expression, message: string): Expression {
  return { kind: 'call', name: 'fail_with', type: value.type, args: [value], settings: message };
}

/** Only the functions of this folder make these calls, so no arguments resolve. */
const forSearch = (implement: Implementation): ScalarFunction => ({
  resolve: () => undefined,
  implement,
  internal: true,
});

/** Changes a scalar, or each item of a list. */
function eachItem(prepare: (call: Call) => (space: Workspace, values: Flat) => Flat): ScalarFunction {
  return forSearch((call) => {
    const change = prepare(call);
    return (space, [operand]) => {
      if (operand.form !== 'list') return change(space, flatten(space, operand));
      const { spans, items } = compact(space, operand);
      return list(spans, change(space, flatten(space, items)));
    };
  });
}

export const SEARCH: Functions = {
  ...Object.fromEntries(Object.entries(DOCUMENT_FUNCTIONS).map(([name, implement]) => [name, forSearch(implement)])),
  measure_points: eachItem(({ settings }) => measureEach(settings as PointMeasure)),
  distance_to: eachItem(({ settings, args }) => (space, values) => {
    const result = asDoubles(space, values, itemType(args[0].type));
    const doubles = new Float64Array(space.heap.buffer, result.address, result.length);
    for (let row = 0; row < doubles.length; row++) doubles[row] = Math.abs(doubles[row] - (settings as number));
    return result;
  }),
  fail_with: {
    ...forSearch(({ settings }) => () => {
      throw new OrdinalError('BAD_VALUE', settings as string);
    }),
    takesNulls: true,
    volatile: true,
  },
  score_at: eachItem(
    ({ settings }) =>
      (space, positions) =>
        lookUp(space, settings as LookupRun[], positions),
  ),
  object_scores_at: forSearch(
    ({ settings }) =>
      (space, [positions]) =>
        lookUpObjects(space, settings as LookupRun[], flatten(space, positions)),
  ),
  histogram_bucket: eachItem(({ settings, args }) => roundToBuckets(settings as BucketRule, itemType(args[0].type))),
  unless_longer: eachItem(
    ({ settings }) =>
      (space, texts) =>
        dropLongTexts(space, texts, settings as number),
  ),
  summarize_list: forSearch(
    ({ settings, args }) =>
      (space, [lists]) =>
        summarizeLists(space, lists, itemType(args[0].type), settings as Summary),
  ),
};
