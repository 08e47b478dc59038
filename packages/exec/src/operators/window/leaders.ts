/**
 * Drops rows that cannot be among the first few of their partitions, before a window sorts them. Each thread remembers
 * the best first keys that it has seen of each partition, in a heap with the worst of them on top.
 *
 *   partition := isSeen:f64 keys:f64[limit]
 *
 * Keys are rounded to doubles, which can only make them tie, and a row that ties is kept.
 */

import { flatten, narrow, type ScalarVector, select } from '@ordinaldb/columns';
import { F64, HashTable, I64, Lease, type Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { doubles, numbersOf } from '../../functions/aggregate/arrays.ts';
import { addressesAt } from '../../functions/aggregate/states.ts';
import type { Column } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import { KeyCodec, type KeyLayout } from '../aggregate/keys.ts';

export interface LeadersStep {
  readonly kind: 'leaders';
  readonly partition: readonly Column[];
  readonly layout: KeyLayout;
  readonly key: SortKey;
  readonly limit: number;
  /** A thread whose partitions take more than this lets every later row pass. */
  readonly mostBytes: number;
}

export function compileLeaders(space: Workspace, step: LeadersStep): (batch: Batch) => Batch {
  const { partition, layout, limit, mostBytes } = step;
  const { keyWords, textWords, slotCount } = layout;
  const stateBytes = 8 * (1 + limit);
  const codec = new KeyCodec(space, layout);
  const memory = new Lease(space.arena);
  const array = slotCount * stateBytes <= Math.min(mostBytes, 2 ** 24) ? memory.zeroed(slotCount * stateBytes) : 0;
  const table = array ? undefined : new HashTable(memory, { keyWords, textWords, rowBytes: 8 * keyWords + stateBytes });
  const fields = new Float64Array(space.heap.buffer);

  return (batch) => {
    const { length } = batch;
    const isFull = table && 2 * (memory.bytes + length * table.state.rowBytes) > mostBytes;
    const keys = isFull ? undefined : risingKeys(batch, step.key);
    if (!keys) return batch;
    const values = partition.map(({ id }) => batch.column(id) as ScalarVector);
    const groups = table
      ? table.rowsOf(space, table.insert(space, codec.toWords(values, length), length), length)
      : codec.toAddresses(values, length, array, stateBytes);
    const mask = space.heap.bytes(space.allocate(length), length);
    markLeaders(fields, addressesAt(space, groups, length), table ? keyWords : 0, keys, limit, mask);
    return batch.keep(select(space, mask.byteOffset, length));
  };
}

/** The least is the best. Gives nothing for values that doubles cannot stand for. */
function risingKeys(batch: Batch, { column, descending, nullsFirst }: SortKey): Float64Array | undefined {
  const { space, length } = batch;
  const vector = narrow(space, flatten(space, batch.column(column.id)));
  if (vector.lane > I64 && vector.lane !== F64) return undefined;
  const { values, nulls } = numbersOf(space, vector);
  const keys = doubles(space, length);
  const [sign, ofNull] = [descending ? -1 : 1, nullsFirst ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY];
  for (let row = 0; row < length; row++)
    keys[row] = nulls?.[row] ? ofNull : sign * (Number.isNaN(values[row]) ? Number.POSITIVE_INFINITY : values[row]);
  return keys;
}

/** All of a batch is seen before any of it is judged, since rows often come with the best last. */
function markLeaders(
  fields: Float64Array,
  groups: Uint32Array,
  offset: number,
  keys: Float64Array,
  limit: number,
  mask: Uint8Array,
): void {
  for (let row = keys.length - 1; row >= 0; row--) {
    const top = (groups[row] >>> 3) + offset + 1;
    // An empty heap is full of keys that anything beats.
    if (fields[top - 1] === 0) {
      fields[top - 1] = 1;
      for (let place = 0; place < limit; place++) fields[top + place] = Number.POSITIVE_INFINITY;
    }
    if (keys[row] >= fields[top]) continue;
    let place = 0;
    for (let child = 1; child < limit; place = child, child = 2 * child + 1) {
      if (child + 1 < limit && fields[top + child + 1] > fields[top + child]) child++;
      if (fields[top + child] <= keys[row]) break;
      fields[top + place] = fields[top + child];
    }
    fields[top + place] = keys[row];
  }
  for (let row = 0; row < keys.length; row++) mask[row] = Number(keys[row] <= fields[(groups[row] >>> 3) + offset + 1]);
}
