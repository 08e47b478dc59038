/** Index sorting. Segments are ordered by one hidden text, which compares as the `sort` settings say that documents do. */

import { compareScalars, type Scalar } from '@ordinaldb/columns';
import { badArgument } from '../indices/names.ts';
import { isText, takesObjects } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { quote } from '../request/json.ts';
import type { Cells } from './reader.ts';

const bits = new DataView(new ArrayBuffer(8));

/** Hexadecimal digits that compare as the values do. A text ends in 00, and so comes before any longer one. */
function digitsOf(value: Scalar): string {
  if (typeof value === 'string') return `${Buffer.from(value).toString('hex')}00`;
  if (typeof value === 'bigint') return (value + 2n ** 63n).toString(16).padStart(17, '0');
  bits.setFloat64(0, Number(value) + 0);
  const word = bits.getBigUint64(0);
  return (word >> 63n ? BigInt.asUintN(64, ~word) : word | (1n << 63n)).toString(16).padStart(16, '0');
}

const reversed = (digits: string): string =>
  digits.replace(/./g, (digit) => (15 - Number.parseInt(digit, 16)).toString(16));

/** Gives `undefined` for an index that is not sorted. Refuses settings that do not suit its mapping. */
export function sortKeyOf(index: Index): ((cells: Cells) => string) | undefined {
  const [names, orders, modes, missing] = ['field', 'order', 'mode', 'missing'].map((name) =>
    index.setting(`sort.${name}`)?.split(','),
  );
  if ([orders, modes, missing].some((list) => list && list.length !== names?.length))
    throw badArgument('index.sort.order, mode and missing need one value for each of index.sort.field.');
  const keys = names?.map((name, at) => {
    const field = index.fields.get(name);
    if (
      !field ||
      field.nested ||
      isText(field.definition) ||
      takesObjects(field.definition) ||
      field.definition.doc_values === false
    )
      throw badArgument(
        `An index cannot be sorted by ${quote(name)}: it needs a mapped field with doc values, outside nested objects.`,
      );
    const descends = orders?.[at].toLowerCase() === 'desc';
    const takesGreatest = modes ? modes[at].toLowerCase() === 'max' : descends;
    return (cells: Cells): string => {
      const values = cells.filter((_, place) => place % 2 === 1 && cells[place - 1] === field.schema.name);
      if (values.length === 0) return missing?.[at] === '_first' ? '0' : '2';
      const digits = digitsOf(values.sort(compareScalars).at(takesGreatest ? -1 : 0) as Scalar);
      return `1${descends ? reversed(digits) : digits}`;
    };
  });
  return keys && ((cells) => keys.map((key) => key(cells)).join(''));
}
