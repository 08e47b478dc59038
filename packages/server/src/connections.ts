/** Keeps a client that has stopped sending or reading from holding a request, or the server's shutdown, open. */

import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { SERVER_LIMITS } from './options.ts';

export class Connections {
  readonly #sockets = new Set<Socket>();
  readonly #responses = new Set<ServerResponse>();
  #isClosing = false;

  constructor(server: Server) {
    server.on('connection', (socket: Socket) => {
      this.#sockets.add(socket);
      socket.once('close', () => this.#sockets.delete(socket));
    });
    server.on('request', (_: IncomingMessage, response: ServerResponse) => {
      this.#responses.add(response);
      if (this.#isClosing) cutWhenStalled(response);
      response.once('close', () => {
        this.#responses.delete(response);
        if (this.#isClosing) setImmediate(() => this.#closeUnused());
      });
    });
  }

  /** Lets the requests in flight finish, for as long as their clients keep up. */
  close(): void {
    this.#isClosing = true;
    for (const response of this.#responses) cutWhenStalled(response);
    this.#closeUnused();
  }

  // Under TLS a response has another socket than the connection's, so they are matched by the client's address.
  #closeUnused(): void {
    const peerOf = ({ remoteAddress, remotePort }: Socket): string => `${remoteAddress} ${remotePort}`;
    const busy = new Set([...this.#responses].map(({ req }) => peerOf(req.socket)));
    for (const socket of this.#sockets) if (!busy.has(peerOf(socket))) socket.destroy();
  }
}

/** Ends the connection once it is the client's turn and nothing has moved for a while. */
export function cutWhenStalled(response: ServerResponse): void {
  response.setTimeout(SERVER_LIMITS.stallMillis, () => {
    if (!response.req.complete || response.writableLength > 0) response.destroy();
    else response.setTimeout(SERVER_LIMITS.stallMillis);
  });
}
