/** Orders of joining, with the rows and the cost that they are estimated to have. */

import { isInteger } from '@ordinaldb/columns';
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
  /** Those that are left once the runtime filters of the relations still to be joined have run. */
  readonly filteredRows: number;
  readonly cost: number;
  readonly left?: Tree;
  readonly right?: Tree;
}

/** Putting a row in a table costs about as much as looking up this many. */
const BUILD_COST = 3;
/** The share of a side's work that no runtime filter saves. */
const UNFILTERED_SHARE = 0.5;
/** Such a filter is never trusted to leave less, so that a selective join still comes early. */
const LEAST_FILTERED_SHARE = 1 / 8;
/** The share of rows that a test other than a key is taken to keep, and the least that an anti join is. */
const RESIDUAL_SHARE = 0.5;
const LEAST_UNMATCHED = 0.1;

export function leavesOf(graph: Graph): Tree[] {
  return graph.relations.map(({ estimate: { rows } }, index) => {
    const set = 1 << index;
    return { set, rows, filteredRows: filteredRowsOf(graph, set, rows), cost: 0 };
  });
}

/** A smaller relation that joins a set later will build its table first, and its keys then filter the set's scans. */
function filteredRowsOf({ classes, relations, hasRuntimeFilters }: Graph, set: number, rows: number): number {
  let share = 1;
  for (const members of hasRuntimeFilters ? classes : []) {
    const asked = memberIn(members, set);
    // The members with the fewest values come first.
    const [{ relation, distinct }] = members;
    if (asked && isInteger(asked.column.type) && relations[lowestOf(relation)].estimate.rows < rows)
      share *= distinct / asked.distinct;
  }
  return rows * (LEAST_FILTERED_SHARE + (1 - LEAST_FILTERED_SHARE) * share);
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
  const set = left.set | right.set;
  const filteredRows = filteredRowsOf(graph, set, rows);
  const [build, probe] = left.rows < right.rows ? [left, right] : [right, left];
  const work = filteredRows + probe.filteredRows + BUILD_COST * build.filteredRows;
  return { set, rows, filteredRows, cost: left.cost + right.cost + work, left, right };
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
  const spanning = classes.filter((members) => memberIn(members, left) && memberIn(members, right));
  const pairsOf = (members: readonly Member[]): number[] =>
    members.flatMap((a) =>
      a.relation & left ? members.flatMap((b) => (b.relation & right ? a.relation | b.relation : [])) : [],
    );
  const pairs = spanning.map(pairsOf);
  const uses = new Map<number, number>();
  for (const pair of pairs.flat()) uses.set(pair, (uses.get(pair) ?? 0) + 1);
  // An equality counts with the two relations that have most in common, so that their compound key is seen as one.
  const byPair = new Map<number, number[]>();
  for (const [index, members] of spanning.entries()) {
    const pair = pairs[index].reduce((best, other) => ((uses.get(other) ?? 0) > (uses.get(best) ?? 0) ? other : best));
    const distincts = [left, right].map((side) => memberIn(members, side)?.distinct ?? 1);
    byPair.set(pair, [...(byPair.get(pair) ?? []), Math.max(...distincts)]);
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

/**
 * Whether `a` should build the table of an inner join with `b`. The smaller side does, unless the other's keys make a
 * runtime filter that saves more of the smaller side's own joins than the larger table costs.
 */
export function isBetterBuild({ classes, hasRuntimeFilters }: Graph, a: Tree, b: Tree): boolean {
  const shareOf = (probe: Tree, build: Tree): number => {
    const shares = classes.map((members) => {
      const [asked, offered] = [memberIn(members, probe.set), memberIn(members, build.set)];
      const isFiltered = hasRuntimeFilters && asked && offered && isInteger(asked.column.type);
      return isFiltered ? Math.min(offered.distinct, build.rows) / asked.distinct : 1;
    });
    return Math.min(1, ...shares);
  };
  const costOf = (probe: Tree, build: Tree): number =>
    build.cost +
    BUILD_COST * build.rows +
    probe.rows +
    probe.cost * (UNFILTERED_SHARE + (1 - UNFILTERED_SHARE) * shareOf(probe, build));
  return costOf(b, a) < costOf(a, b);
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
