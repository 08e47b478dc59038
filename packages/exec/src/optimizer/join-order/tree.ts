/** Orders of joining, with the rows and the cost that they are estimated to have. */

import { conjunctsOf, readsAny } from '../../plan/expression.ts';
import { asEquality, mirrorKey } from '../../plan/join.ts';
import { outputOf } from '../../plan/plan.ts';
import { idsOf } from '../../plan/walk.ts';
import { type Edge, type Graph, isSingle, lowestOf, type Member, type Relation } from './graph.ts';
import { estimateOf } from './selectivity.ts';

/** A relation, or the join of two trees. An attached relation is always a `right`. */
export interface Tree {
  readonly set: number;
  readonly rows: number;
  readonly cost: number;
  readonly left?: Tree;
  readonly right?: Tree;
}

/** Putting a row in a table costs about as much as looking up this many. */
const BUILD_COST = 3;
/** The share of rows that a test other than a key is taken to keep, and the least that an anti join is. */
const RESIDUAL_SHARE = 0.5;
const LEAST_UNMATCHED = 0.1;

export function leavesOf({ relations }: Graph): Tree[] {
  return relations.map(({ estimate }, index) => ({ set: 1 << index, rows: estimate.rows, cost: 0 }));
}

/** The attachment of a tree that is one attached relation. */
export function attachmentOf({ relations }: Graph, { set }: Tree): Relation['attachment'] {
  return isSingle(set) ? relations[lowestOf(set)].attachment : undefined;
}

/** The tests that can run once two sets are joined, and could not before. */
export function edgesBetween({ edges }: Graph, left: number, right: number): Edge[] {
  const isDone = (relations: number, set: number): boolean => (relations & ~set) === 0 && !isSingle(set);
  return edges.filter(
    ({ relations }) => isDone(relations, left | right) && !isDone(relations, left) && !isDone(relations, right),
  );
}

/** The join of two trees, unless it would change the answer. `knownRows` saves estimating a set again. */
export function combine(graph: Graph, a: Tree, b: Tree, knownRows?: number): Tree | undefined {
  const [left, right] = attachmentOf(graph, a) ? [b, a] : [a, b];
  const attachment = attachmentOf(graph, right);
  if (attachment && (attachmentOf(graph, left) || (attachment.needs & ~left.set) !== 0)) return undefined;
  const rows = knownRows ?? rowsOf(graph, left, right);
  const work = rows + Math.max(left.rows, right.rows) + BUILD_COST * Math.min(left.rows, right.rows);
  return { set: left.set | right.set, rows, cost: left.cost + right.cost + work, left, right };
}

function rowsOf(graph: Graph, left: Tree, right: Tree): number {
  const joined = attachmentOf(graph, right)
    ? left.rows * attachedFactor(graph, right)
    : (left.rows * right.rows) / keyCount(graph, left.set, right.set);
  return Math.max(
    1,
    edgesBetween(graph, left.set, right.set).reduce((rows, { share }) => rows * share, joined),
  );
}

/** How many different keys the equalities between two sets spread their rows over. */
function keyCount({ classes, relations }: Graph, left: number, right: number): number {
  const byPair = new Map<number, number[]>();
  for (const members of classes) {
    const [a, b] = [memberIn(members, left), memberIn(members, right)];
    if (!a || !b) continue;
    const pair = a.relation | b.relation;
    byPair.set(pair, [...(byPair.get(pair) ?? []), Math.max(a.distinct, b.distinct)]);
  }
  let count = 1;
  for (const [pair, counts] of byPair) {
    const [a, b] = [lowestOf(pair), 31 - Math.clz32(pair)].map((index) => relations[index].estimate.wholeRows);
    count *= compoundCount(counts, Math.sqrt(a * b));
  }
  return count;
}

/** Several columns together are likely a key of one of the two tables, and have no more values than it has rows. */
function compoundCount(counts: readonly number[], tableRows: number): number {
  return Math.max(
    1,
    ...counts,
    Math.min(
      tableRows,
      counts.reduce((product, count) => product * count, 1),
    ),
  );
}

export function memberIn(members: readonly Member[], set: number): Member | undefined {
  return members.find(({ relation }) => (relation & set) !== 0);
}

/** The rows that attaching a relation makes of one. */
function attachedFactor({ relations, columns }: Graph, { set, rows }: Tree): number {
  const { plan, estimate, attachment } = relations[lowestOf(set)];
  const { type, condition } = (attachment as NonNullable<typeof attachment>).join;
  const own = idsOf(outputOf(plan));
  const counts: number[] = [];
  let [matchedShare, residualShare] = [1, 1];
  for (const test of conjunctsOf(condition)) {
    const written = asEquality(test);
    const key = written && (readsAny(written.left, own) ? mirrorKey(written) : written);
    if (!key) residualShare *= RESIDUAL_SHARE;
    else {
      const [asked, offered] = [key.left, key.right].map((side) => estimateOf(side, columns)?.distinct ?? rows);
      counts.push(Math.max(asked, offered));
      matchedShare = Math.min(matchedShare, offered / asked);
    }
  }
  if (type === 'semi') return matchedShare * residualShare;
  if (type === 'anti') return Math.max(LEAST_UNMATCHED, 1 - matchedShare * residualShare);
  return type === 'mark' ? 1 : Math.max(1, (rows * residualShare) / compoundCount(counts, estimate.wholeRows));
}
