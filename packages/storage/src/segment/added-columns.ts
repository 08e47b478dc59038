/** How a segment shows a column that was added after it: as NULLs or, if that had a narrower type then, as what it stores. */

import {
  coded,
  type Flat,
  flat,
  flatten,
  invert,
  isBig,
  itemType,
  laneBytes,
  laneOfType,
  list,
  nullsOf,
  type Scalar,
  type ScalarType,
  type ScalarVector,
  sameType,
  sequence,
  VARCHAR,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { F64, I64, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import type { ContainerReader } from '../fs/container.ts';
import type { ColumnSchema } from '../manifest/schema.ts';
import { SegmentDictionary } from './dictionary.ts';
import type { ColumnFooter, DictionaryFooter } from './footer.ts';

export type AddedColumn = Pick<ColumnSchema, 'id' | 'type' | 'encoding' | 'scalarId' | 'formerIds'>;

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
  { id, type, encoding }: AddedColumn,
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

/** A column that the segment stores as a scalar where it is now an array, as a narrower number, or both. */
export function widenedFooter({ id, type }: AddedColumn, stored: ColumnFooter): ColumnFooter {
  const isConverted = !sameType(itemType(type), itemType(stored.type));
  const box: (bound: number | bigint) => Scalar = isBig(itemType(type)) ? BigInt : Number;
  const blocks = stored.blocks.map((block) => ({
    ...block,
    ...(type.kind === 'list' &&
      stored.type.kind !== 'list' && { valueCount: block.valueCount - block.nullCount, nullCount: 0 }),
    ...(isConverted && block.min !== undefined && { min: box(block.min as number), max: box(block.max as number) }),
  }));
  return isConverted ? { id, type, blocks } : { ...stored, id, type, blocks };
}

/** A block of such a column, given the stored one. */
export function widenedBlock(space: Workspace, block: Vector, stored: ColumnFooter, { type }: ColumnFooter): Vector {
  const values = block.form === 'list' ? block.items : block;
  const items = sameType(itemType(type), itemType(stored.type)) ? values : converted(space, values, itemType(type));
  if (block.form === 'list') return list(block.spans, items);
  return type.kind === 'list' ? listsOfOne(space, items) : items;
}

/** An integer is in the narrowest lane that holds it, whatever its type, so only a DOUBLE needs work. */
function converted(space: Workspace, integers: ScalarVector, type: ScalarType): Flat {
  const values = flatten(space, integers);
  if (type.kind !== 'double') return values;
  const { address, length, nulls } = widen(space, values, I64);
  const out = space.allocate(length * 8);
  const [halves, doubles] = [
    new Int32Array(space.heap.buffer, address, 2 * length),
    new Float64Array(space.heap.buffer, out, length),
  ];
  for (let row = 0; row < length; row++) doubles[row] = halves[2 * row + 1] * 2 ** 32 + (halves[2 * row] >>> 0);
  return flat(F64, out, length, nulls);
}

function listsOfOne(space: Workspace, items: ScalarVector): Vector {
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
