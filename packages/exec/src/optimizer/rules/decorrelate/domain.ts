/**
 * Neumann and Kemper, "Unnesting Arbitrary Queries" (2015). The domain is the distinct values of the outer columns.
 * It is joined in where a plan stops reading them, and each node above works on every value's rows apart.
 */

import { BIGINT } from '@ordinaldb/columns';
import { assignEach, conditionOf, extended, filtered, named } from '../../../plan/build.ts';
import type { CteScan } from '../../../plan/cte.ts';
import {
  type Column,
  caseOf,
  cast,
  compare,
  conjunctsOf,
  constant,
  type Expression,
  isNull,
  newColumn,
  readsAny,
  substitute,
} from '../../../plan/expression.ts';
import { type Join, join, mirror, notDistinct } from '../../../plan/join.ts';
import {
  type Aggregate,
  type AggregateCall,
  inputsOf,
  type Limit,
  outputOf,
  type Plan,
  passOn,
  type SortKey,
} from '../../../plan/plan.ts';
import { idsOf, mapExpressions, readsOf } from '../../../plan/walk.ts';
import { DEFAULT_FRAME } from '../../../plan/window.ts';

/** A plan's rows for every value of the domain, and the columns that say which value a row belongs to. */
export interface PerValue {
  readonly plan: Plan;
  readonly values: readonly Column[];
}

export function pushDomain(plan: Plan, outer: readonly Column[], readDomain: () => Plan): PerValue {
  return new Domain(outer, readDomain).push(plan);
}

const isZeroOfNoRows = ({ name }: AggregateCall): boolean => name === 'count' || name === 'total' || name === 'tally';

/** Gives each left row the calls of its group, or what they are of no rows if it has none. */
export function joinGroups(left: Plan, groups: Aggregate, tests: readonly Expression[]): Plan {
  const calls = groups.calls.map((call) =>
    isZeroOfNoRows(call) ? { ...call, column: newColumn(call.column.name, call.column.type) } : call,
  );
  const zeroed = calls.flatMap(({ column }, index) => {
    const given = groups.calls[index].column;
    if (given === column) return [];
    return { column: given, value: caseOf([[isNull(column), cast(constant(0n, BIGINT), column.type)]], column) };
  });
  return extended(join('left', left, { ...groups, calls }, conditionOf(tests)), zeroed);
}

const sameValues = (left: readonly Column[], right: readonly Column[]): Expression[] =>
  left.map((column, index) => notDistinct(column, right[index]));

class Domain {
  readonly #outer: readonly Column[];
  readonly #read: () => Plan;
  /** The value columns of the CTEs that depend on the domain. */
  readonly #ctes = new Map<number, readonly Column[]>();

  constructor(outer: readonly Column[], read: () => Plan) {
    this.#outer = outer;
    this.#read = read;
  }

  push(plan: Plan): PerValue {
    if (!this.#depends(plan)) {
      const domain = this.#read();
      return { plan: join('inner', plan, domain), values: outputOf(domain) };
    }
    switch (plan.kind) {
      case 'scan':
      case 'external':
        return this.push(filtered({ ...plan, filter: undefined }, conjunctsOf(plan.filter)));
      case 'values':
        throw new Error('Constants depend on nothing.');
      case 'cteScan':
        return this.#reader(plan);
      case 'sort':
        return this.push(plan.input);
      case 'limit':
        return this.#limit(plan);
      case 'join':
        return this.#join(plan.type === 'right' ? mirror(plan) : plan);
      case 'union': {
        const values = this.#newValues();
        const inputs = plan.inputs.map((input) => this.#pushAs(input, values));
        return { plan: { ...plan, inputs, columns: [...plan.columns, ...values] }, values };
      }
      case 'with': {
        let { definition } = plan;
        if (this.#depends(definition)) {
          const pushed = this.push(definition);
          this.#ctes.set(plan.cte.id, pushed.values);
          definition = pushed.plan;
        }
        const input = this.push(plan.input);
        return { ...input, plan: { ...plan, definition, input: input.plan } };
      }
      case 'recursive': {
        const values = this.#newValues();
        this.#ctes.set(plan.cte.id, values);
        const [seed, step] = inputsOf(plan).map((input) => this.#pushAs(input, values));
        return { plan: { ...plan, seed, step, columns: [...plan.columns, ...values] }, values };
      }
      default: {
        const { plan: input, values } = this.push(plan.input);
        return this.#carry(this.#bind({ ...plan, input }, values), values);
      }
    }
  }

  /** Makes a node of one input keep the values, and keep their rows apart. */
  #carry(plan: Plan, values: readonly Column[]): PerValue {
    switch (plan.kind) {
      case 'project':
        return { plan: { ...plan, assignments: [...plan.assignments, ...passOn(values)] }, values };
      case 'topN':
      case 'window':
        return { plan: { ...plan, partition: [...values, ...plan.partition] }, values };
      case 'aggregate': {
        const groups = { ...plan, keys: [...plan.keys, ...passOn(values)] };
        if (plan.keys.length > 0) return { plan: groups, values };
        const domain = this.#read();
        return { plan: joinGroups(domain, groups, sameValues(outputOf(domain), values)), values: outputOf(domain) };
      }
      default:
        return { plan, values };
    }
  }

  #reader(plan: CteScan): PerValue {
    const sources = this.#ctes.get(plan.cte.id) as readonly Column[];
    const values = this.#newValues();
    const more = values.map((column, index) => ({ column, source: sources[index] }));
    return { plan: { ...plan, columns: [...plan.columns, ...more] }, values };
  }

  /** Numbers each value's rows, in the order of the sort that the limit rests on. */
  #limit({ input, offset, count }: Limit): PerValue {
    const sorted = exposeOrder(input);
    const { plan, values } = this.push(sorted.plan);
    const position = newColumn('position', BIGINT);
    const calls = [{ column: position, name: 'row_number', args: [], frame: DEFAULT_FRAME } as const];
    const tests = [compare(position, '>', constant(BigInt(offset), BIGINT))];
    if (Number.isSafeInteger(offset + count))
      tests.push(compare(position, '<=', constant(BigInt(offset + count), BIGINT)));
    return {
      plan: filtered({ kind: 'window', input: plan, partition: values, keys: sorted.keys, calls }, tests),
      values,
    };
  }

  #join(plan: Join): PerValue {
    if (plan.type === 'inner' && !this.#depends(plan.left) && this.#depends(plan.right))
      return this.#join(mirror(plan));
    const left = this.push(plan.left);
    if (plan.type !== 'full' && !this.#depends(plan.right))
      return { ...left, plan: this.#bind({ ...plan, left: left.plan }, left.values) };
    const right = this.push(plan.right);
    const condition = conditionOf([...sameValues(left.values, right.values), ...conjunctsOf(plan.condition)]);
    const joined = this.#bind({ ...plan, left: left.plan, right: right.plan, condition }, left.values);
    if (plan.type !== 'full') return { ...left, plan: joined };
    const either = left.values.map((column, index) => named(caseOf([[isNull(column), right.values[index]]], column)));
    return { plan: extended(joined, either), values: either.map(({ column }) => column) };
  }

  #pushAs(plan: Plan, columns: readonly Column[]): Plan {
    const pushed = this.push(plan);
    return extended(pushed.plan, assignEach(columns, pushed.values));
  }

  #newValues(): Column[] {
    return this.#outer.map(({ name, type }) => newColumn(name, type));
  }

  #bind(plan: Plan, values: readonly Column[]): Plan {
    const byId = new Map(this.#outer.map(({ id }, index) => [id, values[index]]));
    return mapExpressions(plan, (expression) => substitute(expression, byId));
  }

  #depends(plan: Plan, ids = idsOf(this.#outer)): boolean {
    if (plan.kind === 'cteScan') return this.#ctes.has(plan.cte.id);
    return (
      readsOf(plan).some((read) => readsAny(read, ids)) || inputsOf(plan).some((input) => this.#depends(input, ids))
    );
  }
}

/** The keys that a plan's rows are sorted by, and the plan made to emit them. */
function exposeOrder(plan: Plan): { plan: Plan; keys: readonly SortKey[] } {
  if (plan.kind === 'sort') return { plan: plan.input, keys: plan.keys };
  if (plan.kind !== 'project' && plan.kind !== 'filter' && plan.kind !== 'limit') return { plan, keys: [] };
  const { plan: input, keys } = exposeOrder(plan.input);
  if (plan.kind === 'limit') return { plan: { ...plan, input: { kind: 'sort', input, keys } }, keys };
  if (plan.kind === 'filter') return { plan: { ...plan, input }, keys };
  const emitted = idsOf(outputOf(plan));
  const hidden = keys.map(({ column }) => column).filter(({ id }) => !emitted.has(id));
  return { plan: { ...plan, input, assignments: [...plan.assignments, ...passOn(hidden)] }, keys };
}
