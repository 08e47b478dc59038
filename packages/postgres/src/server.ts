/** Listens for clients of PostgreSQL's protocol, version 3.0, and gives each a session. */

import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { Engine } from '@ordinaldb/exec';
import { Session } from '@ordinaldb/session';
import { asIoError } from '@ordinaldb/storage';
import { Backend } from './backend.ts';
import { Channel } from './channel.ts';
import { PostgresError } from './errors.ts';
import { Handshake } from './handshake.ts';
import { POSTGRES_LIMITS, type PostgresOptions } from './options.ts';
import { Verifier } from './scram.ts';

export interface RunningPostgres {
  readonly url: string;
  /** Takes no more clients, lets each finish the query that it is in, and rolls back what they have not committed. */
  close(): Promise<void>;
}

export async function servePostgres(engine: Engine, options: PostgresOptions): Promise<RunningPostgres> {
  const secureContext = options.tls && createSecureContext(options.tls);
  const verifier = options.token ? new Verifier(options.token) : undefined;
  const load = { bytes: 0 };
  const [handshakes, backends] = [new Set<Socket>(), new Map<number, Backend>()];
  const conversations = new Set<Promise<void>>();
  let lastId = 0;

  function cancel(id: number): boolean {
    backends.get(id)?.cancel();
    return backends.has(id);
  }

  async function converse(socket: Socket): Promise<void> {
    const handshake = new Handshake(new Channel(socket, load), secureContext, verifier);
    const timer = setTimeout(() => socket.destroy(), POSTGRES_LIMITS.handshakeMillis);
    handshakes.add(socket);
    try {
      const opening = await handshake.run().finally(() => {
        clearTimeout(timer);
        handshakes.delete(socket);
      });
      if (opening?.kind === 'cancel' && backends.get(opening.id)?.hasSecret(opening.secret)) cancel(opening.id);
      if (opening?.kind === 'start') await serve(handshake.channel, opening.parameters);
      handshake.channel.close();
    } catch (error) {
      handshake.channel.close(error);
    }
  }

  async function serve(channel: Channel, parameters: ReadonlyMap<string, string>): Promise<void> {
    if (backends.size >= POSTGRES_LIMITS.connections)
      throw new PostgresError('53300', `The server has its limit of ${POSTGRES_LIMITS.connections} connections.`);
    lastId = (lastId % (2 ** 31 - 1)) + 1;
    const session = new Session(engine).fork('copy', {
      isConfined: true,
      readOnly: options.readOnly,
      dialect: 'postgres',
      backend: { id: lastId, cancel },
    });
    // Clients that are given several servers choose by it.
    if (options.readOnly || engine.store.readOnly) session.set({ defaultReadOnly: true });
    const backend = new Backend(lastId, channel, session, options.timeout);
    backends.set(backend.id, backend);
    await backend.run(parameters).finally(() => backends.delete(backend.id));
  }

  const server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 }, (socket) => {
    const conversation = converse(socket).finally(() => conversations.delete(conversation));
    conversations.add(conversation);
  });
  server.maxConnections = POSTGRES_LIMITS.connections + POSTGRES_LIMITS.handshakes;
  await once(server.listen(options.port, options.host), 'listening').catch((error) => {
    throw asIoError(error, `listen on ${options.host} port ${options.port}`);
  });
  const { address, family, port } = server.address() as AddressInfo;
  return {
    url: `postgres://ordinaldb@${family === 'IPv6' ? `[${address}]` : address}:${port}/ordinaldb`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of handshakes) socket.destroy();
      for (const backend of backends.values()) backend.stop();
      await Promise.all([closed, ...conversations]);
    },
  };
}
