/**
 * The cheapest bushy tree, by DPccp: Moerkotte and Neumann, "Analysis of Two Existing and One New Dynamic Programming
 * Algorithm" (2006). It visits each pair of connected sets once, smaller sets first.
 */

import { type Graph, indexesOf, lowestOf } from './graph.ts';
import { isConnected } from './left-deep.ts';
import { combine, leavesOf, type Tree } from './tree.ts';

/** Keeps the search to a few milliseconds: enough for a star of 12 relations, or a clique of 9. */
const MAX_PAIRS = 15_000;

/** Gives nothing for a graph that is too large. */
export function cheapestOrder(graph: Graph): Tree | undefined {
  const leaves = leavesOf(graph);
  const best = new Map(leaves.map((leaf) => [leaf.set, leaf]));
  const pairs: number[] = [];
  let budget = MAX_PAIRS;

  const around = (set: number, excluded: number): number => {
    let found = 0;
    for (let rest = set; rest !== 0; rest &= rest - 1) found |= graph.neighbours[lowestOf(rest)];
    return found & ~(set | excluded);
  };
  /** Visits each larger connected set that avoids `excluded`. */
  const extend = (set: number, excluded: number, visit: (larger: number) => void): void => {
    const next = around(set, excluded);
    for (let more = next & -next; more !== 0 && budget > 0; more = (more - next) & next) visit(set | more);
    for (let more = next & -next; more !== 0 && budget > 0; more = (more - next) & next)
      extend(set | more, excluded | next, visit);
  };
  const consider = (first: number, second: number): void => {
    budget--;
    pairs.push(first, second);
  };
  const pairUp = (set: number): void => {
    const excluded = set | ((set & -set) - 1);
    const next = around(set, excluded);
    for (const index of indexesOf(next).reverse()) {
      const start = 1 << index;
      consider(set, start);
      extend(start, excluded | (next & (start - 1)), (other) => consider(set, other));
    }
  };
  for (const { set } of leaves.toReversed()) {
    pairUp(set);
    extend(set, set - 1, pairUp);
  }
  if (budget <= 0) return undefined;

  for (let index = 0; index < pairs.length; index += 2) {
    const a = best.get(pairs[index]);
    const b = best.get(pairs[index + 1]);
    const known = best.get(pairs[index] | pairs[index + 1]);
    const tree = a && b && combine(graph, a, b, known?.rows);
    if (tree && (!known || tree.cost < known.cost)) best.set(tree.set, tree);
  }

  // Relations that no test connects leave several trees.
  const parts: Tree[] = [];
  let covered = 0;
  for (const tree of [...best.values()].sort((a, b) => b.set - a.set)) {
    if ((tree.set & covered) === 0) parts.push(tree);
    if ((tree.set & covered) === 0) covered |= tree.set;
  }
  return smallestFirst(graph, parts);
}

/** Joins the two trees that give the fewest rows, until one is left: Fegaras, "A New Heuristic for Optimizing Large Queries" (1998). */
export function smallestFirst(graph: Graph, trees: readonly Tree[]): Tree {
  if (trees.length === 1) return trees[0];
  const pairs = trees.flatMap((a, index) =>
    trees
      .slice(index + 1)
      .filter((b) => combine(graph, a, b, 1))
      .map((b) => [a, b]),
  );
  const connected = pairs.filter(([a, b]) => isConnected(graph, a, b) || isConnected(graph, b, a));
  const joined = (connected.length > 0 ? connected : pairs)
    .map(([a, b]) => combine(graph, a, b) as Tree)
    .reduce((least, tree) => (tree.rows < least.rows ? tree : least));
  return smallestFirst(graph, [joined, ...trees.filter(({ set }) => (set & joined.set) === 0)]);
}
