/** Documents as the rows of their index. */

import { type Frame, frameColumnOf, type Scalar, type Value } from '@ordinaldb/columns';
import type { Alteration, Store, TableSchema } from '@ordinaldb/storage';
import { MAX_TEXT_BYTES } from '@ordinaldb/storage';
import { parseSourceFilter } from '../hits/source.ts';
import { shardOf } from '../indices/routing.ts';
import { addingMetadata, alterationsFor } from '../mapping/columns.ts';
import type { Index, MetadataName } from '../mapping/stored-index.ts';
import { ID, SEQUENCE, SOURCE, VERSION } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import { Json, quote } from '../request/json.ts';
import { parseNumerals, writeJson } from '../request/json-text.ts';
import type { Change } from './operations.ts';
import { type Cells, DocumentReader, type ReadDocument } from './reader.ts';
import { sortKeyOf } from './sort-key.ts';

/** Documents are analyzed in frames of this many. */
export const FRAME_ROWS = 2048;
/** In format 1 a document's sequence number was its version less one, which no document took this far. */
const AFTER_FORMAT_1 = 2 ** 32;

export interface DocumentRow extends ReadDocument {
  readonly change: Change;
}

/** The first of some new sequence numbers. */
export const takeSequence = ({ counters }: Store, index: Index, count: number): number =>
  counters.take(index.table.id, count, index.isOfFormat1 ? AFTER_FORMAT_1 : 0);

/** Reads the documents of one commit, and says what their table then needs. */
export class RowReader {
  readonly #index: Index;
  readonly #reader: DocumentReader;
  readonly #check: ((cells: Cells) => void) | undefined;

  constructor(index: Index) {
    this.#index = index;
    this.#reader = new DocumentReader(index);
    const stamp = index.meta.stream && index.fields.get(index.meta.stream.timestampField);
    this.#check =
      stamp &&
      ((cells) => {
        if (cells.filter((cell, at) => at % 2 === 0 && cell === stamp.column).length === 1) return;
        throw new RequestError(
          'mapper_parsing_exception',
          `A document of a data stream needs one date in ${quote(stamp.name)}.`,
        );
      });
  }

  read(text: string): ReadDocument {
    if (text.length > MAX_TEXT_BYTES / 3 && Buffer.byteLength(text) > MAX_TEXT_BYTES) {
      const reason = `The document is longer than the limit of ${MAX_TEXT_BYTES / 2 ** 20} MB.`;
      throw new RequestError('illegal_argument_exception', reason, 'LIMIT_EXCEEDED');
    }
    return this.#reader.read(text, this.#check);
  }

  alterations(rows: readonly DocumentRow[]): Alteration[] {
    const index = this.#index;
    const needed: (MetadataName | false)[] = [
      SEQUENCE,
      index.table.shardCount > 1 && '_shard',
      rows.some(({ change }) => change.routing !== undefined) && '_routing',
      rows.some(({ ignored }) => ignored) && '_ignored',
    ];
    const { declarations, arrays, hasDeclared } = this.#reader;
    const isWidened = index.table.columns.some(({ name, type }) => arrays.has(name) && type.kind !== 'list');
    return [
      ...addingMetadata(
        index,
        needed.filter((name) => name !== false),
      ),
      ...(hasDeclared || isWidened ? alterationsFor(index, declarations, arrays) : []),
    ];
  }
}

/** What the index keeps of a document's text: all of it, unless its mapping says otherwise. */
export function keptSource({ root: { _source: options } }: Index): (text: string) => string {
  if (!options) return (text) => text;
  const filter = options.enabled === false ? undefined : parseSourceFilter(new Json(options));
  return (text) => (filter ? writeJson(filter(parseNumerals(text) as Record<string, unknown>)) : '');
}

/** By the name of its column: each row's value, for the columns that some row has one for. */
export function valuesByColumn({ columns }: TableSchema, rows: readonly Cells[]): Map<string, Value[]> {
  const lists = new Set(columns.filter(({ type }) => type.kind === 'list').map(({ name }) => name));
  const all = new Map<string, Value[]>();
  for (const [row, cells] of rows.entries()) {
    for (let at = 0; at < cells.length; at += 2) {
      const [name, value] = [cells[at] as string, cells[at + 1]];
      let values = all.get(name);
      if (!values) {
        values = new Array(rows.length).fill(null);
        all.set(name, values);
      }
      if (!lists.has(name)) values[row] = value;
      else if (values[row] === null) values[row] = [value];
      else (values[row] as Scalar[]).push(value);
    }
  }
  return all;
}

/** The frames have the columns of `table`, which are some of the index's. */
export function* framesOf(index: Index, table: TableSchema, all: readonly DocumentRow[]): Iterable<Frame> {
  const [kept, sortKey] = [keptSource(index), sortKeyOf(index)];
  const metadata: Record<MetadataName, (row: DocumentRow) => Value> = {
    [ID]: ({ change }) => change.id,
    [SOURCE]: ({ change }) => kept(change.text as string),
    [VERSION]: ({ change }) => change.version,
    [SEQUENCE]: ({ change }) => change.seqNo,
    _shard: ({ change: { id, routing = id, hasAnyRouting } }) => (hasAnyRouting ? null : shardOf(index, routing)),
    _routing: ({ change }) => change.routing ?? null,
    _ignored: ({ ignored }) => (ignored as string[] | undefined) ?? null,
    _sort: ({ cells }) => sortKey?.(cells) ?? null,
  };
  const readers = new Map(
    Object.entries(metadata).map(([name, read]) => [index.metadata(name as MetadataName)?.id, read]),
  );
  for (let first = 0; first < all.length; first += FRAME_ROWS) {
    const rows = all.slice(first, first + FRAME_ROWS);
    const values = valuesByColumn(
      table,
      rows.map(({ cells }) => cells),
    );
    const nulls = new Array(rows.length).fill(null);
    const columns = table.columns.map(({ id, name, type }) => {
      const read = readers.get(id);
      return frameColumnOf(read ? rows.map(read) : (values.get(name) ?? nulls), type);
    });
    yield { rowCount: rows.length, columns };
  }
}
