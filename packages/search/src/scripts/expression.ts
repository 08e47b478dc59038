/**
 * Turns a script that reads `doc` into an expression of the engine, which then runs on vectors like any other.
 * Variables are replaced by their values, and an `if` becomes a CASE. A document with no value for a field gives none.
 *
 *   def n = doc['n'].value; if (n > 9) return 9; n * 2    =>    CASE WHEN n > 9 THEN 9 ELSE n * 2 END
 */

import { BIGINT, BOOLEAN, type DataType, DOUBLE, isInteger, isTemporal, VARCHAR } from '@ordinaldb/columns';
import {
  and,
  type Comparison,
  call,
  caseOf,
  cast,
  commonType,
  compare,
  constant,
  type Expression,
  isNull,
  NULL,
  not,
  or,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { withValues } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { type Json, ownMember, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { staticName } from './interpreter.ts';
import { CONSTANTS } from './library.ts';
import { readScript } from './script.ts';
import { BITS, type Block, type Node, REAL_TYPES, WHOLE_TYPES } from './syntax.ts';
import { fromJson } from './values.ts';

type Variables = ReadonlyMap<string, Expression>;
type Builder = (...args: Expression[]) => Expression;

/** Each use of a variable copies its value, so a short script could make a huge expression. */
const MOST_NODES = 2000;
const TYPES: Readonly<Record<string, DataType>> = { bigint: BIGINT, number: DOUBLE, string: VARCHAR, boolean: BOOLEAN };
const ARITHMETIC: Readonly<Record<string, string>> = { '+': 'add', '-': 'subtract', '*': 'multiply', '%': 'modulo' };

const real = (value: Expression): Expression =>
  cast(isTemporal(value.type) ? call('epoch_ms', [value]) : value, DOUBLE);
const whole = (value: Expression): Expression =>
  cast(isInteger(value.type) ? value : call('trunc', [real(value)]), BIGINT);

/** What `+=` and its kin store: the result, cast to the declared type or else to that of the old value. */
function castBack(result: Expression, old: Expression, type: string): Expression {
  if (!isInteger(old.type) || result.type.kind === 'varchar') return result;
  const bits = BITS[type];
  if (!bits) return whole(result);
  // Java stops a double at the ends of an int, and only then drops bits.
  const [least, greatest] = [-(2 ** 31), 2 ** 31 - 1].map((end) => constant(end, DOUBLE));
  const stopped = (value: Expression): Expression =>
    caseOf(
      [
        [compare(value, '<', least), least],
        [compare(value, '>', greatest), greatest],
      ],
      value,
    );
  const by = (name: string, value: Expression, halves: number): Expression =>
    call(name, [value, constant(BigInt(halves * 2 ** (bits - 1)), BIGINT)]);
  const rest = by('modulo', whole(isInteger(result.type) ? result : stopped(real(result))), 2);
  return by('subtract', by('modulo', by('add', rest, 3), 2), 1);
}

const named =
  (name: string): Builder =>
  (...args) =>
    call(name, args);
const ofReals =
  (name: string): Builder =>
  (...args) =>
    call(name, args.map(real));

const FUNCTIONS = new Map<string, Builder>([
  ...'floor ceil sqrt cbrt pow exp log10 sin cos tan asin acos atan atan2 abs'
    .split(' ')
    .map((name): [string, Builder] => [`Math.${name}`, ofReals(name)]),
  ['Math.log', ofReals('ln')],
  ['Math.log1p', (value) => call('ln', [call('add', [real(value), constant(1, DOUBLE)])])],
  ['Math.min', ofReals('least')],
  ['Math.max', ofReals('greatest')],
  ['Math.round', (value) => whole(call('floor', [call('add', [real(value), constant(0.5, DOUBLE)])]))],
  ['saturation', (value, pivot) => call('divide', [real(value), call('add', [real(value), real(pivot)])])],
]);

const METHODS = new Map<string, Builder>(
  Object.entries<Builder>({
    toLowerCase: named('lower'),
    toUpperCase: named('upper'),
    trim: named('trim'),
    length: named('length'),
    startsWith: named('starts_with'),
    endsWith: named('ends_with'),
    contains: named('contains'),
    toInstant: (date) => date,
    toEpochMilli: named('epoch_ms'),
    getMillis: named('epoch_ms'),
    getYear: named('year'),
    getMonthValue: named('month'),
    getDayOfMonth: named('day'),
    getHour: named('hour'),
    getMinute: named('minute'),
    doubleValue: real,
    longValue: whole,
    intValue: whole,
  }),
);

/** `given` are the variables that the place of the script provides, such as `_score`. */
export function scriptExpression(
  json: Json,
  context: Context,
  given: Readonly<Record<string, Expression>> = {},
): Expression {
  const { block, params, source } = readScript(json);
  const refuse = (what: string): Error =>
    source.refuse(`${what} is not supported in a script that reads documents.`, 'UNSUPPORTED');
  let nodeCount = 0;
  const count = (expression: Expression): void => {
    if (++nodeCount > MOST_NODES)
      throw source.refuse(`the script is larger than the limit of ${MOST_NODES} operations.`, 'LIMIT_EXCEEDED');
    expression.args.forEach(count);
  };

  const alike = (values: readonly Expression[]): Expression[] => {
    const type = commonType(values);
    if (!type) throw source.refuse('the script mixes values of types that do not go together.', 'TYPE_MISMATCH');
    return values.map((value) => (value === NULL ? constant(null, type) : cast(value, type)));
  };
  const truth = (value: Expression): Expression => {
    if (value.type.kind !== 'boolean') throw source.refuse('a condition must be true or false.', 'TYPE_MISMATCH');
    return value;
  };
  const choice = (test: Expression, ...results: Expression[]): Expression => {
    const [ifTrue, ifFalse] = alike(results);
    return caseOf([[truth(test), ifTrue]], ifFalse);
  };
  const converted = (value: Expression, type: string): Expression =>
    WHOLE_TYPES.includes(type) ? whole(value) : REAL_TYPES.includes(type) ? real(value) : value;
  const fixed = (value: unknown): Expression => {
    if (value !== null && !TYPES[typeof value]) throw refuse('a list or a map');
    return value === null ? NULL : constant(value as string, TYPES[typeof value]);
  };

  const fieldNamed = (node: Node): string => {
    const { kind, value } = expression(node, new Map()) as Expression & { value?: unknown };
    if (kind !== 'constant' || typeof value !== 'string') throw refuse('a field whose name is computed');
    return value;
  };
  /** The least value of `doc['name']`, whole numbers as longs and others as doubles, and how many it has. */
  const docValues = (node: Node | undefined): { value: Expression; size: Expression } | undefined => {
    if (node?.kind !== 'member' || node.target.kind !== 'name' || node.target.name !== 'doc') return undefined;
    const name = fieldNamed(node.key);
    const found = context.mapping.field(name, source);
    if (!found) throw source.refuse(`there is no field ${quote(name)}.`, 'BAD_VALUE');
    const { value: all, type } = withValues(found, source);
    const least = all.type.kind === 'list' ? call('list_min', [all]) : all;
    const value = type.name !== 'number' ? least : isInteger(least.type) ? whole(least) : real(least);
    return { value, size: choice(isNull(least), fixed(0n), all === least ? fixed(1n) : call('length', [all])) };
  };
  const parameter = (node: Node, variables: Variables): unknown => {
    if (node.kind === 'name') return node.name === 'params' ? params : undefined;
    const owner = node.kind === 'member' ? parameter(node.target, variables) : undefined;
    if (owner === undefined || node.kind !== 'member') return undefined;
    const key = expression(node.key, variables);
    if (key.kind !== 'constant') throw refuse('a parameter whose name is computed');
    if (key.value === '_source') throw refuse('params._source');
    return (Array.isArray(owner) ? owner[Number(key.value)] : ownMember(owner, String(key.value))) ?? null;
  };

  /** A builder that takes any number leaves the count to the catalog. */
  const applied = (name: string, build: Builder, args: readonly Expression[]): Expression => {
    if (build.length > 0 && build.length !== args.length)
      throw source.refuse(`${name} has the wrong number of arguments.`, 'TYPE_MISMATCH');
    return build(...args);
  };

  const method = (target: Node, name: string, args: readonly Expression[], variables: Variables): Expression => {
    const values = docValues(target);
    if (values && name === 'getValue') return values.value;
    if (values && /^(size|getLength)$/.test(name)) return values.size;
    if (values && /^(is|get)Empty$/.test(name)) return isNull(values.value);
    const build = values ? undefined : METHODS.get(name);
    if (!build) throw source.unknown('method', name, values ? ['value', 'size', 'isEmpty'] : [...METHODS.keys()]);
    return applied(name, build, [expression(target, variables), ...args]);
  };

  const binary = (operator: string, left: Expression, right: Expression): Expression => {
    if (operator === '&&' || operator === '||') return (operator === '&&' ? and : or)([truth(left), truth(right)]);
    if (operator === '?:') return call('coalesce', alike([left, right]));
    if (operator === '+' && [left, right].some((side) => side !== NULL && side.type.kind === 'varchar'))
      return choice(
        or([isNull(left), isNull(right)]),
        NULL,
        call('concat', [cast(left, VARCHAR), cast(right, VARCHAR)]),
      );
    if ((left === NULL || right === NULL) && /^[=!]=$/.test(operator))
      return (operator === '==' ? isNull : (value: Expression) => not(isNull(value)))(left === NULL ? right : left);
    const [first, second] = alike([left, right]);
    if (operator === '/')
      return isInteger(first.type) ? call('divide_integers', [first, second]) : ofReals('divide')(first, second);
    if (operator in ARITHMETIC) return call(ARITHMETIC[operator], [first, second]);
    return compare(first, (operator === '==' ? '=' : operator === '!=' ? '<>' : operator) as Comparison, second);
  };

  function expression(node: Node, variables: Variables): Expression {
    const of = (part: Node): Expression => expression(part, variables);
    switch (node.kind) {
      case 'literal':
        return fixed(node.value);
      case 'name': {
        const value = variables.get(node.name);
        if (!value) throw source.unknown('variable', node.name, ['doc', 'params', ...variables.keys()]);
        count(value);
        return value;
      }
      case 'member': {
        const key = node.key.kind === 'literal' ? String(node.key.value) : '';
        const known = CONSTANTS.get(staticName(node.target, key)) ?? parameter(node, variables);
        if (known !== undefined) return fixed(fromJson(known));
        return (
          docValues(node)?.value ??
          method(node.target, `get${key.slice(0, 1).toUpperCase()}${key.slice(1)}`, [], variables)
        );
      }
      case 'call': {
        const name = staticName(node.target, node.name);
        if (name === 'doc.containsKey' && node.args.length === 1)
          return fixed(context.mapping.variants(fieldNamed(node.args[0]), source).length > 0);
        const build = FUNCTIONS.get(name);
        if (build) return applied(name, build, node.args.map(of));
        if (!node.target || name.startsWith('Math.')) throw source.unknown('function', name, [...FUNCTIONS.keys()]);
        return method(node.target, node.name, node.args.map(of), variables);
      }
      case 'unary':
        return node.operator === '!'
          ? not(truth(of(node.operand)))
          : binary(node.operator, fixed(0n), of(node.operand));
      case 'binary':
        return binary(node.operator, of(node.left), of(node.right));
      case 'conditional':
        return choice(of(node.test), of(node.ifTrue), of(node.ifFalse));
      case 'cast':
        return converted(of(node.operand), node.type);
      default:
        throw refuse(node.kind === 'assign' ? 'an assignment inside an expression' : `a ${node.kind}`);
    }
  }

  const declaredTypes = new Map<string, string>();
  const result = ([first, ...rest]: Block, variables: Variables, depth = 0): Expression => {
    checkDepth(source, depth, 4 * LIMITS.queryDepth);
    count(NULL);
    const next = (block: Block, known = variables): Expression => result([...block, ...rest], known, depth + 1);
    if (!first) return NULL;
    if (first.kind === 'if') return choice(expression(first.test, variables), next(first.ifTrue), next(first.ifFalse));
    if (first.kind === 'declare') {
      declaredTypes.set(first.name, first.type);
      return next([], new Map(variables).set(first.name, converted(expression(first.value, variables), first.type)));
    }
    if (!('value' in first)) throw refuse('a loop');
    const { value } = first;
    if (first.kind === 'return' || value.kind !== 'assign' || value.target.kind !== 'name')
      return expression(value, variables);
    const [old, operand] = [value.target, value.value].map((part) => expression(part, variables));
    const type = declaredTypes.get(value.target.name) ?? 'def';
    const changed = value.operator
      ? castBack(binary(value.operator, old, operand), old, type)
      : converted(operand, type);
    return next([], new Map(variables).set(value.target.name, changed));
  };

  try {
    return result(block, new Map(Object.entries(given)));
  } catch (error) {
    const isOfCatalog = error instanceof OrdinalError && !('status' in error);
    throw isOfCatalog ? source.refuse(`cannot compile the script. ${error.message}`, 'TYPE_MISMATCH') : error;
  }
}

/** The same, of a script that must give a number. */
export function scriptNumber(json: Json, context: Context, given?: Readonly<Record<string, Expression>>): Expression {
  const value = scriptExpression(json, context, given);
  if (['varchar', 'boolean'].includes(value.type.kind))
    throw json.refuse('the script must give a number.', 'TYPE_MISMATCH');
  return real(value);
}
