/** What each operation on a document does to it. Nothing is stored here. */

import { newDocumentId } from '@ordinaldb/index';
import { badArgument } from '../indices/names.ts';
import { RequestError } from '../request/errors.ts';
import { LIMITS } from '../request/limits.ts';
import { type Update, updated } from './update.ts';

/** A `bigint` only beyond 2^53. */
export type Version = number | bigint;

export interface Operation {
  readonly action: 'index' | 'create' | 'update' | 'delete';
  /** Absent, a new one is made. */
  readonly id?: string;
  /** The document. */
  readonly text?: string;
  readonly update?: Update;
  readonly routing?: string;
  /** The operation fails unless the document was last written with these. */
  readonly ifSeqNo?: number;
  readonly ifPrimaryTerm?: number;
  /** A version from outside, which the document takes. It must be above the one that it has or, with `orEqual`, not below. */
  readonly external?: { readonly version: Version; readonly orEqual: boolean };
}

/** There is one node, so a shard's primary never changes. */
export const PRIMARY_TERM = 1;

/** The last write of an id. */
export interface Current {
  readonly version: Version;
  seqNo: number;
  /** A delete is remembered for a while, so that versions go on from it. */
  readonly isDeleted?: boolean;
  readonly routing?: string;
  /** Whether its routing is unknown, so that it answers to any. */
  readonly hasAnyRouting?: boolean;
  /** Known only if an update needs it. It is empty if the index keeps no source. */
  readonly text?: string;
}

export interface Change extends Current {
  readonly id: string;
  readonly result: 'created' | 'updated' | 'deleted' | 'noop' | 'not_found';
}

/** The index that operations are applied to. */
export interface Setting {
  readonly name: string;
  readonly shardCount: number;
}

const conflict = (id: string, cause: string): RequestError =>
  new RequestError('version_conflict_engine_exception', `[${id}]: version conflict, ${cause}`, 'CONFLICT');

/** With several shards, a document is found only under the routing that it was written with. */
export function isUnderRouting(stored: Current, id: string, routing: string | undefined, shardCount: number): boolean {
  return shardCount === 1 || stored.hasAnyRouting === true || (stored.routing ?? id) === (routing ?? id);
}

function checkId(id: string): void {
  if (id === '') throw badArgument('if _id is specified it must not be empty');
  if (id.length > LIMITS.idBytes / 3 && Buffer.byteLength(id) > LIMITS.idBytes)
    throw new RequestError('action_request_validation_exception', `An id can have at most ${LIMITS.idBytes} bytes.`);
  if (!id.isWellFormed()) throw badArgument('An id cannot have half of a surrogate pair.');
}

function checkVersion(
  { action, ifSeqNo, ifPrimaryTerm, external }: Operation,
  id: string,
  last: Current | undefined,
): void {
  const live = last?.isDeleted ? undefined : last;
  if (action === 'create' && live) throw conflict(id, `document already exists (current version [${live.version}])`);
  if (ifSeqNo !== undefined && (ifSeqNo !== live?.seqNo || ifPrimaryTerm !== PRIMARY_TERM)) {
    const found = live
      ? `current document has seqNo [${live.seqNo}] and primary term [${PRIMARY_TERM}]`
      : 'but no document was found';
    throw conflict(id, `required seqNo [${ifSeqNo}], primary term [${ifPrimaryTerm}]. ${found}`);
  }
  if (external && last && (external.orEqual ? last.version > external.version : last.version >= external.version)) {
    const relation = external.orEqual ? 'higher than' : 'higher or equal to';
    throw conflict(id, `current version [${last.version}] is ${relation} the one provided [${external.version}]`);
  }
}

const next = (version: Version): Version =>
  version < Number.MAX_SAFE_INTEGER ? Number(version) + 1 : BigInt(version) + 1n;

/** The change still has the old sequence number, since it may yet be refused. */
export function apply(operation: Operation, stored: Current | undefined, { name, shardCount }: Setting): Change {
  const { action, id = newDocumentId(), external, update } = operation;
  if (operation.id !== undefined) checkId(id);
  const isElsewhere = stored !== undefined && !isUnderRouting(stored, id, operation.routing, shardCount);
  const last = isElsewhere ? undefined : stored;
  const live = last?.isDeleted ? undefined : last;
  if (update && !live && update.upsert === undefined)
    throw new RequestError('document_missing_exception', `[${id}]: document missing`, 'NOT_FOUND');
  checkVersion(operation, id, last);
  if (isElsewhere && !stored.isDeleted && action !== 'delete')
    throw badArgument(
      `[${id}]: the index has this id under another routing. An id names one document in all the shards.`,
    );

  const routing = operation.routing ?? (update && live?.routing);
  const text = update ? updated(update, { _index: name, _id: id }, live) : operation.text;
  const { seqNo = -2, version = 0 } = last ?? {};
  if (text === 'noop' && update) return { ...live, id, version: live ? version : -1, seqNo, result: 'noop' };
  const isDeleted = text === undefined;
  return {
    id,
    version: external?.version ?? next(version),
    seqNo,
    result: isDeleted ? (live ? 'deleted' : 'not_found') : live ? 'updated' : 'created',
    isDeleted,
    routing,
    hasAnyRouting: routing === undefined && live?.hasAnyRouting,
    text,
  };
}
