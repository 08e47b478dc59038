/** Every scalar function by name. A `Call` carries the name alone, so that plans can be posted to workers. */

import { typeName } from '@ordinaldb/columns';
import { assert, OrdinalError } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import { coerce, isNullLiteral } from '../coercion.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BINARY } from './binary.ts';
import { CONDITIONALS } from './conditionals.ts';
import { DATES } from './dates.ts';
import { ENUMS } from './enums.ts';
import type { ScalarFunction } from './function.ts';
import { JSON_BUILDING } from './json/build.ts';
import { JSON_EDITING } from './json/edit.ts';
import { JSON_EXTRACTION } from './json/extract.ts';
import { SOURCE_FIELD } from './json/source-field.ts';
import { LIKE } from './like.ts';
import { LISTS } from './lists.ts';
import { MATCH } from './match.ts';
import { MATHS } from './maths.ts';
import { REGEXPS } from './regexps.ts';
import { ROUNDING } from './rounding.ts';
import { SEARCH } from './search/functions.ts';
import { STRINGS } from './strings.ts';
import { UUIDS } from './uuids.ts';

const FAMILIES = [
  ARITHMETIC,
  BINARY,
  CONDITIONALS,
  DATES,
  ENUMS,
  JSON_BUILDING,
  JSON_EDITING,
  JSON_EXTRACTION,
  LIKE,
  LISTS,
  MATCH,
  MATHS,
  REGEXPS,
  ROUNDING,
  SEARCH,
  SOURCE_FIELD,
  STRINGS,
  UUIDS,
];

const FUNCTIONS = new Map(FAMILIES.flatMap((family) => Object.entries(family)));

/** Each name that SQL may call, with the name under which the catalog lists that function. */
export const SQL_FUNCTION_NAMES: ReadonlyMap<string, string> = new Map(
  [...FUNCTIONS].flatMap(([name, { aliases = [], internal }]) =>
    internal ? [] : [name, ...aliases].map((written) => [written, name]),
  ),
);

export function scalarFunction(name: string): ScalarFunction | undefined {
  return FUNCTIONS.get(name);
}

/** The types of some arguments, for a message. */
export function typeNames(args: readonly Expression[]): string[] {
  return args.map((arg) => (isNullLiteral(arg) ? 'NULL' : typeName(arg.type)));
}

/** Calls a function, with the casts that its arguments need. */
export function call(name: string, args: readonly Expression[]): Expression {
  const definition = FUNCTIONS.get(name);
  assert(definition, `there is a function ${name}`);
  const signature = definition.resolve(args);
  if (!signature)
    throw new OrdinalError('TYPE_MISMATCH', `The function ${name} does not take (${typeNames(args).join(', ')}).`);
  const node: Call = {
    kind: 'call',
    name,
    type: signature.returns,
    args: args.map((arg, index) => coerce(arg, signature.parameters[index])),
  };
  // Refuses a bad constant, such as a pattern, before anything runs.
  definition.implement(node);
  return node;
}
