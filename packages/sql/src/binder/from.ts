/** FROM, as joins in the order they were written. As in DuckDB, a table may read those on its left without LATERAL. */

import { and, type Expression, isNullLiteral, join, type Plan } from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Join, Name, QualifiedName, Sample, Table, TableReference } from '../ast.ts';
import { asOfJoin } from './asof.ts';
import { coalesce } from './calls.ts';
import { comparison } from './comparisons.ts';
import type { Context } from './context.ts';
import { bindDescription } from './description.ts';
import { bindCondition } from './expression.ts';
import { isTypeless } from './literals.ts';
import { Namespace } from './namespace.ts';
import { bindPivot, bindUnpivot } from './pivot.ts';
import { bindQuery } from './query.ts';
import { filtered, flattened, type Output, projected, type Relation, relationOver, renamed } from './relation.ts';
import { sampled } from './sample.ts';
import { type Scope, tableScope } from './scope.ts';
import { bindTableFunction, type Expansion } from './table-functions.ts';
import { bindTableName } from './tables.ts';

export interface From {
  readonly plan: Plan;
  readonly names: Namespace;
  /** Of a table function. */
  readonly expand?: Expansion;
}

export function bindFrom(reference: TableReference, context: Context): From {
  const joins: Join[] = [];
  let first = reference;
  for (; first.kind === 'join'; first = first.left) {
    context.source.blaming(first, () => context.addParts(1));
    joins.push(first);
  }
  return joins.reduceRight(
    (left, node) => context.within(node, () => bindJoin(left, node, context)),
    bindTable(first, context),
  );
}

function bindTable(table: Table, context: Context): From {
  if (table.kind === 'sample' && !table.alias) return bindSample(table, context);
  const { plan, outputs, expand }: Relation & Pick<From, 'expand'> = relationOf(table, context);
  const name = table.alias ?? ('name' in table ? table.name : undefined);
  const schema = table.kind === 'table' && !table.alias ? table.name.schema?.text : undefined;
  return { plan, names: Namespace.ofTable(name?.text, renamed(outputs, table.columnAliases, context), schema), expand };
}

/** The names of what is sampled stay as they are. */
function bindSample(sample: Sample, context: Context): From {
  const { plan, names } = context.within(sample, () => bindFrom(sample.from, context));
  return { plan: sampled(plan, sample), names };
}

function relationOf(table: Table, context: Context): Relation {
  switch (table.kind) {
    case 'table':
      return asTable(bindName(table.name, context));
    case 'function':
      return context.within(table.name, () => bindTableFunction(table, context));
    case 'subquery': {
      const relation = bindQuery(table.query, context);
      if (table.width && relation.outputs.length !== table.width)
        throw new OrdinalError('SYNTAX', 'This subquery must have 1 column.');
      return asTable(relation);
    }
    case 'pivot':
      return asTable(context.within(table, () => bindPivot(table, context)));
    case 'unpivot':
      return context.within(table, () => bindUnpivot(table, context));
    case 'describe':
    case 'summarize':
      return context.within(table, () => bindDescription(table, context));
    case 'sample':
    case 'nested': {
      const { plan, names } = table.kind === 'sample' ? bindSample(table, context) : bindFrom(table.from, context);
      return { plan, outputs: names.outputs() };
    }
  }
}

/**
 * An outer join must be able to put NULL in the place of `[]`, and a grouping set in the place of one of two equal
 * outputs, so those need columns of their own.
 */
function asTable(relation: Relation): Relation {
  const { plan, outputs } = relation;
  const hasArrayLiteral = outputs.some(({ value }) => isTypeless(value) && !isNullLiteral(value));
  const hasTwins = new Set(outputs.map(({ value }) => value)).size < outputs.length;
  return hasArrayLiteral || hasTwins ? relationOver(projected(plan, outputs), outputs) : relation;
}

function bindName(name: QualifiedName, context: Context): Relation {
  const defined: string[] = [];
  for (let query = name.schema ? undefined : context.namedQuery; query; query = query.earlier) {
    if (foldName(query.name) === foldName(name.text)) return query.read();
    defined.push(query.name);
  }
  try {
    return bindTableName(name, context);
  } catch (error) {
    const hint = error instanceof OrdinalError && error.code === 'UNKNOWN_TABLE' && suggest(name.text, defined);
    throw hint ? context.source.error(name, 'UNKNOWN_TABLE', `There is no table "${name.text}".${hint}`) : error;
  }
}

function bindJoin(left: From, node: Join, context: Context): From {
  const { type } = node;
  let lateral = false;
  const leftScope: Scope = {
    ...tableScope(context, 'FROM', left.names),
    find(reference) {
      const output = left.names.find(reference);
      if (output && (type === 'right' || type === 'full')) {
        throw new OrdinalError('SYNTAX', `The right side of a ${type.toUpperCase()} JOIN cannot read the left side.`);
      }
      lateral ||= output !== undefined;
      return output?.value;
    },
  };
  const right = bindFrom(node.right, context.inside(leftScope));
  const shared = sharedColumns(node, left.names, right.names, context);
  const both = Namespace.ofJoin(
    left.names,
    right.names,
    shared.map(({ merged }) => merged),
  );
  const tests = node.on ? [bindCondition(node.on, tableScope(context, 'ON', both))] : shared.map(({ test }) => test);
  const written = flattened(and(tests));
  const condition = written.kind === 'constant' && written.value === true ? undefined : written;
  const names = type === 'semi' || type === 'anti' ? left.names : both;
  if (node.isAsOf) {
    if (lateral) throw new OrdinalError('UNSUPPORTED', 'The right side of an ASOF JOIN cannot read the left side.');
    return { plan: asOfJoin(type, left.plan, right.plan, written), names };
  }
  const expanded =
    lateral && (type === 'inner' || (type === 'left' && !condition)) && right.expand?.(left.plan, type === 'left');
  if (expanded) return { plan: filtered(expanded, condition), names };
  return { plan: { ...join(type, left.plan, right.plan, condition), ...(lateral ? { lateral } : {}) }, names };
}

/** For each column of USING or NATURAL: its test, and what its name means after the join. */
export function sharedColumns(
  { type, using = [], isAsOf, ...span }: Pick<Join, 'isAsOf' | 'type' | 'using' | 'start' | 'end'>,
  left: Namespace,
  right: Namespace,
  context: Context,
): { test: Expression; merged: Output }[] {
  const { start, end } = span;
  const names =
    using === 'natural'
      ? left
          .outputs()
          .map(({ name }) => ({ text: name, start, end }))
          .filter((name) => right.find({ name }))
      : using;
  if (using === 'natural' && names.length === 0)
    throw new OrdinalError('SYNTAX', 'The sides of this NATURAL JOIN have no column name in common.');
  return names.map((name, index) =>
    context.source.blaming(name, () => {
      const [a, b] = [sideColumn(name, left, 'left'), sideColumn(name, right, 'right')];
      const test = comparison(a.value, isAsOf && index === names.length - 1 ? '>=' : '=', b.value);
      const value = type === 'full' ? coalesce([a.value, b.value], context) : (type === 'right' ? b : a).value;
      return { test, merged: { name: a.name, value } };
    }),
  );
}

function sideColumn(name: Name, side: Namespace, which: string): Output {
  const output = side.find({ name });
  if (output) return output;
  const hint = suggest(
    name.text,
    side.outputs().map((known) => known.name),
  );
  throw new OrdinalError('UNKNOWN_COLUMN', `There is no column "${name.text}" on the ${which} of this join.${hint}`);
}
