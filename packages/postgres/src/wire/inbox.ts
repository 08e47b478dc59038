/**
 * Cuts what a client sends into messages.
 *
 *   message := [type:u8] length:i32 body:u8[length - 4]
 *
 * It reads ahead only a little, so a client that sends faster than its work is done has to wait.
 */

import type { Socket } from 'node:net';
import { PostgresError, violation } from '../errors.ts';
import { POSTGRES_LIMITS } from '../options.ts';
import { Message } from './message.ts';

const READ_AHEAD_BYTES = 2 ** 18;

/** The bytes that all of a server's large messages take. */
export interface Load {
  bytes: number;
}

export class Inbox {
  /** The longest message that it takes. */
  limit: number = POSTGRES_LIMITS.handshakeMessageBytes;
  readonly #socket: Socket;
  readonly #load: Load;
  #chunks: Buffer[] = [];
  #length = 0;
  /** How many bytes a reader is waiting for. */
  #wanted = 0;
  #wake: (() => void) | undefined;
  #hasEnded = false;
  /** Its share of the load, for the last message. */
  #taken = 0;

  constructor(socket: Socket, load: Load) {
    this.#socket = socket;
    this.#load = load;
    socket.on('data', this.#receive).once('close', () => this.end());
  }

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  /** Whether a reader waits for the client. */
  get isWaiting(): boolean {
    return this.#wake !== undefined;
  }

  /** Gives `undefined` once the connection has ended. */
  async next(hasType = true): Promise<Message | undefined> {
    this.#take(0);
    const headerBytes = hasType ? 5 : 4;
    if (this.#length < headerBytes && !(await this.#wait(headerBytes))) return undefined;
    const header = this.#front(headerBytes);
    const length = header.readInt32BE(headerBytes - 4) - 4;
    if (length < 0) throw violation('A message has a length that cannot be.');
    if (length > this.limit)
      throw new PostgresError('54000', `A message is longer than the limit of ${this.limit} bytes.`, { fatal: true });
    const size = headerBytes + length;
    if (length > READ_AHEAD_BYTES) this.#take(length);
    if (this.#length < size) {
      const timer = setTimeout(() => this.#socket.destroy(), POSTGRES_LIMITS.receiveMillis);
      if (!(await this.#wait(size).finally(() => clearTimeout(timer)))) return undefined;
    }
    const bytes = this.#front(size);
    if (bytes.length > size) this.#chunks[0] = bytes.subarray(size);
    else this.#chunks.shift();
    this.#length -= size;
    return new Message(hasType ? String.fromCharCode(bytes[0]) : '', bytes.subarray(headerBytes, size));
  }

  /** The letter of the next message, once that has begun to arrive. */
  async peek(): Promise<string | undefined> {
    return this.#length > 0 || (await this.#wait(1)) ? String.fromCharCode(this.#chunks[0][0]) : undefined;
  }

  /** Takes nothing more from the socket, and drops what has not been read. */
  end(): void {
    this.#socket.off('data', this.#receive);
    [this.#hasEnded, this.#chunks, this.#length] = [true, [], 0];
    this.#take(0);
    this.#wake?.();
  }

  readonly #receive = (chunk: Buffer): void => {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    if (this.#length < this.#wanted) return;
    if (this.#length > READ_AHEAD_BYTES) this.#socket.pause();
    this.#wake?.();
  };

  async #wait(bytes: number): Promise<boolean> {
    if (this.#hasEnded) return false;
    this.#wanted = bytes;
    this.#socket.resume();
    await new Promise<void>((resolve) => (this.#wake = resolve));
    [this.#wanted, this.#wake] = [0, undefined];
    return !this.#hasEnded;
  }

  /** The first chunk, joined with the others if it has fewer bytes than these. */
  #front(bytes: number): Buffer {
    if (this.#chunks[0].length < bytes) this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0];
  }

  #take(bytes: number): void {
    if (bytes > 0 && this.#load.bytes + bytes > POSTGRES_LIMITS.bytesInFlight)
      throw new PostgresError('53400', 'The server has as much work as its limits allow. Try again.', { fatal: true });
    this.#load.bytes += bytes - this.#taken;
    this.#taken = bytes;
  }
}
