/** Applies operations to one index, in their order, within a transaction. */

import { setImmediate } from 'node:timers/promises';
import type { Query } from '@ordinaldb/exec';
import type { Store, Transaction } from '@ordinaldb/storage';
import { RowMarks } from '@ordinaldb/storage';
import { checkAllowed } from '../indices/blocks.ts';
import { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import { quote } from '../request/json.ts';
import { apply, type Change, type Operation } from './operations.ts';
import { type DocumentRow, FRAME_ROWS, framesOf, RowReader, takeSequence } from './rows.ts';
import { storedDocuments } from './stored.ts';
import type { Tombstones } from './tombstones.ts';

interface BatchContext {
  /** It reads what the transaction began with. */
  readonly query: Query;
  readonly transaction: Transaction;
  readonly store: Store;
  readonly tombstones: Tombstones;
}

/** What will hold once the transaction has committed. */
export interface Prepared {
  readonly index: Index;
  /** One for each operation. */
  readonly changes: (Change | Error)[];
  /** The last change to each id that an operation named. */
  readonly latest: ReadonlyMap<string, Change>;
}

export async function applyBatch(
  { query, transaction, store, tombstones }: BatchContext,
  name: string,
  operations: readonly Operation[],
): Promise<Prepared> {
  const index = Index.of(query.table(name));
  checkAllowed(index, 'write');
  if (!index.source) {
    const reason = `Table ${quote(name)} was not made as an index, so its rows are written with SQL.`;
    throw new RequestError('illegal_argument_exception', reason, 'UNSUPPORTED');
  }
  const { id: tableId, shardCount } = index.table;
  const ids = new Set<string>();
  for (const { id } of operations) if (id !== undefined) ids.add(id);
  const stored = await storedDocuments(
    query,
    transaction,
    index,
    [...ids],
    operations.some(({ update }) => update),
  );

  const [reader, setting] = [new RowReader(index), { name, shardCount }];
  const latest = new Map<string, Change>();
  const changes: (Change | Error)[] = [];
  const read: DocumentRow[] = [];
  for (const operation of operations) {
    try {
      const { id } = operation;
      const last = id === undefined ? undefined : (latest.get(id) ?? stored.get(id) ?? tombstones.get(tableId, id));
      const change = apply(operation, last, setting);
      if (change.result !== 'noop') {
        if (!change.isDeleted) {
          const { cells, ignored } = reader.read(change.text as string);
          read.push({ change, cells, ignored });
        }
        change.seqNo = takeSequence(store, index, 1);
        // A delete under another routing leaves the document alone.
        const missed = change.result === 'not_found' && last && !last.isDeleted;
        if (id !== undefined && !missed) latest.set(id, change);
      }
      changes.push(change);
    } catch (error) {
      changes.push(
        error instanceof RangeError
          ? new RequestError('mapper_parsing_exception', 'The document is nested too deeply.')
          : (error as Error),
      );
    }
    if (changes.length % FRAME_ROWS === 0) await setImmediate();
  }

  const deleting = new RowMarks(query.snapshot.table(name));
  for (const [id, { position }] of stored) if (latest.has(id)) deleting.add(position);
  const rows = latest.size === 0 ? read : read.filter(({ change }) => (latest.get(change.id) ?? change) === change);
  const alterations = reader.alterations(rows);
  const altered = alterations.length > 0 ? Index.of(await transaction.alterTable(name, alterations)) : index;
  const table = { ...altered.table, columns: altered.table.columns.filter(({ tokensOf }) => !tokensOf) };
  if (rows.length > 0 || deleting.count > 0)
    await transaction.append(table, framesOf(altered, table, rows), { deleting, onConflict: 'unchecked' });
  // A delete that finds nothing still takes a sequence number.
  else if (changes.some((change) => !(change instanceof Error) && change.result !== 'noop')) await store.saveCounters();
  return { changes, latest, index };
}
