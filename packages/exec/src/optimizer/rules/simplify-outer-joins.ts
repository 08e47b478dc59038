import { scalarFunction } from '../../functions/scalar/catalog.ts';
import type { ColumnId, Expression } from '../../plan/expression.ts';
import { type Join, mirror } from '../../plan/join.ts';
import { type Assignment, mapInputs, outputOf, type Plan } from '../../plan/plan.ts';

type Ids = readonly ColumnId[];

/**
 * A join need not pad a side with NULLs if a test above drops every such row. `required` are the columns whose NULLs
 * are dropped above. Right joins become left joins, so that later rules meet only those.
 *
 *   Filter u.x > 0           Filter u.x > 0
 *     Join left t, u    =>     Join inner t, u
 */
export function simplifyOuterJoins(plan: Plan, required: Ids = []): Plan {
  const beneath = (ids: Ids): Plan => mapInputs(plan, (input) => simplifyOuterJoins(input, ids));
  const through = (assignments: readonly Assignment[]): Ids => [
    ...new Set(assignments.flatMap(({ column, value }) => (required.includes(column.id) ? nullIfNull(value) : []))),
  ];
  switch (plan.kind) {
    case 'filter':
      return beneath([...required, ...untrueIfNull(plan.predicate)]);
    case 'project':
      return beneath(through(plan.assignments));
    case 'aggregate':
      return beneath(through(plan.keys));
    case 'sort':
    case 'union':
    case 'unnest':
    case 'series':
      return beneath(required);
    case 'with':
      return {
        ...plan,
        definition: simplifyOuterJoins(plan.definition),
        input: simplifyOuterJoins(plan.input, required),
      };
    case 'join':
      return simplifyJoin(plan, required);
    default:
      return beneath([]);
  }
}

function simplifyJoin(plan: Join, required: Ids): Plan {
  const isRequired = (side: Plan): boolean => outputOf(side).some(({ id }) => required.includes(id));
  if (plan.type === 'right') return simplifyJoin(mirror(plan), required);
  if (plan.type === 'full' && isRequired(plan.left)) return simplifyJoin({ ...plan, type: 'left' }, required);
  if (plan.type === 'full' && isRequired(plan.right)) return simplifyJoin({ ...plan, type: 'right' }, required);
  const type = plan.type === 'left' && isRequired(plan.right) ? 'inner' : plan.type;
  const matched = plan.condition && type !== 'full' ? untrueIfNull(plan.condition) : [];
  return {
    ...plan,
    type,
    left: simplifyOuterJoins(plan.left, type === 'inner' || type === 'semi' ? [...required, ...matched] : required),
    right: simplifyOuterJoins(plan.right, type === 'inner' ? [...required, ...matched] : matched),
  };
}

/** The columns whose being NULL makes the value NULL. */
function nullIfNull(value: Expression): Ids {
  switch (value.kind) {
    case 'column':
      return [value.id];
    case 'call':
      return scalarFunction(value.name)?.takesNulls ? [] : value.args.flatMap(nullIfNull);
    case 'cast':
    case 'compare':
    case 'in':
    case 'not':
      return value.args.flatMap(nullIfNull);
    default:
      return [];
  }
}

/** The columns whose being NULL keeps the test from being true. */
function untrueIfNull(test: Expression): Ids {
  if (test.kind === 'and' || test.kind === 'isTrue') return test.args.flatMap(untrueIfNull);
  if (test.kind === 'or') return test.args.map(untrueIfNull).reduce((all, arm) => all.filter((id) => arm.includes(id)));
  return nullIfNull(test.kind === 'not' && test.args[0].kind === 'isNull' ? test.args[0].args[0] : test);
}
