/** Operations on whole series that every format needs. */

import { type DataType, type FlatSeries, type Series, seriesLength, seriesOf } from '@ordinaldb/storage';

export function allNull(rowCount: number, type: DataType): Series {
  const nulls = new Uint8Array(rowCount).fill(1);
  const one = seriesOf([null], type);
  return one.form === 'list'
    ? { ...one, offsets: new Uint32Array(rowCount + 1), nulls }
    : take(one as FlatSeries, new Int32Array(rowCount), nulls);
}

/** Makes a list of one of each value. A NULL stays NULL. */
export function listsOfOne(series: Series): Series {
  if (series.form === 'list') return series;
  const { nulls, ...flat } = series.form === 'coded' ? take(series.terms, series.codes, series.nulls) : series;
  const offsets = new Uint32Array(seriesLength(series) + 1);
  const rows = new Int32Array(seriesLength(series));
  for (let row = 0; row < rows.length; row++) {
    rows[offsets[row]] = row;
    offsets[row + 1] = offsets[row] + (nulls?.[row] ? 0 : 1);
  }
  return { form: 'list', offsets, items: take(flat, rows.subarray(0, offsets[rows.length])), nulls };
}

/** The given rows of a series. Where `skipped` has a 1, the result is NULL and the row number means nothing. */
export function take(series: FlatSeries, rows: Int32Array, skipped?: Uint8Array): FlatSeries {
  const count = rows.length;
  const nulls = new Uint8Array(count);
  for (let at = 0; at < count; at++) nulls[at] = skipped?.[at] || series.nulls?.[rows[at]] || 0;
  switch (series.form) {
    case 'numbers': {
      const values = new (series.values.constructor as Float64ArrayConstructor)(count);
      for (let at = 0; at < count; at++) if (!nulls[at]) values[at] = series.values[rows[at]] as number;
      return { form: 'numbers', values, nulls };
    }
    case 'wide': {
      const words = new BigInt64Array(2 * count);
      for (let at = 0; at < 2 * count; at++)
        if (!nulls[at >> 1]) words[at] = series.words[2 * rows[at >> 1] + (at & 1)];
      return { form: 'wide', words, nulls };
    }
    case 'text': {
      const offsets = new Uint32Array(count + 1);
      for (let at = 0; at < count; at++) {
        offsets[at + 1] = offsets[at] + (nulls[at] ? 0 : series.offsets[rows[at] + 1] - series.offsets[rows[at]]);
      }
      const bytes = new Uint8Array(offsets[count]);
      for (let at = 0; at < count; at++) {
        let from = series.offsets[rows[at]];
        for (let to = offsets[at]; to < offsets[at + 1]; to++) bytes[to] = series.bytes[from++];
      }
      return { form: 'text', offsets, bytes, nulls };
    }
  }
}
