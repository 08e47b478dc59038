/** Plans up to the names of their columns. Neither function here takes a plan that still has subquery expressions. */

import { type Cte, newCte } from './cte.ts';
import { type Column, type ColumnId, exactly, newColumn } from './expression.ts';
import type { Plan } from './plan.ts';
import { madeBy, nodesOf } from './walk.ts';

/** Fields that hold no column, and may be large. */
const OPAQUE = new Set(['type', 'table', 'rows', 'values', 'within']);

const isColumn = (value: unknown): value is Column => (value as Column | null)?.kind === 'column';

function ctesOf(nodes: readonly Plan[]): Cte[] {
  return nodes.flatMap((node) => (node.kind === 'with' || node.kind === 'recursive' ? node.cte : []));
}

/** A plan that can stand beside the original: all that it makes is new, and it reads `outer` in place of their keys. */
export function copy(
  plan: Plan,
  outer: ReadonlyMap<ColumnId, Column> = new Map(),
): { plan: Plan; renamed(column: Column): Column } {
  const nodes = nodesOf(plan);
  const columns = new Map(outer);
  for (const { id, name, type } of nodes.flatMap(madeBy)) columns.set(id, newColumn(name, type));
  const ctes = new Map(ctesOf(nodes).map(({ id, name }) => [id, newCte(name)]));
  const renamed = (column: Column): Column => columns.get(column.id) ?? column;

  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(visit);
    if (isColumn(value)) return renamed(value);
    const fields: Record<string, unknown> = { ...value };
    for (const key in fields) {
      if (key === 'cte') fields.cte = ctes.get((fields.cte as Cte).id) ?? fields.cte;
      else if (!OPAQUE.has(key)) fields[key] = visit(fields[key]);
    }
    return fields;
  };
  return { plan: visit(plan) as Plan, renamed };
}

/** Tables outside the store are the same only if they are one object. */
const identities = new WeakMap<object, number>();
let lastIdentity = 0;

/** Equal for plans that are copies of each other, whose outputs then correspond by position. */
export function signature(plan: Plan): string {
  const nodes = nodesOf(plan);
  const columns = new Map(nodes.flatMap(madeBy).map(({ id }, index) => [id, index]));
  const ctes = new Map(ctesOf(nodes).map(({ id }, index) => [id, index]));
  return JSON.stringify(plan, (key, value) => {
    if (isColumn(value)) return [columns.get(value.id) ?? `outer ${value.id}`, value.type];
    if (key === 'table' && typeof value === 'object')
      return identities.get(value) ?? identities.set(value, ++lastIdentity).get(value);
    return key === 'cte' ? (ctes.get(value.id) ?? `outer ${value.id}`) : exactly(key, value);
  });
}
