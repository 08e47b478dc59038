/** Values are compared by their layout, but '1 day' equals '24 hours'. So a test of intervals is one of their keys. */

import { hasComparisonKey, intervalLength } from '@ordinaldb/columns';
import { call } from '../functions/scalar/catalog.ts';
import { type Expression, isIn, mapArgs } from '../plan/expression.ts';

export const needsKey = ({ type }: Expression): boolean => hasComparisonKey(type);
export const keyOf = (value: Expression): Expression => (needsKey(value) ? call('comparison_key', [value]) : value);

/** `IS NULL` goes along, so that a null-safe equality is still known as one. */
export function testOfKeys(node: Expression): Expression {
  if (node.kind === 'compare' || node.kind === 'isNull') return mapArgs(node, keyOf);
  if (node.kind !== 'in' || !needsKey(node.args[0])) return node;
  return isIn(keyOf(node.args[0]), [...new Set((node.values as bigint[]).map(intervalLength))]);
}
