/** The orders that add one relation at a time. */

import type { ColumnId } from '../../plan/expression.ts';
import { asEquality } from '../../plan/join.ts';
import { outputOf } from '../../plan/plan.ts';
import { type Graph, indexesOf, lowestOf } from './graph.ts';
import { attachmentOf, combine, leavesOf, memberIn, type Tree } from './tree.ts';

/** A tree of more joins than this is tall. */
const SHORT_JOINS = 4;

/** The query's order, postponing only the relations that no equality connects yet. */
export function writtenOrder(graph: Graph): Tree {
  const [first, ...rest] = leavesOf(graph);
  return grow(graph, first, rest);
}

/**
 * The heuristic of openLooKeng. A tall tree starts from the relation that gives most of the `output` columns, a short
 * one from the relation in most joins. Then the smallest connected relation is added, again and again.
 */
export function greedyOrder(graph: Graph, output: ReadonlySet<ColumnId>): Tree {
  const leaves = leavesOf(graph);
  const meritOf = ({ set }: Tree): number =>
    leaves.length - 1 > SHORT_JOINS
      ? outputOf(graph.relations[lowestOf(set)].plan).filter(({ id }) => output.has(id)).length
      : indexesOf(graph.neighbours[lowestOf(set)]).length;
  const [first] = leaves
    .filter((leaf) => !attachmentOf(graph, leaf))
    .sort((a, b) => meritOf(b) - meritOf(a) || b.rows - a.rows);
  return grow(
    graph,
    first,
    leaves.filter((leaf) => leaf !== first).sort((a, b) => a.rows - b.rows),
  );
}

/** Adds the first of `rest` that is connected, and a cross product only when none is. */
function grow(graph: Graph, tree: Tree, rest: readonly Tree[]): Tree {
  if (rest.length === 0) return tree;
  const possible = rest.filter((leaf) => combine(graph, tree, leaf, 1));
  const next = possible.find((leaf) => isConnected(graph, tree, leaf)) ?? possible[0];
  return grow(
    graph,
    combine(graph, tree, next) as Tree,
    rest.filter((leaf) => leaf !== next),
  );
}

/** Whether joining them is no cross product: an equality or an attachment links them, or one is a single row. */
export function isConnected(graph: Graph, a: Tree, b: Tree): boolean {
  const links = (set: number): boolean => (set & a.set) !== 0 && (set & b.set) !== 0 && (set & ~(a.set | b.set)) === 0;
  return (
    Boolean(attachmentOf(graph, a) ?? attachmentOf(graph, b)) ||
    graph.classes.some((members) => memberIn(members, a.set) && memberIn(members, b.set)) ||
    graph.edges.some(({ test, relations }) => links(relations) && (b.rows === 1 || asEquality(test)))
  );
}
