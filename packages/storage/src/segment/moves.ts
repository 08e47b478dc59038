import { addRow, hasRow, type RowBits, rowsOf } from './row-bits.ts';

/** Where a merge has put the rows of one input. Those that it kept are numbered in order, from `firstRow`. */
export interface Moves {
  readonly firstRow: number;
  readonly dropped?: RowBits;
  /** If the output was sorted: its row for each of those numbers. */
  readonly places?: Int32Array;
}

/** Adds to `into` where some rows of a merge's input are in its output. */
export function follow(rows: RowBits, { firstRow, dropped, places }: Moves, into: RowBits): RowBits {
  const gone = dropped ? rowsOf(dropped) : [];
  let goneBefore = 0;
  for (const row of rowsOf(rows)) {
    if (dropped && hasRow(dropped, row)) continue;
    while (goneBefore < gone.length && gone[goneBefore] < row) goneBefore++;
    const number = firstRow + row - goneBefore;
    addRow(into, places ? places[number] : number);
  }
  return into;
}
