/** A stripe as a batch. A node has an entry only for each value of its parent, so NULLs are put back from the top down. */

import {
  type CodedFrameColumn,
  type FlatFrameColumn,
  type FrameColumn,
  frameColumnOf,
  frameColumnValues,
  type Scalar,
  VARCHAR,
  type Vector,
} from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import type { InputBatch } from '../batch.ts';
import type { ColumnCursor } from '../column-memory.ts';
import { AS_HEX, jsonValue } from '../foreign.ts';
import { spread } from '../frame-columns.ts';
import { damaged } from '../import/file.ts';
import { jsonText } from '../objects/json-text.ts';
import { codedFrameColumn, decodeWhole, typedColumn } from '../typed-column.ts';
import { leafReader, nullReader, rowReader } from './leaves.ts';
import type { StripePlace } from './messages.ts';
import { columnsOf, type Node, type OrcColumn } from './schema.ts';
import { Streams } from './streams.ts';
import { type OrcFile, Stripe } from './stripe.ts';

/** Rows that nobody wants must still be decoded, so many at a time. */
const SKIPPED_ROWS = 16_384;

export interface OrcPiece {
  readonly format: 'orc';
  readonly file: OrcFile;
  readonly place: StripePlace;
  /** In the stripes before this one. */
  readonly rowsBefore: number;
  /** The rows of the stripe that this piece has. */
  readonly start: number;
  readonly end: number;
}

export function read(piece: OrcPiece, space: Workspace): InputBatch {
  const { file, rowsBefore, start } = piece;
  const rowCount = piece.end - start;
  let stripe: Stripe | undefined;
  const columns = columnsOf(file.types).map((column) => {
    const { name, type, node, parents } = column;
    const blaming = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw damaged('ORC', `${file.name}, column "${name}"`, error);
      }
    };
    const openStreams = (): Streams => {
      stripe ??= new Stripe(file, piece.place);
      return new Streams(space, stripe, start);
    };
    const open = (): ColumnCursor => {
      const streams = blaming(openStreams);
      const next = blaming(() => rowReader(streams, [...parents, node]));
      let row = 0;
      const read = (first: number, length: number): Vector => {
        for (; row < first; row += Math.min(SKIPPED_ROWS, first - row))
          space.scope(() => next(Math.min(SKIPPED_ROWS, first - row)));
        row += length;
        return next(length);
      };
      return { read: (first, length) => blaming(() => read(first, length)), close: () => streams.close() };
    };
    const decode = (): FrameColumn => {
      if (rowCount === 0) return frameColumnOf([], type);
      if (node.type) return decodeWhole(space, open(), rowCount);
      const streams = blaming(openStreams);
      const nested = blaming(() => space.scope(() => readNested(streams, column, rowCount)));
      streams.close();
      return nested;
    };
    const facts = { isText: column.storedAs === AS_HEX, isAllNull: file.nullNodes.includes(node.id) };
    return typedColumn({ name, type, origin: file.name, ...facts, decode, open: node.type && open });
  });
  return { rowCount, columns, place: (row) => `${file.name}, row ${rowsBefore + start + row + 1}` };
}

function readNested(streams: Streams, { node, parents, type }: OrcColumn, rowCount: number): FrameColumn {
  const { nulls, count } = nullsOf(streams, [...parents, node], rowCount);
  if (type.kind === 'list') {
    const offsets = offsetsOf(streams, node, count);
    const [item] = node.children;
    const ofItems = nullsOf(streams, [item], offsets[count]);
    const items = spread(readLeaf(streams, item, ofItems.count), ofItems.nulls) as FlatFrameColumn | CodedFrameColumn;
    return spread({ form: 'list', offsets, items }, nulls);
  }
  const next = valueReader(streams, node, count);
  return spread(
    frameColumnOf(
      Array.from({ length: count }, () => jsonText(next()) as string),
      VARCHAR,
    ),
    nulls,
  );
}

/** Which of some entries are NULL at any node of a path, and how many are not. */
function nullsOf(streams: Streams, path: readonly Node[], entryCount: number): { nulls?: Uint8Array; count: number } {
  const { mask, count } = nullReader(streams, path)(entryCount);
  return { nulls: mask ? copyOf(streams, mask, entryCount) : undefined, count };
}

const copyOf = ({ space }: Streams, address: number, length: number): Uint8Array =>
  space.heap.u8.slice(address, address + length);

function readLeaf(streams: Streams, node: Node, count: number): FrameColumn {
  return codedFrameColumn(streams.space, leafReader(streams, node)(count));
}

/** Where each of `count` lists starts, and where the last ends. */
function offsetsOf(streams: Streams, node: Node, count: number): Uint32Array {
  const lengths = new Int32Array(streams.space.heap.buffer, streams.lengths(node)(count).lengths, count);
  const offsets = new Uint32Array(count + 1);
  for (let at = 0; at < count; at++) offsets[at + 1] = offsets[at] + lengths[at];
  return offsets;
}

/** Gives the next of a node's entries at each call, as `jsonText` takes it. */
function entryReader(streams: Streams, node: Node, entryCount: number): () => unknown {
  const { nulls, count } = nullsOf(streams, [node], entryCount);
  const next = valueReader(streams, node, count);
  let entry = 0;
  return () => (nulls?.[entry++] ? null : next());
}

/** The same for the entries that are not NULL. */
function valueReader(streams: Streams, node: Node, count: number): () => unknown {
  const { type, children, names } = node;
  let at = 0;
  if (type) {
    const values = frameColumnValues(readLeaf(streams, node, count), type) as Scalar[];
    return () => jsonValue(values[at++], type);
  }
  if (node.kind === 'struct') {
    const fields = children.map((child) => entryReader(streams, child, count));
    return () => new Map(fields.map((next, index) => [names[index], next()]));
  }
  if (node.kind === 'union') {
    const tags = copyOf(streams, streams.bytes(node, 'data')(count), count);
    const variants = children.map((child, tag) =>
      entryReader(streams, child, tags.filter((one) => one === tag).length),
    );
    return () => variants[tags[at++]]();
  }
  const offsets = offsetsOf(streams, node, count);
  const [first, second] = children.map((child) => entryReader(streams, child, offsets[count]));
  const repeat = <Item>(next: () => Item): Item[] => Array.from({ length: offsets[++at] - offsets[at - 1] }, next);
  return node.kind === 'list' ? () => repeat(first) : () => new Map(repeat(() => [first(), second()] as const));
}
