/** The body of `_update`, and what it makes of a document. */

import { isDeepStrictEqual } from 'node:util';
import type { Cluster } from '../indices/cluster.ts';
import { badArgument } from '../indices/names.ts';
import { RequestError } from '../request/errors.ts';
import { isRecord, Json, ownMember, quote, type Subject } from '../request/json.ts';
import { parseJson, parseNumerals, writeJson } from '../request/json-text.ts';
import { updateScript } from '../scripts/script.ts';

const UPDATE: Subject = { name: 'Update', errorType: 'x_content_parse_exception' };
const KEYS = [
  'doc',
  'script',
  'upsert',
  'doc_as_upsert',
  'scripted_upsert',
  'detect_noop',
  '_source',
  'if_seq_no',
  'if_primary_term',
] as const;

export type UpdateScript = ReturnType<typeof updateScript>;

export interface Update {
  readonly doc?: unknown;
  readonly script?: UpdateScript;
  /** The document to write if there is none. */
  readonly upsert?: unknown;
  /** Whether the script runs on that one too. */
  readonly scriptsUpsert: boolean;
  readonly detectsNoop: boolean;
  /** The keys that may as well be in the URL, or in the action of a bulk. */
  readonly options: Partial<Record<'_source' | 'if_seq_no' | 'if_primary_term', Json>>;
}

/** A script that is given, or one of the stored ones by its `id`. */
export function parseScript(json: Json, stored: Cluster['scripts']): UpdateScript {
  if (ownMember(json.value, 'id') === undefined) return updateScript(json);
  const { id, params } = json.members(['id', 'params']);
  const script = stored.find(({ name }) => name === id?.string());
  if (script) return updateScript(json.holding({ ...script.body, params: params?.value }));
  throw new RequestError('resource_not_found_exception', `unable to find script [${id?.value}]`, 'NOT_FOUND');
}

export function parseUpdate(text: string, stored: Cluster['scripts']): Update {
  const place = new Json(undefined, UPDATE);
  let body: unknown;
  try {
    body = parseJson(text);
  } catch (error) {
    throw place.refuse(`it is not valid JSON: ${(error as Error).message}.`, 'SYNTAX');
  }
  const {
    doc,
    script,
    upsert,
    doc_as_upsert: isUpsert,
    scripted_upsert: scripts,
    detect_noop: detects,
    ...options
  } = place.holding(body).members(KEYS);
  if (!doc === !script || (isUpsert?.boolean() && !doc))
    throw place
      .as('action_request_validation_exception')
      .refuse('give either "doc" or "script", and "doc" with doc_as_upsert.');
  for (const document of [doc, upsert]) document?.entries();
  const exact = parseNumerals(text) as Record<string, unknown>;
  return {
    doc: exact.doc,
    script: script && parseScript(script.holding(exact.script), stored),
    upsert: isUpsert?.boolean() ? exact.doc : exact.upsert,
    scriptsUpsert: scripts?.boolean() ?? false,
    detectsNoop: detects?.boolean() ?? true,
    options,
  };
}

interface Stored {
  readonly version: number | bigint;
  readonly routing?: string;
  readonly text?: string;
}

/** The document's new text, or `noop` if it stays as it is, or `undefined` if a script deletes it. */
export function updated(
  update: Update,
  names: { _index: string; _id: string },
  stored: Stored | undefined,
): string | undefined {
  const { doc, script, upsert } = update;
  if (!stored && !(script && update.scriptsUpsert)) return writeJson(upsert);
  if (stored?.text === '')
    throw badArgument(`[${names._id}]: the index keeps no _source, so a document cannot be updated.`);
  // The upsert is copied, since a commit that is tried again runs the script again.
  const old = parseNumerals(stored?.text ?? writeJson(upsert));
  if (!script) {
    const document = merged(old, doc);
    return update.detectsNoop && isDeepStrictEqual(old, document) ? 'noop' : writeJson(document);
  }
  const context = { ...names, _version: stored?.version ?? null, _routing: stored?.routing ?? null };
  const { op, text } = scripted(script, { ...context, _now: Date.now(), op: stored ? 'index' : 'create' }, old);
  return op === 'noop' || (op === 'delete' && !stored) ? 'noop' : op === 'delete' ? undefined : text;
}

/** Runs a script on a source. It may change `context`, which becomes its `ctx`. */
export function scripted(
  script: UpdateScript,
  context: Record<string, unknown>,
  source: unknown,
): { op: 'index' | 'noop' | 'delete'; text: string } {
  context._source = source;
  script(context);
  const op = context.op === 'none' ? 'noop' : context.op === 'create' ? 'index' : context.op;
  if (op === 'index' || op === 'noop' || op === 'delete') return { op, text: writeJson(context._source) };
  throw new RequestError(
    'illegal_argument_exception',
    `ctx.op must be "index", "noop" or "delete", not ${quote(String(op))}.`,
  );
}

function merged(old: unknown, change: unknown): unknown {
  if (!isRecord(old) || !isRecord(change)) return change;
  return Object.fromEntries([
    ...Object.entries(old),
    ...Object.entries(change).map(([key, value]) => [key, merged(ownMember(old, key), value)]),
  ]);
}
