/** Turns columns into a segment file. New rows and merged segments come the same way. */

import {
  type Coded,
  compact,
  concat,
  concatLists,
  type Flat,
  flat,
  flatten,
  gather,
  isBytes,
  itemType,
  type ListVector,
  list,
  narrow,
  nullsOf,
  type Scalar,
  type ScalarType,
  type ScalarVector,
  slice,
  unnest,
  type Vector,
  valuesOf,
  withNulls,
} from '@ordinaldb/columns';
import { I32, I64, I128, type Resumable, SPAN, type Workspace } from '@ordinaldb/runtime';
import { type BuiltDictionary, buildDictionary } from '../dictionary/build.ts';
import { boundsOf } from '../encoding/integers.ts';
import { writeLists, writeValues } from '../encoding/values.ts';
import { ContainerWriter } from '../fs/container.ts';
import type { ColumnSchema } from '../manifest/schema.ts';
import { addChunk } from './chunks.ts';
import {
  BLOCK_ROWS,
  type BlockFooter,
  type ColumnFooter,
  type DictionaryFooter,
  MAX_BOUND_LENGTH,
  type SegmentFooter,
} from './footer.ts';
import { writePaths } from './json-paths.ts';
import { PAGE_ROWS } from './pages.ts';
import { writePostings } from './postings.ts';
import { storeTerms } from './stored-terms.ts';

/** With fewer terms than this, each has so many rows that a scan finds them as fast as postings would. */
const LEAST_POSTED_TERMS = 1024;
const COUNTED_ROWS = 32_768;

/**
 * `read` gives a column's rows in one or more pieces. It is called for one column at a time, in a scope of its own.
 * With an `order`, the rows are written in that.
 */
export function* writeSegment(
  space: Workspace,
  columns: readonly ColumnSchema[],
  rowCount: number,
  read: (column: ColumnSchema) => Resumable<readonly Vector[]>,
  order?: Flat,
): Resumable<Uint8Array<ArrayBuffer>> {
  const file = new ContainerWriter('ORDINSEG');
  const footers: ColumnFooter[] = [];
  for (const column of columns) {
    using _ = space.openScope();
    footers.push(yield* writeColumn(space, file, column, rowCount, yield* read(column), order));
  }
  return file.finish({ rowCount, columns: footers } satisfies SegmentFooter);
}

function* writeColumn(
  space: Workspace,
  file: ContainerWriter,
  column: ColumnSchema,
  rowCount: number,
  pieces: readonly Vector[],
  order: Flat | undefined,
): Resumable<ColumnFooter> {
  const { id, type } = column;
  const joined = type.kind === 'list' ? concatLists(space, pieces as ListVector[]) : undefined;
  const scalars = joined?.items ?? (pieces as ScalarVector[]);
  const built = yield* buildDictionary(space, column, scalars);
  const unordered = built?.values ?? (concat(space, scalars) as Flat);
  const whole = joined ? list(joined.spans, unordered) : unordered;
  const ordered = order ? gather(space, whole, order) : whole;
  const lists = ordered.form === 'list' ? (order ? compact(space, ordered) : ordered) : undefined;
  const values = lists?.items ?? (ordered as ScalarVector);

  const blocks: BlockFooter[] = [];
  for (let firstRow = 0, firstValue = 0; firstRow < rowCount; firstRow += BLOCK_ROWS) {
    const blockRows = Math.min(BLOCK_ROWS, rowCount - firstRow);
    const spans = lists && slice(lists.spans, firstRow, blockRows);
    const valueCount = spans ? space.kernels.totalLength(spans.address, blockRows) : blockRows;
    const part = slice(values, firstValue, valueCount);
    const isPaged = column.encoding === 'paged' && !spans;
    blocks.push(
      space.scope(() =>
        isPaged ? writePages(space, file, part as Flat) : writeBlock(space, file, itemType(type), spans, part),
      ),
    );
    firstValue += valueCount;
    yield;
  }
  const json = type.kind === 'json' && { json: yield* writePaths(space, file, id, flatten(space, values)) };
  if (!built) return { id, type, blocks, ...json };
  const coded = { terms: built.terms, values: values as Coded };
  const footer = {
    id,
    type,
    dictionary: yield* writeDictionary(space, file, itemType(type), coded, lists?.spans),
    blocks,
    ...json,
  };
  const isPosted = column.tokensOf || (column.postings && built.terms.length >= LEAST_POSTED_TERMS);
  return isPosted
    ? { ...footer, postings: yield* writePostings(space, file, coded, lists?.spans, Boolean(column.tokensOf)) }
    : footer;
}

function writePages(space: Workspace, file: ContainerWriter, values: Flat): BlockFooter {
  const { length, nulls } = values;
  const [chunk, ...pages] = Array.from({ length: Math.ceil(length / PAGE_ROWS) }, (_, page) => {
    const rows = slice(values, page * PAGE_ROWS, Math.min(PAGE_ROWS, length - page * PAGE_ROWS));
    return space.scope(() => addChunk(space, file, (out) => writeValues(out, rows)));
  });
  return { chunk, pages, valueCount: length, nullCount: nulls && space.kernels.countMask(nulls, length) };
}

/** block := [lists] values, where the values of a column with a dictionary are its ordinals. */
function writeBlock(
  space: Workspace,
  file: ContainerWriter,
  type: ScalarType,
  spans: Flat | undefined,
  values: ScalarVector,
): BlockFooter {
  const chunk = addChunk(space, file, (out) => {
    if (spans) writeLists(out, spans);
    writeValues(out, values.form === 'coded' ? values.codes : values);
  });
  const nulls = nullsOf(space, values);
  const nullCount = nulls && space.kernels.countMask(nulls, values.length);
  const bounds = nullCount < values.length && boundsOfBlock(space, type, values, nulls);
  return { chunk, valueCount: values.length, nullCount, ...bounds };
}

function boundsOfBlock(
  space: Workspace,
  type: ScalarType,
  values: ScalarVector,
  nulls: number,
): { min: Scalar; max: Scalar } | undefined {
  let pair: Flat;
  if (values.form === 'coded') {
    const ordinals = boundsOf(space, withNulls(space, values.codes, nulls)).map(Number);
    pair = narrow(space, values.dictionary.decode(space, flat(I32, space.store(Int32Array.from(ordinals)), 2)));
  } else {
    const numbers = narrow(space, values);
    if (numbers.lane === SPAN || numbers.lane === I128) return undefined;
    pair = flat(Math.max(numbers.lane, I64), space.store(BigInt64Array.from(boundsOf(space, numbers))), 2);
  }
  if (pair.lane === I128 || (pair.lane === SPAN && space.kernels.longestSpan(pair.address, 2) > MAX_BOUND_LENGTH))
    return undefined;
  const [min, max] = valuesOf(space, pair, type) as Scalar[];
  return { min, max };
}

function* writeDictionary(
  space: Workspace,
  file: ContainerWriter,
  type: ScalarType,
  { terms, values }: BuiltDictionary,
  spans: Flat | undefined,
): Resumable<DictionaryFooter> {
  const counts = flat(I32, space.zeroed((terms.length + 1) * 4), terms.length + 1);
  const rowCount = (spans ?? values).length;
  for (let first = 0; first < rowCount; first += COUNTED_ROWS) {
    using _ = space.openScope();
    const rows = slice(spans ? list(spans, values) : values, first, Math.min(COUNTED_ROWS, rowCount - first));
    const { codes } = (
      rows.form === 'list' ? unnest(space, rows, type, { distinct: true, outer: true }).items : rows
    ) as Coded;
    space.kernels.countCodes(codes.lane, codes.address, codes.length, counts.address);
    yield;
  }
  return {
    termCount: terms.length,
    ...(isBytes(type)
      ? yield* storeTerms(space, file, terms)
      : { terms: addChunk(space, file, (out) => writeValues(out, terms)) }),
    counts: addChunk(space, file, (out) => writeValues(out, counts)),
  };
}
