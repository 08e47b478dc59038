/** What rules do alike to every kind of node. */

import { type Column, type ColumnId, columnsOf, type Expression } from './expression.ts';
import type { Scan } from './plan.ts';
import { type Assignment, inputsOf, mapInputs, outputOf, type Plan, withInputs } from './plan.ts';
import type { FrameBound } from './window.ts';

/** Rebuilds a node with each expression that it evaluates changed. Sort and partition keys are not expressions. */
export function mapExpressions(plan: Plan, change: (expression: Expression) => Expression): Plan {
  const optional = (expression: Expression | undefined): Expression | undefined => expression && change(expression);
  const assign = ({ column, value }: Assignment): Assignment => ({ column, value: change(value) });
  switch (plan.kind) {
    case 'scan':
    case 'external':
      return plan.filter ? { ...plan, filter: change(plan.filter) } : plan;
    case 'filter':
      return { ...plan, predicate: change(plan.predicate) };
    case 'project':
      return { ...plan, assignments: plan.assignments.map(assign) };
    case 'unnest':
      return { ...plan, list: change(plan.list) };
    case 'series':
      return { ...plan, start: change(plan.start), stop: change(plan.stop), step: change(plan.step) };
    case 'aggregate': {
      const calls = plan.calls.map((call) => ({
        ...call,
        argument: optional(call.argument),
        second: optional(call.second),
        filter: optional(call.filter),
        merges: call.merges?.map((state) => change(state)),
        order: call.order?.map((key) => ({ ...key, value: change(key.value) })),
      }));
      return { ...plan, keys: plan.keys.map(assign), calls };
    }
    case 'join': {
      const keys = plan.keys.map((key) => ({ ...key, left: change(key.left), right: change(key.right) }));
      return { ...plan, keys, condition: optional(plan.condition) };
    }
    case 'window': {
      const bound = (end: FrameBound): FrameBound => ('value' in end ? { ...end, value: change(end.value) } : end);
      const calls = plan.calls.map((call) => ({
        ...call,
        args: call.args.map((arg) => change(arg)),
        filter: optional(call.filter),
        frame: { ...call.frame, start: bound(call.frame.start), end: bound(call.frame.end) },
      }));
      return { ...plan, calls };
    }
    case 'values':
    case 'sort':
    case 'limit':
    case 'topN':
    case 'union':
    case 'with':
    case 'cteScan':
    case 'recursive':
      return plan;
  }
}

/** All that a node itself reads: its expressions, and its sort and partition keys. */
export function readsOf(plan: Plan): Expression[] {
  const found: Expression[] = [];
  mapExpressions(plan, (expression) => {
    found.push(expression);
    return expression;
  });
  if (plan.kind === 'sort' || plan.kind === 'topN' || plan.kind === 'window')
    found.push(...plan.keys.map(({ column }) => column));
  if (plan.kind === 'topN' || plan.kind === 'window') found.push(...plan.partition);
  if (plan.kind === 'topN') found.push(...(plan.totals ?? []).map(({ source }) => source));
  return found;
}

/** The columns that a plan reads from the queries around it. */
export function freeColumns(plan: Plan): Column[] {
  const nodes = nodesOf(plan);
  const made = idsOf(nodes.flatMap(madeBy));
  return columnsOf(nodes.flatMap(readsOf)).filter(({ id }) => !made.has(id));
}

/** The columns that a node names itself, rather than lets through. */
export function madeBy(plan: Plan): readonly Column[] {
  switch (plan.kind) {
    case 'unnest':
    case 'series':
      return [plan.item];
    case 'project':
      return assigned(plan.assignments);
    case 'aggregate':
      return [...assigned(plan.keys), ...plan.calls.map(({ column }) => column)];
    case 'join':
      return plan.mark ? [plan.mark] : [];
    case 'window':
      return plan.calls.map(({ column }) => column);
    case 'topN':
      return (plan.totals ?? []).map(({ column }) => column);
    case 'filter':
    case 'sort':
    case 'limit':
    case 'with':
    case 'union':
    case 'recursive':
      return [];
    default:
      return outputOf(plan);
  }
}

function assigned(assignments: readonly Assignment[]): Column[] {
  return assignments.flatMap(({ column, value }) => (value.kind === 'column' && value.id === column.id ? [] : column));
}

/** A plan's nodes, each before its inputs. Those of subquery expressions are not among them. */
export function nodesOf(plan: Plan, found: Plan[] = []): Plan[] {
  found.push(plan);
  for (const input of inputsOf(plan)) nodesOf(input, found);
  return found;
}

/** Applies a rule to every node, from the leaves up. */
export function rewrite(plan: Plan, rule: (node: Plan) => Plan): Plan {
  return rule(mapInputs(plan, (input) => rewrite(input, rule)));
}

/** Changes each scan that is wanted, one after another. */
export async function mapScans(
  root: Plan,
  isWanted: (scan: Scan) => boolean,
  change: (scan: Scan) => Promise<Scan>,
): Promise<Plan> {
  const changed = new Map<Plan, Plan>();
  for (const node of nodesOf(root)) if (node.kind === 'scan' && isWanted(node)) changed.set(node, await change(node));
  const replace = (node: Plan): Plan => changed.get(node) ?? mapInputs(node, replace);
  return changed.size > 0 ? replace(root) : root;
}

export function mapFilteredScans(root: Plan, change: (scan: Scan) => Promise<Scan>): Promise<Plan> {
  return mapScans(root, ({ filter }) => filter !== undefined, change);
}

export function idsOf(columns: readonly Column[]): Set<ColumnId> {
  return new Set(columns.map(({ id }) => id));
}

/** A chain of nodes of one input each, over another scan. */
export function withScan(plan: Plan, scan: Scan): Plan {
  return plan.kind === 'scan' ? scan : withInputs(plan, [withScan(inputsOf(plan)[0], scan)]);
}
