/**
 * Functions of one operand that work a vector at a time, for what a search needs of every row. Unlike the functions of
 * the catalog they have no name in SQL, so their settings may hold addresses.
 */

import { compact, DOUBLE, type Flat, flatten, itemType, list, listOf, type Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import type { Expression, Routine } from '../plan/expression.ts';
import { type BucketRule, roundToBuckets } from './buckets.ts';
import { type LookupRun, lookUp } from './lookup.ts';
import { dropLongTexts, summarizeLists } from './values.ts';

export type RoutineCall =
  | { readonly name: 'lookup'; readonly runs: readonly LookupRun[] }
  | { readonly name: 'bucket'; readonly rule: BucketRule }
  | { readonly name: 'short'; readonly longest: number }
  | { readonly name: 'sum' | 'avg' | 'median' };

/** The DOUBLE that some runs have for a row's position, or NULL. */
export function lookup(position: Expression, runs: readonly LookupRun[]): Expression {
  return { kind: 'routine', type: DOUBLE, args: [position], call: { name: 'lookup', runs } };
}

/** Where the bucket of a number, or of each in a list, starts. Dates count as milliseconds. */
export function bucketOf(value: Expression, rule: BucketRule): Expression {
  const type = value.type.kind === 'list' ? listOf(DOUBLE) : DOUBLE;
  return { kind: 'routine', type, args: [value], call: { name: 'bucket', rule } };
}

/** A text or a list of them, with NULL for those of more than `longest` UTF-16 units. */
export function unlessLonger(text: Expression, longest: number): Expression {
  return { kind: 'routine', type: text.type, args: [text], call: { name: 'short', longest } };
}

/** Of the numbers or dates in a list, as a DOUBLE. NULL if it has none. */
export function listSummary(name: 'sum' | 'avg' | 'median', items: Expression): Expression {
  return { kind: 'routine', type: DOUBLE, args: [items], call: { name } };
}

export function compileRoutine(space: Workspace, { call, args }: Routine): (operand: Vector) => Vector {
  const type = itemType(args[0].type);
  const eachItem =
    (change: (values: Flat) => Flat) =>
    (operand: Vector): Vector => {
      if (operand.form !== 'list') return change(flatten(space, operand));
      const { spans, items } = compact(space, operand);
      return list(spans, change(flatten(space, items)));
    };
  switch (call.name) {
    case 'lookup':
      return eachItem((positions) => lookUp(space, call.runs, positions));
    case 'bucket':
      return eachItem(roundToBuckets(space, call.rule, type));
    case 'short':
      return eachItem((texts) => dropLongTexts(space, texts, call.longest));
    default:
      return (lists) => summarizeLists(space, lists, type, call.name);
  }
}
