/** A table's defaults and checks as expressions over its rows, for the writes that do not come by SQL too. */

import { BOOLEAN } from '@ordinaldb/columns';
import { type Column, caseOf, type Expression, isTrue, newColumn, not } from '@ordinaldb/exec';
import type { ColumnSchema, TableCheck, TableSchema } from '@ordinaldb/storage';
import { Source } from '../source.ts';
import type { SqlCatalog } from './catalog.ts';
import { Context } from './context.ts';
import { Parameters } from './parameters.ts';
import { defaultOf, testOf } from './stored-expressions.ts';

/** An expression, and the columns of the frames that it is for. */
export interface RowRule {
  readonly value: Expression;
  readonly inputs: readonly Column[];
}

const contextOf = (catalog: SqlCatalog): Context => new Context(new Source(''), catalog, new Parameters([]));

/** A column's value, given what was written and whether that was left out. */
export function defaultRule(column: ColumnSchema, catalog: SqlCatalog): RowRule {
  const [written, isOmitted] = [newColumn(column.name, column.type), newColumn('omitted', BOOLEAN)];
  return { value: caseOf([[isOmitted, defaultOf(column, contextOf(catalog))]], written), inputs: [written, isOmitted] };
}

/** Whether a row of the table fails the check. NULL is no failure. */
export function checkRule(table: TableSchema, check: TableCheck, catalog: SqlCatalog): RowRule {
  const inputs = table.columns.map(({ name, type }) => newColumn(name, type));
  const outputs = inputs.map((value) => ({ name: value.name, value }));
  return { value: isTrue(not(testOf(table, check, outputs, contextOf(catalog)))), inputs };
}
