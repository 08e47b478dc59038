/** Gives every row that is written its defaults, and tests it against its table's checks, whichever way it came. */

import { BOOLEAN, type Frame, type FrameColumn, formatValue, frameColumnValues, sliceFrame } from '@ordinaldb/columns';
import { type Engine, evaluateOver } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { checkFailure, checkRule, DEFAULT_SESSION_SETTINGS, defaultRule, type SqlCatalog } from '@ordinaldb/sql';
import {
  type CatalogObject,
  newPosition,
  objectsOfKind,
  type TableCheck,
  type TableSchema,
  type WrittenColumn,
} from '@ordinaldb/storage';

/** No session has a say here, so times are in UTC. */
function catalogOf({ store }: Engine, table: TableSchema, objects: readonly CatalogObject[]): SqlCatalog {
  const refuse = (): never => {
    throw new OrdinalError('UNSUPPORTED', 'A default or a check can read only its own row.');
  };
  return {
    schemas: [],
    views: [],
    types: objectsOfKind(objects, 'type'),
    objects,
    settings: DEFAULT_SESSION_SETTINGS,
    temporaryPrefix: table.temporary ? table.name.slice(0, table.name.indexOf('.') + 1) : '.',
    hasTemporaries: table.temporary,
    sequence: (sequence) => ({ sequence, position: store.sequences.positionOf(sequence), seen: newPosition() }),
    table: refuse,
    distinctBound: refuse,
    external: refuse,
    firstColumnOf: refuse,
    perform: refuse,
    bytesOf: refuse,
  };
}

/** The frame has all the columns of the table. */
export function applyRowRules(
  engine: Engine,
  table: TableSchema,
  frame: Frame,
  objects: readonly CatalogObject[],
): Frame {
  if (frame.rowCount === 0 || (!table.checks?.length && table.columns.every((column) => column.default === undefined)))
    return frame;
  const { heap } = engine.runtime;
  const { rowCount } = frame;
  const catalog = catalogOf(engine, table, objects);
  const columns = frame.columns.map((written: WrittenColumn, index): FrameColumn => {
    const column = table.columns[index];
    if (column.default === undefined || !written.omitted?.includes(1)) return written;
    const { value, inputs } = defaultRule(column, catalog);
    return evaluateOver(heap, value, inputs, {
      rowCount,
      columns: [written, { form: 'numbers', values: written.omitted }],
    });
  });
  const filled = { rowCount, columns };
  for (const check of table.checks ?? []) {
    const { value, inputs } = checkRule(table, check, catalog);
    const row = frameColumnValues(evaluateOver(heap, value, inputs, filled), BOOLEAN).indexOf(true);
    if (row >= 0) throw checkFailure(table, check, describeRow(table, check, sliceFrame(filled, row, row + 1)));
  }
  return filled;
}

function describeRow(table: TableSchema, check: TableCheck, { columns }: Frame): string {
  const cells = table.columns.flatMap(({ id, name, type }, index) => {
    if (!check.columns.includes(id)) return [];
    const [value] = frameColumnValues(columns[index], type);
    return `${name} = ${value === null ? 'NULL' : formatValue(value as never, type).slice(0, 100)}`;
  });
  return cells.length > 0 ? ` with ${cells.join(', ')}` : '';
}
