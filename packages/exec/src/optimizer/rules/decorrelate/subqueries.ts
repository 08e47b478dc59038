import { BOOLEAN } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { conditionOf, extended, filtered, named, ONE_ROW } from '../../../plan/build.ts';
import {
  and,
  type Column,
  type Comparison,
  caseOf,
  compare,
  conjunctsOf,
  constant,
  type Expression,
  FALSE,
  fingerprint,
  isNull,
  isTrue,
  mapArgs,
  newColumn,
  or,
  readsAny,
  type Subquery,
  TRUE,
} from '../../../plan/expression.ts';
import { type Join, type JoinType, join, mirror } from '../../../plan/join.ts';
import { inputsOf, mapInputs, outputOf, type Plan, withInputs } from '../../../plan/plan.ts';
import { copy } from '../../../plan/rename.ts';
import { planOf } from '../../../plan/subquery.ts';
import { idsOf, mapExpressions, readsOf } from '../../../plan/walk.ts';
import { simplify } from '../simplify.ts';
import { dependentJoin, isOneRow } from './dependent-join.ts';

/**
 * Turns every subquery and lateral join into ordinary joins, innermost first. A node may emit more columns than it did.
 *
 *   Filter EXISTS (Filter u.k = t.k (Scan u))    =>    Join semi on t.k = u.k
 *     Scan t                                             Scan t
 *                                                        Scan u
 */
export function decorrelate(node: Plan): Plan {
  const plan = mapInputs(node, decorrelate);
  if (plan.kind === 'join') return decorrelateJoin(plan);
  if (!readsOf(plan).some(hasSubquery)) return plan;
  if (plan.kind === 'filter') return applyTests(plan.input, conjunctsOf(plan.predicate));
  if (plan.kind === 'scan') return applyTests({ ...plan, filter: undefined }, conjunctsOf(plan.filter));
  const rows = new OuterRows(inputsOf(plan)[0]);
  return withInputs(
    mapExpressions(plan, (expression) => rows.expand(expression)),
    [rows.plan],
  );
}

function hasSubquery(expression: Expression): boolean {
  return expression.kind === 'subquery' || expression.args.some(hasSubquery);
}

/** The plain tests go first, so that subqueries are asked only about rows that pass them. */
function applyTests(input: Plan, tests: readonly Expression[]): Plan {
  const rows = new OuterRows(
    filtered(
      input,
      tests.filter((test) => !hasSubquery(test)),
    ),
  );
  for (const test of tests.filter(hasSubquery)) rows.keep(simplify(test));
  return rows.plan;
}

function decorrelateJoin(plan: Join): Plan {
  const finish = (done: Join): Plan => (done.lateral ? dependentJoin(done) : done);
  const tests = conjunctsOf(plan.condition);
  if (!tests.some(hasSubquery)) return finish(plan);
  if (plan.type === 'inner') return applyTests(finish({ ...plan, condition: undefined }), tests);
  if (plan.type === 'right') return decorrelateJoin(mirror(plan));

  const [leftIds, rightIds] = [plan.left, plan.right].map((side) => idsOf(outputOf(side)));
  const readsBoth = (node: Expression): boolean =>
    node.kind === 'subquery' ? readsAny(node, leftIds) && readsAny(node, rightIds) : node.args.some(readsBoth);
  if (tests.some(readsBoth)) {
    if (plan.type === 'full')
      throw new OrdinalError(
        'UNSUPPORTED',
        'A subquery that reads both sides of a FULL JOIN is not supported in its ON.',
      );
    return dependentJoin({ ...plan, right: applyTests(plan.right, tests), condition: undefined });
  }
  const [left, right] = [new OuterRows(plan.left), new OuterRows(plan.right)];
  const expand = (node: Expression): Expression =>
    node.kind === 'subquery' ? (readsAny(node, rightIds) ? right : left).expand(node) : mapArgs(node, expand);
  const condition = conditionOf(tests.map(expand));
  return finish({ ...plan, left: left.plan, right: right.plan, condition });
}

/** A subquery with columns of its own, and the test that makes one of its rows count. */
interface Instance {
  readonly plan: Plan;
  readonly columns: readonly Column[];
  readonly operands: readonly Expression[];
  readonly test?: Expression;
}

/** A plan that grows by a join for each subquery that is asked about its rows. */
class OuterRows {
  plan: Plan;
  /** One subquery can stand in several places, as the operand of BETWEEN does. */
  readonly #answers = new Map<Plan, Map<string, Expression>>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  /** Drops the rows for which the test is not true. */
  keep(test: Expression): void {
    const isNegated = test.kind === 'not';
    const inner = isNegated ? test.args[0] : test;
    if (inner.kind === 'subquery' && (inner.form === 'exists' || (inner.form === 'any' && !isNegated))) {
      const instance = this.#instantiate(inner);
      this.#join(isNegated ? 'anti' : 'semi', instance.plan, instance.test);
    } else {
      const expanded = this.expand(test);
      this.plan = filtered(this.plan, [expanded]);
    }
  }

  /** The expression with columns of `plan` in place of its subqueries. */
  expand(expression: Expression): Expression {
    if (expression.kind !== 'subquery') return mapArgs(expression, (arg) => this.expand(arg));
    const answers = this.#answers.get(planOf(expression)) ?? new Map<string, Expression>();
    const key = `${expression.form} ${expression.operator} ${expression.args.map(fingerprint)}`;
    const answer = answers.get(key) ?? this.#answer(expression);
    this.#answers.set(planOf(expression), answers.set(key, answer));
    return answer;
  }

  #answer(subquery: Subquery): Expression {
    const instance = this.#instantiate(subquery);
    if (subquery.form === 'scalar') {
      const isCorrelated = subquery.args.some((arg) => readsAny(arg, idsOf(outputOf(this.plan))));
      // As a relation of exactly one row, it can be joined wherever the join order likes.
      if (isOneRow(instance.plan)) this.#join('inner', instance.plan);
      else if (isCorrelated) this.#join('single', instance.plan);
      else this.#join('inner', join('single', ONE_ROW, instance.plan));
      return instance.columns[0];
    }
    const isFound = this.#mark(instance.plan, instance.test);
    if (subquery.form === 'exists') return isFound;
    return or([isFound, and([this.#isUnknown(another(instance), subquery), constant(null, BOOLEAN)])]);
  }

  /** Whether a comparison with some row is NULL. With one operand, that needs no look at pairs of rows. */
  #isUnknown({ plan, columns, operands }: Instance, { operator }: Subquery): Expression {
    if (operands.length > 1) return this.#mark(plan, isNull(testOf(operands, operator, columns) as Expression));
    const hasNull = newColumn('has null', BOOLEAN);
    const calls = [{ column: hasNull, name: 'max', argument: isNull(columns[0]) } as const];
    this.#join('inner', { kind: 'aggregate', input: plan, keys: [], calls });
    return caseOf(
      [
        [isNull(hasNull), FALSE],
        [isNull(operands[0]), TRUE],
      ],
      isTrue(hasNull),
    );
  }

  #instantiate(subquery: Subquery): Instance {
    const { parameters, args, operator } = subquery;
    const written = planOf(subquery);
    const values = args.map((arg) => this.#asColumn(this.expand(arg)));
    const outer = new Map(parameters.map(({ id }, index) => [id, values[index]]));
    const { plan, renamed } = copy(decorrelate(written), outer);
    const columns = outputOf(written).map(renamed);
    const operands = values.slice(parameters.length);
    return { plan, columns, operands, test: testOf(operands, operator, columns) };
  }

  #asColumn(value: Expression): Column {
    if (value.kind === 'column') return value;
    const assignment = named(value);
    this.plan = extended(this.plan, [assignment]);
    return assignment.column;
  }

  #mark(right: Plan, condition: Expression | undefined): Column {
    const mark = newColumn('found', BOOLEAN);
    this.#join('mark', right, condition, mark);
    return mark;
  }

  #join(type: JoinType, right: Plan, condition?: Expression, mark?: Column): void {
    this.plan = dependentJoin({ ...join(type, this.plan, right, condition), mark });
  }
}

function testOf(
  operands: readonly Expression[],
  operator: Comparison | undefined,
  columns: readonly Column[],
): Expression | undefined {
  return operator && and(operands.map((operand, index) => compare(operand, operator, columns[index])));
}

function another(instance: Instance): Instance {
  const { plan, renamed } = copy(instance.plan);
  return { plan, columns: instance.columns.map(renamed), operands: instance.operands };
}
