/** Every scalar function by name. A `Call` carries the name alone, so that plans can be posted to workers. */

import { typeName } from '@ordinaldb/columns';
import { assert, OrdinalError } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import { coerce, isNullLiteral } from '../coercion.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { BINARY } from './binary.ts';
import { CONDITIONALS } from './conditionals.ts';
import { DATES } from './dates.ts';
import { DIGESTS } from './digests.ts';
import { ENUMS } from './enums.ts';
import { FORMATS } from './format/functions.ts';
import type { Functions, ScalarFunction } from './function.ts';
import { INTEGERS } from './integers.ts';
import { JSON_BUILDING } from './json/build.ts';
import { JSON_EDITING } from './json/edit.ts';
import { JSON_EXTRACTION } from './json/extract.ts';
import { JSONB } from './json/jsonb.ts';
import { SOURCE_FIELD } from './json/source-field.ts';
import { LISTS } from './lists/functions.ts';
import { LAMBDAS } from './lists/lambdas.ts';
import { LIST_MEASURES } from './lists/measures.ts';
import { LIST_SETS } from './lists/sets.ts';
import { MATCH } from './match.ts';
import { MATHS } from './maths.ts';
import { REGEXPS } from './regexp/functions.ts';
import { ROUNDING } from './rounding.ts';
import { SEARCH } from './search/functions.ts';
import { SEQUENCES } from './sequences.ts';
import { TEXT_BUILDING } from './text/building.ts';
import { DISTANCES } from './text/distances.ts';
import { ESCAPES } from './text/escapes.ts';
import { LETTERS } from './text/letters.ts';
import { LIKE } from './text/like.ts';
import { TEXT_POSITIONS } from './text/positions.ts';
import { UUIDS } from './uuids.ts';

const FAMILIES = [
  ARITHMETIC,
  BINARY,
  CONDITIONALS,
  DATES,
  DIGESTS,
  DISTANCES,
  ENUMS,
  ESCAPES,
  FORMATS,
  INTEGERS,
  JSON_BUILDING,
  JSON_EDITING,
  JSONB,
  JSON_EXTRACTION,
  LAMBDAS,
  LETTERS,
  LIKE,
  LISTS,
  LIST_MEASURES,
  LIST_SETS,
  MATCH,
  MATHS,
  REGEXPS,
  ROUNDING,
  SEARCH,
  SEQUENCES,
  SOURCE_FIELD,
  TEXT_BUILDING,
  TEXT_POSITIONS,
  UUIDS,
];

const FUNCTIONS = new Map<string, ScalarFunction>();
const writtenNames = new Map<string, string>();

/** Each name that SQL may call, with the name under which the catalog lists that function. */
export const SQL_FUNCTION_NAMES: ReadonlyMap<string, string> = writtenNames;

export function addFunctions(family: Functions): void {
  for (const [name, definition] of Object.entries(family)) {
    assert(!FUNCTIONS.has(name), `only one function is named ${name}`);
    FUNCTIONS.set(name, definition);
    if (!definition.internal)
      for (const written of [name, ...(definition.aliases ?? [])]) writtenNames.set(written, name);
  }
}

FAMILIES.forEach(addFunctions);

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
