/** The arrays that one select list, or one call in FROM, unnests. Several go side by side, the shorter padded with NULLs. */

import { BIGINT, INTEGER, itemType, listOf } from '@ordinaldb/columns';
import {
  type Column,
  call,
  coerce,
  constant,
  type Expression,
  isNullLiteral,
  newColumn,
  outputOf,
  type Plan,
  passOn,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';

const ONE = constant(1n, BIGINT);

export class Unnests {
  #lists: { list: Expression; item: Column }[] = [];
  #position: Column | undefined;

  /** The column that will hold the items. */
  add(written: Expression): Column {
    const list = isNullLiteral(written) ? coerce(written, listOf(INTEGER)) : written;
    if (list.type.kind !== 'list')
      throw new OrdinalError('TYPE_MISMATCH', `unnest needs an array, not ${typeNames([list])}.`);
    const item = newColumn('unnest', itemType(list.type));
    this.#lists.push({ list, item });
    return item;
  }

  isResult(column: Column): boolean {
    return this.#lists.some(({ item }) => item.id === column.id);
  }

  position(): Column {
    this.#position ??= newColumn('position', BIGINT);
    return this.#position;
  }

  rewrite(change: (list: Expression) => Expression): void {
    this.#lists = this.#lists.map(({ list, item }) => ({ list: change(list), item }));
  }

  /** With `outer`, a row with no item stays. */
  plan(input: Plan, outer = false): Plan {
    if (this.#lists.length === 0) return input;
    const unnest = { kind: 'unnest', distinct: false, outer, keepsNulls: true } as const;
    if (this.#lists.length === 1 && !this.#position) return { ...unnest, input, ...this.#lists[0] };
    const lists = this.#lists.map(({ list }) => ({ column: newColumn('array', list.type), value: list }));
    const longest = call(
      'greatest',
      lists.map(({ column }) => call('array_length', [column])),
    );
    const positions: Plan = {
      ...unnest,
      input: { kind: 'project', input, assignments: [...passOn(outputOf(input)), ...lists] },
      list: call('generate_series', [ONE, longest]),
      item: this.position(),
    };
    const items = this.#lists.map(({ item }, index) => ({
      column: item,
      value: call('list_extract', [lists[index].column, this.position()]),
    }));
    return {
      kind: 'project',
      input: positions,
      assignments: [...passOn([...outputOf(input), this.position()]), ...items],
    };
  }
}
