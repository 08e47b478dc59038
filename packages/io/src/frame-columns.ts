/** Operations on whole columns that every format needs. */

import {
  type DataType,
  type FlatFrameColumn,
  type FrameColumn,
  frameColumnLength,
  frameColumnOf,
} from '@ordinaldb/columns';

export function allNull(rowCount: number, type: DataType): FrameColumn {
  const nulls = new Uint8Array(rowCount).fill(1);
  const one = frameColumnOf([null], type);
  return one.form === 'list'
    ? { ...one, offsets: new Uint32Array(rowCount + 1), nulls }
    : take(one as FlatFrameColumn, new Int32Array(rowCount), nulls);
}

/** Makes a list of one of each value. A NULL stays NULL. */
export function listsOfOne(column: FrameColumn): FrameColumn {
  if (column.form === 'list') return column;
  const { nulls, ...flat } = column.form === 'coded' ? take(column.terms, column.codes, column.nulls) : column;
  const offsets = new Uint32Array(frameColumnLength(column) + 1);
  const rows = new Int32Array(frameColumnLength(column));
  for (let row = 0; row < rows.length; row++) {
    rows[offsets[row]] = row;
    offsets[row + 1] = offsets[row] + (nulls?.[row] ? 0 : 1);
  }
  return { form: 'list', offsets, items: take(flat, rows.subarray(0, offsets[rows.length])), nulls };
}

/** Puts values that lie side by side into the rows that are not NULL. */
export function spread(values: FrameColumn, nulls: Uint8Array | undefined): FrameColumn {
  if (!nulls) return values;
  if ((values.form === 'text' || values.form === 'list') && !values.nulls) {
    const offsets = new Uint32Array(nulls.length + 1);
    offsets[0] = values.offsets[0];
    for (let row = 0, count = 0; row < nulls.length; row++) {
      if (!nulls[row]) count++;
      offsets[row + 1] = values.offsets[count];
    }
    return { ...values, offsets, nulls };
  }
  const rows = new Int32Array(nulls.length);
  for (let row = 0, next = 0; row < rows.length; row++) if (!nulls[row]) rows[row] = next++;
  return takeRows(values, rows, nulls);
}

/** As `take`, for a column of any form. */
export function takeRows(column: FrameColumn, rows: Int32Array, skipped?: Uint8Array): FrameColumn {
  if (column.form !== 'coded' && column.form !== 'list') return take(column, rows, skipped);
  const nulls = nullsAt(column, rows, skipped);
  if (column.form === 'coded') {
    const codes = rows.map((row) => column.codes[row]);
    return frameColumnLength(column.terms) > 0 ? { ...column, codes, nulls } : take(column.terms, codes, nulls);
  }
  const offsets = offsetsAt(column.offsets, rows, nulls);
  const items = new Int32Array(offsets[rows.length]);
  for (let at = 0; at < rows.length; at++) {
    for (let to = offsets[at], from = column.offsets[rows[at]]; to < offsets[at + 1]; to++) items[to] = from++;
  }
  return { form: 'list', offsets, items: takeRows(column.items, items) as FlatFrameColumn, nulls };
}

function nullsAt(column: FrameColumn, rows: Int32Array, skipped?: Uint8Array): Uint8Array {
  const nulls = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) nulls[at] = skipped?.[at] || column.nulls?.[rows[at]] || 0;
  return nulls;
}

function offsetsAt(from: Uint32Array, rows: Int32Array, nulls: Uint8Array): Uint32Array {
  const offsets = new Uint32Array(rows.length + 1);
  for (let at = 0; at < rows.length; at++) {
    offsets[at + 1] = offsets[at] + (nulls[at] ? 0 : from[rows[at] + 1] - from[rows[at]]);
  }
  return offsets;
}

/** The given rows of a column. Where `skipped` has a 1, the result is NULL and the row number means nothing. */
export function take(column: FlatFrameColumn, rows: Int32Array, skipped?: Uint8Array): FlatFrameColumn {
  const count = rows.length;
  const nulls = nullsAt(column, rows, skipped);
  switch (column.form) {
    case 'numbers': {
      const values = new (column.values.constructor as Float64ArrayConstructor)(count);
      for (let at = 0; at < count; at++) if (!nulls[at]) values[at] = column.values[rows[at]] as number;
      return { form: 'numbers', values, nulls };
    }
    case 'wide': {
      const words = new BigInt64Array(2 * count);
      for (let at = 0; at < 2 * count; at++)
        if (!nulls[at >> 1]) words[at] = column.words[2 * rows[at >> 1] + (at & 1)];
      return { form: 'wide', words, nulls };
    }
    case 'text': {
      const offsets = offsetsAt(column.offsets, rows, nulls);
      const bytes = new Uint8Array(offsets[count]);
      for (let at = 0; at < count; at++) {
        let from = column.offsets[rows[at]];
        for (let to = offsets[at]; to < offsets[at + 1]; to++) bytes[to] = column.bytes[from++];
      }
      return { form: 'text', offsets, bytes, nulls };
    }
  }
}
