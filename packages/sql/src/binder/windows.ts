/** The window calls of one SELECT. A new column stands for each, and those of one partition and order share a plan node. */

import type { DataType } from '@ordinaldb/columns';
import {
  type Column,
  type ColumnId,
  type Expression,
  type FrameBound,
  newColumn,
  type Ordering,
  outputOf,
  type Plan,
  passOn,
  type WindowCall,
  type WindowFrame,
} from '@ordinaldb/exec';
import { Assignments } from './assignments.ts';
import type { Context } from './context.ts';

export interface Over {
  readonly partition: readonly Expression[];
  readonly order: readonly Ordering[];
  readonly frame: WindowFrame;
}

interface Group extends Omit<Over, 'frame'> {
  readonly calls: Map<string, WindowCall>;
}

export class Windows {
  readonly #context: Context;
  readonly #groups = new Map<string, Group>();
  readonly #results = new Set<ColumnId>();

  constructor(context: Context) {
    this.#context = context;
  }

  get isEmpty(): boolean {
    return this.#results.size === 0;
  }

  isResult(column: Column): boolean {
    return this.#results.has(column.id);
  }

  /** The column that will hold a call's result. Equal calls share one. */
  call({ partition, order, frame }: Over, written: Omit<WindowCall, 'column' | 'frame'>, type: DataType): Column {
    const { shapes } = this.#context;
    const groupKey = shapes.keyOf({ partition, order });
    if (!this.#groups.has(groupKey)) this.#context.addParts(1);
    const group = this.#groups.get(groupKey) ?? { partition, order, calls: new Map() };
    const key = shapes.keyOf({ written, frame });
    const call = group.calls.get(key) ?? { ...written, column: newColumn(written.name, type), frame };
    this.#groups.set(groupKey, group);
    group.calls.set(key, call);
    this.#results.add(call.column.id);
    return call.column;
  }

  /** `change` is applied to all that the calls read, to put it in terms of the input. */
  plan(input: Plan, change: (value: Expression) => Expression = (value) => value): Plan {
    const bound = (end: FrameBound): FrameBound => ('value' in end ? { ...end, value: change(end.value) } : end);
    const changed = ({ args, filter, frame, ...call }: WindowCall): WindowCall => ({
      ...call,
      args: args.map((arg) => change(arg)),
      filter: filter && change(filter),
      frame: { ...frame, start: bound(frame.start), end: bound(frame.end) },
    });
    return [...this.#groups.values()].reduce((rows: Plan, group): Plan => {
      const available = outputOf(rows);
      const computed = new Assignments(this.#context.shapes);
      const columnOf = (written: Expression): Column => {
        const value = change(written);
        return (value.kind === 'column' && available.find(({ id }) => id === value.id)) || computed.add(value, 'key');
      };
      const partition = [...new Set(group.partition.map(columnOf))];
      const keys = group.order.map(({ value, ...direction }) => ({ column: columnOf(value), ...direction }));
      const assignments = [...passOn(available), ...computed.all];
      const keyed: Plan = assignments.length > available.length ? { kind: 'project', input: rows, assignments } : rows;
      return { kind: 'window', input: keyed, partition, keys, calls: [...group.calls.values()].map(changed) };
    }, input);
  }
}
