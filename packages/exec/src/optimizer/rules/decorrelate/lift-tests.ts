import { isSimpleTest, isVolatile } from '../../../expression/properties.ts';
import { conditionOf, filtered, named } from '../../../plan/build.ts';
import {
  type ColumnId,
  columnsOf,
  conjunctsOf,
  type Expression,
  readsAny,
  readsOnly,
} from '../../../plan/expression.ts';
import { asEquality, asTest, mirrorKey } from '../../../plan/join.ts';
import { type Aggregate, outputOf, type Plan, passOn } from '../../../plan/plan.ts';
import { idsOf, nodesOf, readsOf } from '../../../plan/walk.ts';
import { simplify } from '../simplify.ts';

/** A plan that reads no outer column, and the tests that pick from its rows those of one outer row. */
export interface Lifted<Node = Plan> {
  readonly plan: Node;
  readonly tests: readonly Expression[];
}

type Ids = ReadonlySet<ColumnId>;

/** Takes the tests that read `outer` columns out of a plan, if nothing else reads them and nothing above is in the way. */
export function liftTests(plan: Plan, outer: Ids): Lifted | undefined {
  const isCorrelated = (node: Plan): boolean => readsOf(node).some((read) => readsAny(read, outer));
  const isFree = (node: Plan): boolean => !nodesOf(node).some(isCorrelated);
  if (isFree(plan)) return { plan, tests: [] };
  switch (plan.kind) {
    case 'filter': {
      const input = liftTests(plan.input, outer);
      const own = input && split(plan.predicate, outer, input.tests);
      return input && own && { plan: filtered(input.plan, own.staying), tests: own.lifted };
    }
    case 'project': {
      const input = isCorrelated(plan) ? undefined : liftTests(plan.input, outer);
      // A computed value might fail for a row that the tests would have dropped.
      if (!input || !plan.assignments.every(({ value }) => isSimpleTest(value))) return undefined;
      const [available, emitted] = [idsOf(outputOf(input.plan)), idsOf(outputOf(plan))];
      const more = columnsOf(input.tests).filter(({ id }) => available.has(id) && !emitted.has(id));
      return { ...input, plan: { ...plan, input: input.plan, assignments: [...plan.assignments, ...passOn(more)] } };
    }
    case 'sort':
      return liftTests(plan.input, outer);
    case 'aggregate':
      return plan.keys.length > 0 ? groupByTests(plan, outer) : undefined;
    case 'with': {
      const input = isFree(plan.definition) ? liftTests(plan.input, outer) : undefined;
      return input && { ...input, plan: { ...plan, input: input.plan } };
    }
    case 'join': {
      if (plan.type === 'right' || plan.type === 'full') return undefined;
      if (plan.type !== 'inner' && (isCorrelated(plan) || !isFree(plan.right))) return undefined;
      const left = liftTests(plan.left, outer);
      const right = left && liftTests(plan.right, outer);
      if (!left || !right) return undefined;
      if (plan.type !== 'inner') return { ...left, plan: { ...plan, left: left.plan } };
      const own = split(plan.condition, outer, [...left.tests, ...right.tests]);
      return (
        own && {
          plan: { ...plan, left: left.plan, right: right.plan, condition: conditionOf(own.staying) },
          tests: own.lifted,
        }
      );
    }
    default:
      return undefined;
  }
}

function split(
  predicate: Expression | undefined,
  outer: Ids,
  before: readonly Expression[],
): { staying: Expression[]; lifted: Expression[] } | undefined {
  const tests = conjunctsOf(predicate && simplify(predicate));
  if (tests.some(isVolatile)) return undefined;
  return {
    staying: tests.filter((test) => !readsAny(test, outer)),
    lifted: [...before, ...tests.filter((test) => readsAny(test, outer))],
  };
}

/** Equalities pass an aggregate by becoming keys of it. */
export function groupByTests(plan: Aggregate, outer: Ids): Lifted<Aggregate> | undefined {
  const input = readsOf(plan).some((read) => readsAny(read, outer)) ? undefined : liftTests(plan.input, outer);
  if (!input) return undefined;
  const keys = [...plan.keys];
  const tests: Expression[] = [];
  for (const test of input.tests) {
    const written = asEquality(test);
    const equality = written && (readsAny(written.right, outer) ? mirrorKey(written) : written);
    if (!equality || !readsOnly(equality.left, outer) || readsAny(equality.right, outer)) return undefined;
    const key = named(equality.right);
    keys.push(key);
    tests.push(asTest({ ...equality, right: key.column }));
  }
  return { plan: { ...plan, input: input.plan, keys }, tests };
}
