/** A Parquet schema as columns: structs are flattened, a list of scalars is an array, and the rest is JSON text. */

import { type DataType, listOf, VARCHAR } from '@ordinaldb/columns';
import { foldName } from '@ordinaldb/storage';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { getSchemaPath } from 'hyparquet/src/schema.js';
import type { RangeIndex } from '../footer-types.ts';
import { AS_JSON } from '../foreign.ts';
import type { FileHandle } from '../import/file.ts';
import { uniqueNames } from '../names.ts';
import type { Hints } from './hints.ts';
import { type LeafType, leafType } from './types.ts';

/** A column as the file stores it. */
export interface Leaf extends LeafType {
  /** Its position among a row group's chunks. */
  readonly index: number;
  /** From the root down. */
  readonly path: SchemaTree[];
}

export interface ParquetColumn {
  readonly name: string;
  readonly type: DataType;
  readonly shape: 'scalar' | 'list' | 'json';
  /** From the root down to the column's own node. */
  readonly path: readonly SchemaTree[];
  readonly leaves: readonly Leaf[];
  /** What it becomes, if the store has no type like its own. */
  readonly storedAs?: string;
}

/** What all the pieces of a file share. */
export interface ParquetFile extends FileHandle {
  readonly schema: SchemaElement[];
  readonly hints: Hints;
  /** The positions of the leaves that have no value anywhere. */
  readonly nullLeaves: readonly number[];
  readonly rangeIndexes: readonly RangeIndex[];
}

const known = new WeakMap<SchemaElement[], ParquetColumn[]>();

export function columnsOf({ schema, hints }: Pick<ParquetFile, 'schema' | 'hints'>): ParquetColumn[] {
  if (!known.has(schema)) known.set(schema, flattenSchema(schema, hints));
  return known.get(schema) as ParquetColumn[];
}

function flattenSchema(schema: SchemaElement[], hints: Hints): ParquetColumn[] {
  let leafCount = 0;
  const leavesOf = (path: SchemaTree[], column: string): Leaf[] => {
    const { children, element } = path[path.length - 1];
    if (children.length > 0) return children.flatMap((child) => leavesOf([...path, child], column));
    return element.type ? [{ index: leafCount, path, ...leafType(element, leafCount++, column, hints) }] : [];
  };
  const flatten = (path: SchemaTree[]): ParquetColumn[] => {
    const node = path[path.length - 1];
    if (path.length === 1 || isStruct(node)) return node.children.flatMap((child) => flatten([...path, child]));
    const leaves = leavesOf(path, node.path.join('.'));
    const column = { name: node.path.join('.'), path, leaves };
    const { type, storedAs } = leaves[0];
    if (node.children.length === 0 && !isRepeated(node)) return [{ ...column, shape: 'scalar', type, storedAs }];
    if (isListOfScalars(node)) return [{ ...column, shape: 'list', type: listOf(type), storedAs }];
    return [{ ...column, shape: 'json', type: VARCHAR, storedAs: AS_JSON }];
  };
  const columns = flatten(getSchemaPath(schema, []));
  const names = uniqueNames(
    columns.map(({ name }) => name),
    foldName,
  );
  return columns.map((column, index) => ({ ...column, name: names[index] }));
}

export const isRepeated = (node: SchemaTree): boolean => node.element.repetition_type === 'REPEATED';

export function annotation({ element }: SchemaTree): string | undefined {
  return element.logical_type?.type ?? element.converted_type;
}

function isStruct(node: SchemaTree): boolean {
  return !node.element.type && !isRepeated(node) && !annotation(node);
}

/** A repeated leaf, alone or in a list of two levels or of three. */
function isListOfScalars(node: SchemaTree): boolean {
  if (node.children.length === 0) return true;
  if (annotation(node) !== 'LIST' || isRepeated(node)) return false;
  const item = listItem(node);
  return item.children.length === 0 && (item === node.children[0] || !isRepeated(item));
}

/** The repeated group under a list only wraps the item, but for the old forms that the format's rules name. */
export function listItem(list: SchemaTree): SchemaTree {
  const [repeated] = list.children;
  const { name } = repeated.element;
  const isItem = repeated.children.length !== 1 || name === 'array' || name === `${list.element.name}_tuple`;
  return isItem ? repeated : repeated.children[0];
}
