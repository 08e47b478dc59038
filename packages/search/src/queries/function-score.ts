/** The queries that compute scores from fields. */

import { BOOLEAN, DOUBLE, FLOAT, VARCHAR } from '@ordinaldb/columns';
import {
  and,
  call,
  caseOf,
  cast,
  compare,
  constant,
  distanceTo,
  type Expression,
  failWith,
  hashFraction,
  isNull,
  listSummary,
  not,
  or,
  TRUE,
} from '@ordinaldb/exec';
import { parseDuration } from '../dates/math.ts';
import { dateNotation, readInstant } from '../dates/notation.ts';
import { asNumber } from '../fields/field-type.ts';
import { distanceFrom, readDistance } from '../fields/geo-point.ts';
import { orElse, requireType, withValues } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { type Json, type Members, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { scriptExpression, scriptNumber } from '../scripts/expression.ts';
import { type Clause, NOTHING, scoreOf, unscored } from './clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from './compiler.ts';

type ScoreFunction = (body: Json, context: Context, score: Expression) => Expression;

const operator = (name: string) => (left: Expression, right: Expression | number) =>
  call(name, [left, typeof right === 'number' ? scoreOf(right) : right]);
const [add, subtract, multiply, divide, greatest, least] = [
  'add',
  'subtract',
  'multiply',
  'divide',
  'greatest',
  'least',
].map(operator);
const summary = (name: string, values: Expression): Expression =>
  values.type.kind !== 'list'
    ? values
    : name === 'min' || name === 'max'
      ? call(`list_${name}`, [values])
      : listSummary(name as 'sum', values);

const MODIFIERS: Readonly<Record<string, (value: Expression) => Expression>> = {
  none: (value) => value,
  log: (value) => call('log10', [value]),
  log1p: (value) => call('log10', [add(value, 1)]),
  log2p: (value) => call('log10', [add(value, 2)]),
  ln: (value) => call('ln', [value]),
  ln1p: (value) => call('ln', [add(value, 1)]),
  ln2p: (value) => call('ln', [add(value, 2)]),
  square: (value) => multiply(value, value),
  sqrt: (value) => call('sqrt', [value]),
  reciprocal: (value) => divide(scoreOf(1), value),
};

/** Fails the search at a row whose score is missing or negative. */
function checked(value: Expression, place: Json): Expression {
  const problem = place.remark(
    'a document has no value for this, or it gives a score below 0. Give "missing", or filter.',
  );
  const isValid = and([compare(value, '>=', scoreOf(0)), not(call('isnan', [value]))]);
  return caseOf([[isValid, value]], failWith(value, problem));
}

const fieldValueFactor: ScoreFunction = (body, { mapping }) => {
  const members = body.members(['field', 'factor', 'modifier', 'missing']);
  const name = body.required('field', members.field);
  const found = mapping.field(name.string(), name);
  if (!found && !members.missing) throw name.refuse(`there is no field ${quote(name.string())}.`, 'BAD_VALUE');
  const field = found && withValues(found, name);
  if (field) requireType(field, ['number', 'date', 'boolean'], name, 'field_value_factor');
  const value = field ? cast(asNumber(summary('min', field.value)), DOUBLE) : constant(null, DOUBLE);
  const modify = MODIFIERS[members.modifier?.choice(Object.keys(MODIFIERS)) ?? 'none'];
  const scaled = multiply(
    members.missing ? orElse(value, members.missing.number()) : value,
    Math.fround(members.factor?.number() ?? 1),
  );
  return checked(modify(scaled), body);
};

/** How far a field's value is from an origin, and the reader of lengths in that field's unit. */
function distanceIn(
  name: string,
  options: Json,
  origin: Json | undefined,
  mode: string,
  context: Context,
  roundUp = false,
) {
  const found = context.mapping.field(name, options);
  if (!found) throw options.refuse(`there is no field ${quote(name)}.`, 'BAD_VALUE');
  const field = withValues(found, options);
  requireType(field, ['number', 'date', 'geo_point'], options, 'a distance');
  if (field.type.name === 'geo_point')
    return {
      distance: summary(mode, distanceFrom(field.value, options.required('origin', origin))),
      lengthOf: readDistance,
    };
  const isDate = field.type.name === 'date';
  const centre = isDate
    ? readInstant(origin ?? options.holding('now'), dateNotation(context.now, field), roundUp)
    : options.required('origin', origin).number();
  const lengthOf = (json: Json): number => {
    const length = !isDate ? json.number(0) : json.text() === '0' ? 0 : parseDuration(json.text());
    if (length === undefined) throw json.expected('a duration such as "10d"', 'BAD_VALUE');
    return length;
  };
  return { distance: summary(mode, distanceTo(field.value, centre)), lengthOf };
}

/** `curve` is 1 at 0, and `decay` at 1. A document with no value scores 1. */
function decaying(curve: (distance: Expression, decay: number) => Expression): ScoreFunction {
  return (body, context) => {
    const [name, options] = body.only('field', ['multi_value_mode']);
    const mode =
      new Map(body.entries()).get('multi_value_mode')?.choice(['min', 'max', 'avg', 'sum', 'median']) ?? 'min';
    const members = options.members(['origin', 'scale', 'offset', 'decay']);
    const { distance, lengthOf } = distanceIn(name, options, members.origin, mode, context);
    const [scale, decay] = [lengthOf(options.required('scale', members.scale)), members.decay?.number() ?? 0.5];
    if (!(scale > 0 && decay > 0 && decay < 1))
      throw options.refuse('"scale" must be above 0, and "decay" between 0 and 1.', 'BAD_VALUE');
    const beyond = greatest(subtract(orElse(distance, 0), members.offset ? lengthOf(members.offset) : 0), 0);
    return curve(divide(beyond, scale), decay);
  };
}

const FUNCTIONS = {
  field_value_factor: fieldValueFactor,
  gauss: decaying((distance, decay) => call('exp', [multiply(multiply(distance, distance), Math.log(decay))])),
  exp: decaying((distance, decay) => call('exp', [multiply(distance, Math.log(decay))])),
  linear: decaying((distance, decay) => greatest(add(multiply(distance, decay - 1), 1), 0)),
  random_score(body, { mapping }) {
    const { seed, field: name } = body.members(['seed', 'field']);
    const field = name && mapping.field(name.string(), name);
    if (name && !field) throw name.refuse(`there is no field ${quote(name.string())}.`, 'BAD_VALUE');
    const text = field ? orElse(cast(summary('min', field.value), VARCHAR), '') : mapping.metadata('_id');
    return hashFraction(call('concat', [constant(seed?.text() ?? String(Math.random()), VARCHAR), text]), 0);
  },
  script_score: (body, context, score) =>
    checked(scriptNumber(body.required('script', body.members(['script']).script), context, { _score: score }), body),
} satisfies Record<string, ScoreFunction>;

const FUNCTION_KEYS = ['weight', ...(Object.keys(FUNCTIONS) as (keyof typeof FUNCTIONS)[])] as const;

interface Weighted {
  readonly test: Expression;
  readonly value: Expression;
  readonly weight: number;
}

/** The functions whose filters a document passes, as one number, which is 1 if it passes none. */
function combined(functions: readonly Weighted[], mode: string): Expression {
  const fold = (join: typeof add, neutral: number, part: (each: Weighted) => Expression): Expression =>
    functions
      .map((each) => caseOf([[each.test, part(each)]], scoreOf(neutral)))
      .reduce((all, next) => join(all, next), scoreOf(neutral));
  const scored = ({ value }: Weighted): Expression => value;
  if (mode === 'first')
    return caseOf(
      functions.map(({ test, value }) => [test, value]),
      scoreOf(1),
    );
  if (mode === 'multiply') return fold(multiply, 1, scored);
  if (mode === 'min' || mode === 'max') {
    const extreme = mode === 'min' ? fold(least, Infinity, scored) : fold(greatest, -Infinity, scored);
    return caseOf([[or(functions.map(({ test }) => test)), extreme]], scoreOf(1));
  }
  const [total, weights] = [fold(add, 0, scored), fold(add, 0, ({ weight }) => scoreOf(weight))];
  return caseOf([[compare(weights, '<>', scoreOf(0)), mode === 'avg' ? divide(total, weights) : total]], scoreOf(1));
}

const BOOST_MODES: Readonly<Record<string, (score: Expression, factor: Expression) => Expression>> = {
  multiply,
  replace: (_, factor) => factor,
  sum: add,
  avg: (score, factor) => divide(add(score, factor), 2),
  max: greatest,
  min: least,
};

function atLeast(clause: Clause, least: Json | undefined): Clause {
  if (!least) return clause;
  const isEnough = compare(cast(clause.score, FLOAT), '>=', constant(Math.fround(least.number()), FLOAT));
  return { ...clause, test: and([clause.test, caseOf([[clause.test, isEnough]], constant(false, BOOLEAN))]) };
}

export const functionScore: QueryCompiler = (body, context, inner) => {
  const members = body.members([
    'query',
    'functions',
    'score_mode',
    'boost_mode',
    'max_boost',
    'min_score',
    ...FUNCTION_KEYS,
    ...COMMON_KEYS,
  ]);
  const clause = members.query ? inner(members.query) : unscored(TRUE);
  const read = (place: Json, own: Members<[...typeof FUNCTION_KEYS, 'filter']>): Weighted => {
    const [kind, other] = FUNCTION_KEYS.filter((key) => key !== 'weight').filter((key) => own[key]);
    if (other || !(kind || own.weight)) throw place.refuse('expected one function, or a weight.');
    const weight = own.weight?.number(0) ?? 1;
    const value = kind ? FUNCTIONS[kind](own[kind] as Json, context, clause.score) : scoreOf(1);
    return { test: own.filter ? inner(own.filter).test : TRUE, value: multiply(value, weight), weight };
  };
  const hasOwn = FUNCTION_KEYS.some((key) => members[key]);
  if (hasOwn && members.functions) throw body.refuse('give "functions" or one function, not both.');
  const functions = hasOwn
    ? [read(body, members)]
    : (members.functions?.items(LIMITS.queryDepth) ?? []).map((item) =>
        read(item, item.members(['filter', ...FUNCTION_KEYS])),
      );
  const mode = members.score_mode?.choice(['multiply', 'sum', 'avg', 'first', 'max', 'min']) ?? 'multiply';
  // A lone function with no filter is taken as it is, weight and all.
  const factor = combined(functions, functions.length === 1 && functions[0].test === TRUE ? 'first' : mode);
  const join = BOOST_MODES[members.boost_mode?.choice(Object.keys(BOOST_MODES)) ?? 'multiply'];
  // The boost is of the query, before the functions are applied.
  const { score } = finished(clause, { boost: members.boost }, context);
  const total =
    functions.length === 0
      ? score
      : join(score, members.max_boost ? least(factor, members.max_boost.number()) : factor);
  return finished(atLeast({ ...clause, score: total }, members.min_score), { _name: members._name }, context);
};

export const scriptScore: QueryCompiler = (body, context, inner) => {
  const {
    query,
    script,
    min_score: minimum,
    boost,
    _name,
  } = body.members(['query', 'script', 'min_score', ...COMMON_KEYS]);
  const clause = inner(body.required('query', query));
  const score = checked(scriptNumber(body.required('script', script), context, { _score: clause.score }), body);
  return finished(atLeast(finished({ ...clause, score }, { boost }, context), minimum), { _name }, context);
};

export const scriptQuery: QueryCompiler = (body, context) => {
  const members = body.members(['script', ...COMMON_KEYS]);
  const test = scriptExpression(body.required('script', members.script), context);
  if (test.type.kind !== 'boolean') throw body.refuse('the script must give true or false.', 'TYPE_MISMATCH');
  return finished(unscored(test), members, context);
};

export const distanceFeature: QueryCompiler = (body, context) => {
  const members = body.members(['field', 'origin', 'pivot', ...COMMON_KEYS]);
  const name = body.required('field', members.field);
  if (!context.mapping.field(name.string(), name)) return finished(NOTHING, members, context);
  const { distance, lengthOf } = distanceIn(
    name.string(),
    body,
    body.required('origin', members.origin),
    'min',
    context,
    true,
  );
  const pivot = scoreOf(lengthOf(body.required('pivot', members.pivot)));
  return finished({ ...unscored(not(isNull(distance))), score: divide(pivot, add(pivot, distance)) }, members, context);
};
