/** Paths into JSON, which Trino holds as text. It writes a fraction within an object or an array in its own way. */

import { parseJsonPath } from '@ordinaldb/columns';
import type { Call } from '@ordinaldb/exec';
import { quoteText } from './literals.ts';
import { constantOf, type Writer } from './time-functions.ts';

/** A constant path with no wildcard, and no index that counts from the end. */
function pathOf(call: Call): string | undefined {
  const written = call.args.length > 1 ? constantOf(call, 1) : '$';
  if (typeof written !== 'string' && typeof written !== 'bigint') return undefined;
  const steps = parseJsonPath(typeof written === 'string' ? written : `$[${written}]`).map((step) => {
    if (typeof step === 'string') return undefined;
    if (step.key !== undefined) return `["${step.key.replace(/["\\]/g, '\\$&')}"]`;
    return Number.isFinite(step.index) && Number(step.index) >= 0 ? `[${step.index}]` : undefined;
  });
  return steps.includes(undefined) ? undefined : quoteText(`$${steps.join('')}`);
}

const atPath =
  (write: (found: string, scalar: string) => string): Writer =>
  ([document], call) => {
    const path = pathOf(call);
    return path && write(`json_extract(${document}, ${path})`, `json_extract_scalar(${document}, ${path})`);
  };

export const JSON_WRITERS: Readonly<Record<string, Writer>> = {
  json_extract: atPath((found) => `json_format(${found})`),
  json_extract_string: atPath((found, scalar) => `coalesce(${scalar}, nullif(json_format(${found}), 'null'))`),
  json_array_length: atPath((found) => `IF(${found} IS NOT NULL, coalesce(json_array_length(${found}), 0))`),
};
