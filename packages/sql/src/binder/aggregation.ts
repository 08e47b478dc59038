/**
 * The aggregates and group keys of one SELECT.
 *
 * An expression is first bound over the input, with a new column standing for each aggregate in it. Once the keys are
 * known, `overGroups` puts their columns in too, and any input column that is left over is an error:
 *
 *   lower(a) || count(*)   =>   lower(a) || #count   =>   #key || #count        GROUP BY lower(a)
 */

import {
  AGGREGATE_NAMES,
  type AggregateCall,
  type AggregateName,
  aggregateType,
  type Column,
  type ColumnId,
  type Expression,
  mapArgs,
  newColumn,
  type Plan,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { NodeOf } from '../ast.ts';
import { Assignments, scalarKey } from './assignments.ts';
import type { Context } from './context.ts';

export const AGGREGATES: ReadonlyMap<string, AggregateName> = new Map([
  ...AGGREGATE_NAMES.map((name) => [name, name] as const),
  ['count_star', 'count'],
  ['mean', 'avg'],
]);

export class Aggregation {
  readonly keys: Assignments;
  readonly #context: Context;
  readonly #calls = new Map<string, AggregateCall>();
  readonly #results = new Set<ColumnId>();

  constructor(context: Context) {
    this.#context = context;
    this.keys = new Assignments(context.shapes);
  }

  get hasCalls(): boolean {
    return this.#calls.size > 0;
  }

  isResult(column: Column): boolean {
    return this.#results.has(column.id);
  }

  /** The column that will hold an aggregate's result. Equal calls share one. */
  call(node: NodeOf<'call'>, args: readonly Expression[], filter: Expression | undefined): Column {
    const name = AGGREGATES.get(node.name) as AggregateName;
    const argument = args.at(0);
    const type = args.length > 1 ? undefined : aggregateType(name, argument?.type);
    if (!type)
      throw new OrdinalError('TYPE_MISMATCH', `The aggregate ${name} does not take (${typeNames(args).join(', ')}).`);
    if (node.distinct) scalarKey(args[0], 'DISTINCT');
    const distinct = Boolean(node.distinct) && name !== 'min' && name !== 'max';
    const key = [name, distinct, ...[argument, filter].map((part) => part && this.#context.shapes.of(part).id)].join();
    const label = `${name}(${distinct ? 'DISTINCT ' : ''}${argument ? (argument.kind === 'column' ? argument.name : '...') : '*'})`;
    const call = this.#calls.get(key) ?? { column: newColumn(label, type), name, argument, distinct, filter };
    this.#calls.set(key, call);
    this.#results.add(call.column.id);
    return call.column;
  }

  /** The expression in terms of keys and aggregates. `ungrouped` is given each other column that it reads. */
  overGroups(expression: Expression, ungrouped: (column: Column) => Expression): Expression {
    const rewrite = (node: Expression): Expression => {
      if (node.kind === 'constant') return node;
      const key = this.keys.find(node);
      if (key) return key;
      if (node.kind === 'column') return this.isResult(node) ? node : ungrouped(node);
      return node.kind === 'any' ? { ...node, args: [rewrite(node.args[0]), node.args[1]] } : mapArgs(node, rewrite);
    };
    return rewrite(expression);
  }

  plan(input: Plan): Plan {
    return { kind: 'aggregate', input, keys: this.keys.all, calls: [...this.#calls.values()] };
  }
}
