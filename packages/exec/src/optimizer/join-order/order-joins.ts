import { conditionOf, filtered } from '../../plan/build.ts';
import { type ColumnId, compare, type Expression } from '../../plan/expression.ts';
import { type Join, join, mirror } from '../../plan/join.ts';
import { mapInputs, outputOf, type Plan, passOn } from '../../plan/plan.ts';
import type { Settings } from '../../plan/settings.ts';
import { idsOf, nodesOf } from '../../plan/walk.ts';
import { aggregateEarly } from '../rules/aggregate-early.ts';
import type { Statistics } from '../statistics.ts';
import { cheapestOrder, smallestFirst } from './cheapest.ts';
import { connectJoins } from './connect.ts';
import { Estimates, estimate } from './estimates.ts';
import { type Graph, graphOf, isReorderable, lowestOf, MAX_RELATIONS } from './graph.ts';
import { greedyOrder, writtenOrder } from './left-deep.ts';
import { attachmentOf, edgesBetween, isBetterBuild, leavesOf, memberIn, type Tree } from './tree.ts';

/** Chooses the order of each tree of joins. In every mode, it then chooses the side of each that builds. */
export function orderJoins(root: Plan, statistics: Statistics, settings: Settings): Plan {
  const estimates = new Estimates(statistics);
  const order = (plan: Plan): Plan => {
    if (plan.kind === 'with' || plan.kind === 'recursive') {
      const first = order(plan.kind === 'with' ? plan.definition : plan.seed);
      estimates.define(plan.cte.id, first);
      return plan.kind === 'with'
        ? { ...plan, definition: first, input: order(plan.input) }
        : { ...plan, seed: first, step: order(plan.step) };
    }
    if (!isReorderable(plan)) {
      const done = mapInputs(plan, order);
      if (done.kind === 'aggregate' && settings.joinOrder === 'cost') {
        const early = aggregateEarly(done, estimates);
        if (early !== done) estimates.record(early, estimates.of(done));
        return early;
      }
      return done.kind === 'join'
        ? buildingSmaller(done, estimates.of(done.left).rows, estimates.of(done.right).rows)
        : done;
    }
    const graph = graphOf(plan, estimates, order, settings.runtimeFilters);
    const columns = outputOf(plan);
    const tree = choose(graph, settings.joinOrder, idsOf(columns));
    const ordered: Plan = {
      kind: 'project',
      input: planOf(graph, tree, estimates),
      assignments: passOn(columns),
    };
    const known = new Map(graph.columns);
    for (const members of graph.classes)
      for (const { column } of members)
        known.set(column.id, { ...known.get(column.id), distinct: members[0].distinct, nullShare: 0 });
    estimates.record(ordered, estimate(tree.rows, known));
    return ordered;
  };
  const joinCount = nodesOf(root).filter(({ kind }) => kind === 'join').length;
  return order(joinCount < MAX_RELATIONS ? root : connectJoins(root));
}

function choose(graph: Graph, mode: Settings['joinOrder'], output: ReadonlySet<ColumnId>): Tree {
  if (mode === 'written') return writtenOrder(graph);
  if (mode === 'greedy') return greedyOrder(graph, output);
  const cheapest = cheapestOrder(graph);
  if (cheapest) return cheapest;
  const [deep, bushy] = [greedyOrder(graph, output), smallestFirst(graph, leavesOf(graph))];
  return deep.cost <= bushy.cost ? deep : bushy;
}

function planOf(graph: Graph, tree: Tree, estimates: Estimates): Plan {
  const { set, left, right, rows } = tree;
  if (!left || !right) return graph.relations[lowestOf(set)].plan;
  const [probe, build] = [left, right].map((side) => planOf(graph, side, estimates));
  const tests = edgesBetween(graph, left.set, right.set).map(({ test }) => test);
  const attachment = attachmentOf(graph, right);
  let plan: Plan;
  if (attachment) {
    plan = filtered(buildingSmaller({ ...attachment.join, left: probe, right: build }, left.rows, right.rows), tests);
  } else {
    const joined = join(
      'inner',
      probe,
      build,
      conditionOf([...equalitiesBetween(graph, left.set, right.set), ...tests]),
    );
    plan = isBetterBuild(graph, left, right) ? mirror(joined) : joined;
  }
  estimates.record(plan, { rows, wholeRows: rows, columns: graph.columns });
  return plan;
}

/** One for each class, since an earlier join made a side's members equal. Those of one relation alone have had no such join. */
function equalitiesBetween({ classes }: Graph, left: number, right: number): Expression[] {
  return classes.flatMap((members) => {
    const [a, b] = [memberIn(members, left), memberIn(members, right)];
    if (!a || !b) return [];
    const isLoose = (set: number, first: typeof a) => (member: typeof a) =>
      member !== first &&
      member.relation === first.relation &&
      members.every(({ relation }) => (relation & set) === 0 || relation === first.relation);
    return [
      compare(a.column, '=', b.column),
      ...members.filter(isLoose(left, a)).map(({ column }) => compare(column, '=', b.column)),
      ...members.filter(isLoose(right, b)).map(({ column }) => compare(a.column, '=', column)),
    ];
  });
}

function buildingSmaller(plan: Join, leftRows: number, rightRows: number): Join {
  return leftRows < rightRows ? mirror(plan) : plan;
}
