/** Puts maps, and lists of lists or of structs, together again from their leaves. */

import { type FrameColumn, frameColumnValues, type Scalar } from '@ordinaldb/columns';
import type { SchemaTree } from 'hyparquet';
import { getMaxDefinitionLevel } from 'hyparquet/src/schema.js';
import { jsonValue } from '../foreign.ts';
import { jsonText } from '../objects/json-text.ts';
import { annotation, isRepeated, listItem, type ParquetColumn } from './schema.ts';

/** All of a leaf in one row group. */
export interface Entries {
  readonly count: number;
  readonly definitions: Uint8Array;
  readonly repetitions: Uint8Array;
  /** Of the entries that are defined. */
  readonly values: FrameColumn;
}

/** A position among the entries of a leaf. */
interface Cursor extends Omit<Entries, 'values'> {
  readonly path: readonly SchemaTree[];
  readonly values: readonly unknown[];
  entry: number;
  value: number;
}

/** Reads the next value of a node, and moves all the cursors under it past that. */
type Reader = () => unknown;

export function assembleJson(column: ParquetColumn, entries: readonly Entries[]): (string | null)[] {
  const cursors = column.leaves.map(({ path, type }, index): Cursor => {
    const values = (frameColumnValues(entries[index].values, type) as Scalar[]).map((value) => jsonValue(value, type));
    return { ...entries[index], path, values, entry: 0, value: 0 };
  });
  const read = nodeReader([...column.path], cursors);
  const rows: (string | null)[] = [];
  while (cursors[0].entry < cursors[0].count) {
    const value = read();
    const text = value === null ? null : jsonText(value);
    if (text === undefined) throw new Error('its values are nested too deeply');
    rows.push(text);
  }
  return rows;
}

function nodeReader(path: SchemaTree[], all: readonly Cursor[]): Reader {
  const node = path[path.length - 1];
  const cursors = all.filter((cursor) => cursor.path[path.length - 1] === node);
  const [first] = cursors;
  const level = getMaxDefinitionLevel(path);
  const depth = path.slice(1).filter(isRepeated).length;
  const read = contentReader(path, cursors);
  return () => {
    const definition = first.definitions[first.entry];
    if (definition < level) {
      for (const cursor of cursors) cursor.entry++;
      return isRepeated(node) && definition === level - 1 ? [] : null;
    }
    if (!isRepeated(node)) return read();
    const items = [read()];
    while (first.repetitions[first.entry] === depth) items.push(read());
    return items;
  };
}

/** For a node that exists. */
function contentReader(path: SchemaTree[], cursors: readonly Cursor[]): Reader {
  const node = path[path.length - 1];
  if (node.children.length === 0) {
    const [cursor] = cursors;
    return () => {
      cursor.entry++;
      return cursor.values[cursor.value++];
    };
  }
  const children = node.children.map((child) => nodeReader([...path, child], cursors));
  const fieldsOf = (struct: unknown): unknown[] => [...(struct as Map<string, unknown>).values()];
  if (node.children.length === 1 && isRepeated(node.children[0])) {
    const items = children[0] as () => unknown[];
    if (annotation(node) === 'LIST')
      return listItem(node) === node.children[0] ? items : () => items().map((item) => fieldsOf(item)[0]);
    if (annotation(node)?.startsWith('MAP'))
      return () => new Map(items().map((pair) => fieldsOf(pair) as [unknown, unknown]));
  }
  return () => new Map(children.map((read, index) => [node.children[index].element.name, read()]));
}
