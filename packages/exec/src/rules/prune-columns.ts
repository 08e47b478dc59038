import { type Column, columnsOf, type Expression } from '../plan/expression.ts';
import { expressionsOf, outputOf, type Plan, passOn } from '../plan/plan.ts';

/** Drops the columns and calls that nothing reads. The plan emits at least `needed`, in its own order. */
export function pruneColumns(plan: Plan, needed: readonly Column[] = outputOf(plan)): Plan {
  const keptBy = (readers: readonly Expression[]): (({ column }: { column: Column }) => boolean) => {
    const ids = new Set(columnsOf(readers).map(({ id }) => id));
    return ({ column }) => ids.has(column.id);
  };
  const feeding = (input: Plan, readers: readonly Expression[]): Plan => pruneColumns(input, columnsOf(readers));
  switch (plan.kind) {
    case 'scan':
      return { ...plan, columns: plan.columns.filter(keptBy(plan.filter ? [...needed, plan.filter] : needed)) };
    case 'values':
    case 'union':
    case 'series':
    case 'join':
    case 'window':
    case 'with':
    case 'cteScan':
    case 'recursive':
      return plan;
    case 'filter':
      return { ...plan, input: feeding(plan.input, [...needed, plan.predicate]) };
    case 'project': {
      const assignments = plan.assignments.filter(keptBy(needed));
      return {
        ...plan,
        assignments,
        input: feeding(
          plan.input,
          assignments.map(({ value }) => value),
        ),
      };
    }
    case 'unnest':
      return { ...plan, input: feeding(plan.input, [...needed, plan.list]) };
    case 'aggregate': {
      const pruned = { ...plan, calls: plan.calls.filter(keptBy(needed)) };
      return {
        ...pruned,
        input: feeding(plan.input, [...expressionsOf(pruned), ...pruned.calls.flatMap(({ filter }) => filter ?? [])]),
      };
    }
    case 'limit':
      return { ...plan, input: exactly(plan.input, needed) };
    case 'sort':
      return { ...plan, input: exactly(plan.input, [...needed, ...plan.keys.map(({ column }) => column)]) };
    case 'topN': {
      const sources = (plan.totals ?? []).map(({ source }) => source);
      return {
        ...plan,
        input: exactly(plan.input, [
          ...needed,
          ...plan.partition,
          ...plan.keys.map(({ column }) => column),
          ...sources,
        ]),
      };
    }
  }
}

/** An operator that copies its rows should get no column that it does not need. */
function exactly(plan: Plan, needed: readonly Column[]): Plan {
  const input = pruneColumns(plan, columnsOf(needed));
  const columns = outputOf(input).filter(({ id }) => needed.some((column) => column.id === id));
  return columns.length === outputOf(input).length ? input : { kind: 'project', input, assignments: passOn(columns) };
}
