import { getSystemErrorMap } from 'node:util';
import { OrdinalError } from '@ordinaldb/runtime';

export function corrupt(file: string, problem: string): OrdinalError {
  return new OrdinalError('CORRUPT', `${file} is damaged: ${problem}.`);
}

/** `action` completes "Cannot ...". */
export function asIoError(error: unknown, action: string): OrdinalError {
  if (error instanceof OrdinalError) return error;
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const [code, meaning] = getSystemErrorMap().get(errno) ?? [];
  return new OrdinalError('IO', `Cannot ${action}: ${code ? `${meaning} (${code})` : message}.`, { cause: error });
}

export const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';

export function isDiskFull(error: unknown): boolean {
  const { code = '' } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
  return code === 'ENOSPC' || code === 'EDQUOT';
}
