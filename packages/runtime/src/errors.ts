/** What went wrong, in a form that programs can rely on from one release to the next. */
export type ErrorCode =
  | 'ALREADY_EXISTS'
  | 'BAD_ARGUMENT'
  | 'BAD_FILE'
  | 'BAD_REQUEST'
  | 'BAD_VALUE'
  | 'CANCELLED'
  | 'CLOSED'
  | 'CONFLICT'
  | 'CONSTRAINT'
  | 'CORRUPT'
  | 'FORMAT_TOO_NEW'
  | 'IO'
  | 'LIMIT_EXCEEDED'
  | 'LOCKED'
  | 'NOT_FOUND'
  | 'OUT_OF_MEMORY'
  | 'OVERFLOW'
  | 'READ_ONLY'
  | 'REMOTE'
  | 'SYNTAX'
  | 'TIMEOUT'
  | 'TYPE_MISMATCH'
  | 'UNKNOWN_COLUMN'
  | 'UNKNOWN_FUNCTION'
  | 'UNKNOWN_TABLE'
  | 'UNSUPPORTED'
  | 'WORKER_DIED';

/** A failure that a user or a disk can cause. Its message gives the place, the cause and, if there is one, the cure. */
export class OrdinalError extends Error {
  override readonly name = 'OrdinalError';
  readonly code: ErrorCode;
  /** Of a `CONSTRAINT`: the kind that was broken. */
  declare readonly constraint?: 'notNull' | 'unique' | 'check';
  /** Of a `CONSTRAINT`: its table, and its name or, for `NOT NULL`, its column. */
  declare readonly subject?: { readonly table: string; readonly name?: string; readonly column?: string };

  constructor(
    code: ErrorCode,
    message: string,
    options?: { cause?: unknown } & Pick<OrdinalError, 'constraint' | 'subject'>,
  ) {
    super(message, options);
    this.code = code;
    if (options?.constraint) this.constraint = options.constraint;
    if (options?.subject) this.subject = options.subject;
  }

  /** A database that outlives a hot reload throws the errors of the module that opened it. */
  static override [Symbol.hasInstance](value: unknown): value is OrdinalError {
    return value instanceof Error && value.name === 'OrdinalError';
  }
}

/** Why work stopped, given the reason of the signal that stopped it. */
export function cancellation(reason: unknown): OrdinalError {
  if ((reason as Error | undefined)?.name === 'TimeoutError')
    return new OrdinalError('TIMEOUT', 'The query ran out of time.', { cause: reason });
  return new OrdinalError('CANCELLED', 'The query was cancelled.', { cause: reason });
}

export function checkSignal(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancellation(signal.reason);
}

export const closedError = (): OrdinalError => new OrdinalError('CLOSED', 'The database is closed.');

/** Guards against our own bugs, never against input. */
export function assert(condition: unknown, claim: string): asserts condition {
  if (!condition) throw new Error(`ordinaldb has a bug: expected that ${claim}`);
}
