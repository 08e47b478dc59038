/** WITH queries. Each becomes a `With` node around the query, and the optimizer decides which are cached. */

import { hasComparisonKey } from '@ordinaldb/columns';
import { type Cte, newCte, outputOf, type Plan, readCte } from '@ordinaldb/exec';
import { foldName } from '@ordinaldb/storage';
import type { Definition, Query, SetOperation, With, WithClause } from '../ast.ts';
import { explicitCast } from './casts.ts';
import type { Context } from './context.ts';
import { bindQuery } from './query.ts';
import { type Output, projected, type Relation, relationOver, renamed } from './relation.ts';
import { checkWidths, combine } from './set-operations.ts';

/** A WITH query that is in scope, and those that were before it. */
export interface NamedQuery {
  readonly name: string;
  read(): Relation;
  /** Puts a plan beneath its definition. Absent within a recursive query's own. */
  around?(input: Plan): Plan;
  readonly earlier?: NamedQuery;
}

export function bindWith(node: With, context: Context, bindBody = bindQuery): Relation {
  return withQueries(node, context, (inner) => bindBody(node.query, inner));
}

/** Binds a query or a write where the clause's names are known, and puts its plan beneath their definitions. */
export function withQueries<Body extends { readonly plan: Plan }>(
  node: WithClause,
  context: Context,
  bindBody: (context: Context) => Body,
): Body {
  const wrappers: { cte: Cte; definition: Plan; materialized?: boolean }[] = [];
  const names = new Set<string>();
  let inner = context;
  for (const written of node.definitions) {
    const { name, materialized } = written;
    if (names.has(foldName(name.text)))
      throw context.source.error(name, 'SYNTAX', `WITH defines "${name.text}" twice.`);
    names.add(foldName(name.text));
    context.source.blaming(name, () => context.addParts(1));
    const bound = node.recursive ? bindRecursive(written, written.query, inner) : bindQuery(written.query, inner);
    const outputs = renamed(bound.outputs, written.columns, context);
    const cte = newCte(name.text);
    const definition = projected(bound.plan, outputs);
    wrappers.push({ cte, definition, materialized });
    inner = inner.defining(
      name.text,
      () => reader(cte, definition, outputs),
      (input) => ({ kind: 'with', cte, definition, materialized, input }),
    );
  }
  const body = bindBody(inner);
  return {
    ...body,
    plan: wrappers.reduceRight((input: Plan, wrapper) => ({ kind: 'with', ...wrapper, input }), body.plan),
  };
}

function reader(cte: Cte, definition: Plan, outputs: readonly Output[]): Relation {
  return relationOver(readCte(cte, outputOf(definition)), outputs);
}

/** Under RECURSIVE, the last query of a UNION may read the definition itself. */
function bindRecursive(definition: Definition, query: Query, context: Context): Relation {
  return context.within(query, () => {
    if (query.kind === 'with') return bindWith(query, context, (body, inner) => bindRecursive(definition, body, inner));
    const isUnion = query.kind === 'setOperation' && query.operator === 'union' && !query.byName;
    return isUnion ? bindRecursion(definition, query, context) : bindQuery(query, context);
  });
}

/** As in DuckDB, the queries before the last decide the types. */
function bindRecursion({ name, columns: names }: Definition, union: SetOperation, context: Context): Relation {
  const firsts = union.operands.slice(0, -1).map((operand) => bindQuery(operand, context));
  const first = firsts.length > 1 ? combine(union, firsts, context) : firsts[0];
  const seed = projected(first.plan, renamed(first.outputs, names, context));
  const columns = outputOf(seed);
  const outputs = columns.map((value) => ({ name: value.name, value }));
  const cte = newCte(name.text);
  let isRecursive = false;
  const inner = context.defining(name.text, () => {
    isRecursive = true;
    return reader(cte, seed, outputs);
  });
  const last = bindQuery(union.operands[firsts.length], inner);
  if (!isRecursive) return combine(union, [...firsts, last], context);

  checkWidths(union, [...firsts, last], context);
  if (!union.all && columns.some(({ type }) => hasComparisonKey(type)))
    throw context.source.error(
      union,
      'UNSUPPORTED',
      'A recursive UNION of intervals is not supported. Write UNION ALL.',
    );

  const assignments = columns.map((column, index) => ({
    column,
    value: explicitCast(last.outputs[index].value, column.type, false),
  }));
  const step: Plan = { kind: 'project', input: last.plan, assignments };
  return { plan: { kind: 'recursive', cte, columns, seed, step, distinct: !union.all }, outputs };
}
