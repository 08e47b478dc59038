import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { POSTGRES_LIMITS } from '../options.ts';
import { ByteSink } from './byte-sink.ts';

/** A sender of many rows stops for its client after so many bytes. */
const FULL_BYTES = 2 ** 17;

/** Gathers messages for a client, until it asks for them or there are many. */
export class Outbox extends ByteSink {
  /** Fires when the server closes. */
  stopSignal: AbortSignal | undefined;
  sendsWarnings = true;
  readonly #socket: Socket;
  #start = 0;

  constructor(socket: Socket) {
    super(1024);
    this.#socket = socket;
  }

  get isFull(): boolean {
    return this.length >= FULL_BYTES;
  }

  /** Starts a message, whose fields follow until `end`. */
  start(type: string): this {
    this.byte(type.charCodeAt(0));
    this.#start = this.length;
    return this.int32(0);
  }

  end(): void {
    this.buffer.writeInt32BE(this.length - this.#start, this.#start);
  }

  /** An ErrorResponse or a NoticeResponse. */
  report(type: 'E' | 'N', fields: Readonly<Record<string, string | undefined>>): void {
    this.start(type);
    for (const [letter, value] of Object.entries(fields)) if (value !== undefined) this.utf8(letter).text(value);
    this.byte(0).end();
  }

  warn(sqlState: string, message: string): void {
    if (this.sendsWarnings) this.report('N', { S: 'WARNING', V: 'WARNING', C: sqlState, M: message });
  }

  /** Sends what it has, and waits for the client to have room. Once a signal has fired, it waits only a little longer. */
  async flush(signal?: AbortSignal): Promise<void> {
    const [socket, bytes] = [this.#socket, this.written];
    if (bytes.length === 0) return;
    // The socket keeps the bytes, so what is written next goes after them.
    const spare = this.buffer.subarray(this.length);
    this.buffer = spare.length >= 512 ? spare : Buffer.allocUnsafe(this.isFull ? 2 * FULL_BYTES : 4096);
    this.length = 0;
    if (socket.destroyed) return;
    // Even a client that keeps up must leave the event loop its turn.
    if (socket.write(bytes)) return bytes.length >= FULL_BYTES ? setImmediate() : undefined;
    const signals = [signal, this.stopSignal].filter((one) => one !== undefined);
    let timer: NodeJS.Timeout | undefined;
    const onAbort = (): void => {
      timer ??= setTimeout(() => socket.destroy(), POSTGRES_LIMITS.stallMillis);
    };
    for (const one of signals) one.addEventListener('abort', onAbort);
    if (signals.some(({ aborted }) => aborted)) onAbort();
    await new Promise<void>((resolve) => {
      const done = (): void => {
        socket.off('drain', done).off('close', done);
        resolve();
      };
      socket.on('drain', done).on('close', done);
    });
    for (const one of signals) one.removeEventListener('abort', onAbort);
    clearTimeout(timer);
  }
}
