/**
 * ON CONFLICT. The store itself can skip or replace whole rows by their primary key. For anything else the new rows are
 * joined to the stored ones, and the statement is an update.
 */

import { BIGINT } from '@ordinaldb/columns';
import {
  and,
  type Column,
  caseOf,
  compare,
  constant,
  DEFAULT_FRAME,
  type Expression,
  isNull,
  join,
  newColumn,
  or,
  outputOf,
  type Plan,
  passOn,
} from '@ordinaldb/exec';
import {
  type ColumnSchema,
  columnsWithIds,
  findNamed,
  foldName,
  primaryKeyNameOf,
  type TableSchema,
  uniqueKeys,
} from '@ordinaldb/storage';
import type { Changes, Insert } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { bindCondition } from './expression.ts';
import { Namespace } from './namespace.ts';
import { filtered, projected } from './relation.ts';
import { tableScope } from './scope.ts';
import { tableNamed } from './tables.ts';
import { bindAssignments, changedRow, columnsNamed, type Stored, storedRows, type Write } from './targets.ts';

type Key = readonly number[];

const NO_POSITION = constant(null, BIGINT);

/** The rows to insert, with each value computed once. */
interface NewRows {
  readonly plan: Plan;
  valueOf(column: ColumnSchema): Expression;
}

/** `given` are the columns that the statement has values for. */
export function settlingConflicts(
  insert: Insert,
  write: Write,
  given: readonly ColumnSchema[],
  context: Context,
): Write {
  const { onConflict, returning } = insert;
  const table = tableNamed(insert.table, context);
  const keys = conflictKeys(insert, table, context);
  const isPrimary = keys.length === 1 && keys[0] === table.primaryKey;
  const { columns } = write.table;
  if (isPrimary && onConflict === 'ignore' && !returning) return { ...write, onConflict };
  const isWhole =
    onConflict === 'replace'
      ? given.length === columns.length
      : typeof onConflict === 'object' && replacesWholeRows(onConflict, table);
  if (isPrimary && isWhole) return { ...write, onConflict: 'replace' };

  const plan = projected(
    write.input,
    write.row.map((value, index) => ({ name: columns[index].name, value })),
  );
  const values = new Map(outputOf(plan).map((value, index) => [columns[index].id, value]));
  const fresh: NewRows = { plan, valueOf: ({ id, type }) => values.get(id) ?? constant(null, type) };
  if (onConflict === 'ignore') {
    const input = withoutConflicts(fresh, keys, () => storedRows(insert, context));
    return { ...write, kind: 'update', input, row: outputOf(plan), marks: [NO_POSITION] };
  }

  const stored = storedRows(insert, context);
  // A bare name is the stored row's, so the new row's columns are hidden.
  const excluded = Namespace.ofTable(
    'excluded',
    stored.table.columns.map((column) => ({ name: column.name, value: fresh.valueOf(column), hidden: true })),
  );
  const scope = tableScope(context, 'ON CONFLICT', Namespace.ofJoin(stored.names, excluded));
  const changes = typeof onConflict === 'object' ? onConflict : undefined;
  // OR REPLACE keeps the values of the columns that it does not give.
  const copied = columnsWithIds(
    stored.table,
    given.map(({ id }) => id),
  ).filter(({ id }) => !keys[0].includes(id));
  const assigned = changes
    ? bindAssignments(changes.assignments, stored.table, scope)
    : new Map(copied.map((column) => [column, fresh.valueOf(column)]));
  const isNew = isNull(stored.position);
  const test = changes?.where && or([isNew, bindCondition(changes.where, scope)]);
  return {
    kind: 'update',
    table: stored.table,
    input: filtered(join('left', plan, stored.scan, sameKey(keys[0], fresh, stored)), test),
    row: changedRow(stored, assigned).map((value, index) =>
      caseOf([[isNew, fresh.valueOf(stored.table.columns[index])]], value),
    ),
    marks: [stored.position],
    onConflict: isPrimary && !changes ? 'replace' : undefined,
  };
}

/** The key that the statement names. With none, DO NOTHING means all the keys, and an update the primary or only one. */
function conflictKeys(
  { key, constraint, table: name, onConflict }: Insert,
  table: TableSchema,
  context: Context,
): Key[] {
  const { source } = context;
  const all = uniqueKeys(table);
  if (all.length === 0)
    throw source.error(
      name,
      'BAD_ARGUMENT',
      `Table "${table.name}" has no primary key for rows to conflict on, nor a unique one.`,
    );
  if (!key && !constraint && (onConflict === 'ignore' || all.length === 1 || table.primaryKey))
    return onConflict === 'ignore' ? all : [all[0]];
  const ids = key && columnsNamed(key, table, context).map(({ id }) => id);
  const named = [{ name: primaryKeyNameOf(table), columns: table.primaryKey }, ...(table.indexes ?? [])];
  const found = all.find((one) =>
    ids
      ? ids.length === one.length && ids.every((id) => one.includes(id))
      : constraint && findNamed(named, constraint.text)?.columns === one,
  );
  if (found) return [found];
  const choices = all.map(
    (one) =>
      `(${columnsWithIds(table, one)
        .map((column) => column.name)
        .join(', ')})`,
  );
  const what = all.length === 1 && table.primaryKey ? 'the primary key' : 'a primary or unique key';
  throw source.error(
    key?.[0] ?? constraint ?? name,
    'BAD_ARGUMENT',
    `ON CONFLICT must name ${what}: ${choices.join(' or ')}.`,
  );
}

function sameKey(key: Key, fresh: NewRows, { table, outputs }: Stored): Expression {
  return and(
    columnsWithIds(table, key).map((column) =>
      compare(fresh.valueOf(column), '=', outputs[table.columns.indexOf(column)].value),
    ),
  );
}

/** In their order, the new rows that share no key with a stored row, nor with an earlier one of their own. */
function withoutConflicts(fresh: NewRows, keys: readonly Key[], newScan: () => Stored): Plan {
  const number = newColumn('row', BIGINT);
  const order = [{ column: number, descending: false, nullsFirst: false }];
  const calls = [{ column: number, name: 'row_number', args: [], frame: DEFAULT_FRAME }];
  let plan: Plan = { kind: 'window', input: fresh.plan, partition: [], keys: [], calls };
  const partitions = keys.map((key) => {
    const stored = newScan();
    plan = join('anti', plan, { ...stored.scan, position: undefined }, sameKey(key, fresh, stored));
    return columnsWithIds(stored.table, key).map(fresh.valueOf) as Column[];
  });
  for (const columns of partitions) {
    // A key with a NULL equals no other, so such a row gets a partition of its own.
    const apart = newColumn('apart', BIGINT);
    const value = caseOf([[or(columns.map(isNull)), number]], constant(0n, BIGINT));
    const input: Plan = {
      kind: 'project',
      input: plan,
      assignments: [...passOn(outputOf(plan)), { column: apart, value }],
    };
    plan = { kind: 'topN', input, partition: [...columns, apart], keys: order, count: 1 };
  }
  return { kind: 'sort', input: plan, keys: order };
}

/** Whether it says `SET c = excluded.c` of every column outside the key, so that the old row need not be read. */
function replacesWholeRows({ assignments, where }: Changes, { columns, primaryKey }: TableSchema): boolean {
  const others = columns.filter(({ id }) => !primaryKey?.includes(id));
  const isCopied = ({ name }: ColumnSchema): boolean =>
    assignments.some(
      ({ name: target, value }) =>
        value.kind === 'column' &&
        value.table?.text.toLowerCase() === 'excluded' &&
        [target, value.name].every(({ text }) => foldName(text) === foldName(name)),
    );
  return !where && assignments.length === others.length && others.every(isCopied);
}
