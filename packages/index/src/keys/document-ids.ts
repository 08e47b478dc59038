import type { Frame } from '@ordinaldb/columns';
import { frameColumnOf, frameColumnValues, VARCHAR } from '@ordinaldb/columns';
import { nodeCrypto } from '@ordinaldb/runtime';
import type { TableSchema } from '@ordinaldb/storage';
import { ID_COLUMN } from '@ordinaldb/storage';

let processTag: string | undefined;
let lastTick = 0;

/** Unique, and ascending within a process, so that block bounds show a new one to be no duplicate. */
export function newDocumentId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1024);
  processTag ??= nodeCrypto().randomBytes(6).toString('hex');
  return lastTick.toString(16).padStart(14, '0') + processTag;
}

/** Gives an id to each row that SQL or an import adds to an index without one. */
export function withDocumentIds({ columns }: TableSchema, frame: Frame): Frame {
  const place = columns.findIndex(({ name, hidden }) => hidden && name === ID_COLUMN);
  if (!frame.columns[place]?.nulls) return frame;
  const ids = frameColumnValues(frame.columns[place], VARCHAR).map((id) => id ?? newDocumentId());
  return { ...frame, columns: frame.columns.with(place, frameColumnOf(ids, VARCHAR)) };
}
