/**
 * The aggregates and group keys of one SELECT.
 *
 * An expression is first bound over the input, with a new column standing for each aggregate in it. Once the keys are
 * known, `overGroups` puts their columns in too, and any input column that is left over is an error:
 *
 *   lower(a) || count(*)   =>   lower(a) || #count   =>   #key || #count        GROUP BY lower(a)
 */

import { BIGINT, INTEGER } from '@ordinaldb/columns';
import {
  type Aggregate,
  type AggregateCall,
  type BoundCall,
  type Column,
  type ColumnId,
  caseOf,
  compare,
  constant,
  type Expression,
  groupingSets,
  type Modifiers,
  mapArgs,
  namedArguments,
  newColumn,
  type Plan,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { Assignments } from './assignments.ts';
import type { Context } from './context.ts';
import type { Output } from './relation.ts';
import type { Shapes } from './shapes.ts';

const MAX_GROUPING_ARGUMENTS = 63;

export class Aggregation {
  readonly keys: Assignments;
  readonly #shapes: Shapes;
  readonly #calls = new Map<string, AggregateCall>();
  readonly #results = new Set<ColumnId>();
  /** The arguments of each `grouping()`, by the column that stands for it until the keys are known. */
  readonly #groupings = new Map<ColumnId, readonly Expression[]>();
  readonly #sets: ReadonlySet<Column>[] = [];
  readonly #setIndex = newColumn('grouping set', INTEGER);
  /** The very nodes that are keys: a constant that merely equals a key is not NULL where the key is. */
  readonly #keyValues = new Set<Expression>();

  readonly #groupingSets: typeof groupingSets;
  readonly #primaryKeys: Context['primaryKeys'];
  #isPlanned = false;

  constructor({ shapes, catalog, primaryKeys }: Context) {
    this.#primaryKeys = primaryKeys;
    this.#groupingSets = catalog.groupingSets ?? groupingSets;
    this.#shapes = shapes;
    this.keys = new Assignments(shapes);
  }

  /** Whether it has an aggregate or a GROUP BY. */
  get isNeeded(): boolean {
    return this.#results.size > 0 || this.#sets.length > 0;
  }

  isResult(column: Column): boolean {
    return this.#results.has(column.id);
  }

  addSet(keys: readonly Output[]): void {
    for (const { value } of keys) this.#keyValues.add(value);
    this.#sets.push(new Set(keys.map(({ name, value }) => this.keys.add(value, name))));
  }

  /** The column that will hold an aggregate's result. Equal calls share one. */
  call({ name, args, type, distinct, filter, order }: BoundCall & Modifiers): Column {
    const [argument] = args;
    const key = this.#shapes.keyOf({ name, args, distinct, filter, order });
    const label = `${name}(${distinct ? 'DISTINCT ' : ''}${argument ? (argument.kind === 'column' ? argument.name : '...') : '*'})`;
    const call = this.#calls.get(key) ?? {
      column: newColumn(label, type),
      name,
      ...namedArguments(args),
      distinct,
      filter,
      order,
    };
    this.#calls.set(key, call);
    this.#results.add(call.column.id);
    return call.column;
  }

  grouping(args: readonly Expression[]): Column {
    if (args.length === 0 || args.length > MAX_GROUPING_ARGUMENTS) {
      throw new OrdinalError('SYNTAX', `grouping takes from 1 to ${MAX_GROUPING_ARGUMENTS} keys of GROUP BY.`);
    }
    const column = newColumn('grouping', BIGINT);
    this.#groupings.set(column.id, args);
    this.#results.add(column.id);
    return column;
  }

  /** The expression in terms of keys and aggregates. `ungrouped` is given each other column that it reads. */
  overGroups(expression: Expression, ungrouped: (column: Column) => Expression): Expression {
    const rewrite = (node: Expression): Expression => {
      if (node.kind === 'constant' && !(this.#sets.length > 1 && this.#keyValues.has(node))) return node;
      const key = this.keys.find(node);
      if (key) return key;
      if (node.kind === 'any') return { ...node, args: [rewrite(node.args[0]), node.args[1]] };
      if (node.kind !== 'column') return mapArgs(node, rewrite);
      const grouped = this.#groupings.get(node.id);
      return grouped
        ? this.#absentKeys(grouped)
        : this.isResult(node)
          ? node
          : (this.#dependentKey(node) ?? ungrouped(node));
    };
    return rewrite(expression);
  }

  /** Where a table's primary key is among the keys, its other columns split no group, so they may be keys too. */
  #dependentKey(column: Column): Column | undefined {
    const isDecided = this.#primaryKeys.get(column.id)?.every((part) => this.keys.find(part));
    return isDecided && this.#sets.length === 1 && !this.#isPlanned ? this.keys.add(column, column.name) : undefined;
  }

  /** A bit for each of `values`, the last the lowest, that is set where the row's grouping set lacks that key. */
  #absentKeys(values: readonly Expression[]): Expression {
    const keys = values.map((value) => {
      const key = this.keys.find(value);
      if (key) return key;
      throw new OrdinalError('SYNTAX', 'Each argument of grouping must be a key of GROUP BY.');
    });
    const masks = this.#sets.map((set) =>
      constant(
        keys.reduce((mask, key) => 2n * mask + BigInt(!set.has(key)), 0n),
        BIGINT,
      ),
    );
    const isSet = (index: number): Expression => compare(this.#setIndex, '=', constant(index, INTEGER));
    return caseOf(
      masks.flatMap((mask, index) => (mask.value === masks[0].value ? [] : [[isSet(index), mask] as const])),
      masks[0],
    );
  }

  plan(input: Plan): Plan {
    this.#isPlanned = true;
    const keys = this.keys.all;
    const aggregate: Aggregate = { kind: 'aggregate', input, keys, calls: [...this.#calls.values()] };
    if (this.#sets.length <= 1) return aggregate;
    const sets = this.#sets.map((set) => keys.flatMap(({ column }, index) => (set.has(column) ? index : [])));
    return this.#groupingSets(aggregate, sets, this.#setIndex);
  }
}
