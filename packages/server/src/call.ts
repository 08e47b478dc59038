/** One request, as a route sees it. */

import type { Query } from '@ordinaldb/exec';
import type { DocumentWriter, ErrorType, Index, Resolved } from '@ordinaldb/search';
import { failureOf, isRecord, missingIndex, parseJson, quote, RequestError, resolveIndices } from '@ordinaldb/search';
import type { Host } from './host.ts';
import type { Jobs } from './jobs.ts';
import { SERVER_LIMITS } from './options.ts';
import type { Scrolls } from './scrolls.ts';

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

  constructor(status: number, body: unknown, type?: string) {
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
}

/** The parameters of every route that takes a list of indices. */
export const INDEX_LIST = 'ignore_unavailable allow_no_indices expand_wildcards ignore_throttled';

export class Call {
  readonly services: Services;
  readonly path: Readonly<Record<string, string | undefined>>;
  readonly parameters: Readonly<Record<string, string | undefined>>;
  readonly text: string;
  /** The body, in place of `text`, of a route that has `uploadBytes`. */
  readonly upload: AsyncIterable<Uint8Array> | undefined;
  /** Fires when the client has gone, or the time is up. */
  readonly signal: AbortSignal;

  constructor(
    services: Services,
    path: Call['path'],
    parameters: Call['parameters'],
    body: string | AsyncIterable<Uint8Array>,
    signal: AbortSignal,
  ) {
    this.services = services;
    this.path = path;
    this.parameters = parameters;
    [this.text, this.upload] = typeof body === 'string' ? [body, undefined] : ['', body];
    this.signal = signal;
  }

  /** An empty body is an empty object. */
  get body(): Record<string, unknown> {
    return this.text.trim() === '' ? {} : parseObject(this.text);
  }

  /** The lines of NDJSON. */
  get lines(): string[] {
    if (!this.text.endsWith('\n')) throw badArgument('The body must end with a newline.');
    return this.text.slice(0, -1).split('\n');
  }

  flag(name: string): boolean {
    const value = this.parameters[name] ?? 'false';
    if (!['', 'true', 'false'].includes(value)) throw badArgument(`The parameter ${name} must be true or false.`);
    return value !== 'false';
  }

  async reading<Result>(read: (query: Query) => Result | Promise<Result>): Promise<Result> {
    const query = await this.services.engine.begin(this.signal);
    try {
      return await read(query);
    } finally {
      await query.end();
    }
  }

  resolve({ schemas }: Query, names = this.path.index, ignoresMissing = this.flag('ignore_unavailable')): Resolved {
    const resolved = resolveIndices(schemas, names, ignoresMissing);
    if (resolved.size === 0 && this.parameters.allow_no_indices === 'false') throw missingIndex(names ?? '_all');
    return resolved;
  }

  /** Those of the path. */
  indices(): Promise<Index[]> {
    return this.reading((query) => [...this.resolve(query).keys()]);
  }
}

export const badArgument = (reason: string): RequestError => new RequestError('illegal_argument_exception', reason);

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
