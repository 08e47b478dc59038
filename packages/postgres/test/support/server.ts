import { once } from 'node:events';
import { connect } from 'node:net';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { opened } from '../../../../test/support/databases.ts';

/** A database in memory that is served until the test ends. */
export async function served(options = {}, path = ':memory:') {
  const db = await opened(path);
  const server = await db.serve({ pgPort: 0, ...options });
  return { db, server, url: server.pgUrl, port: Number(new URL(server.pgUrl).port) };
}

export async function clientOf({ port }, options = {}) {
  const client = new pg.Client({ host: '127.0.0.1', port, user: 'ann', ...options }).on('error', () => {});
  onTestFinished(() => client.end());
  await client.connect();
  return client;
}

export const stateOf = (promise) =>
  promise.then(
    () => 'no error',
    (error) => error.code ?? error.message,
  );

export const int16 = (value) => Buffer.from(Int16Array.of(value).buffer).reverse();
export const int32 = (value) => Buffer.from(Int32Array.of(value).buffer).reverse();

/** A string among the fields ends in a zero byte. */
export function message(type, ...fields) {
  const body = Buffer.concat(fields.map((field) => (typeof field === 'string' ? Buffer.from(`${field}\0`) : field)));
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body]);
}

export const STARTUP = message('', int32(3 << 16), 'user', 'ann', '');

/** A client that sends bytes, and hears each message as its letter and, for some, a word of what it says. */
export async function rawClient({ port }, opening = STARTUP) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => socket.destroy());
  let unread = Buffer.alloc(0);
  const send = (...messages) => socket.write(Buffer.concat(messages));
  async function next() {
    while (unread.length < 5 || unread.length <= unread.readInt32BE(1)) {
      const chunk = socket.read();
      if (chunk) unread = Buffer.concat([unread, chunk]);
      else if (socket.readableEnded || socket.destroyed) return ['closed'];
      else await once(socket, 'readable', { signal: AbortSignal.timeout(100) }).catch(() => {});
    }
    const [type, body] = [unread.toString('latin1', 0, 1), unread.subarray(5, 1 + unread.readInt32BE(1))];
    unread = unread.subarray(5 + body.length);
    return [type, body];
  }
  /** Up to one of the `last` letters. */
  async function hear(last = 'Z') {
    const heard = [];
    for (;;) {
      const [type, body] = await next();
      if (type === 'K') client.key = body;
      const text = body?.toString('latin1');
      const word = { E: /\0C(\w+)/.exec(text)?.[1], C: text?.slice(0, -1), Z: text }[type];
      if (type !== 'S') heard.push(word ? `${type} ${word}` : type);
      if (type === 'closed' || last.includes(type)) return heard;
    }
  }
  const client = { socket, send, hear, key: null, greeting: null };
  send(opening);
  if (opening === STARTUP) client.greeting = await hear();
  return client;
}
