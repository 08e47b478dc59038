import { formatValue, isNumeric, typeName, type Value } from '@ordinaldb/columns';
import type { Column, Expression } from './expression.ts';
import { type AggregateCall, type Assignment, inputsOf, type Plan, type SortKey } from './plan.ts';

const SHOWN_VALUES = 5;
const INFIX: Record<string, string> = { add: '+', subtract: '-', multiply: '*', divide: '/', modulo: '%' };
const STRATEGIES = { global: 'global ordinals', segment: 'segment ordinals (filter first)' };

/** A line for each operator, with its inputs indented beneath it. A join's second input is the one that builds. */
export function explain(plan: Plan, noteOn?: (node: Plan) => string | undefined): string[] {
  const lines: string[] = [];
  const visit = (node: Plan, indent: string): void => {
    const note = noteOn?.(node);
    lines.push(`${indent}${describe(node)}${note ? ` (${note})` : ''}`);
    for (const input of inputsOf(node)) visit(input, `${indent}  `);
  };
  visit(plan, '');
  return lines;
}

function describe(plan: Plan): string {
  switch (plan.kind) {
    case 'scan': {
      const columns = `[${names(plan.columns.map(({ column }) => column))}]`;
      const filter = plan.filter ?? plan.matched;
      const matches = plan.within?.isSubset ? `, ${plan.within.rowCount} matching rows` : '';
      return `Scan ${plan.table} ${columns}${plan.weight ? ' from stored term counts' : ''}${filter ? ` where ${show(filter)}` : ''}${matches}`;
    }
    case 'external':
      if (plan.table.scan) return `${describe(plan.table.scan)}, gathered`;
      return `Read ${plan.table.name} [${names(plan.columns.map(({ column }) => column))}]${plan.filter ? ` where ${show(plan.filter)}` : ''}`;
    case 'values':
      return `Values, ${plan.rows.length} ${plan.rows.length === 1 ? 'row' : 'rows'}`;
    case 'filter':
      return `Filter ${show(plan.predicate)}`;
    case 'project':
      return `Project ${plan.assignments.map(showAssignment).join(', ')}`;
    case 'unnest':
      return `Unnest ${plan.distinct ? 'distinct ' : ''}${show(plan.list)}`;
    case 'aggregate': {
      const keys = plan.keys.length > 0 ? ` by ${plan.keys.map(({ value }) => show(value)).join(', ')}` : '';
      return `Aggregate [${plan.calls
        .filter(({ part }) => !part?.index)
        .map(showCall)
        .join(', ')}]${keys}${plan.strategy ? ` on ${STRATEGIES[plan.strategy]}` : ''}`;
    }
    case 'sort':
      return `Sort by ${showKeys(plan.keys)}`;
    case 'topN':
      return `TopN ${plan.count} by ${showKeys(plan.keys)}${plan.partition.length > 0 ? ` for each ${names(plan.partition)}` : ''}`;
    case 'limit':
      return `Limit ${Number.isFinite(plan.count) ? plan.count : 'all'}${plan.offset > 0 ? ` after ${plan.offset}` : ''}`;
    case 'union':
      return 'Union';
    case 'series':
      return `Series from ${show(plan.start)} to ${show(plan.stop)} by ${show(plan.step)}`;
    case 'join': {
      const keys = plan.keys.map(
        ({ left, right, nullSafe }) => `${show(left)} ${nullSafe ? 'IS NOT DISTINCT FROM' : '='} ${show(right)}`,
      );
      const on = keys.length > 0 ? ` on ${keys.join(' AND ')}` : '';
      return `Join ${plan.type}${on}${plan.condition ? ` where ${show(plan.condition)}` : ''}`;
    }
    case 'window': {
      const calls = plan.calls.map(({ name, args }) => `${name}(${args.map(show).join(', ')})`);
      const order = plan.keys.length > 0 ? ` by ${showKeys(plan.keys)}` : '';
      return `Window [${calls.join(', ')}]${order}${plan.limit ? `, first ${plan.limit}` : ''}${plan.partition.length > 0 ? ` for each ${names(plan.partition)}` : ''}`;
    }
    case 'with':
      return `Cache ${plan.cte.name}`;
    case 'cteScan':
      return `Read ${plan.cte.name} [${names(plan.columns.map(({ column }) => column))}]`;
    case 'recursive':
      return `Recursive ${plan.cte.name}${plan.distinct ? ', distinct' : ''}`;
  }
}

const names = (columns: readonly Column[]): string => columns.map(({ name }) => name).join(', ');
export function showCall({ name, argument, merges }: Pick<AggregateCall, 'name' | 'argument' | 'merges'>): string {
  return `${name}(${merges ? 'partial states' : argument ? show(argument) : '*'})`;
}

function showAssignment({ column, value }: Assignment): string {
  return show(value) === column.name ? column.name : `${show(value)} AS ${column.name}`;
}

function showKeys(keys: readonly SortKey[]): string {
  return keys
    .map((key) => `${key.column.name}${key.descending ? ' DESC' : ''}${key.nullsFirst ? ' NULLS FIRST' : ''}`)
    .join(', ');
}

function show(expression: Expression): string {
  const args = expression.args.map((arg) =>
    arg.kind === 'and' || arg.kind === 'or' || (arg.kind === 'call' && Object.hasOwn(INFIX, arg.name))
      ? `(${show(arg)})`
      : show(arg),
  );
  switch (expression.kind) {
    case 'column':
      return expression.name;
    case 'constant':
      return showValue(expression.value, expression);
    case 'call':
      return Object.hasOwn(INFIX, expression.name)
        ? args.join(` ${INFIX[expression.name]} `)
        : `${expression.name}(${args.join(', ')})`;
    case 'cast':
      return `${expression.orNull ? 'TRY_CAST' : 'CAST'}(${args[0]} AS ${typeName(expression.type)})`;
    case 'compare':
      return args.join(` ${expression.operator} `);
    case 'and':
    case 'or':
      return args.join(` ${expression.kind.toUpperCase()} `);
    case 'not':
      return `NOT (${args[0]})`;
    case 'isNull':
      return `${args[0]} IS NULL`;
    case 'isTrue':
      return `(${args[0]}) IS TRUE`;
    case 'in': {
      const shown = expression.values.slice(0, SHOWN_VALUES).map((value) => showValue(value, expression.args[0]));
      return `${args[0]} IN (${shown.join(', ')}${expression.values.length > SHOWN_VALUES ? ', ...' : ''})`;
    }
    case 'case':
      return `CASE ${args.map((arg, index) => `${index === args.length - 1 ? 'ELSE' : index % 2 ? 'THEN' : 'WHEN'} ${arg}`).join(' ')} END`;
    case 'any':
      return `any(${args.join(', ')})`;
    case 'parameter':
      return `?${expression.index + 1}`;
    case 'subquery':
      return '(subquery)';
  }
}

function showValue(value: Value, { type }: Expression): string {
  const text = formatValue(value, type);
  return value !== null && !isNumeric(type) && type.kind !== 'boolean' && type.kind !== 'list'
    ? `'${text.replaceAll("'", "''")}'`
    : text;
}
