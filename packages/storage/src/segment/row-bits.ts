/** A set of one segment's rows, in ordinary memory: row `r` is bit `r % 32` of word `r / 32`. Kernels read 64 bits at a time. */
export type RowBits = Uint32Array;

export const noRows = (rowCount: number): RowBits => new Uint32Array(2 * Math.ceil(rowCount / 64));

export const hasRow = (bits: RowBits, row: number): boolean => ((bits[row >>> 5] >>> row) & 1) === 1;

export function addRow(bits: RowBits, row: number): void {
  bits[row >>> 5] |= 1 << row;
}

export function bitsOf(rows: Iterable<number>, rowCount: number): RowBits {
  const bits = noRows(rowCount);
  for (const row of rows) addRow(bits, row);
  return bits;
}

/** The rows that are not in the set. With no set, that is all of them. */
export function otherRows(bits: RowBits | undefined, rowCount: number): RowBits {
  const others = noRows(rowCount).fill(0xffffffff, 0, Math.ceil(rowCount / 32));
  if (rowCount % 32 > 0) others[rowCount >>> 5] >>>= 32 - (rowCount % 32);
  return bits ? difference(others, bits) : others;
}

export function union(left: RowBits, right: RowBits): RowBits {
  const bits = new Uint32Array(left);
  for (let word = 0; word < bits.length; word++) bits[word] |= right[word];
  return bits;
}

export function difference(left: RowBits, right: RowBits): RowBits {
  const bits = new Uint32Array(left);
  for (let word = 0; word < bits.length; word++) bits[word] &= ~right[word];
  return bits;
}

export function countRows(bits: RowBits): number {
  let count = 0;
  for (let word = 0; word < bits.length; word++) {
    if (bits[word] === 0) continue;
    const pairs = bits[word] - ((bits[word] >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

/** In ascending order. */
export function rowsOf(bits: RowBits): Int32Array {
  const rows = new Int32Array(countRows(bits));
  for (let word = 0, done = 0; done < rows.length; word++) {
    for (let rest = bits[word] | 0; rest !== 0; rest &= rest - 1)
      rows[done++] = word * 32 + 31 - Math.clz32(rest & -rest);
  }
  return rows;
}
