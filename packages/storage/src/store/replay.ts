/**
 * Applies a log's entries. Each is a tiny segment that takes pages of its own, so they are merged on the way, as their
 * writer merged them: replaying a log then needs no more memory than writing it did.
 */

import type { LogEntry } from '../log/entry.ts';
import { replay } from '../log/record.ts';
import { pickMerge } from '../merge/policy.ts';
import type { StoreContext } from './context.ts';
import { HeldSnapshot, type Snapshot, shardsOf, type TableState } from './snapshot.ts';
import { VersionEdit } from './version-edit.ts';

const ENTRIES_PER_STEP = 128;

/** The caller holds the snapshot that it gives, and the one that it gets. */
export async function replayLog(
  context: StoreContext,
  start: Snapshot,
  entries: readonly LogEntry[],
  commitCount: number,
): Promise<HeldSnapshot> {
  const { factory } = context;
  let snapshot = new HeldSnapshot({ ...start, commitNumber: start.commitNumber + commitCount }, start);
  for (let first = 0; first < entries.length; first += ENTRIES_PER_STEP) {
    const step = entries.slice(first, first + ENTRIES_PER_STEP);
    using before = snapshot;
    using edit = new VersionEdit(before, factory);
    for (const id of new Set(step.map(({ table }) => table))) {
      const table = before.tableWithId(id);
      if (!table) continue;
      edit.put(replay(table, step, (logged) => edit.hold(factory.inMemory(logged))));
      while (await mergeOnce(context, edit, edit.stateOf(table.schema)));
    }
    snapshot = new HeldSnapshot(edit, before);
  }
  return snapshot;
}

/** Says whether there was anything to merge. */
async function mergeOnce({ factory, limits }: StoreContext, edit: VersionEdit, table: TableState): Promise<boolean> {
  for (const segments of shardsOf(table)) {
    const logged = segments.filter(({ hasFile }) => !hasFile);
    const range = pickMerge(
      logged.map(({ entry }) => entry),
      limits,
    );
    if (!range) continue;
    const merge = await factory.merge(table, logged.slice(...range), { into: 'log' });
    if (merge.output) edit.hold(merge.output);
    return edit.replace(merge);
  }
  return false;
}
