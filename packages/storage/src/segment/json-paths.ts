/**
 * JSON as columns. Beside a JSON column's texts, a segment stores each path through its objects as a path column: the
 * VARCHAR that `->>` gives there, with a dictionary of its own. Reading one parses nothing, and has ordinals and bounds.
 *
 * Path columns are derived from the texts, which stay as they were written. So a merge makes them anew, and a path that
 * a segment does not store is still answered, by scanning. A block lists only the rows that have a value, so a path
 * costs by its values and not by the segment's rows:
 *
 *   block := [rows:values(n)] ordinals:values(n)          (no `rows` if every row of the block has a value)
 */

import {
  type Flat,
  flat,
  gather,
  INTEGER,
  invert,
  jsonMembers,
  jsonTexts,
  jsonValues,
  laneBytes,
  scatter,
  select,
  sequence,
  slice,
  VARCHAR,
  valuesOf,
  widen,
} from '@ordinaldb/columns';
import {
  type Allocator,
  I32,
  JSON_NULL,
  JSON_NUMBER,
  JSON_OBJECT,
  nodeCrypto,
  type Resumable,
  type Workspace,
} from '@ordinaldb/runtime';
import { buildDictionary } from '../dictionary/build.ts';
import type { ByteReader } from '../encoding/bytes.ts';
import { boundsOf } from '../encoding/integers.ts';
import { readValues, writeValues } from '../encoding/values.ts';
import type { ContainerWriter } from '../fs/container.ts';
import type { ColumnSchema } from '../manifest/schema.ts';
import { addChunk } from './chunks.ts';
import { BLOCK_ROWS, type BlockFooter, type JsonFooter, MAX_BOUND_LENGTH, type PathFooter } from './footer.ts';
import { integersOf } from './integer-paths.ts';
import { storeTerms } from './stored-terms.ts';

/** Past these, the rarer and the deeper paths are left to scanning. */
const MAX_KEYS_OF_OBJECT = 512;
const MAX_PATHS = 1024;
const MAX_DEPTH = 8;

/** No column of a table has so great an id. */
const FIRST_PATH_ID = 2 ** 52;

/** The id of a path's column, which is the same in every segment without being in the table's schema. */
export function pathColumnId(columnId: number, keys: readonly string[]): number {
  const digest = nodeCrypto()
    .createHash('sha256')
    .update(JSON.stringify([columnId, ...keys]))
    .digest();
  return FIRST_PATH_ID + digest.readUIntBE(0, 6) * 16 + (digest[6] >> 4);
}

export const isPathColumn = (id: number): boolean => id >= FIRST_PATH_ID;
export const isIntegerPath = (id: number): boolean => isPathColumn(-id);

export const pathSchema = (id: number): ColumnSchema => ({
  id,
  name: 'path',
  type: isIntegerPath(id) ? INTEGER : VARCHAR,
  encoding: isIntegerPath(id) ? 'plain' : 'dictionary',
  eager: false,
});

/** The sorts of value that a segment has at a path, as bits, or `undefined` if only scanning can tell what is there. */
export function sortsAtPath(json: JsonFooter, id: number, keys: readonly string[]): number | undefined {
  const stored = json.paths.find((path) => path.id === id);
  if (stored) return stored.sorts;
  const startsIt = (prefix: readonly string[]): boolean => prefix.every((key, index) => key === keys[index]);
  const isUnknown =
    json.skipped.some((path) => path.length === keys.length && startsIt(path)) ||
    json.open.some((path) => path.length < keys.length && startsIt(path));
  return isUnknown ? undefined : 0;
}

/** The values at one path, and their ascending rows. */
interface Found {
  readonly keys: readonly string[];
  readonly rows: Flat;
  readonly values: Flat;
}

export function* writePaths(
  space: Workspace,
  file: ContainerWriter,
  columnId: number,
  texts: Flat,
): Resumable<JsonFooter> {
  const json = { paths: [] as PathFooter[], skipped: [] as (readonly string[])[], open: [] as (readonly string[])[] };
  function* visit(parent: Found): Resumable {
    using _ = space.openScope();
    const room =
      parent.keys.length === MAX_DEPTH
        ? 0
        : Math.min(MAX_KEYS_OF_OBJECT, MAX_PATHS - json.paths.length - json.skipped.length);
    const { members: all, hasMore } = yield* jsonMembers(space, parent, room, true);
    const members = all.map((member) => ({ ...member, keys: [...parent.keys, member.key] }));
    if (hasMore) json.open.push(parent.keys);
    const withObjects: Found[] = [];
    for (const member of members) {
      const sorts = space.kernels.jsonSorts(member.values.address, member.values.length);
      // The text of an object would repeat all the paths below it.
      const column =
        (sorts & ~JSON_NULL) !== JSON_OBJECT && (yield* writePath(space, file, member, sorts, texts.length));
      if (column) json.paths.push({ id: pathColumnId(columnId, member.keys), keys: member.keys, sorts, ...column });
      else json.skipped.push(member.keys);
      if (sorts & JSON_OBJECT) withObjects.push(member);
    }
    for (const member of withObjects) yield* visit(member);
  }
  yield* visit({ keys: [], rows: sequence(space, 0, texts.length), values: jsonValues(space, texts) });
  return json;
}

const int32s = ({ heap }: Workspace, address: number, length: number): Int32Array =>
  new Int32Array(heap.buffer, address, length);

/** Gives nothing for long texts that seldom repeat, which a dictionary would only double. */
function* writePath(
  space: Workspace,
  file: ContainerWriter,
  found: Found,
  sorts: number,
  rowCount: number,
): Resumable<Omit<PathFooter, 'id' | 'keys' | 'sorts'> | undefined> {
  using _ = space.openScope();
  const all = jsonTexts(space, found.values, true);
  const present = all.nulls && select(space, invert(space, all.nulls, all.length), all.length);
  const [rows, texts] = [found.rows, { ...all, nulls: 0 }].map((vector) =>
    present ? gather(space, vector, present) : vector,
  );
  const built = yield* buildDictionary(space, { type: VARCHAR, encoding: 'auto' }, [texts]);
  if (!built) return undefined;
  const { terms } = built;
  const { codes } = built.values;

  const rowNumbers = int32s(space, rows.address, rows.length);
  const numbers = (sorts & ~JSON_NULL) === JSON_NUMBER ? integersOf(space, terms) : undefined;
  // Ordinals count from 1, and none of these is NULL's.
  const byOrdinal = numbers && { ...numbers, address: numbers.address - 4, length: numbers.length + 1 };
  const integers: number[][] = [];
  const blocks: BlockFooter[] = [];
  const extremes: number[] = [];
  for (let firstRow = 0, first = 0; firstRow < rowCount; firstRow += BLOCK_ROWS) {
    const valueCount = Math.min(BLOCK_ROWS, rowCount - firstRow);
    const count = countBelow(rowNumbers, firstRow + valueCount) - first;
    const ordinals = slice(codes, first, count);
    const chunk = space.scope(() =>
      addChunk(space, file, (out) => {
        if (count < valueCount) writeValues(out, within(space, slice(rows, first, count), firstRow));
        writeValues(out, ordinals);
      }),
    );
    if (count > 0) extremes.push(...boundsOf(space, ordinals).map((ordinal) => Number(ordinal) - 1));
    if (byOrdinal)
      integers.push(
        count > 0 ? space.scope(() => boundsOf(space, gather(space, byOrdinal, ordinals))).map(Number) : [],
      );
    blocks.push({ chunk, valueCount, nullCount: valueCount - count });
    first += count;
  }

  const bounds = valuesOf(
    space,
    gather(space, terms, flat(I32, space.store(Int32Array.from(extremes)), extremes.length)),
    VARCHAR,
  );
  const bounded = blocks.map((block) => {
    const [min, max] = block.nullCount < block.valueCount ? (bounds.splice(0, 2) as string[]) : [];
    return min !== undefined && Math.max(min.length, max.length) <= MAX_BOUND_LENGTH ? { ...block, min, max } : block;
  });
  const counts = flat(I32, space.zeroed((terms.length + 1) * 4), terms.length + 1);
  space.kernels.countCodes(codes.lane, codes.address, codes.length, counts.address);
  space.heap.u32[counts.address >>> 2] = rowCount - codes.length;
  const dictionary = {
    termCount: terms.length,
    ...(yield* storeTerms(space, file, terms)),
    counts: addChunk(space, file, (out) => writeValues(out, counts)),
  };
  return { type: VARCHAR, dictionary, blocks: bounded, ...(numbers && { integers }) };
}

/** Rows of a segment as rows of the block that starts at `firstRow`. */
function within(space: Workspace, { address, length }: Flat, firstRow: number): Flat {
  const rows = space.allocate(4 * length);
  space.kernels.offsetCodes(address, length, -firstRow, rows);
  return flat(I32, rows, length);
}

function countBelow(ascending: Int32Array, limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** An ordinal for every row of the block. */
export function readPathBlock(input: ByteReader, { valueCount, nullCount }: BlockFooter, target: Allocator): Flat {
  if (nullCount === 0) return readValues(input, valueCount, target);
  const { space } = input;
  const rows = widen(space, readValues(input, valueCount - nullCount, space), I32);
  const ordinals = readValues(input, rows.length, space);
  const [least, greatest] = rows.length > 0 ? boundsOf(space, rows) : [0n, 0n];
  if (least < 0n || greatest >= valueCount) throw input.corrupt('a path has a value outside its block');
  const all = flat(ordinals.lane, target.zeroed(valueCount * laneBytes(ordinals.lane)), valueCount);
  scatter(space, ordinals, rows, all);
  return all;
}
