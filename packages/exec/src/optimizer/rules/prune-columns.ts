import { type Column, columnsOf, type Expression } from '../../plan/expression.ts';
import { outputOf, type Plan, passOn } from '../../plan/plan.ts';
import { idsOf, nodesOf, readsOf } from '../../plan/walk.ts';

/** Drops the columns and calls that nothing reads. The plan emits at least those of `needed` that it did. */
export function pruneColumns(plan: Plan, needed: readonly Column[] = outputOf(plan)): Plan {
  const ids = idsOf(needed);
  const isNeeded = ({ column }: { column: Column }): boolean => ids.has(column.id);
  const andReads = (node: Plan, passed: readonly Expression[] = needed): Column[] =>
    columnsOf([...passed, ...readsOf(node)]);
  switch (plan.kind) {
    case 'scan': {
      const read = plan.filter ? idsOf(andReads(plan)) : ids;
      if (plan.weight) return plan;
      const position = plan.position && read.has(plan.position.id) ? plan.position : undefined;
      return { ...plan, columns: plan.columns.filter(({ column }) => read.has(column.id)), position };
    }
    case 'external': {
      const read = idsOf(andReads(plan));
      return { ...plan, columns: plan.columns.filter(({ column }) => read.has(column.id)) };
    }
    case 'values':
      return plan;
    case 'cteScan':
      return { ...plan, columns: plan.columns.filter(isNeeded) };
    case 'union': {
      const columns = plan.columns.filter(({ id }) => ids.has(id));
      return { ...plan, columns, inputs: plan.inputs.map((input) => exactly(input, columns)) };
    }
    case 'filter':
    case 'unnest':
    case 'series':
      return { ...plan, input: pruneColumns(plan.input, andReads(plan)) };
    case 'project': {
      const pruned = { ...plan, assignments: plan.assignments.filter(isNeeded) };
      return { ...pruned, input: pruneColumns(plan.input, andReads(pruned, [])) };
    }
    case 'aggregate': {
      const pruned = { ...plan, calls: plan.calls.filter(isNeeded) };
      return { ...pruned, input: pruneColumns(plan.input, andReads(pruned, [])) };
    }
    case 'window': {
      const pruned = { ...plan, calls: plan.calls.filter(isNeeded) };
      if (pruned.calls.length === 0) return pruneColumns(plan.input, needed);
      return { ...pruned, input: exactly(plan.input, andReads(pruned)) };
    }
    case 'limit':
    case 'sort':
    case 'topN':
      return { ...plan, input: exactly(plan.input, andReads(plan)) };
    case 'join': {
      const read = andReads(plan);
      return { ...plan, left: exactly(plan.left, read), right: exactly(plan.right, read) };
    }
    case 'with': {
      const input = pruneColumns(plan.input, needed);
      const readers = nodesOf(input).flatMap((node) =>
        node.kind === 'cteScan' && node.cte.id === plan.cte.id ? node : [],
      );
      const sources = readers.flatMap(({ columns }) => columns.map(({ source }) => source));
      return { ...plan, definition: exactly(plan.definition, sources), input };
    }
    case 'recursive':
      return { ...plan, seed: exactly(plan.seed, plan.columns), step: exactly(plan.step, plan.columns) };
  }
}

/** An operator that copies its rows should get no column that it does not need. */
function exactly(plan: Plan, needed: readonly Column[]): Plan {
  const input = pruneColumns(plan, needed);
  const [ids, emitted] = [idsOf(needed), outputOf(input)];
  const columns = emitted.filter(({ id }) => ids.has(id));
  return columns.length === emitted.length ? input : { kind: 'project', input, assignments: passOn(columns) };
}
