import type { Tuning } from '@ordinaldb/exec';
import type { ImportOptions } from '@ordinaldb/io';
import { sizeInBytes } from '@ordinaldb/runtime';
import { between, CALLBACK, FLAG, OBJECT, oneOf, type Rules, SIGNAL } from '@ordinaldb/session';

export type { ImportOptions };

export interface OpenOptions {
  /** Worker threads, from 1 to 64. By default, as many as the machine or container runs at once. */
  readonly threads?: number;
  /** Bytes, or a size such as `'512MB'`, from 32 MB to 4 GB. By default, up to half of the machine's or container's. */
  readonly memoryLimit?: number | string;
  /** Reads beside the one process that may write. */
  readonly readOnly?: boolean;
  /** Opens a database whose log is damaged, with the commits before the damage. */
  readonly salvage?: boolean;
  /** Whether aggregates that are asked again reuse what they found in unchanged rows. They do by default. */
  readonly aggregateCache?: boolean;
  /** @internal */
  readonly tuning?: Partial<Tuning>;
}

export interface QueryOptions {
  /** Ends the query with a `CANCELLED` error. */
  readonly signal?: AbortSignal;
  /** Ends it with a `TIMEOUT` error after this many milliseconds. */
  readonly timeout?: number;
  /** Hears of what was skipped or changed, such as a title line in a file, or a searched field that the table lacks. */
  readonly onWarning?: (message: string) => void;
}

export interface InsertOptions extends Pick<QueryOptions, 'signal' | 'timeout'> {
  /** What to do with a row whose primary key is taken. By default it is an `error`, and no row is added. */
  readonly onConflict?: 'error' | 'ignore' | 'replace';
}

/** @internal A call's signal and its timeout as one signal. Disposing of it leaves no timer and no listener. */
export function deadlineOf({ signal, timeout }: QueryOptions): { readonly signal?: AbortSignal } & Disposable {
  if (timeout === undefined || signal?.aborted) return { signal, [Symbol.dispose]() {} };
  const either = new AbortController();
  const abort = (): void => either.abort(signal?.reason);
  const timer = setTimeout(() => either.abort(new DOMException('The time is up.', 'TimeoutError')), timeout).unref();
  signal?.addEventListener('abort', abort);
  return {
    signal: either.signal,
    [Symbol.dispose]() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    },
  };
}

export type SearchOptions = QueryOptions;

export const MAX_THREADS = 64;
export const MIN_MEMORY_BYTES = 32 * 2 ** 20;
export const MAX_MEMORY_BYTES = 4 * 2 ** 30;

export const OPEN_RULES: Rules<OpenOptions> = {
  threads: between(1, MAX_THREADS),
  memoryLimit: [
    "a size from '32MB' to '4GB'",
    (size) => sizeInBytes(size) >= MIN_MEMORY_BYTES && sizeInBytes(size) <= MAX_MEMORY_BYTES,
  ],
  readOnly: FLAG,
  aggregateCache: FLAG,
  salvage: FLAG,
  tuning: OBJECT,
};

const TIMEOUT = between(1, 2 ** 31 - 1);

export const QUERY_RULES: Rules<QueryOptions> = {
  signal: SIGNAL,
  timeout: TIMEOUT,
  onWarning: CALLBACK,
};

export const INSERT_RULES: Rules<InsertOptions> = {
  onConflict: oneOf('error', 'ignore', 'replace'),
  signal: SIGNAL,
  timeout: TIMEOUT,
};

export const SEARCH_RULES: Rules<SearchOptions> = QUERY_RULES;
