import { type JsonStep, type PathStep, parseJsonPath } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';

/** The path through these keys, which `parseJsonPath` reads back. */
export function jsonPathOf(keys: readonly string[]): string {
  return `$${keys.map((key) => (/^\w+$/.test(key) ? `.${key}` : `."${key.replace(/["\\]/g, '\\$&')}"`)).join('')}`;
}

export function hasNoWildcard(steps: readonly PathStep[]): steps is JsonStep[] {
  return steps.every((step) => typeof step !== 'string');
}

/** For a path that is worked out for each row, or that says where to write. */
export function parseSimplePath(path: string): JsonStep[] {
  const steps = parseJsonPath(path);
  if (hasNoWildcard(steps)) return steps;
  throw new OrdinalError('BAD_VALUE', `The JSON path '${path.slice(0, 60)}' cannot have a wildcard here.`);
}
