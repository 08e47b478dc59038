/** MERGE, as one join of its source and its target. Each pair takes the first clause that suits it. */

import { BOOLEAN, INTEGER, VARCHAR } from '@ordinaldb/columns';
import {
  and,
  caseOf,
  compare,
  constant,
  type Expression,
  FALSE,
  isNull,
  join,
  newColumn,
  not,
  or,
  outputOf,
  type Plan,
  passOn,
  TRUE,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { type ColumnSchema, visiblePart } from '@ordinaldb/storage';
import type { RowCommand } from '../command.ts';
import type { Merge, MergeClause } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { bindCondition } from './expression.ts';
import { bindFrom, sharedColumns } from './from.ts';
import { Namespace } from './namespace.ts';
import { filtered, flattened } from './relation.ts';
import { type Scope, tableScope } from './scope.ts';
import { defaultOf } from './stored-expressions.ts';
import {
  bindAssigned,
  bindAssignments,
  bindWrite,
  changedRow,
  columnsNamed,
  givenTo,
  type Stored,
  storedRows,
} from './targets.ts';

const beside = (input: Plan, column: ReturnType<typeof newColumn>, value: Expression): Plan => ({
  kind: 'project',
  input,
  assignments: [...passOn(outputOf(input)), { column, value }],
});

export function bindMerge(merge: Merge, context: Context): RowCommand {
  const { clauses } = merge;
  const stored = storedRows(merge, context);
  const { table, position } = stored;
  const source = bindFrom(merge.from, context);
  const shared = merge.using ? sharedColumns({ ...merge, type: 'inner' }, stored.names, source.names, context) : [];
  const both = Namespace.ofJoin(
    stored.names,
    source.names,
    shared.map(({ merged }) => merged),
  );
  const on = merge.on ? bindCondition(merge.on, tableScope(context, 'ON', both)) : and(shared.map(({ test }) => test));

  const hasSource = newColumn('source', BOOLEAN);
  const [keepsSource, keepsTarget] = ['source', 'target'].map((side) => clauses.some(({ rows }) => rows === side));
  const type = keepsSource ? (keepsTarget ? 'full' : 'left') : keepsTarget ? 'right' : 'inner';
  const pairs = join(type, beside(source.plan, hasSource, TRUE), stored.scan, flattened(on));
  const tests = {
    matched: and([not(isNull(position)), not(isNull(hasSource))]),
    source: isNull(position),
    target: isNull(hasSource),
  };
  const scopes = clauses.map(({ rows }) =>
    tableScope(context, 'MERGE', { matched: both, source: source.names, target: stored.names }[rows]),
  );
  const choice = caseOf(
    clauses.map(({ rows, when, action }, index) => [
      and([tests[rows], ...(when ? [bindCondition(when, scopes[index])] : [])]),
      constant(action === 'nothing' ? null : index, INTEGER),
    ]),
    constant(null, INTEGER),
  );

  const chosen = newColumn('clause', INTEGER);
  const isChosen = (index: number): Expression => compare(chosen, '=', constant(index, INTEGER));
  const rows = clauses.map((clause, index) =>
    context.source.blaming(clause, () => rowOf(clause, stored, source.names, scopes[index])),
  );
  const row = stored.outputs.map(({ value: old }, column) =>
    caseOf(
      rows.flatMap((values, index) =>
        values && values[column] !== old ? [[isChosen(index), values[column]] as const] : [],
      ),
      old,
    ),
  );
  const isDeletion = or(clauses.flatMap(({ action }, index) => (action === 'delete' ? isChosen(index) : FALSE)));
  const action = caseOf(
    clauses.map((clause, index) => [isChosen(index), constant(clause.action.toUpperCase(), VARCHAR)]),
    constant(null, VARCHAR),
  );
  // As in DuckDB, a bare name or `*` in RETURNING means the target's columns.
  const hiding = source.names.tableNames().map((name) => {
    const outputs = source.names.outputs({ ...merge, text: name });
    return Namespace.ofTable(
      name,
      outputs.map((output) => ({ ...output, hidden: true })),
    );
  });
  const others = hiding.reduce(
    (left, right) => Namespace.ofJoin(left, right),
    Namespace.ofTable(undefined, [{ name: 'merge_action', value: action, hidden: true }]),
  );
  const input = filtered(beside(pairs, chosen, choice), not(isNull(chosen)));
  return bindWrite(merge, { kind: 'merge', table, input, row, marks: [position, isDeletion], others }, context);
}

/** The row that a clause writes, if it writes one. */
function rowOf(clause: MergeClause, stored: Stored, source: Namespace, scope: Scope): Expression[] | undefined {
  if (clause.action === 'nothing' || clause.action === 'delete') return undefined;
  const { table } = stored;
  const { context } = scope;
  const { columns } = visiblePart(table);
  const paired = (
    targets: readonly ColumnSchema[],
    count: number,
    bind: (index: number) => Expression,
  ): Map<ColumnSchema, Expression> => {
    if (count === targets.length) return new Map(targets.map((target, index) => [target, bind(index)]));
    throw new OrdinalError(
      'SYNTAX',
      `Expected ${targets.length} values for table "${table.name}", but found ${count}.`,
    );
  };
  let given: Map<ColumnSchema, Expression>;
  if ('copies' in clause) {
    if (clause.rows === 'target') throw new OrdinalError('SYNTAX', 'A row with no match in the source needs SET.');
    const outputs = source.outputs();
    const names = outputs.map(({ name }) => ({ text: name, start: clause.start, end: clause.end }));
    const targets = clause.copies === 'byName' ? columnsNamed(names, table, context) : columns;
    given = paired(targets, outputs.length, (index) => givenTo(targets[index], outputs[index].value));
  } else if (clause.action === 'update') given = bindAssignments(clause.assignments, table, scope);
  else {
    const targets = clause.columns ? columnsNamed(clause.columns, table, context) : columns;
    given = paired(targets, clause.values.length, (index) => bindAssigned(clause.values[index], targets[index], scope));
  }
  if (clause.action === 'update') return changedRow(stored, given);
  return table.columns.map((column) => given.get(column) ?? defaultOf(column, context));
}
