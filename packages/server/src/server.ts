import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { DocumentWriter, quote, RequestError, writeJson } from '@ordinaldb/search';
import { asIoError } from '@ordinaldb/storage';
import Fastify, { type FastifyError, type FastifyReply, type FastifyRequest } from 'fastify';
import { checkAddress, checkOrigin, checkToken } from './access.ts';
import type { Route, Services } from './call.ts';
import { Answer, badArgument, Call, errorBody } from './call.ts';
import { filterResponse } from './filter-path.ts';
import type { Host, ServerOptions } from './options.ts';
import { SERVER_LIMITS } from './options.ts';
import { CONSOLE_ROUTES } from './routes/console.ts';
import { DOCUMENT_ROUTES } from './routes/documents.ts';
import { INDEX_ROUTES } from './routes/indices.ts';
import { SEARCH_ROUTES } from './routes/search.ts';
import { SQL_ROUTES } from './routes/sql.ts';
import { STATUS_ROUTES } from './routes/status.ts';
import { Scrolls } from './scrolls.ts';

export interface RunningServer {
  readonly url: string;
  /** Takes no more requests, and finishes those in flight. */
  close(): Promise<void>;
}

const ROUTES: readonly Route[] = [
  ...SEARCH_ROUTES,
  ...DOCUMENT_ROUTES,
  ...INDEX_ROUTES,
  ...STATUS_ROUTES,
  ...SQL_ROUTES,
  ...CONSOLE_ROUTES,
];
/** The last few say how long to wait for a cluster, and change nothing. */
const COMMON_PARAMETERS =
  'pretty filter_path human error_trace timeout master_timeout cluster_manager_timeout wait_for_active_shards';
const JSON_TYPES = /^application\/(vnd\.(elasticsearch|opensearch)\+)?(x-nd)?json/;
const HEADERS = {
  'x-elastic-product': 'Elasticsearch',
  'x-content-type-options': 'nosniff',
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
};

export async function serve(host: Host, options: ServerOptions): Promise<RunningServer> {
  checkAddress(options);
  const services: Services = { ...host, documents: new DocumentWriter(host.engine), scrolls: new Scrolls(host.engine) };
  const app = Fastify({
    routerOptions: { maxParamLength: 8192, ignoreTrailingSlash: true },
    requestTimeout: SERVER_LIMITS.receiveMillis,
    exposeHeadRoutes: false,
    frameworkErrors: (error, _, reply) => fail(error, reply),
  });
  app.addHttpMethod('GET', { hasBody: true, overrideExisting: true });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.setErrorHandler((error, _, reply) => fail(error as Error, reply));
  app.setNotFoundHandler(({ method, url }, reply) =>
    fail(badArgument(`${method} ${url.split('?')[0]} is not supported.`), reply),
  );

  const load = { requests: 0, bytes: 0 };
  let isClosing = false;
  app.addHook('onRequest', async ({ headers, url, method }, reply) => {
    reply.headers(HEADERS);
    // The console's own files hold no data, and its page asks for the token.
    const isPage = method === 'GET' && /^\/console(\/[\w.]*)?$/.test(url);
    checkOrigin(headers, options, isPage);
    if (!isPage) checkToken(headers, options);
    const bytes = Math.min(Number(headers['content-length'] ?? 0), SERVER_LIMITS.documentBytes);
    if (load.requests >= SERVER_LIMITS.requestsInFlight || load.bytes + bytes > SERVER_LIMITS.bytesInFlight) {
      throw new RequestError(
        'rejected_execution_exception',
        'The server has as much work as its limits allow. Try again.',
      );
    }
    [load.requests, load.bytes] = [load.requests + 1, load.bytes + bytes];
    reply.raw.once('close', () => {
      [load.requests, load.bytes] = [load.requests - 1, load.bytes - bytes];
      if (isClosing) setImmediate(() => app.server.closeIdleConnections());
    });
  });

  for (const route of ROUTES) {
    const urls = route.paths
      .split(' ')
      .flatMap((path) => (path.includes('[') ? [path.replace(/\[.*?\]/, ''), path.replace(/[[\]]/g, '')] : path));
    const bodyLimit = route.takesDocuments ? SERVER_LIMITS.documentBytes : SERVER_LIMITS.bodyBytes;
    const known = `${COMMON_PARAMETERS} ${route.parameters ?? ''}`.trim().split(/\s+/);
    const handler = async (request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> => {
      const parameters = parametersOf(request, known);
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort({ name: 'TimeoutError' }), options.timeout);
      reply.raw.once('close', () => {
        clearTimeout(timer);
        controller.abort();
      });
      const call = new Call(
        services,
        request.params as Call['path'],
        parameters,
        await textOf(request, bodyLimit),
        controller.signal,
      );
      return send(await route.handle(call), call, reply);
    };
    for (const url of urls) app.route({ method: route.methods.split(' '), url, bodyLimit, handler });
  }

  const url = await app.listen({ host: options.host, port: options.port }).catch((error) => {
    throw asIoError(error, `listen on ${options.host} port ${options.port}`);
  });
  return {
    url,
    async close() {
      isClosing = true;
      await app.close();
      await services.scrolls.clear();
    },
  };
}

function parametersOf({ query }: FastifyRequest, known: readonly string[]): Call['parameters'] {
  const entries = Object.entries(query as object).map(([name, value]) => {
    if (!known.includes(name))
      throw badArgument(`The parameter ${quote(name)} is not supported here.${suggest(name, known)}`);
    return [name, [value].flat().at(-1)];
  });
  return Object.fromEntries(entries);
}

async function textOf({ body, headers }: FastifyRequest, limit: number): Promise<string> {
  if (!(body instanceof Buffer) || body.length === 0) return '';
  const [type = '', encoding = 'identity'] = [headers['content-type'], headers['content-encoding']];
  if (!JSON_TYPES.test(type))
    throw new RequestError(
      'illegal_argument_exception',
      `Content-Type ${quote(type)} is not supported. Send application/json.`,
      'UNSUPPORTED',
      406,
    );
  if (encoding === 'identity') return body.toString();
  if (encoding !== 'gzip')
    throw new RequestError(
      'illegal_argument_exception',
      `Content-Encoding ${quote(encoding)} is not supported.`,
      'UNSUPPORTED',
      415,
    );
  const bytes = await promisify(gunzip)(body, { maxOutputLength: limit }).catch((error) => {
    throw error instanceof RangeError
      ? tooLong(limit)
      : new RequestError('parse_exception', `The body is not valid gzip: ${error.message}.`);
  });
  return bytes.toString();
}

const tooLong = (limit: number): Error =>
  new RequestError(
    'content_too_long_exception',
    `The body is longer than the limit of ${limit / 2 ** 20} MB.`,
    'LIMIT_EXCEEDED',
  );

function send(result: unknown, call: Call, reply: FastifyReply): FastifyReply {
  const { status, body, type } = result instanceof Answer ? result : new Answer(200, result);
  if (type)
    return reply
      .code(status)
      .type(type)
      .send(Symbol.asyncIterator in Object(body) ? Readable.from(body as AsyncIterable<Uint8Array>) : body);
  const { filter_path: paths } = call.parameters;
  return reply
    .code(status)
    .type('application/json')
    .send(writeJson(paths ? filterResponse(body, paths) : body, call.flag('pretty') ? 2 : undefined));
}

function fail(error: Error, reply: FastifyReply): FastifyReply {
  const { statusCode = 500 } = error as FastifyError;
  const cause =
    statusCode === 413
      ? tooLong(reply.request.routeOptions.bodyLimit)
      : statusCode < 500
        ? badArgument(error.message)
        : error;
  const body = errorBody(cause);
  if (body.status === 401) reply.header('www-authenticate', 'Bearer realm="ordinaldb"');
  if (!(cause instanceof OrdinalError)) process.emitWarning(cause);
  return reply.code(body.status).type('application/json').send(writeJson(body));
}
