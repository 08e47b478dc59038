/** One request, as a route sees it. */

import { isUtf8 } from 'node:buffer';
import type { Query } from '@ordinaldb/exec';
import type { DocumentWriter, ErrorType, Index, Selection, Target } from '@ordinaldb/search';
import {
  administer,
  badArgument,
  failureOf,
  isRecord,
  Json,
  parseJson,
  quote,
  REQUEST,
  RequestError,
  resolveIndices,
  targetOf,
} from '@ordinaldb/search';
import type { Transaction } from '@ordinaldb/storage';
import type { Host } from './host.ts';
import type { Jobs } from './jobs.ts';
import type { Lifecycles } from './lifecycles.ts';
import { SERVER_LIMITS } from './options.ts';
import type { Scrolls } from './scrolls.ts';
import type { Tasks } from './tasks.ts';

export { badArgument };

export interface Route {
  /** With spaces between. */
  readonly methods: string;
  /** With spaces between. A part in brackets may be left out. */
  readonly paths: string;
  /** The URL parameters that it takes, with spaces between, beside those that every route does. */
  readonly parameters?: string;
  /** Whether its body holds documents, and so may be large. */
  readonly takesDocuments?: boolean;
  /** Makes its body `call.upload`, which is never held whole: bytes of any type, and at most this many. */
  readonly uploadBytes?: number;
  /** Whether anyone may have it, with no token and from any origin. Only for files that hold no data. */
  readonly isPublic?: boolean;
  /** Whether a read-only server answers it. By default it does so only if the route takes GET or HEAD. */
  readonly onlyReads?: boolean;
  handle(call: Call): unknown;
}

/** An answer with another status than 200, or one that is not JSON. */
export class Answer {
  readonly status: number;
  readonly body: unknown;
  readonly type: string | undefined;
  /** Whole only once the body has ended. */
  readonly warnings: readonly string[] | undefined;

  constructor(status: number, body: unknown, type?: string, warnings?: readonly string[]) {
    this.warnings = warnings;
    this.status = status;
    this.body = body;
    this.type = type;
  }
}

/** What lasts from one request to the next. */
export interface Services extends Host {
  readonly documents: DocumentWriter;
  readonly scrolls: Scrolls;
  readonly jobs: Jobs;
  readonly tasks: Tasks;
  readonly lifecycles: Lifecycles;
}

/** The parameters of every route that takes a list of indices. */
export const INDEX_LIST = 'ignore_unavailable allow_no_indices expand_wildcards ignore_throttled';

const STATES = ['open', 'closed', 'hidden'];

export class Call {
  readonly services: Services;
  readonly path: Readonly<Record<string, string | undefined>>;
  readonly parameters: Readonly<Record<string, string | undefined>>;
  readonly bytes: Buffer;
  /** The body, in place of `bytes`, of a route that has `uploadBytes`. */
  readonly upload: AsyncIterable<Uint8Array> | undefined;
  /** Fires when the client has gone, or the time is up. */
  readonly signal: AbortSignal;
  /** The host and port by which the client reached the server. */
  readonly address: string;

  constructor(
    services: Services,
    path: Call['path'],
    parameters: Call['parameters'],
    body: Buffer | AsyncIterable<Uint8Array>,
    signal: AbortSignal,
    address = 'localhost',
  ) {
    this.address = address;
    this.services = services;
    this.path = path;
    this.parameters = parameters;
    [this.bytes, this.upload] = Buffer.isBuffer(body) ? [body, undefined] : [Buffer.alloc(0), body];
    this.signal = signal;
  }

  get text(): string {
    if (!isUtf8(this.bytes)) throw new RequestError('parse_exception', 'The body is not valid UTF-8.');
    return this.bytes.toString();
  }

  /** An empty body is an empty object. */
  get body(): Record<string, unknown> {
    const { text } = this;
    return text.trim() === '' ? {} : parseObject(text);
  }

  /** The lines of NDJSON. */
  get lines(): string[] {
    const { text } = this;
    if (!text.endsWith('\n')) throw badArgument('The body must end with a newline.');
    return text.slice(0, -1).split('\n');
  }

  flag(name: string): boolean {
    const value = this.parameters[name] ?? 'false';
    if (!['', 'true', 'false'].includes(value)) throw badArgument(`The parameter ${name} must be true or false.`);
    return value !== 'false';
  }

  async reading<Result>(read: (query: Query) => Result | Promise<Result>): Promise<Result> {
    await using query = await this.services.engine.begin(this.signal);
    return await read(query);
  }

  /** Makes a change to indices, aliases or the cluster as one commit. */
  async acknowledging(change: (transaction: Transaction) => Promise<unknown>): Promise<object> {
    await administer(this.services.engine, change);
    return { acknowledged: true };
  }

  /** A parameter as a value of a body, so that it is read and refused as one is. */
  parameter(name: string): Json | undefined {
    const value = this.parameters[name];
    return value === undefined ? undefined : new Json(value, { ...REQUEST, name: `The parameter ${name}` });
  }

  /** What the parameters of `INDEX_LIST` say, over a route's own defaults. */
  selection(usual: Selection = {}, given: Readonly<Record<string, unknown>> = this.parameters): Selection {
    const read = (name: string): Json | undefined =>
      given[name] === undefined ? undefined : new Json(given[name] === '' ? true : given[name], { ...REQUEST, name });
    const states = read('expand_wildcards');
    const expand = states
      ?.strings(STATES.length + 2)
      .flatMap((list) => list.split(','))
      .map((state) => states.holding(state).choice([...STATES, 'none', 'all']))
      .flatMap((state) => (state === 'all' ? STATES : state));
    return {
      ...usual,
      expand: expand ?? usual.expand,
      ignoresUnavailable: read('ignore_unavailable')?.boolean() ?? usual.ignoresUnavailable,
      allowsNone: read('allow_no_indices')?.boolean() ?? usual.allowsNone,
    };
  }

  /** What a search reads. `given` has the parameters of `INDEX_LIST`, and `routing`. */
  target(
    { schemas }: Query,
    names = this.path.index,
    given: Readonly<Record<string, unknown>> = this.parameters,
  ): Target {
    const target = targetOf(resolveIndices(schemas, names, this.selection({}, given)), given.routing?.toString());
    return { ...target, skipsCache: String(given.request_cache) === 'false' };
  }

  /** Those of the path, closed ones too. */
  indices(usual: Selection = {}): Promise<Index[]> {
    const selection = this.selection({ takesClosed: true, ...usual });
    return this.reading(({ schemas }) => [...resolveIndices(schemas, this.path.index, selection).keys()]);
  }
}

export function parseObject(text: string, type: ErrorType = 'parse_exception'): Record<string, unknown> {
  let value: unknown;
  try {
    checkNesting(text);
    value = parseJson(text);
  } catch (error) {
    throw new RequestError(type, `The body is not JSON that can be read: ${(error as Error).message}.`);
  }
  if (isRecord(value)) return value;
  throw new RequestError(type, `Expected a JSON object, but found ${quote(text)}.`);
}

function checkNesting(text: string): void {
  if (text.length <= SERVER_LIMITS.nesting) return;
  for (let [at, depth, inString] = [0, 0, false]; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += Number(char === '\\');
    else if (char === '}' || char === ']') depth--;
    else if ((char === '{' || char === '[') && ++depth > SERVER_LIMITS.nesting)
      throw new Error(`it is nested past the limit of ${SERVER_LIMITS.nesting} levels`);
  }
}

/** An error as Elasticsearch's responses have it. */
export function errorBody(error: unknown): { error: object; status: number } {
  const { error: cause, status } = failureOf(error);
  return { error: { root_cause: [cause], ...cause }, status };
}
