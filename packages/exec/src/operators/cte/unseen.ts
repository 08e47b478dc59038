import { flat } from '@ordinaldb/columns';
import { Arena, HashTable, type HashTableState, I32, type Workspace } from '@ordinaldb/runtime';
import type { SpillTarget } from '../../pipeline/spill-buffer.ts';
import type { Sink } from '../../pipeline/stream.ts';
import { KeyCodec, layOutKeys } from '../aggregate/keys.ts';
import { type Collected, type CollectSink, collectSink } from '../materialize/sink.ts';

/** Collects, on one thread, the rows that no earlier round of a recursive UNION had. */
export interface UnseenSink extends Omit<CollectSink, 'kind'> {
  readonly kind: 'unseen';
  /** The arena that the table of rows lives in, from round to round. */
  readonly tableArena: number;
  readonly table?: HashTableState;
}

export interface Unseen extends Collected {
  readonly table: HashTableState;
}

export function unseenSink(space: Workspace, target: SpillTarget, sink: UnseenSink): Sink<Unseen> {
  const columns = sink.columns.map(({ column }) => column);
  const layout = layOutKeys(
    columns.map(({ type }) => type),
    columns.map(() => ({ kind: 'open' })),
  );
  const { keyWords, textWords } = layout;
  const codec = new KeyCodec(space, layout);
  const shape = sink.table ?? { keyWords, textWords, rowBytes: keyWords * 8 };
  const table = new HashTable(new Arena(space.heap, sink.tableArena), shape);
  const collector = collectSink(space, target, sink);
  return {
    add(batch) {
      const { length } = batch;
      let lastId = table.state.count;
      const words = codec.toWords(
        columns.map(({ id }) => batch.column(id)),
        length,
      );
      const ids = new Int32Array(space.heap.buffer, table.insert(space, words, length), length);
      // Ids are given out in the order of the rows, so a row is new just if it has the next one.
      let newCount = 0;
      for (let row = 0; row < length; row++) {
        if (ids[row] <= lastId) continue;
        lastId++;
        ids[newCount++] = row;
      }
      collector.add(batch.keep(flat(I32, ids.byteOffset, newCount)));
    },
    finish: () => ({ ...collector.finish(), table: table.state }),
  };
}
