/** PIVOT is a GROUP BY with a filtered aggregate for each new column, and UNPIVOT repeats each row for each old one. */

import { BIGINT, VARCHAR } from '@ordinaldb/columns';
import {
  and,
  caseOf,
  columnsOf,
  compare,
  constant,
  type Expression,
  freeColumns,
  isAggregate,
  isNull,
  NULL,
  newColumn,
  not,
  type Plan,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import type { Node, Pivot, PivotKey, Select, SelectItem, Unpivot } from '../ast.ts';
import { mapNodes, nodesOf } from '../nodes.ts';
import type { Span } from '../source.ts';
import { choice } from './calls.ts';
import { explicitCast } from './casts.ts';
import { spreadItems } from './column-patterns.ts';
import type { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { bindFrom, type From } from './from.ts';
import { bindQuery } from './query.ts';
import { checkWidth, filtered, type Output, projected, type Relation, relationOver } from './relation.ts';
import { constantScope, tableScope } from './scope.ts';
import { bindSelect } from './select.ts';
import { expandStar } from './star.ts';
import { bindConstant } from './values.ts';

/** A value of a key: what it calls its columns, and the test of its rows. */
interface Heading {
  readonly name: string;
  readonly tests: readonly Node[];
}

const spanOf = ({ start, end }: Span): Span => ({ start, end });
const partsOf = (node: Node): readonly Node[] => (node.kind === 'row' ? node.items : [node]);
const namesIn = (part: unknown): string[] => nodesOf(part, 'column').map(({ name }) => foldName(name.text));

export function bindPivot(pivot: Pivot, context: Context): Relation {
  const span = spanOf(pivot);
  const from = bindFrom(pivot.from, context);
  const counting: SelectItem = { kind: 'item', value: { kind: 'call', name: 'count', args: [], ...span }, ...span };
  const aggregates = pivot.aggregates.length > 0 || pivot.keys.length === 0 ? pivot.aggregates : [counting];
  const used = namesIn([pivot.keys.map(({ value }) => value), aggregates]);
  const groups: SelectItem[] =
    pivot.groups?.map((name) => ({
      kind: 'item',
      value: { kind: 'column', name, ...spanOf(name) },
      ...spanOf(name),
    })) ??
    from.names
      .outputs()
      .filter(({ name }) => (pivot.keys.length > 0 || aggregates.length === 0) && !used.includes(foldName(name)))
      .map(({ name, value }) => ({
        kind: 'item',
        value: { kind: 'bound', value, ...span },
        alias: { text: name, ...span },
        ...span,
      }));

  let headings: Heading[] = [{ name: '', tests: [] }];
  for (const [index, key] of pivot.keys.entries()) {
    const own = context.within(key.value, () => headingsOf(key, from, context));
    checkWidth(headings.length * own.length * aggregates.length);
    headings = headings.flatMap((outer) =>
      own.map(({ name, tests }) => ({
        name: index > 0 ? `${outer.name}_${name}` : name,
        tests: [...outer.tests, ...tests],
      })),
    );
  }
  const cells = headings.flatMap(({ name, tests }) =>
    aggregates.map((item): SelectItem => {
      if (tests.length === 0) return item;
      const suffix = item.alias?.text ?? (aggregates.length > 1 ? context.source.excerpt(item) : undefined);
      const value = mapNodes(item.value, (node) => {
        if (node.kind !== 'call' || node.over || !isAggregate(node.name)) return undefined;
        const operands = node.filter ? [...tests, node.filter] : tests;
        return { ...node, filter: operands.length > 1 ? { kind: 'and', operands, ...span } : operands[0] };
      });
      return { ...item, value, alias: { text: suffix ? `${name}_${suffix}` : name, ...span } };
    }),
  );
  const idle = aggregates.find((item) => !containsAggregate(item.value));
  if (idle) throw context.source.error(idle, 'SYNTAX', 'PIVOT needs an aggregate here.');
  if (groups.length + cells.length === 0)
    throw new OrdinalError('BAD_VALUE', 'This PIVOT has no groups and finds no values, so it has no columns.');
  const select: Select = {
    kind: 'select',
    items: [...groups, ...cells],
    groupBy: groups.length > 0 ? [groups.map(({ value }) => value)] : undefined,
    ...span,
  };
  return bindSelect(select, context, from);
}

const containsAggregate = (node: Node): boolean =>
  nodesOf(node, 'call').some(({ name, args }) => isAggregate(name) || args.some(containsAggregate));

function headingsOf({ value: key, listed, query }: PivotKey, from: From, context: Context): Heading[] {
  const span = spanOf(key);
  const keys = partsOf(key);
  if (listed) {
    return listed.map(({ value, alias }) => {
      // A bare name stands for its text.
      const parts = partsOf(value).map(
        (part): Node => (part.kind === 'column' ? { kind: 'string', text: part.name.text, ...spanOf(part) } : part),
      );
      if (parts.length !== keys.length)
        throw context.source.error(value, 'SYNTAX', `Expected ${keys.length} values, but found ${parts.length}.`);
      const texts = parts.map(
        (input) =>
          bindConstant(
            { kind: 'cast', input, type: VARCHAR, orNull: false, ...spanOf(input) },
            constantScope(context, 'PIVOT'),
          ).value ?? 'NULL',
      );
      const tests = parts.map(
        (right, index): Node => ({ kind: 'notDistinct', left: keys[index], right, ...spanOf(right) }),
      );
      return { name: alias?.text ?? texts.join('_'), tests };
    });
  }
  const { plan, outputs } = query
    ? bindQuery(query, context)
    : { plan: from.plan, outputs: [{ value: bindExpression(key, tableScope(context, 'PIVOT', from.names)) }] };
  if (outputs.length !== 1) throw new OrdinalError('SYNTAX', 'This subquery must have 1 column.');
  const left: Node = { kind: 'cast', input: key, type: VARCHAR, orNull: false, ...span };
  return distinctTexts(plan, outputs[0].value, query !== undefined, span, context).map((text) => ({
    name: text,
    tests: [{ kind: 'compare', operator: '=', left, right: { kind: 'string', text, ...span }, ...span }],
  }));
}

/** Runs a query of its own, since a statement's columns must be known before it starts. NULL gets no column. */
function distinctTexts(
  input: Plan,
  value: Expression,
  keepsOrder: boolean,
  { start }: Span,
  context: Context,
): string[] {
  const [key, text] = [newColumn('key', value.type), newColumn('text', VARCHAR)];
  const rows = filtered(input, not(isNull(value)));
  const keys = [{ column: key, value }];
  const distinct: Plan = keepsOrder
    ? { kind: 'project', input: rows, assignments: keys }
    : { kind: 'aggregate', input: rows, keys, calls: [] };
  const texts: Plan = {
    kind: 'project',
    input: distinct,
    assignments: [{ column: text, value: explicitCast(key, VARCHAR, false) }],
  };
  const ordered: Plan = keepsOrder
    ? texts
    : { kind: 'sort', input: texts, keys: [{ column: text, descending: false, nullsFirst: false }] };
  let plan: Plan = { kind: 'limit', input: ordered, count: MAX_COLUMNS + 1, offset: 0 };
  for (let named = context.namedQuery; named; named = named.earlier) {
    if (!named.around)
      throw new OrdinalError('UNSUPPORTED', 'In a recursive query, PIVOT needs its values listed with IN.');
    plan = named.around(plan);
  }
  if (freeColumns(plan).length > 0)
    throw new OrdinalError('UNSUPPORTED', 'A PIVOT that reads an outer query needs its values listed with IN.');
  context.parameters.noteClock();
  const found = context.catalog.firstColumnOf(plan, `${start} ${context.source.text}`) as string[];
  checkWidth(found.length);
  return [...new Set(found)];
}

export function bindUnpivot({ from: table, items, label, values, keepsNulls }: Unpivot, context: Context): Relation {
  const from = bindFrom(table, context);
  const scope = tableScope(context, 'UNPIVOT', from.names);
  const used = new Set<string>();
  const entries = spreadItems(items, scope).flatMap((item) => {
    if (item.kind === 'star')
      return expandStar(item, scope).map(({ name, value }) => used.add(foldName(name)) && { name, cells: [value] });
    // A text stands for the column of that name.
    const parts = partsOf(item.value).map(
      (part): Node => (part.kind === 'string' ? { kind: 'column', name: part, ...spanOf(part) } : part),
    );
    const cells = parts.map((part) => bindExpression(part, scope));
    const read = new Set(columnsOf(cells).map(({ id }) => id));
    const names = parts.map(
      (_, index) =>
        from.names
          .outputs()
          .find(({ value }) => value.kind === 'column' && columnsOf([cells[index]])[0]?.id === value.id)?.name ??
        namesIn(parts[index])[0],
    );
    if (names.includes(undefined as never)) throw context.source.error(item, 'SYNTAX', 'UNPIVOT needs a column here.');
    for (const { name, value } of from.names.outputs())
      if (value.kind === 'column' ? read.has(value.id) : cells.includes(value)) used.add(foldName(name));
    return { name: item.alias?.text ?? names.join('_'), cells };
  });
  const names = values?.map(({ text }) => text) ?? ['value'];
  if (entries.some(({ cells }) => cells.length !== names.length))
    throw new OrdinalError(
      'SYNTAX',
      `Each entry of this UNPIVOT must have ${names.length} ${names.length === 1 ? 'column' : 'columns'}.`,
    );

  const item = newColumn('entry', BIGINT);
  const [start, stop, step] = [0, entries.length - 1, 1].map((number) => constant(BigInt(number), BIGINT));
  const isEntry = (index: number): Expression => compare(item, '=', constant(BigInt(index), BIGINT));
  const outputs: Output[] = [
    ...from.names.outputs().filter(({ name }) => !used.has(foldName(name))),
    {
      name: label?.text ?? 'name',
      value: caseOf(
        entries.map(({ name }, index) => [isEntry(index), constant(name, VARCHAR)]),
        constant(null, VARCHAR),
      ),
    },
    ...names.map((name, at) => ({
      name,
      value: choice(
        entries.map(({ cells }, index) => [isEntry(index), cells[at]]),
        NULL,
        'UNPIVOT',
      ),
    })),
  ];
  const rows = relationOver(projected({ kind: 'series', input: from.plan, start, stop, step, item }, outputs), outputs);
  const tests = rows.outputs.slice(-names.length).map(({ value }) => not(isNull(value)));
  return keepsNulls ? rows : { ...rows, plan: filtered(rows.plan, and(tests)) };
}
