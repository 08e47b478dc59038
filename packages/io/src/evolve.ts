/**
 * How an open table changes to take a batch. No change rewrites a segment or alters a stored value:
 *
 *   - a new name becomes a column;
 *   - a column that has had only NULLs takes the type of its first values;
 *   - an integer column becomes a wider one, or a DOUBLE if that holds all that it has.
 */

import { type DataType, type Frame, itemType, listOf, sameType } from '@ordinaldb/columns';
import {
  type Alteration,
  type BlockFooter,
  type ColumnDefinition,
  type ColumnSchema,
  findNamed,
  isReadableAs,
  keyWith,
  type TableSchema,
  type TableState,
  visiblePart,
  type WriteTarget,
} from '@ordinaldb/storage';
import { type InputBatch, isAbsentParent, pacedFrame, type SourceColumn } from './batch.ts';
import { type Evidence, inferType } from './infer/evidence.ts';

const saysNothing = ({ seen, declared, declaredForNulls }: Evidence): boolean =>
  !seen && !declared && !declaredForNulls;

export function inferredColumn(name: string, type: DataType, evidence: Evidence): ColumnDefinition {
  return { name, type, provisional: saysNothing(evidence) };
}

/** The batch's columns that the table lacks, or whose first values these may be. */
function unsettled({ columns: sources }: InputBatch, table: TableSchema): SourceColumn[] {
  const columns = Object.freeze([...table.columns]);
  return sources.filter((source) => {
    const column = findNamed(columns, source.name);
    if (column) return column.provisional && !saysNothing(source.evidence());
    const names = [...columns, ...sources].map(({ name }) => name);
    return !isAbsentParent(source.name, source.evidence(), names);
  });
}

/** The batch as a frame of the table as it is, unless that may have to change. */
export async function frameIfFits(batch: InputBatch, table: TableSchema): Promise<Frame | undefined> {
  if (unsettled(batch, table).length > 0) return undefined;
  try {
    return await pacedFrame(batch, table);
  } catch (error) {
    if ((error as { code?: string }).code === 'BAD_VALUE') return undefined;
    throw error;
  }
}

/** Alters a table as far as the batch needs and the rules allow, and gives its schema then. */
export async function evolve(transaction: WriteTarget, name: string, batch: InputBatch): Promise<TableSchema> {
  using snapshot = await transaction.snapshot();
  const table = snapshot.table(name);
  const pending = new Set(unsettled(batch, table.schema));
  const alterations = batch.columns.flatMap((source) => {
    const column = findNamed(table.schema.columns, source.name);
    if (!pending.has(source)) return column ? widening(table, column, source) : [];
    const evidence = source.evidence();
    const type = inferType(evidence);
    if (!column) return { kind: 'addColumn', column: inferredColumn(source.name, type, evidence) } as const;
    return settling(table, column, type);
  });
  return visiblePart(alterations.length > 0 ? await transaction.alterTable(name, alterations) : table.schema);
}

const blocksOf = ({ segments }: TableState, { id }: ColumnSchema): BlockFooter[] =>
  segments.flatMap(({ reader }) => reader.column(id).footer.blocks);

/** SQL may have given the column values or constraints meanwhile. It then stays text. */
function settling(table: TableState, column: ColumnSchema, type: DataType): Alteration {
  const { name, id } = column;
  const { indexes = [], checks = [] } = table.schema;
  const isBound =
    keyWith(table.schema, id) ||
    column.eager ||
    column.default ||
    [...indexes, ...checks].some(({ columns }) => columns.includes(id));
  const isEmpty = blocksOf(table, column).every(({ nullCount, valueCount }) => nullCount === valueCount);
  return isEmpty && !isBound && !sameType(type, column.type)
    ? { kind: 'resetColumn', name, type }
    : { kind: 'setType', name, type: column.type };
}

function widening(table: TableState, column: ColumnSchema, source: SourceColumn): Alteration[] {
  const item = itemType(inferType(source.evidence()));
  const type = column.type.kind === 'list' ? listOf(item) : item;
  if (!isReadableAs(column.type, type) || keyWith(table.schema, column.id)) return [];
  let fits = true;
  source.read(column, () => {
    fits = false;
  });
  const isExact = ({ min = 0, max = 0 }: BlockFooter): boolean =>
    [min, max].every((bound) => Number.isSafeInteger(Number(bound)));
  if (fits || (item.kind === 'double' && !blocksOf(table, column).every(isExact))) return [];
  return [{ kind: 'convertColumn', name: column.name, type }];
}
