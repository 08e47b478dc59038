import { type DataType, frameColumnValues, type Value } from '@ordinaldb/columns';
import type { OutputRows } from './output.ts';

const PAGE_ROWS = 10_000;

/**
 * A result in pages of rows. Only the last page is short, and it may be empty. The first comes only when its rows
 * are all computed, so a query that fails in them writes nothing.
 */
export async function* pagesOf<Cell>(
  { fields, frames }: OutputRows,
  show: (value: Value, type: DataType) => Cell,
  pageRows = PAGE_ROWS,
): AsyncIterable<Cell[][]> {
  let page: Cell[][] = [];
  for await (const frame of frames) {
    const columns = fields.map(({ type }, index) => frameColumnValues(frame.columns[index], type));
    for (let row = 0; row < frame.rowCount; row++) {
      page.push(columns.map((values, index) => show(values[row], fields[index].type)));
      if (page.length < pageRows) continue;
      yield page;
      page = [];
    }
  }
  yield page;
}
