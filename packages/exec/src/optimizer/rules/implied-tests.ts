/** Tests that follow from others, and can run sooner than they can. None of them can fail. */

import { isSimpleTest } from '../../expression/properties.ts';
import {
  and,
  type Column,
  type ColumnId,
  columnsOf,
  type Expression,
  fingerprint,
  or,
  readsOnly,
  substitute,
} from '../../plan/expression.ts';
import { asEquality } from '../../plan/join.ts';
import { simplify } from './simplify.ts';

/**
 * What a test demands of some columns alone.
 *
 *   (t.a = 1 AND u.b = 2) OR (t.a = 3 AND u.b = 4)    =>    t.a = 1 OR t.a = 3
 */
export function impliedOn(test: Expression, ids: ReadonlySet<ColumnId>): Expression[] {
  if (readsOnly(test, ids) && isSimpleTest(test)) return [test];
  if (test.kind === 'and') return test.args.flatMap((arg) => impliedOn(arg, ids));
  if (test.kind !== 'or') return [];
  const arms = test.args.map((arg) => impliedOn(arg, ids));
  return arms.some((arm) => arm.length === 0) ? [] : [simplify(or(unique(arms.map(and))))];
}

/**
 * What holds of a column holds of those that equal it.
 *
 *   t.k = u.k AND t.k < 10    =>    u.k < 10
 */
export function impliedByEqualities(tests: readonly Expression[]): Expression[] {
  const classes = equalColumns(tests);
  return tests.flatMap((test) => {
    const [column, other] = classes.size > 0 && isSimpleTest(test) ? columnsOf([test]) : [];
    const equals = column && !other ? (classes.get(column.id) ?? []) : [];
    return equals.filter(({ id }) => id !== column.id).map((equal) => substitute(test, new Map([[column.id, equal]])));
  });
}

/** The two columns of `a = b`. */
export function equatedColumns(test: Expression): [Column, Column] | undefined {
  const key = asEquality(test);
  if (!key || key.nullSafe || key.left.kind !== 'column' || key.right.kind !== 'column') return undefined;
  return key.left.id === key.right.id ? undefined : [key.left, key.right];
}

/** For each column that the tests equate with another, all those that it equals, itself among them. */
export function equalColumns(tests: readonly Expression[]): Map<ColumnId, readonly Column[]> {
  const classes = new Map<ColumnId, readonly Column[]>();
  for (const test of tests) {
    const [first, second] = equatedColumns(test)?.map((column) => classes.get(column.id) ?? [column]) ?? [];
    if (first === second) continue;
    const merged = [...first, ...second];
    for (const { id } of merged) classes.set(id, merged);
  }
  return classes;
}

/** Each test once, where it first stands. */
export function unique(tests: readonly Expression[]): readonly Expression[] {
  return tests.length < 2 ? tests : [...new Map(tests.map((test) => [fingerprint(test), test])).values()];
}
