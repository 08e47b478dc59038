import { isVolatile } from '../../expression/properties.ts';
import { conditionOf, filtered } from '../../plan/build.ts';
import type { With } from '../../plan/cte.ts';
import {
  and,
  type ColumnId,
  conjunctsOf,
  type Expression,
  or,
  readsAny,
  readsOnly,
  substitute,
} from '../../plan/expression.ts';
import type { Join } from '../../plan/join.ts';
import { type Assignment, mapInputs, outputOf, type Plan, passOn } from '../../plan/plan.ts';
import { idsOf, nodesOf } from '../../plan/walk.ts';
import { impliedByEqualities, impliedOn, unique } from './implied-tests.ts';
import { simplify } from './simplify.ts';

type Tests = readonly Expression[];

/** A test stops where taking in computed values would grow it by more nodes than this. */
const MAX_GROWTH = 64;

/**
 * Moves each test as near to the scans as it can go, where it skips blocks. One that began lower still runs first.
 *
 *   Filter late > 60 AND f.origin = a.code       Join inner where f.origin = a.code
 *     Join inner                                   Project delay AS late
 *       Project delay AS late               =>       Scan flights where delay > 60
 *         Scan flights                             Scan airports
 *       Scan airports
 */
export function pushFilters(plan: Plan, tests: Tests = []): Plan {
  if (tests.some((test) => test.kind === 'constant' && test.value !== true))
    return { kind: 'values', columns: outputOf(plan), rows: [] };
  switch (plan.kind) {
    case 'filter': {
      const all = [...conjunctsOf(plan.predicate), ...tests];
      const moving = all.filter((test) => !isVolatile(test));
      return filtered(pushFilters(plan.input, moving), all.filter(isVolatile));
    }
    case 'scan':
    case 'external':
      return tests.length === 0 ? plan : { ...plan, filter: and([...conjunctsOf(plan.filter), ...unique(tests)]) };
    case 'project':
      return through(plan, plan.assignments, tests);
    case 'aggregate':
      return plan.keys.length === 0 ? stop(plan, tests) : through(plan, plan.keys, tests);
    case 'window':
    case 'topN':
      return plan.partition.length === 0 ? stop(plan, tests) : through(plan, passOn(plan.partition), tests);
    case 'unnest':
    case 'series':
    case 'sort':
      return through(plan, passOn(outputOf(plan.input)), tests);
    case 'union': {
      const all = plan.inputs.map((input) => pushFilters(input, tests));
      const inputs = all.filter((input) => !isEmpty(input));
      return { ...plan, inputs: inputs.length > 0 ? inputs : all.slice(0, 1) };
    }
    case 'join':
      return intoJoin(plan, tests);
    case 'with':
      return intoCte(plan, tests);
    case 'values':
    case 'limit':
    case 'cteScan':
    case 'recursive':
      return stop(plan, tests);
  }
}

function stop(plan: Plan, tests: Tests): Plan {
  return filtered(mapInputs(plan, pushFilters), unique(tests));
}

function isEmpty(plan: Plan): boolean {
  return plan.kind === 'values' ? plan.rows.length === 0 : plan.kind === 'project' && isEmpty(plan.input);
}

const sizeOf = ({ args }: Expression): number => args.reduce((sum, arg) => sum + sizeOf(arg), 1);

/** Passes a node of one input, with the tests that read only what `assignments` say how to compute beneath it. */
function through(plan: Plan, assignments: readonly Assignment[], tests: Tests): Plan {
  if (tests.length === 0) return stop(plan, tests);
  const values = new Map(assignments.flatMap(({ column, value }) => (isVolatile(value) ? [] : [[column.id, value]])));
  const ids = new Set(values.keys());
  const moving: Expression[] = [];
  const staying: Expression[] = [];
  for (const test of tests) {
    const isWhole = readsOnly(test, ids) && sizeOf(substitute(test, values)) <= sizeOf(test) + MAX_GROWTH;
    if (!isWhole) staying.push(test);
    const parts = isWhole ? [test] : readsOnly(test, ids) ? [] : impliedOn(test, ids);
    for (const part of parts) moving.push(...simplified(substitute(part, values)));
  }
  return filtered(
    mapInputs(plan, (input) => pushFilters(input, moving)),
    unique(staying),
  );
}

function simplified(test: Expression): Tests {
  return conjunctsOf(simplify(test)).filter((part) => part.kind !== 'constant' || part.value !== true);
}

/**
 * A test above the join may enter a side that is never padded with NULLs.
 * One of the condition may enter a side whose rows are emitted only when they match.
 */
function intoJoin(plan: Join, tests: Tests): Plan {
  const { type } = plan;
  const [left, right] = [plan.left, plan.right].map((side) => idsOf(outputOf(side)));
  const written = conjunctsOf(plan.condition).filter((test) => test.kind !== 'constant' || test.value !== true);
  const on = written.filter((test) => !isVolatile(test));
  const within = (ids: ReadonlySet<ColumnId>, from: Tests): Tests =>
    from.flatMap((test) => (readsOnly(test, ids) ? test : readsAny(test, ids) ? impliedOn(test, ids) : []));
  const outside = (sides: readonly ReadonlySet<ColumnId>[], from: Tests): Tests =>
    from.filter((test) => isVolatile(test) || !sides.some((ids) => readsOnly(test, ids)));
  const rebuilt = (toLeft: Tests, toRight: Tests, condition: Tests): Plan => ({
    ...plan,
    left: pushFilters(plan.left, toLeft),
    right: pushFilters(plan.right, toRight),
    condition: conditionOf(condition),
  });

  if (type === 'inner' || type === 'semi') {
    const all = [...on, ...tests];
    const known = unique([...all, ...impliedByEqualities(all)]);
    return rebuilt(within(left, known), within(right, known), outside([left, right], [...written, ...tests]));
  }
  if (type === 'full') return stop(plan, tests);
  const toLeft = within(left, tests);
  const toRight = within(right, [...on, ...impliedByEqualities([...on, ...toLeft])]);
  return filtered(rebuilt(toLeft, toRight, outside([right], written)), outside([left], tests));
}

/** A cache need hold only the rows that some reader wants. */
function intoCte(plan: With, tests: Tests): Plan {
  const input = pushFilters(plan.input, tests);
  const wanted: Expression[] = [];
  let readerCount = 0;
  for (const node of nodesOf(input)) {
    if (node.kind === 'cteScan' && node.cte.id === plan.cte.id) readerCount++;
    if (node.kind !== 'filter' || node.input.kind !== 'cteScan' || node.input.cte.id !== plan.cte.id) continue;
    const sources = new Map(node.input.columns.map(({ column, source }) => [column.id, source]));
    if (!isVolatile(node.predicate)) wanted.push(substitute(node.predicate, sources));
  }
  if (readerCount === 0) return input;
  const common = wanted.length === readerCount ? simplified(or(unique(wanted))) : [];
  return { ...plan, definition: pushFilters(plan.definition, common), input };
}
