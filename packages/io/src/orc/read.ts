/** A stripe as a batch. A node has an entry only for each value of its parent, so NULLs are put back from the top down. */

import {
  type CodedFrameColumn,
  type FlatFrameColumn,
  type FrameColumn,
  frameColumnOf,
  frameColumnValues,
  type Scalar,
  VARCHAR,
} from '@ordinaldb/columns';
import type { InputBatch } from '../batch.ts';
import { jsonValue } from '../foreign.ts';
import { spread } from '../frame-columns.ts';
import { damaged } from '../import/file.ts';
import { jsonText } from '../objects/json-text.ts';
import { typedColumn } from '../typed-column.ts';
import { readLeaf } from './leaves.ts';
import type { TypeNode } from './messages.ts';
import { readBytes } from './runs.ts';
import { columnsOf, type Node, type OrcColumn } from './schema.ts';
import { Stripe, type StripeSource } from './stripe.ts';

export interface OrcPiece extends StripeSource {
  readonly format: 'orc';
  readonly name: string;
  readonly types: readonly TypeNode[];
  readonly rowsBefore: number;
}

export function readOrc(piece: OrcPiece): InputBatch {
  const { rowCount } = piece.place;
  let stripe: Stripe | undefined;
  const columns = columnsOf(piece.types).map((column) => {
    const decode = (): FrameColumn => {
      if (rowCount === 0) return frameColumnOf([], column.type);
      try {
        stripe ??= new Stripe(piece);
        return readColumn(stripe, column, rowCount);
      } catch (error) {
        throw damaged('ORC', `${piece.name}, column "${column.name}"`, error);
      }
    };
    return typedColumn({ name: column.name, type: column.type, origin: piece.name, decode });
  });
  return { rowCount, columns, place: (row) => `${piece.name}, row ${piece.rowsBefore + row + 1}` };
}

function readColumn(stripe: Stripe, { node, parents, type }: OrcColumn, rowCount: number): FrameColumn {
  const { nulls, count } = nullsOf(stripe, [...parents, node], rowCount);
  if (node.type) return spread(readLeaf(stripe, node, count), nulls);
  if (type.kind === 'list') {
    const offsets = stripe.offsets(node, count);
    const [item] = node.children;
    const ofItems = nullsOf(stripe, [item], offsets[count]);
    const items = spread(readLeaf(stripe, item, ofItems.count), ofItems.nulls) as FlatFrameColumn | CodedFrameColumn;
    return spread({ form: 'list', offsets, items }, nulls);
  }
  const next = valueReader(stripe, node, count);
  return spread(
    frameColumnOf(
      Array.from({ length: count }, () => jsonText(next()) as string),
      VARCHAR,
    ),
    nulls,
  );
}

/** Which of some entries are NULL at any node of a path, and how many are not. */
function nullsOf(stripe: Stripe, path: readonly Node[], entryCount: number): { nulls?: Uint8Array; count: number } {
  let nulls: Uint8Array | undefined;
  let count = entryCount;
  for (const node of path) {
    const present = stripe.presence(node, count);
    if (!present) continue;
    nulls ??= new Uint8Array(entryCount);
    for (let entry = 0, value = 0; entry < entryCount; entry++) {
      if (nulls[entry] || present[value++]) continue;
      nulls[entry] = 1;
      count--;
    }
  }
  return { nulls, count };
}

/** Gives the next of a node's entries at each call, as `jsonText` takes it. */
function entryReader(stripe: Stripe, node: Node, entryCount: number): () => unknown {
  const { nulls, count } = nullsOf(stripe, [node], entryCount);
  const next = valueReader(stripe, node, count);
  let entry = 0;
  return () => (nulls?.[entry++] ? null : next());
}

/** The same for the entries that are not NULL. */
function valueReader(stripe: Stripe, node: Node, count: number): () => unknown {
  const { type, children, names } = node;
  let at = 0;
  if (type) {
    const values = frameColumnValues(readLeaf(stripe, node, count), type) as Scalar[];
    return () => jsonValue(values[at++], type);
  }
  if (node.kind === 'struct') {
    const fields = children.map((child) => entryReader(stripe, child, count));
    return () => new Map(fields.map((next, index) => [names[index], next()]));
  }
  if (node.kind === 'union') {
    const tags = readBytes(stripe.stream(node, 'data'), count);
    const variants = children.map((child, tag) => entryReader(stripe, child, tags.filter((one) => one === tag).length));
    return () => variants[tags[at++]]();
  }
  const offsets = stripe.offsets(node, count);
  const [first, second] = children.map((child) => entryReader(stripe, child, offsets[count]));
  const repeat = <Item>(next: () => Item): Item[] => Array.from({ length: offsets[++at] - offsets[at - 1] }, next);
  return node.kind === 'list' ? () => repeat(first) : () => new Map(repeat(() => [first(), second()] as const));
}
