/** Samples, by a fraction that is drawn for each row. */

import { BIGINT, DOUBLE } from '@ordinaldb/columns';
import {
  type Column,
  call,
  coerce,
  compare,
  constant,
  DEFAULT_FRAME,
  type Expression,
  newColumn,
  outputOf,
  type Plan,
  passOn,
} from '@ordinaldb/exec';
import type { Sample } from '../ast.ts';
import { infix } from './operators.ts';
import { filtered } from './relation.ts';

const FRACTIONS = constant(2n ** 52n, BIGINT);

const ascending = (column: Column) => ({ column, descending: false, nullsFirst: false });

function numbered(input: Plan, column: Column, name: string, order: readonly Column[]): Plan {
  return {
    kind: 'window',
    input,
    partition: [],
    keys: order.map(ascending),
    calls: [{ column, name, args: [], frame: DEFAULT_FRAME }],
  };
}

/** Rows come in no fixed order, so a seed's fractions follow from their ranks by value. */
function fractionOf(input: Plan, seed: number | undefined): [Plan, Expression] {
  if (seed === undefined) return [input, call('random', [])];
  const rank = newColumn('rank', BIGINT);
  const order = outputOf(input).filter(({ type }) => type.kind !== 'list');
  const hash = call('hash', [constant(seed, DOUBLE), rank]);
  return [
    numbered(input, rank, 'row_number', order),
    infix(coerce(infix(hash, '%', FRACTIONS), DOUBLE), '/', FRACTIONS),
  ];
}

export function sampled(rows: Plan, { form, size, seed }: Sample): Plan {
  const [input, value] = fractionOf(rows, seed);
  const drawn = newColumn('drawn', DOUBLE);
  const plan: Plan = { kind: 'project', input, assignments: [...passOn(outputOf(rows)), { column: drawn, value }] };
  if (form === 'rows')
    return { kind: 'limit', input: { kind: 'sort', input: plan, keys: [ascending(drawn)] }, count: size, offset: 0 };
  if (form === 'chance') return filtered(plan, compare(drawn, '<', constant(size, DOUBLE)));
  const share = newColumn('share', DOUBLE);
  return filtered(numbered(plan, share, 'cume_dist', [drawn]), compare(share, '<=', constant(size, DOUBLE)));
}
