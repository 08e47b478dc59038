import type { Frame } from '@ordinaldb/columns';
import { frameColumnOf, frameColumnValues, VARCHAR } from '@ordinaldb/columns';
import { nodeCrypto } from '@ordinaldb/runtime';
import type { TableSchema } from '@ordinaldb/storage';
import { ID_COLUMN } from '@ordinaldb/storage';

const DIGITS = Buffer.from('0123456789abcdef');

let lastTick = 0;
/** 14 hexadecimal digits of a tick, and 12 that are random for each process. */
const id = Buffer.alloc(26);

/** Unique, and ascending within a process, so that block bounds show a new one to be no duplicate. */
export function newDocumentId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1024);
  if (id[14] === 0) id.write(nodeCrypto().randomBytes(6).toString('hex'), 14);
  for (let [at, rest] = [13, lastTick]; at >= 0; at--, rest = Math.floor(rest / 16)) id[at] = DIGITS[rest & 15];
  return id.toString('latin1');
}

/** Gives an id to each row that SQL or an import adds to an index without one. */
export function withDocumentIds({ columns }: TableSchema, frame: Frame): Frame {
  const place = columns.findIndex(({ name, hidden }) => hidden && name === ID_COLUMN);
  if (!frame.columns[place]?.nulls) return frame;
  const ids = frameColumnValues(frame.columns[place], VARCHAR).map((given) => given ?? newDocumentId());
  return { ...frame, columns: frame.columns.with(place, frameColumnOf(ids, VARCHAR)) };
}
