/**
 * A tree of joins, flattened into relations and the tests between them. A set of relations is a bit mask.
 *
 * The right side of a left, semi, anti or mark join is one relation, which is attached to the rest: it joins alone,
 * by its own condition, to any set that holds what that condition reads. Every such order gives the same rows.
 */

import { isVolatile } from '../../expression/properties.ts';
import { type Column, type ColumnId, columnsOf, conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { Join } from '../../plan/join.ts';
import { outputOf, type Plan } from '../../plan/plan.ts';
import { equalColumns, equatedColumns } from '../rules/implied-tests.ts';
import type { Estimate, Estimates } from './estimates.ts';
import { applyTest, type ColumnEstimates } from './selectivity.ts';

/** What fits in a mask. A larger tree is ordered in parts. */
export const MAX_RELATIONS = 30;

export interface Relation {
  readonly plan: Plan;
  readonly estimate: Estimate;
  readonly attachment?: { readonly join: Join; readonly needs: number };
}

/** A test that runs as soon as its relations are together. */
export interface Edge {
  readonly test: Expression;
  readonly relations: number;
  readonly share: number;
}

/** One of several columns that are all equal. */
export interface Member {
  readonly column: Column;
  readonly relation: number;
  readonly distinct: number;
}

export interface Graph {
  /** As the query lists them. */
  readonly relations: readonly Relation[];
  readonly edges: readonly Edge[];
  /** Each has its members with the fewest values first. */
  readonly classes: readonly (readonly Member[])[];
  /** For each relation, those that a test joins it to. */
  readonly neighbours: readonly number[];
  readonly columns: ColumnEstimates;
  readonly hasRuntimeFilters: boolean;
}

/** Whether a node is, or only filters or narrows, a join that can move. */
export function isReorderable(plan: Plan): boolean {
  switch (plan.kind) {
    case 'join':
      return plan.type !== 'full' && plan.type !== 'single' && !(plan.condition && isVolatile(plan.condition));
    case 'filter':
      return !isVolatile(plan.predicate) && isReorderable(plan.input);
    case 'project':
      return (
        plan.assignments.every(({ column, value }) => value.kind === 'column' && value.id === column.id) &&
        isReorderable(plan.input)
      );
    default:
      return false;
  }
}

export function indexesOf(set: number): number[] {
  const indexes: number[] = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) indexes.push(lowestOf(rest));
  return indexes;
}

export const lowestOf = (set: number): number => 31 - Math.clz32(set & -set);
export const isSingle = (set: number): boolean => (set & (set - 1)) === 0;

/** `order` is called on each relation, to order the joins inside it. */
export function graphOf(
  root: Plan,
  estimates: Estimates,
  order: (plan: Plan) => Plan,
  hasRuntimeFilters: boolean,
): Graph {
  const relations: Relation[] = [];
  const owners = new Map<ColumnId, number>();
  const tests: { test: Expression; beneath: number }[] = [];
  let joinCount = 0;
  const ownersOf = (values: readonly Expression[]): number =>
    columnsOf(values).reduce((set, { id }) => set | (owners.get(id) ?? 0), 0);
  const add = (written: Plan, attachment?: Relation['attachment']): number => {
    const plan = order(written);
    const set = 1 << relations.length;
    relations.push({ plan, estimate: estimates.of(plan), attachment });
    const mark = attachment?.join.mark;
    for (const { id } of [...outputOf(plan), ...(mark ? [mark] : [])]) owners.set(id, set);
    return set;
  };
  const flatten = (plan: Plan): number => {
    if (joinCount === MAX_RELATIONS - 1 || !isReorderable(plan)) return add(plan);
    const noting = (predicate: Expression | undefined, beneath: number): number => {
      for (const test of conjunctsOf(predicate)) tests.push({ test, beneath });
      return beneath;
    };
    if (plan.kind === 'filter') return noting(plan.predicate, flatten(plan.input));
    if (plan.kind === 'project') return flatten(plan.input);
    const join = plan as Join;
    joinCount++;
    const left = flatten(join.left);
    if (join.type === 'inner') return noting(join.condition, left | flatten(join.right));
    return left | add(join.right, { join, needs: ownersOf(conjunctsOf(join.condition)) || left });
  };
  flatten(root);

  const columns = new Map(relations.flatMap(({ estimate }) => [...estimate.columns]));
  const isInner = (set: number): boolean =>
    !isSingle(set) && indexesOf(set).every((index) => !relations[index].attachment);
  const equalities = new Set(
    tests.map(({ test }) => test).filter((test) => equatedColumns(test) && isInner(ownersOf([test]))),
  );
  const classes = [...new Set(equalColumns([...equalities]).values())].map((equals) =>
    equals
      .map((column): Member => {
        const relation = ownersOf([column]);
        return {
          column,
          relation,
          distinct: columns.get(column.id)?.distinct ?? relations[lowestOf(relation)].estimate.rows,
        };
      })
      .sort((a, b) => a.distinct - b.distinct),
  );
  const edges = tests
    .filter(({ test }) => !equalities.has(test))
    .map(
      ({ test, beneath }): Edge => ({
        test,
        relations: ownersOf([test]) || beneath,
        share: applyTest(test, columns).share,
      }),
    );
  return { relations, edges, classes, columns, hasRuntimeFilters, neighbours: neighboursOf(relations, edges, classes) };
}

function neighboursOf(relations: Graph['relations'], edges: Graph['edges'], classes: Graph['classes']): number[] {
  const neighbours = relations.map(() => 0);
  const link = (set: number): void => {
    for (const index of indexesOf(set)) neighbours[index] |= set & ~(1 << index);
  };
  for (const members of classes) link(members.reduce((set, { relation }) => set | relation, 0));
  for (const edge of edges) if (indexesOf(edge.relations).length === 2) link(edge.relations);
  relations.forEach(({ attachment }, index) => {
    for (const needed of indexesOf(attachment?.needs ?? 0)) link((1 << index) | (1 << needed));
  });
  return neighbours;
}
