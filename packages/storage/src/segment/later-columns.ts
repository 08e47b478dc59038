/** How a segment shows a column that came after it: as NULLs or, if that was a scalar then, as arrays of one. */

import {
  coded,
  type Flat,
  flat,
  invert,
  itemType,
  laneBytes,
  laneOfType,
  list,
  nullsOf,
  type ScalarType,
  type ScalarVector,
  sequence,
  VARCHAR,
  type Vector,
} from '@ordinaldb/columns';
import { SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import type { ContainerReader } from '../fs/container.ts';
import type { ColumnSchema } from '../manifest/schema.ts';
import { SegmentDictionary } from './dictionary.ts';
import type { ColumnFooter, DictionaryFooter } from './footer.ts';

export type LaterColumn = Pick<ColumnSchema, 'id' | 'type' | 'encoding' | 'scalarId'>;

const NO_CHUNK = [0, 0, 0, 0] as const;
const NO_TERMS: DictionaryFooter = { termCount: 0, terms: NO_CHUNK, counts: NO_CHUNK };

/** With it, a new text column has a dictionary in every segment, and so can have global ordinals. */
class EmptyDictionary extends SegmentDictionary {
  readonly #rowCount: number;

  constructor(segmentId: number, file: ContainerReader<unknown>, rowCount: number) {
    super(segmentId, file, NO_TERMS, VARCHAR, 0);
    this.#rowCount = rowCount;
  }

  override terms(space: Workspace): number {
    return space.zeroed(16);
  }

  override findAll(space: Workspace, values: Flat): Flat {
    return sequence(space, -1, values.length, 0);
  }

  override counts(space: Workspace): Flat {
    return sequence(space, this.#rowCount, 1);
  }

  override decode(space: Workspace, codes: Flat): Flat {
    return allNull(space, SPAN, codes.length);
  }
}

export function absentColumn(
  { id, type, encoding }: LaterColumn,
  segmentId: number,
  file: ContainerReader<{ rowCount: number }>,
  blockRows: readonly number[],
): { footer: ColumnFooter; dictionary?: SegmentDictionary } {
  const blocks = blockRows
    .map((rows) => (type.kind === 'list' ? 0 : rows))
    .map((valueCount) => ({ chunk: NO_CHUNK, valueCount, nullCount: valueCount }));
  if (itemType(type).kind !== 'varchar' || !['auto', 'dictionary'].includes(encoding))
    return { footer: { id, type, blocks } };
  const dictionary = new EmptyDictionary(segmentId, file, file.footer.rowCount);
  return { footer: { id, type, dictionary: NO_TERMS, blocks }, dictionary };
}

export function absentBlock(
  space: Workspace,
  { type }: ColumnFooter,
  dictionary: SegmentDictionary | undefined,
  rowCount: number,
): Vector {
  const nulls = (item: ScalarType, length: number): ScalarVector =>
    dictionary ? coded(flat(U8, space.zeroed(length), length), dictionary) : allNull(space, laneOfType(item), length);
  return type.kind === 'list' ? list(allNull(space, SPAN, rowCount), nulls(type.item, 0)) : nulls(type, rowCount);
}

export function widenedFooter({ id, type }: LaterColumn, scalar: ColumnFooter): ColumnFooter {
  const blocks = scalar.blocks.map((block) => ({
    ...block,
    valueCount: block.valueCount - block.nullCount,
    nullCount: 0,
  }));
  return { ...scalar, id, type, blocks };
}

export function widenedBlock(space: Workspace, items: ScalarVector): Vector {
  const { length } = items;
  const nulls = nullsOf(space, items);
  const spans = space.allocate(length * 8);
  space.kernels.spansOfOffsets(sequence(space, 0, length + 1).address, length, 0, spans);
  if (nulls) space.kernels.overwrite(8, spans, nulls, length, 0n);
  return list(flat(SPAN, spans, length, nulls), items);
}

function allNull(space: Workspace, lane: number, length: number): Flat {
  const zeros = space.zeroed(length * laneBytes(lane));
  return flat(lane, zeros, length, invert(space, zeros, length));
}
