/** The server's side of SCRAM-SHA-256 (RFC 5802 and RFC 7677), without channel binding. */

import { createHash, createHmac, pbkdf2Sync, randomBytes, timingSafeEqual } from 'node:crypto';
import saslprep from '@mongodb-js/saslprep';
import { violation } from './errors.ts';

export const MECHANISM = 'SCRAM-SHA-256';
const ITERATIONS = 4096;
const CLIENT_FIRST = /^([ny],,)(n=[^,]*,r=([!-+\--~]+)(?:,.*)?)$/s;
const CLIENT_FINAL = /^(c=([^,]*),r=([^,]*)(?:,.*)?),p=([^,]*)$/s;

const sha256 = (bytes: Buffer): Buffer => createHash('sha256').update(bytes).digest();
const hmac = (key: Buffer, text: string): Buffer => createHmac('sha256', key).update(text).digest();

export interface Exchange {
  /** The server's first message. */
  readonly challenge: string;
  /** Gives the server's last message, or `undefined` if the client does not know the password. */
  finish(clientFinal: string): string | undefined;
}

/** As in PostgreSQL, a password that the standard's preparation refuses is taken as it is. */
function prepared(password: string): string {
  try {
    return saslprep(password);
  } catch {
    return password;
  }
}

export class Verifier {
  readonly #salt: Buffer;
  readonly #storedKey: Buffer;
  readonly #serverKey: Buffer;

  constructor(password: string, salt: Buffer = randomBytes(16)) {
    const salted = pbkdf2Sync(prepared(password), salt, ITERATIONS, 32, 'sha256');
    this.#salt = salt;
    this.#storedKey = sha256(hmac(salted, 'Client Key'));
    this.#serverKey = hmac(salted, 'Server Key');
  }

  start(clientFirst: string, serverNonce = randomBytes(18).toString('base64')): Exchange {
    const [, header, bare, clientNonce] = CLIENT_FIRST.exec(clientFirst) ?? [];
    if (!header) throw violation('The first SCRAM message is malformed, or asks for channel binding.');
    const nonce = clientNonce + serverNonce;
    const challenge = `r=${nonce},s=${this.#salt.toString('base64')},i=${ITERATIONS}`;
    const finish = (clientFinal: string): string | undefined => {
      const [, unproven, binding, echoed, given = ''] = CLIENT_FINAL.exec(clientFinal) ?? [];
      const proof = Buffer.from(given, 'base64');
      if (binding !== btoa(header) || echoed !== nonce || proof.length !== 32)
        throw violation('The last SCRAM message is malformed.');
      const transcript = `${bare},${challenge},${unproven}`;
      const signature = hmac(this.#storedKey, transcript);
      const clientKey = Buffer.from(proof.map((byte, at) => byte ^ signature[at]));
      if (!timingSafeEqual(sha256(clientKey), this.#storedKey)) return undefined;
      return `v=${hmac(this.#serverKey, transcript).toString('base64')}`;
    };
    return { challenge, finish };
  }
}
