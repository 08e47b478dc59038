import type { Socket } from 'node:net';
import { type SecureContext, TLSSocket } from 'node:tls';
import { errorFields, violation } from './errors.ts';
import { POSTGRES_LIMITS } from './options.ts';
import { Inbox, type Load } from './wire/inbox.ts';
import { Outbox } from './wire/outbox.ts';

/** A client's socket, with the messages that go each way. */
export class Channel {
  readonly socket: Socket;
  readonly inbox: Inbox;
  readonly outbox: Outbox;
  readonly #load: Load;

  constructor(socket: Socket, load: Load) {
    // A socket that fails also closes, and that is what its reader hears of.
    this.socket = socket.on('error', () => {});
    this.inbox = new Inbox(socket, load);
    this.outbox = new Outbox(socket);
    this.#load = load;
  }

  get isSecure(): boolean {
    return this.socket instanceof TLSSocket;
  }

  /** Agrees to TLS, and gives the channel that takes this one's place. */
  secure(secureContext: SecureContext): Channel {
    // Such bytes were not encrypted, so anybody on the way could have put them there.
    if (!this.inbox.isEmpty) throw violation('The client sent more before TLS had begun.');
    this.inbox.end();
    this.socket.write('S');
    return new Channel(new TLSSocket(this.socket, { isServer: true, secureContext }), this.#load);
  }

  /** Says why, if there is a reason, to a client that still listens. */
  close(reason?: unknown): void {
    if (reason) this.outbox.report('E', { ...errorFields(reason), S: 'FATAL', V: 'FATAL' });
    this.inbox.end();
    const { socket } = this;
    if (socket.destroyed) return;
    const timer = setTimeout(() => socket.destroy(), POSTGRES_LIMITS.stallMillis);
    socket.once('close', () => clearTimeout(timer));
    // Closing with bytes unread would reset the connection, and the reason might never arrive.
    socket.resume().end(this.outbox.written);
  }
}
