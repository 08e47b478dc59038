/** Operations on whole series that every format needs. */

import type { FlatSeries } from '@ordinaldb/storage';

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
