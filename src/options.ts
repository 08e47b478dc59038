import type { Tuning } from '@ordinaldb/exec';
import type { ImportOptions, ReadOptions, WriteOptions } from '@ordinaldb/io';
import { sizeInBytes } from '@ordinaldb/runtime';
import { between, CALLBACK, FLAG, NAME, OBJECT, oneOf, type Rule, SIGNAL, TEXT } from './arguments.ts';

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

export interface InsertOptions {
  /** What to do with a row whose primary key is taken. By default it is an `error`, and no row is added. */
  readonly onConflict?: 'error' | 'ignore' | 'replace';
}

export function signalOf({ signal, timeout }: QueryOptions): AbortSignal | undefined {
  if (timeout === undefined) return signal;
  // Not AbortSignal.timeout, which Node 20 collects as garbage when only AbortSignal.any refers to it.
  const clock = new AbortController();
  setTimeout(() => clock.abort(new DOMException('The time is up.', 'TimeoutError')), timeout).unref();
  return signal ? AbortSignal.any([signal, clock.signal]) : clock.signal;
}

export type SearchOptions = QueryOptions;

type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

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
  salvage: FLAG,
  tuning: OBJECT,
};

export const QUERY_RULES: Rules<QueryOptions> = {
  signal: SIGNAL,
  timeout: between(1, 2 ** 31 - 1),
  onWarning: CALLBACK,
};

export const INSERT_RULES: Rules<InsertOptions> = { onConflict: oneOf('error', 'ignore', 'replace') };

export const SEARCH_RULES: Rules<SearchOptions> = QUERY_RULES;

const DELIMITER: Rule = [
  'one ASCII character other than a quote or a line end',
  (value) => typeof value === 'string' && Buffer.byteLength(value) === 1 && !'"\r\n'.includes(value),
];

function isEncoding(name: unknown): boolean {
  try {
    return typeof name === 'string' && Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

export const READ_RULES: Rules<ReadOptions> = {
  format: oneOf('csv', 'tsv', 'json', 'ndjson', 'parquet', 'orc', 'arrow'),
  encoding: ["the name of an encoding, such as 'windows-1252'", isEncoding],
  partitions: FLAG,
  delimiter: DELIMITER,
  header: FLAG,
  skipLines: between(0, 1000),
  nullText: TEXT,
  decimalMark: oneOf('.', ','),
  dateOrder: oneOf('dmy', 'mdy'),
};

export const IMPORT_RULES: Rules<ImportOptions> = {
  ...READ_RULES,
  rejects: NAME,
  signal: SIGNAL,
  onProgress: CALLBACK,
  onWarning: CALLBACK,
};

export const WRITE_RULES: Rules<Omit<WriteOptions, 'onWarning'>> = {
  format: oneOf('csv', 'tsv', 'json', 'ndjson', 'parquet', 'arrow', 'arrows'),
  delimiter: DELIMITER,
  header: FLAG,
  spreadsheetSafe: FLAG,
};
