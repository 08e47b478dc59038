/** The server's routes for a program in the same process: no socket, no token, and failures are thrown as they are. */

import { buffer } from 'node:stream/consumers';
import { parseStored, quote, writeGivenJson, writeJson } from '@ordinaldb/search';
import { readOnlyError } from '@ordinaldb/storage';
import { onlyReads } from './access.ts';
import { Answer, badArgument, Call, type Route, type Services } from './call.ts';
import { filterResponse } from './filter-path.ts';
import type { Host } from './host.ts';
import { parametersOf, ROUTES, urlsOf } from './routes.ts';
import { startServices, stopServices } from './services.ts';

const stepsOf = (path: string): string[] => path.split('/').filter(Boolean);
const rankOf = (step: string): number => (step === '*' ? 2 : Number(step.startsWith(':')));

/** As the HTTP router does, it tries a fixed step before a parameter. */
const PATTERNS = ROUTES.filter(({ isPublic, uploadBytes }) => !isPublic && !uploadBytes)
  .flatMap((route) =>
    urlsOf(route).map((url) => ({ route, steps: stepsOf(url), rank: stepsOf(url).map(rankOf).join('') })),
  )
  .sort((a, b) => a.rank.localeCompare(b.rank));

function match(method: string, path: string): { route: Route; path: Call['path'] } {
  let given: string[];
  try {
    given = stepsOf(path).map(decodeURIComponent);
  } catch {
    throw badArgument(`${quote(path)} is not a valid path. Encode names and ids with encodeURIComponent.`);
  }
  const found = PATTERNS.find(
    ({ route, steps }) =>
      route.methods.split(' ').includes(method) &&
      (steps.at(-1) === '*' ? given.length >= steps.length : given.length === steps.length) &&
      steps.every((step, at) => rankOf(step) > 0 || step === given[at]),
  );
  if (!found) throw badArgument(`${method} ${path} is not supported.`);
  const named = found.steps.flatMap((step, at) =>
    step === '*' ? [[step, given.slice(at).join('/')]] : rankOf(step) > 0 ? [[step.slice(1), given[at]]] : [],
  );
  return { route: found.route, path: Object.fromEntries(named) };
}

/** An array is the lines of NDJSON. */
function textOf(body: unknown): string {
  if (Array.isArray(body)) return body.map((line) => `${textOf(line)}\n`).join('');
  return typeof body === 'string' ? body : body === undefined ? '' : writeGivenJson(body);
}

export class EmbeddedServer {
  readonly #services: Services;

  constructor(host: Host) {
    this.#services = startServices(host);
  }

  /** Gives the body of the answer, or for HEAD whether the thing exists. */
  async request(method: string, url: string, body: unknown, signal = new AbortController().signal): Promise<unknown> {
    const [pathname, query] = url.split(/\?(.*)/s);
    const { route, path } = match(method, pathname);
    if (this.#services.isReadOnly && !onlyReads(route)) throw readOnlyError();
    const parameters = parametersOf(route, Object.fromEntries(new URLSearchParams(query)));
    const call = new Call(this.#services, path, parameters, Buffer.from(textOf(body)), signal);
    let result: unknown;
    try {
      result = await route.handle(call);
    } catch (error) {
      if (method === 'HEAD' && (error as { status?: number }).status === 404) return false;
      throw error;
    }
    const { status, body: answer, type } = result instanceof Answer ? result : new Answer(200, result);
    if (method === 'HEAD') return status === 200;
    if (!type)
      return parseStored(writeJson(parameters.filter_path ? filterResponse(answer, parameters.filter_path) : answer));
    const bytes =
      typeof answer === 'string' || answer instanceof Uint8Array
        ? Buffer.from(answer)
        : await buffer(answer as AsyncIterable<Uint8Array>);
    return type.startsWith('application/json')
      ? parseStored(bytes.toString())
      : /^text\/|json/.test(type)
        ? bytes.toString()
        : bytes;
  }

  close(): Promise<void> {
    return stopServices(this.#services);
  }
}
