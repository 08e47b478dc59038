/**
 * Arrow's metadata (Message.fbs, Schema.fbs and File.fbs), read without its library. A position of 0 stands for none.
 * A table starts with the distance back to its list of field offsets, and a reference is the distance forward to its target.
 */
export class FlatBuffer {
  readonly #bytes: Buffer;
  /** Each item takes four bytes or more, so lists that have more in all are damaged, or refer to each other. */
  #itemsLeft: number;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#itemsLeft = bytes.length / 4;
  }

  follow(at: number): number {
    return at + this.#bytes.readUInt32LE(at);
  }

  field(table: number, index: number): number {
    if (table === 0) return 0;
    const offsets = table - this.#bytes.readInt32LE(table);
    const offset =
      4 + 2 * index < this.#bytes.readUInt16LE(offsets) ? this.#bytes.readUInt16LE(offsets + 4 + 2 * index) : 0;
    return offset && table + offset;
  }

  /** The table or list that a field refers to. */
  target(table: number, index: number): number {
    const at = this.field(table, index);
    return at && this.follow(at);
  }

  /** Where each item of a field's list lies. */
  items(table: number, index: number, itemBytes = 4): number[] {
    const list = this.target(table, index);
    const count = list && this.#bytes.readUInt32LE(list);
    this.#itemsLeft -= count;
    if (this.#itemsLeft < 0) throw new Error('a list in its Arrow metadata is too long');
    return Array.from({ length: count }, (_, item) => list + 4 + itemBytes * item);
  }
}
