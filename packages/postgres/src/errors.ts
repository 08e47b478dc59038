/** Errors as PostgreSQL reports them. Its manual lists the SQLSTATE codes in appendix A. */

import { type ErrorCode, OrdinalError } from '@ordinaldb/runtime';
import { positionOf } from '@ordinaldb/sql';

/** A failure of the protocol itself. A `fatal` one ends the connection. */
export class PostgresError extends Error {
  readonly sqlState: string;
  readonly isFatal: boolean;
  /** The function of PostgreSQL that raises it, by which clients know to prepare a statement again. */
  readonly routine: string | undefined;

  constructor(sqlState: string, message: string, { fatal = false, routine = '' } = {}) {
    super(message);
    this.sqlState = sqlState;
    this.isFatal = fatal;
    this.routine = routine || undefined;
  }
}

export const violation = (message: string): PostgresError => new PostgresError('08P01', message, { fatal: true });

const SQL_STATES: Readonly<Record<ErrorCode, string>> = {
  ALREADY_EXISTS: '42P07',
  BAD_ARGUMENT: '22023',
  BAD_FILE: '22P04',
  BAD_REQUEST: '22023',
  BAD_VALUE: '22P02',
  CANCELLED: '57014',
  CLOSED: '57P01',
  CONFLICT: '40001',
  CONSTRAINT: '23000',
  CORRUPT: 'XX001',
  FORMAT_TOO_NEW: 'XX001',
  IO: '58030',
  LIMIT_EXCEEDED: '54000',
  LOCKED: '55P03',
  NOT_FOUND: '42704',
  OUT_OF_MEMORY: '53200',
  OVERFLOW: '22003',
  READ_ONLY: '25006',
  REMOTE: 'HV000',
  SYNTAX: '42601',
  TIMEOUT: '57014',
  TYPE_MISMATCH: '42804',
  UNKNOWN_COLUMN: '42703',
  UNKNOWN_FUNCTION: '42883',
  UNKNOWN_TABLE: '42P01',
  UNSUPPORTED: '0A000',
  WORKER_DIED: 'XX000',
};

const CONSTRAINT_STATES = { notNull: '23502', unique: '23505', check: '23514' } as const;

/** The fields of an ErrorResponse, by their letters. */
export function errorFields(error: unknown): Record<string, string | undefined> {
  if (error instanceof PostgresError) {
    const severity = error.isFatal ? 'FATAL' : 'ERROR';
    return { S: severity, V: severity, C: error.sqlState, M: error.message, R: error.routine };
  }
  if (!(error instanceof OrdinalError)) {
    process.emitWarning(error as Error);
    return { S: 'ERROR', V: 'ERROR', C: 'XX000', M: String((error as Error)?.message ?? error) };
  }
  // A client draws its own pointer from the position.
  const { message = error.message, character } = positionOf(error) ?? {};
  const state = error.constraint ? CONSTRAINT_STATES[error.constraint] : SQL_STATES[error.code];
  const { table, name, column } = error.subject ?? {};
  return { S: 'ERROR', V: 'ERROR', C: state, M: message, P: character?.toString(), t: table, n: name, c: column };
}
