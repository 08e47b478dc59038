/** Aggregate and window calls in Trino's SQL. */

import { isFloating, isTemporal, typeName } from '@ordinaldb/columns';
import type { AggregateCall, Expression, FrameBound, Ordering, Window, WindowCall } from '@ordinaldb/exec';
import { nameOf, writeExpression } from './expressions.ts';
import { typed, untranslatable } from './literals.ts';
import { epochMicros, fromMicros } from './time-functions.ts';

export function orderBy(keys: readonly Ordering[]): string {
  const write = ({ value, descending, nullsFirst }: Ordering): string =>
    `${writeExpression(value)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
  return keys.length > 0 ? ` ORDER BY ${keys.map(write).join(', ')}` : '';
}

/** `over` is the clause that makes it a window call. There Trino takes no FILTER, so the argument is made NULL instead. */
export function writeAggregate(call: AggregateCall, over = ''): string {
  const { name, argument, distinct, filter, order = [] } = call;
  const test = filter && writeExpression(filter);
  if (over && (distinct || (test && ['list', 'first', 'last'].includes(name)))) {
    throw untranslatable(`${name} with ${distinct ? 'DISTINCT' : 'FILTER'} over a window`);
  }
  if (argument?.type.kind === 'interval' && !['count', 'min', 'max', 'first', 'last', 'list'].includes(name))
    throw untranslatable(`${name} of INTERVAL`);
  const apply = (trinoName: string, first: string, ...rest: string[]): string => {
    const args = [over && test ? `IF(${test}, ${first})` : first, ...rest];
    const sorting = trinoName === 'array_agg' ? orderBy(order) : '';
    return `${trinoName}(${distinct ? 'DISTINCT ' : ''}${args}${sorting})${over || (test ? ` FILTER (WHERE ${test})` : '')}`;
  };
  return typed(argument ? ofValues(call, argument, apply) : apply('count', over || test ? '1' : '*'), call.column.type);
}

function ofValues(
  { name, second, column }: AggregateCall,
  argument: Expression,
  apply: (name: string, first: string, ...rest: string[]) => string,
): string {
  const [value, other] = [writeExpression(argument), second ? writeExpression(second) : ''];
  const { type } = argument;
  const widened = `CAST(${value} AS ${isFloating(type) ? 'DOUBLE' : type.kind === 'bigint' ? 'DECIMAL(38,0)' : 'BIGINT'})`;
  const sum = (): string => apply('sum', type.kind === 'decimal' ? value : widened);
  const ofSorted = (body: string, of = value): string =>
    `transform(ARRAY[array_sort(filter(${apply('array_agg', of)}, item -> item IS NOT NULL))], items -> IF(cardinality(items) > 0, ${body}))[1]`;
  switch (name) {
    case 'sum':
      return sum();
    case 'total':
    case 'tally':
      return `coalesce(${sum()}, 0)`;
    case 'avg':
      return `CAST(${sum()} AS DOUBLE) / ${apply('count', value)}`;
    case 'max':
      return isFloating(type)
        ? `IF(${apply('bool_or', `is_nan(${value})`)}, nan(), ${apply('max', value)})`
        : apply('max', value);
    case 'count':
    case 'min':
    case 'var_samp':
    case 'var_pop':
      return apply(name, value);
    case 'var_pop_of_first':
      return apply('var_pop', `IF(${other} IS NOT NULL, ${value})`);
    case 'var_pop_of_second':
      return apply('var_pop', `IF(${value} IS NOT NULL, ${other})`);
    case 'bit_and':
    case 'bit_or':
    case 'bit_xor':
      return apply(`bitwise_${name.slice(4)}_agg`, value);
    case 'covar_samp':
    case 'covar_pop':
    case 'corr':
      return apply(name, value, other);
    case 'arg_min':
    case 'arg_max':
      return apply(`${name.slice(4)}_by`, value, `IF(${value} IS NOT NULL, ${other})`);
    case 'list':
      return apply('array_agg', value);
    case 'first':
    case 'last':
      return `element_at(${apply('array_agg', value)}, ${name === 'first' ? 1 : -1})`;
    case 'string_agg':
      return `IF(${apply('count', value)} > 0, array_join(${apply('array_agg', value)}, ${other}))`;
    case 'quantile_disc':
      // A negative fraction counts from the end, as a negative position does.
      return ofSorted(
        `element_at(items, IF(${other} < 0, -1, 1) * greatest(CAST(ceil(cardinality(items) * abs(${other})) AS BIGINT), 1))`,
      );
    case 'quantile_cont': {
      const place = `((cardinality(items) - 1) * ${other})`;
      const [low, high] = ['floor', 'ceil'].map((round) => `items[CAST(${round}(${place}) AS BIGINT) + 1]`);
      const between = `IF(${low} = ${high}, ${low}, ${low} + (${high} - ${low}) * (${place} % 1))`;
      const ofNumbers = (number: string): string => ofSorted(between, `CAST(${number} AS DOUBLE)`);
      if (isFloating(column.type)) return ofNumbers(value);
      if (type.kind === 'timestamp') return fromMicros(`CAST(${ofNumbers(epochMicros(value))} AS BIGINT)`);
      if (type.kind !== 'decimal') throw untranslatable(`A quantile of ${typeName(type)}`);
      const [unit, step] = [
        `1e${type.scale}`,
        `DECIMAL '${type.scale > 0 ? `0.${'1'.padStart(type.scale, '0')}` : 1}'`,
      ];
      return `CAST(truncate(${ofNumbers(`round(CAST(${value} AS DOUBLE) * ${unit})`)}) AS DECIMAL(${type.precision},0)) * ${step}`;
    }
    default:
      throw untranslatable(`The aggregate ${name}`);
  }
}

export function windowOf({ partition, keys }: Pick<Window, 'partition' | 'keys'>): string {
  const partitioning = partition.length > 0 ? `PARTITION BY ${partition.map(nameOf)}` : '';
  return partitioning + orderBy(keys.map(({ column, ...direction }) => ({ value: column, ...direction })));
}

const UNFRAMED = ['row_number', 'rank', 'dense_rank', 'percent_rank', 'cume_dist', 'ntile', 'lag', 'lead'];

export function writeWindowCall(call: WindowCall, window: Window): string {
  const { name, args, frame, column } = call;
  if (frame.exclude) throw untranslatable('EXCLUDE in a frame');
  const bound = (edge: FrameBound, unbounded: string): string => {
    if (!('value' in edge)) return edge.kind === 'current' ? 'CURRENT ROW' : `UNBOUNDED ${unbounded}`;
    const value = writeExpression(edge.value);
    if (frame.unit !== 'range') return `${value} ${edge.kind}`;
    const key = nameOf(window.keys[0].column);
    const none = isTemporal(edge.value.type) ? "INTERVAL '0' DAY" : typed('0', edge.value.type);
    return `coalesce(greatest(${value}, ${key}) - least(${value}, ${key}), ${none}) ${edge.kind}`;
  };
  const framing = ` ${frame.unit} BETWEEN ${bound(frame.start, 'PRECEDING')} AND ${bound(frame.end, 'FOLLOWING')}`;
  const needsOrder = window.keys.length === 0 && (name === 'lag' || name === 'lead' || frame.unit === 'groups');
  const over = ` OVER (${windowOf(window)}${needsOrder ? ' ORDER BY true' : ''}${UNFRAMED.includes(name) ? '' : framing})`;
  if (UNFRAMED.includes(name) || name.endsWith('_value')) {
    return typed(
      `${name}(${args.map((arg) => writeExpression(arg))})${call.ignoreNulls ? ' IGNORE NULLS' : ''}${over}`,
      column.type,
    );
  }
  return writeAggregate({ ...call, argument: args[0], second: args[1] }, over);
}
