import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { OrdinalError } from '@ordinaldb/runtime';
import { writeJson } from '@ordinaldb/search';
import { asIoError } from '@ordinaldb/storage';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { checkAccess } from './access.ts';
import { bytesOf, jsonOf } from './body.ts';
import type { Route } from './call.ts';
import { Answer, badArgument, Call, errorBody } from './call.ts';
import { Connections, cutWhenStalled } from './connections.ts';
import { filterResponse } from './filter-path.ts';
import type { Host } from './host.ts';
import { type Admission, Load } from './load.ts';
import type { ServerOptions } from './options.ts';
import { SERVER_LIMITS } from './options.ts';
import { parametersOf, ROUTES, urlsOf } from './routes.ts';
import { startServices, stopServices } from './services.ts';

export interface RunningServer {
  readonly url: string;
  /** Takes no more requests, and finishes those in flight. */
  close(): Promise<void>;
}

const HEADERS = {
  'x-elastic-product': 'Elasticsearch',
  'x-content-type-options': 'nosniff',
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
};

/** Made once, since the reason that a signal gives itself takes a stack. */
const GONE = new DOMException('The client has gone.', 'AbortError');

export async function serve(host: Host, options: ServerOptions): Promise<RunningServer> {
  const { default: Fastify } = await import('fastify');
  const services = startServices(host);
  const app = Fastify({
    https: options.tls ?? null,
    routerOptions: { maxParamLength: 8192, ignoreTrailingSlash: true },
    requestTimeout: SERVER_LIMITS.receiveMillis,
    exposeHeadRoutes: false,
    frameworkErrors: (error, _, reply) => fail(error, reply),
  });
  const connections = new Connections(app.server);
  app.addHttpMethod('GET', { hasBody: true, overrideExisting: true });
  app.removeAllContentTypeParsers();
  // Each route reads its own body, once it is admitted.
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  app.setErrorHandler((error, _, reply) => fail(error as Error, reply));
  app.setNotFoundHandler(({ method, url }, reply) =>
    fail(badArgument(`${method} ${url.split('?')[0]} is not supported.`), reply),
  );
  app.addHook('onRequest', async ({ headers, routeOptions }, reply) => {
    reply.headers(HEADERS);
    checkAccess((routeOptions.config as { route?: Route }).route, headers, options);
  });

  const load = new Load();
  for (const route of ROUTES) {
    const handler = async (request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> => {
      // Links to a page gather parameters as they are passed around.
      const parameters = route.isPublic ? {} : parametersOf(route, request.query as object);
      const admission = load.admit();
      const closed = new Promise<void>((resolve) => reply.raw.once('close', resolve));
      try {
        const body = await bodyOf(route, request.raw, admission);
        const signal = deadline(reply, closed, options.timeout);
        const call = new Call(services, request.params as Call['path'], parameters, body, signal, request.headers.host);
        return send(await route.handle(call), call, reply);
      } finally {
        // A write goes on when its client leaves, and an answer is still being sent when its work has ended.
        void closed.then(admission.release);
      }
    };
    for (const url of urlsOf(route)) app.route({ method: route.methods.split(' '), url, config: { route }, handler });
  }

  const url = await app.listen({ host: options.host, port: options.port }).catch(async (error) => {
    await stopServices(services);
    throw asIoError(error, `listen on ${options.host} port ${options.port}`);
  });
  return {
    url,
    async close() {
      const closing = app.close();
      connections.close();
      await closing;
      await stopServices(services);
    },
  };
}

async function bodyOf(
  { takesDocuments, uploadBytes }: Route,
  request: IncomingMessage,
  admission: Admission,
): Promise<Buffer | AsyncIterable<Uint8Array>> {
  if (uploadBytes) {
    // It is saved to a temporary file, which counts as a body in memory does.
    const { 'content-length': declared = uploadBytes, 'content-encoding': encoding } = request.headers;
    admission.growTo(encoding ? uploadBytes : Math.min(Number(declared), uploadBytes));
    return bytesOf(request, uploadBytes);
  }
  return jsonOf(request, takesDocuments ? SERVER_LIMITS.documentBytes : SERVER_LIMITS.bodyBytes, admission);
}

/** Fires when the client has gone, or the time is up. An answer that is still being sent by then is cut off. */
function deadline({ raw: response }: FastifyReply, closed: Promise<void>, timeout: number): AbortSignal {
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort({ name: 'TimeoutError' });
    if (response.headersSent) response.destroy();
    else cutWhenStalled(response);
  }, timeout);
  void closed.then(() => {
    clearTimeout(timer);
    controller.abort(GONE);
  });
  return controller.signal;
}

function send(result: unknown, call: Call, reply: FastifyReply): FastifyReply {
  const { status, body, type, warnings } = result instanceof Answer ? result : new Answer(200, result);
  const isStream = Symbol.asyncIterator in Object(body);
  const warning = (): string => (warnings ?? []).map((text) => `299 ordinaldb ${JSON.stringify(text)}`).join(', ');
  if (warnings && isStream) reply.trailer('warning', async () => warning());
  else if (warnings?.length) reply.header('warning', warning());
  if (type)
    return reply
      .code(status)
      .type(type)
      .send(isStream ? Readable.from(body as AsyncIterable<Uint8Array>) : body);
  const { filter_path: paths } = call.parameters;
  return reply
    .code(status)
    .type('application/json')
    .send(writeJson(paths ? filterResponse(body, paths) : body, call.flag('pretty') ? 2 : undefined));
}

function fail(error: Error, reply: FastifyReply): FastifyReply {
  const { statusCode = 500 } = error as FastifyError;
  const cause = statusCode < 500 ? badArgument(error.message) : error;
  const body = errorBody(cause);
  if (body.status === 401) reply.header('www-authenticate', 'Bearer realm="ordinaldb"');
  if (!(cause instanceof OrdinalError)) process.emitWarning(cause);
  return reply.code(body.status).type('application/json').send(writeJson(body));
}
