/** An ORC schema as columns: structs are flattened, a list of scalars is an array, and the rest is JSON text. */

import {
  BIGINT,
  BLOB,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  FLOAT,
  INTEGER,
  INTERVAL,
  listOf,
  MAX_PRECISION,
  type ScalarType,
  SMALLINT,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  VARCHAR,
} from '@ordinaldb/columns';
import { foldName } from '@ordinaldb/storage';
import { AS_HEX, AS_JSON } from '../foreign.ts';
import { sparkIntervalUnit } from '../lake/spark-schema.ts';
import { uniqueNames } from '../names.ts';
import { MAX_DEPTH } from '../objects/json-text.ts';
import type { TypeNode } from './messages.ts';

/** The kinds of node, by their number. */
const KINDS = [
  ['boolean', BOOLEAN],
  ['byte', TINYINT],
  ['integer', SMALLINT],
  ['integer', INTEGER],
  ['integer', BIGINT],
  ['float', FLOAT],
  ['float', DOUBLE],
  ['string', VARCHAR],
  ['binary', BLOB],
  ['timestamp', TIMESTAMP],
  ['list'],
  ['map'],
  ['struct'],
  ['union'],
  ['decimal'],
  ['date', DATE],
  ['string', VARCHAR],
  ['string', VARCHAR],
  ['instant', TIMESTAMPTZ],
] as const;

/** Hive 0.11 gave decimals no precision. */
const UNDECLARED_DECIMAL = decimal(MAX_PRECISION, 18);

export interface Node {
  /** The number of its column. */
  readonly id: number;
  readonly kind: (typeof KINDS)[number][0];
  /** Only a leaf has one. */
  readonly type?: ScalarType;
  /** What the integers of an INTERVAL count. */
  readonly intervalUnit?: 'months' | 'micros';
  readonly children: readonly Node[];
  readonly names: readonly string[];
}

export interface OrcColumn {
  readonly name: string;
  readonly type: DataType;
  readonly node: Node;
  /** The structs around it, outermost first. */
  readonly parents: readonly Node[];
  readonly storedAs?: string;
}

const known = new WeakMap<readonly TypeNode[], OrcColumn[]>();

export function columnsOf(types: readonly TypeNode[]): OrcColumn[] {
  if (!known.has(types)) known.set(types, flattenSchema(types));
  return known.get(types) as OrcColumn[];
}

function flattenSchema(types: readonly TypeNode[]): OrcColumn[] {
  const flatten = (node: Node, path: readonly string[], parents: readonly Node[]): OrcColumn[] =>
    node.kind === 'struct'
      ? node.children.flatMap((child, index) => flatten(child, [...path, node.names[index]], [...parents, node]))
      : [{ name: path.join('.') || 'value', node, parents, ...storageOf(node) }];
  const columns = flatten(treeOf(types), [], []);
  const names = uniqueNames(
    columns.map(({ name }) => name),
    foldName,
  );
  return columns.map((column, index) => ({ ...column, name: names[index] }));
}

function storageOf(node: Node): Pick<OrcColumn, 'type' | 'storedAs'> {
  const leaf = node.kind === 'list' ? node.children[0] : node;
  if (!leaf.type) return { type: VARCHAR, storedAs: AS_JSON };
  return { type: leaf === node ? leaf.type : listOf(leaf.type), storedAs: leaf.kind === 'binary' ? AS_HEX : undefined };
}

function treeOf(types: readonly TypeNode[]): Node {
  let nextId = 0;
  const nodeAt = (id: number, depth: number): Node => {
    if (id !== nextId++ || id >= types.length) throw new Error('its types do not form a tree');
    if (depth > MAX_DEPTH) throw new Error(`its types are nested deeper than the limit of ${MAX_DEPTH} levels`);
    const { kind: number, children, names, precision, scale, attributes } = types[id];
    if (!KINDS[number]) throw new Error(`it has a type of the unknown kind ${number}`);
    if (precision > MAX_PRECISION || scale > precision) throw new Error('a decimal type is out of range');
    const [kind, type] = KINDS[number];
    const exact = kind === 'decimal' ? (precision ? decimal(precision, scale) : UNDECLARED_DECIMAL) : undefined;
    // Spark keeps its plain timestamps and its intervals as integers, and says so here.
    const sparkType =
      kind === 'integer' ? attributes.find(({ key }) => key === 'spark.sql.catalyst.type')?.value : undefined;
    const intervalUnit = sparkIntervalUnit(sparkType);
    const meant = intervalUnit ? INTERVAL : sparkType === 'timestamp_ntz' ? TIMESTAMP : undefined;
    return {
      id,
      kind,
      type: meant ?? type ?? exact,
      intervalUnit,
      names,
      children: children.map((child) => nodeAt(child, depth + 1)),
    };
  };
  return nodeAt(0, 0);
}
