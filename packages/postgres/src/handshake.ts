/** What passes before a client's first query: TLS, the startup message and the password. */

import type { SecureContext } from 'node:tls';
import type { Channel } from './channel.ts';
import { PostgresError, violation } from './errors.ts';
import { MECHANISM, type Verifier } from './scram.ts';
import { type Message, utf8Of } from './wire/message.ts';

const REQUESTS = { cancel: 80_877_102, tls: 80_877_103, gss: 80_877_104 } as const;
const AUTHENTICATION = { ok: 0, sasl: 10, saslContinue: 11, saslFinal: 12 } as const;

export type Opening =
  | { readonly kind: 'cancel'; readonly id: number; readonly secret: Buffer }
  | { readonly kind: 'start'; readonly parameters: ReadonlyMap<string, string> };

export class Handshake {
  channel: Channel;
  readonly #secureContext: SecureContext | undefined;
  readonly #verifier: Verifier | undefined;

  constructor(channel: Channel, secureContext: SecureContext | undefined, verifier: Verifier | undefined) {
    this.channel = channel;
    this.#secureContext = secureContext;
    this.#verifier = verifier;
  }

  /** Gives `undefined` if the client has left. */
  async run(): Promise<Opening | undefined> {
    const asked = new Set<number>();
    for (;;) {
      const message = await this.channel.inbox.next(false);
      if (!message) return undefined;
      const code = message.int32();
      if (code === REQUESTS.cancel) return { kind: 'cancel', id: message.int32(), secret: message.rest() };
      if (code !== REQUESTS.tls && code !== REQUESTS.gss) return this.#start(code, message);
      if (asked.has(code)) throw violation('The client asked for encryption twice.');
      asked.add(code);
      if (code === REQUESTS.tls && this.#secureContext) this.channel = this.channel.secure(this.#secureContext);
      else this.channel.socket.write('N');
    }
  }

  async #start(version: number, message: Message): Promise<Opening | undefined> {
    const { outbox, isSecure } = this.channel;
    const [major, minor] = [version >>> 16, version & 0xffff];
    if (major !== 3) throw new PostgresError('0A000', `Protocol ${major}.${minor} is not supported, only 3.0.`);
    if (this.#secureContext && !isSecure) throw new PostgresError('28000', 'This server takes only TLS connections.');
    const parameters = new Map<string, string>();
    const extensions: string[] = [];
    for (let name = message.text(); name !== ''; name = message.text()) {
      const value = message.text();
      if (name.startsWith('_pq_.')) extensions.push(name);
      else parameters.set(name, value);
    }
    if (minor > 0 || extensions.length > 0) {
      outbox
        .start('v')
        .int32(3 << 16)
        .int32(extensions.length);
      for (const name of extensions) outbox.text(name);
      outbox.end();
    }
    if (this.#verifier && !(await this.#authenticate(this.#verifier))) return undefined;
    outbox.start('R').int32(AUTHENTICATION.ok).end();
    return { kind: 'start', parameters };
  }

  /** Says whether the client is still there. */
  async #authenticate(verifier: Verifier): Promise<boolean> {
    const { outbox } = this.channel;
    outbox.start('R').int32(AUTHENTICATION.sasl).text(MECHANISM).byte(0).end();
    const first = await this.#response();
    if (!first) return false;
    if (first.text() !== MECHANISM) throw violation(`The only way to sign in is ${MECHANISM}.`);
    const exchange = verifier.start(utf8Of(first.value() ?? Buffer.alloc(0)));
    outbox.start('R').int32(AUTHENTICATION.saslContinue).utf8(exchange.challenge).end();
    const last = await this.#response();
    if (!last) return false;
    const signature = exchange.finish(utf8Of(last.rest()));
    if (!signature) throw new PostgresError('28P01', "The password is wrong. It is the server's token, for any user.");
    outbox.start('R').int32(AUTHENTICATION.saslFinal).utf8(signature).end();
    return true;
  }

  async #response(): Promise<Message | undefined> {
    await this.channel.outbox.flush();
    const message = await this.channel.inbox.next();
    if (message && message.type !== 'p') throw violation('The client must sign in first.');
    return message;
  }
}
