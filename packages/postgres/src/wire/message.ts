import { isUtf8 } from 'node:buffer';
import { PostgresError, violation } from '../errors.ts';

export function utf8Of(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new PostgresError('22021', 'The text is not valid UTF-8.');
  return bytes.toString();
}

/** A message from a client, read from its first field to its last. Integers are big-endian. */
export class Message {
  /** Its letter. The messages that open a connection have none. */
  readonly type: string;
  readonly #body: Buffer;
  #at = 0;

  constructor(type: string, body: Buffer) {
    this.type = type;
    this.#body = body;
  }

  get isAtEnd(): boolean {
    return this.#at === this.#body.length;
  }

  bytes(length: number): Buffer {
    this.#skip(length);
    return this.#body.subarray(this.#at - length, this.#at);
  }

  rest(): Buffer {
    return this.bytes(this.#body.length - this.#at);
  }

  letter(): string {
    return String.fromCharCode(this.#body[this.#skip(1)]);
  }

  uint16(): number {
    return this.#body.readUInt16BE(this.#skip(2));
  }

  int32(): number {
    return this.#body.readInt32BE(this.#skip(4));
  }

  /** Ends in a zero byte. */
  text(): string {
    const text = utf8Of(this.bytes(this.#body.indexOf(0, this.#at) - this.#at));
    this.#at++;
    return text;
  }

  /** Has its length before it, which is -1 for NULL. */
  value(): Buffer | null {
    const length = this.int32();
    return length === -1 ? null : this.bytes(length);
  }

  /** Has its count before it. */
  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.uint16(); count > 0; count--) items.push(read());
    return items;
  }

  /** Gives where the bytes start. */
  #skip(length: number): number {
    if (length < 0 || this.#at + length > this.#body.length) throw violation('A message ends before its last field.');
    this.#at += length;
    return this.#at - length;
  }
}
