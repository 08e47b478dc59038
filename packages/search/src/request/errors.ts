import { type ErrorCode, OrdinalError } from '@ordinaldb/runtime';

/** Elasticsearch's names for failures, each with its HTTP status. */
const STATUSES = {
  action_request_validation_exception: 400,
  aliases_not_found_exception: 404,
  circuit_breaking_exception: 429,
  cluster_block_exception: 403,
  content_too_long_exception: 413,
  document_missing_exception: 404,
  exception: 500,
  illegal_argument_exception: 400,
  illegal_state_exception: 400,
  index_closed_exception: 400,
  index_not_found_exception: 404,
  index_template_missing_exception: 404,
  invalid_alias_name_exception: 400,
  invalid_index_name_exception: 400,
  invalid_index_template_exception: 400,
  mapper_parsing_exception: 400,
  node_closed_exception: 503,
  parse_exception: 400,
  parsing_exception: 400,
  rejected_execution_exception: 429,
  resource_already_exists_exception: 400,
  resource_not_found_exception: 404,
  routing_missing_exception: 400,
  search_context_missing_exception: 404,
  search_phase_execution_exception: 400,
  security_exception: 401,
  settings_exception: 400,
  strict_dynamic_mapping_exception: 400,
  task_cancelled_exception: 400,
  timeout_exception: 504,
  verification_exception: 400,
  version_conflict_engine_exception: 409,
  x_content_parse_exception: 400,
} as const;

export type ErrorType = keyof typeof STATUSES;

/** A refusal that knows what Elasticsearch would call it. */
export class RequestError extends OrdinalError {
  readonly type: ErrorType;
  readonly status: number;

  constructor(type: ErrorType, message: string, code: ErrorCode = 'BAD_REQUEST', status: number = STATUSES[type]) {
    super(code, message);
    this.type = type;
    this.status = status;
  }
}

const isRequestError = (error: unknown): error is RequestError => error instanceof OrdinalError && 'status' in error;

const TYPES: Partial<Record<ErrorCode, ErrorType>> = {
  ALREADY_EXISTS: 'resource_already_exists_exception',
  CANCELLED: 'task_cancelled_exception',
  CLOSED: 'node_closed_exception',
  CORRUPT: 'exception',
  FORMAT_TOO_NEW: 'exception',
  IO: 'exception',
  OUT_OF_MEMORY: 'circuit_breaking_exception',
  READ_ONLY: 'cluster_block_exception',
  SYNTAX: 'parsing_exception',
  TIMEOUT: 'timeout_exception',
  REMOTE: 'exception',
  CONFLICT: 'version_conflict_engine_exception',
  UNKNOWN_COLUMN: 'verification_exception',
  UNKNOWN_FUNCTION: 'verification_exception',
  UNKNOWN_TABLE: 'index_not_found_exception',
  WORKER_DIED: 'exception',
};

export interface Failure {
  readonly status: number;
  readonly error: { readonly type: ErrorType; readonly reason: string };
}

/** Any failure, as Elasticsearch would report it. */
export function failureOf(error: unknown): Failure {
  const reason = (error as Error).message;
  if (isRequestError(error)) return { status: error.status, error: { type: error.type, reason } };
  const type = error instanceof OrdinalError ? (TYPES[error.code] ?? 'illegal_argument_exception') : 'exception';
  return { status: STATUSES[type], error: { type, reason } };
}
