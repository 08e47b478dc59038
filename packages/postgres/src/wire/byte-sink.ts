/** Bytes that are written one after another, in a buffer that grows. Integers are big-endian. */
export class ByteSink {
  buffer: Buffer;
  length = 0;

  constructor(capacity = 64) {
    this.buffer = Buffer.allocUnsafe(capacity);
  }

  get written(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  /** Makes room for so many more bytes. The buffer may then be another. */
  reserve(bytes: number): Buffer {
    if (this.length + bytes > this.buffer.length) {
      const old = this.buffer;
      this.buffer = Buffer.allocUnsafe(Math.max(2 * old.length, this.length + bytes));
      old.copy(this.buffer, 0, 0, this.length);
    }
    return this.buffer;
  }

  byte(value: number): this {
    this.reserve(1)[this.length++] = value;
    return this;
  }

  int16(value: number): this {
    this.length = this.reserve(2).writeUInt16BE(value & 0xffff, this.length);
    return this;
  }

  int32(value: number): this {
    this.length = this.reserve(4).writeInt32BE(value, this.length);
    return this;
  }

  int64(value: bigint): this {
    this.length = this.reserve(8).writeBigInt64BE(value, this.length);
    return this;
  }

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length).set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** A call into Node costs as much as a loop over some dozens of bytes. */
  copy(source: Uint8Array, start: number, end: number): void {
    const buffer = this.reserve(end - start);
    if (end - start > 64) buffer.set(source.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end; ) buffer[to++] = source[from++];
    this.length += end - start;
  }

  utf8(text: string): this {
    const buffer = this.reserve(3 * text.length);
    let done = 0;
    if (text.length <= 32)
      for (; done < text.length && text.charCodeAt(done) < 0x80; done++) buffer[this.length++] = text.charCodeAt(done);
    if (done < text.length) this.length += buffer.write(text.slice(done), this.length);
    return this;
  }

  /** A text that ends in a zero byte, and so cannot hold one. */
  text(text: string): this {
    return this.utf8(text.replaceAll('\0', ' ')).byte(0);
  }
}
