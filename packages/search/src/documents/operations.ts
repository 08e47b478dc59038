/** What each operation on a document does to it. Nothing is stored here. */

import { isDeepStrictEqual } from 'node:util';
import { newDocumentId } from '@ordinaldb/index';
import { RequestError } from '../request/errors.ts';
import type { Subject } from '../request/json.ts';
import { isRecord, Json, ownMember, quote } from '../request/json.ts';
import { writeJson } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import type { DocumentReader, Values } from './reader.ts';
import { parseDocument } from './reader.ts';

export interface Operation {
  readonly action: 'index' | 'create' | 'update' | 'delete';
  /** Absent, a new one is made. */
  readonly id?: string;
  /** The document, or the body of an update. */
  readonly text?: string;
  /** The operation fails unless the document has this sequence number. */
  readonly sequence?: number;
}

export interface Change {
  readonly id: string;
  readonly version: number;
  readonly result: 'created' | 'updated' | 'deleted' | 'noop' | 'not_found';
  /** Of a document that was written. */
  readonly text?: string;
  readonly values?: Values;
}

/** A document before an operation. Its source is known only if an update needs it. */
export interface Current {
  readonly version: number;
  source(): Record<string, unknown>;
}

const UPDATE: Subject = { name: 'Update', errorType: 'x_content_parse_exception' };

export function checkId(id: string): void {
  if (id !== '' && Buffer.byteLength(id) <= LIMITS.idBytes) return;
  throw new RequestError('action_request_validation_exception', `An id must have 1 to ${LIMITS.idBytes} bytes.`);
}

export function apply(operation: Operation, current: Current | undefined, reader: DocumentReader): Change {
  const { action, id = newDocumentId(), text = '', sequence } = operation;
  checkId(id);
  const version = (current?.version ?? 0) + 1;
  if ((action === 'create' && current) || (sequence !== undefined && sequence !== version - 2)) {
    const cause = action === 'create' ? 'it already exists' : `its sequence number is not ${sequence}`;
    throw new RequestError(
      'version_conflict_engine_exception',
      `Document ${quote(id)}: version conflict, ${cause}.`,
      'CONFLICT',
    );
  }
  if (action === 'delete') return { id, version, result: current ? 'deleted' : 'not_found' };
  const document = action === 'update' ? updated(id, parseDocument(text), current) : parseDocument(text);
  if (document === undefined) return { id, version: version - 1, result: 'noop' };
  const json = action === 'update' ? writeJson(document) : text;
  return { id, version, result: current ? 'updated' : 'created', text: json, values: reader.read(document, text) };
}

/** Gives `undefined` if nothing would change. */
function updated(id: string, body: unknown, current: Current | undefined): unknown {
  const json = new Json(body, UPDATE);
  const {
    doc,
    upsert,
    doc_as_upsert: isUpsert,
    detect_noop: detects,
  } = json.members(['doc', 'upsert', 'doc_as_upsert', 'detect_noop']);
  json.as('action_request_validation_exception').required('doc', doc).entries();
  if (!current) {
    const first = isUpsert?.boolean() ? doc : upsert;
    if (!first) throw new RequestError('document_missing_exception', `There is no document ${quote(id)}.`, 'NOT_FOUND');
    return first.value;
  }
  const old = current.source();
  const document = merged(old, doc?.value);
  return (detects?.boolean() ?? true) && isDeepStrictEqual(old, document) ? undefined : document;
}

function merged(old: unknown, change: unknown): unknown {
  if (!isRecord(old) || !isRecord(change)) return change;
  return Object.fromEntries([
    ...Object.entries(old),
    ...Object.entries(change).map(([key, value]) => [key, merged(ownMember(old, key), value)]),
  ]);
}
