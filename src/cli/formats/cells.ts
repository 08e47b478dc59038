import { type DataType, seriesValues, type Value } from '@ordinaldb/storage';
import type { Output } from '../../statement.ts';

const PAGE_ROWS = 10_000;

/**
 * A result as text, in pages of rows. Only the last page is short, and it may be empty. The first comes only when
 * its rows are all computed, so a query that fails in them prints nothing.
 */
export async function* pagesOf(
  { fields, frames }: Output,
  show: (value: Value, type: DataType) => string,
): AsyncIterable<string[][]> {
  let page: string[][] = [];
  for await (const frame of frames) {
    const columns = fields.map(({ type }, index) => seriesValues(frame.columns[index], type));
    for (let row = 0; row < frame.rowCount; row++) {
      page.push(columns.map((values, index) => show(values[row], fields[index].type)));
      if (page.length < PAGE_ROWS) continue;
      yield page;
      page = [];
    }
  }
  yield page;
}
