/** The functions that stand in FROM. */

import {
  call,
  caseOf,
  coerce,
  compare,
  constant,
  type Expression,
  isNullLiteral,
  newColumn,
  type Plan,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { BIGINT, isInteger } from '@ordinaldb/storage';
import type { Table } from '../ast.ts';
import type { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { bindFiles, FILE_FUNCTIONS } from './files.ts';
import { ONE_ROW, type Relation } from './relation.ts';
import { constantScope } from './scope.ts';
import { Unnests } from './unnests.ts';

/**
 * Repeats each row of `input` for each row that the function gives for it, which spares a lateral join.
 * With `outer`, a row for which it gives none stays; `undefined` if the function cannot do that.
 */
export type Expansion = (input: Plan, outer: boolean) => Plan | undefined;

interface Generator {
  readonly values: readonly Expression[];
  /** Of each row, from 1. */
  position(): Expression;
  readonly expand: Expansion;
}

const [ZERO, ONE] = [constant(0n, BIGINT), constant(1n, BIGINT)];

function mismatch(name: string, args: readonly Expression[]): OrdinalError {
  return new OrdinalError('TYPE_MISMATCH', `The function ${name} does not take (${typeNames(args).join(', ')}).`);
}

function unnest(args: readonly Expression[]): Generator {
  if (args.length === 0) throw mismatch('unnest', args);
  const unnests = new Unnests();
  return {
    values: args.map((list) => unnests.add(list)),
    position: () => unnests.position(),
    expand: (input, outer) => unnests.plan(input, outer),
  };
}

function series(name: string, args: readonly Expression[]): Generator {
  if (args.length < 1 || args.length > 3 || !args.every((arg) => isInteger(arg.type) || isNullLiteral(arg)))
    throw mismatch(name, args);
  const [start, end, step = ONE] = (args.length === 1 ? [ZERO, ...args] : args).map((arg) => coerce(arg, BIGINT));
  const stop =
    name === 'range' ? call('subtract', [end, caseOf([[compare(step, '<', ZERO), constant(-1n, BIGINT)]], ONE)]) : end;
  const item = newColumn(name, BIGINT);
  return {
    values: [item],
    position: () => call('add', [call('divide_integers', [call('subtract', [item, start]), step]), ONE]),
    expand: (input, outer) => (outer ? undefined : { kind: 'series', input, start, stop, step, item }),
  };
}

const GENERATORS = new Map<string, (args: readonly Expression[]) => Generator>([
  ['unnest', unnest],
  ['generate_series', (args) => series('generate_series', args)],
  ['range', (args) => series('range', args)],
]);

export function bindTableFunction(
  table: Table & { kind: 'function' },
  context: Context,
): Relation & { expand?: Expansion } {
  const name = table.name.text.toLowerCase();
  if (FILE_FUNCTIONS.has(name)) return bindFiles(table, context);
  const generate = GENERATORS.get(name);
  if (!generate)
    throw new OrdinalError(
      'UNKNOWN_FUNCTION',
      `There is no table function "${name}".${suggest(name, [...GENERATORS.keys(), ...FILE_FUNCTIONS.keys()])}`,
    );
  if (table.options?.length) throw new OrdinalError('UNSUPPORTED', `A named argument of ${name} is not supported.`);
  const scope = constantScope(context, 'FROM');
  const { values, position, expand } = generate(table.args.map((arg) => bindExpression(arg, scope)));
  const outputs = [
    ...values.map((value) => ({ name, value })),
    ...(table.ordinality ? [{ name: 'ordinality', value: position() }] : []),
    // As in PostgreSQL, the alias of a function of one column also names that column.
    ...(table.alias && values.length === 1 ? [{ name: table.alias.text, value: values[0], hidden: true }] : []),
  ];
  return { plan: expand(ONE_ROW, false) as Plan, outputs, expand };
}
