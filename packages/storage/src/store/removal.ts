/** Commits that only take things away. Their manifest is the last one with parts left out, so they need no new file. */

import type { ListedTable, Manifest } from '../manifest/manifest.ts';
import type { Segment } from '../segment/segment.ts';
import { type Contents, liveRowCount, type Snapshot, type TableState } from './snapshot.ts';

export interface Removal {
  readonly contents: Contents;
  readonly tables: readonly ListedTable[];
}

/** Gives `undefined` unless the change just drops tables, views or whole segment files, or empties tables. */
export function removalOf(manifest: Manifest, before: Snapshot, after: Contents): Removal | undefined {
  if (!after.objects.every((object) => before.objects.includes(object))) return undefined;
  const listings = new Map(manifest.tables.map((listed) => [listed.schema.id, listed]));
  const [states, tables]: [TableState[], ListedTable[]] = [[], []];
  for (const table of after.tables) {
    const [old, listed] = [before.tableWithId(table.schema.id), listings.get(table.schema.id)];
    if (!listed || table.schema !== old?.schema) return undefined;
    const isUnchanged = (segment: Segment): boolean =>
      old.segments.includes(segment) && table.deletions.get(segment) === old.deletions.get(segment);
    if (table !== old && liveRowCount(table) === 0) {
      states.push({ ...table, segments: [], deletions: new Map() });
      tables.push({ ...listed, segments: [], ignoresLog: true });
    } else if (table === old || table.segments.every(isUnchanged)) {
      const kept = new Set(table.segments.map(({ entry }) => entry.id));
      states.push(table);
      tables.push({ ...listed, segments: listed.segments.filter(({ id }) => kept.has(id)) });
    } else return undefined;
  }
  return { contents: { ...after, tables: states }, tables };
}
