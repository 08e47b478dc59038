/** Trino's client protocol: POST a statement, then follow `nextUri` until there is none. */
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellation, type ErrorCode, OrdinalError } from '@ordinaldb/runtime';
import { type Address, parseAddress } from './address.ts';
import { quoteName } from './write/literals.ts';

const BUSY_STATUSES = [429, 502, 503, 504];
const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const RETRY_PAUSE_MS = 75;
const RETRY_FOR_MS = 60_000;
const CANCEL_WAIT_MS = 2000;

/** The failures that have a code of their own in the embedded engine. */
const CODES: Readonly<Record<string, ErrorCode>> = {
  DIVISION_BY_ZERO: 'BAD_VALUE',
  INVALID_CAST_ARGUMENT: 'BAD_VALUE',
  INVALID_FUNCTION_ARGUMENT: 'BAD_VALUE',
  SUBQUERY_MULTIPLE_ROWS: 'BAD_VALUE',
  NUMERIC_VALUE_OUT_OF_RANGE: 'OVERFLOW',
};

export type Row = readonly unknown[];

interface Page {
  readonly nextUri?: string;
  readonly data?: Row[];
  readonly error?: { readonly message: string; readonly errorName: string };
  readonly id: string;
}

export class Client {
  readonly catalog: string;
  readonly schema: string;
  readonly #address: Address;

  constructor(url: string) {
    this.#address = parseAddress(url);
    ({ catalog: this.catalog, schema: this.schema } = this.#address);
  }

  /** A table of the URL's schema, as SQL. */
  qualified(table: string): string {
    return [this.catalog, this.schema, table].map(quoteName).join('.');
  }

  /** Leaving the loop early cancels the query. */
  async *pages(sql: string, signal?: AbortSignal): AsyncIterable<Row[]> {
    let next: string | undefined;
    try {
      // Trino starts a query at the first GET, so one whose POST is given up never runs.
      let page = await this.#ask(`${this.#address.origin}/v1/statement`, { method: 'POST', body: sql, signal });
      for (;;) {
        next = page.nextUri;
        if (page.error) {
          const { errorName, message } = page.error;
          throw new OrdinalError(
            CODES[errorName] ?? 'REMOTE',
            `Trino's query ${page.id} failed with ${errorName}: ${message}`,
          );
        }
        if (page.data?.length) yield page.data;
        if (!next) return;
        page = await this.#ask(next, { signal });
      }
    } catch (error) {
      if (signal?.aborted) throw signal.reason instanceof OrdinalError ? signal.reason : cancellation(signal.reason);
      if (error instanceof OrdinalError) throw error;
      const { message, cause } = error as Error & { cause?: Error };
      throw new OrdinalError(
        'REMOTE',
        `No answer from Trino at ${this.#address.origin}: ${cause?.message ?? message}.`,
      );
    } finally {
      // If this is lost, Trino gives up by itself on a query whose client has stopped asking.
      if (next)
        await this.#fetch(next, { method: 'DELETE', signal: AbortSignal.timeout(CANCEL_WAIT_MS) }).catch(() => {});
    }
  }

  async rows<Cells extends Row>(sql: string, signal?: AbortSignal): Promise<Cells[]> {
    const pages: Row[][] = [];
    for await (const page of this.pages(sql, signal)) pages.push(page);
    return pages.flat() as Cells[];
  }

  async #ask(url: string, request: RequestInit): Promise<Page> {
    const deadline = Date.now() + RETRY_FOR_MS;
    for (let attempt = 1; ; attempt++) {
      let pause = attempt * RETRY_PAUSE_MS;
      try {
        const response = await this.#fetch(url, request);
        if (response.status === 200) return (await response.json()) as Page;
        const body = await response.text();
        pause = 1000 * Number(response.headers.get('retry-after')) || RETRY_PAUSE_MS;
        if (!BUSY_STATUSES.includes(response.status) || Date.now() + pause > deadline) {
          const problem = `answered with status ${response.status}: ${body.slice(0, 200)}`;
          throw new OrdinalError('REMOTE', `Trino at ${this.#address.origin} ${problem}`);
        }
      } catch (error) {
        // A page's URL gives that same page again, and a statement runs only once its first page is asked for.
        // A statement that finds no server fails at once, as its address is probably wrong.
        const { code = '' } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
        const isPassing = request.method === 'POST' ? DROPPED.includes(code) : error instanceof TypeError;
        if (!isPassing || Date.now() + pause > deadline) throw error;
      }
      await sleep(pause, undefined, { signal: request.signal ?? undefined });
    }
  }

  #fetch(url: string, request: RequestInit): Promise<Response> {
    const { origin, user, authorization } = this.#address;
    const headers = {
      'X-Trino-User': encodeURIComponent(user).replaceAll('%40', '@'),
      'X-Trino-Source': 'ordinaldb',
      'X-Trino-Time-Zone': 'UTC',
      // Without it, timestamps are rounded to milliseconds.
      'X-Trino-Client-Capabilities': 'PARAMETRIC_DATETIME',
      ...(authorization && new URL(url).origin === origin && { authorization }),
    };
    return fetch(url, { ...request, headers });
  }
}
