import { newCte, readCte } from './cte.ts';
import { type Column, columnsOf, constant, newColumn, substitute } from './expression.ts';
import { type Aggregate, outputOf, type Plan, passOn } from './plan.ts';
import { idsOf, mapExpressions, readsOf } from './walk.ts';

/**
 * Groups by each of `sets`, which list indexes into the aggregate's keys. Emits the aggregate's columns, with NULL for
 * the keys that a row's set lacks, then `setIndex`, an INTEGER: `grouping()` is a CASE over it.
 */
export function groupingSets(aggregate: Aggregate, sets: readonly (readonly number[])[], setIndex: Column): Plan {
  const available = idsOf(outputOf(aggregate.input));
  const sources = columnsOf(readsOf(aggregate)).filter(({ id }) => available.has(id));
  const cte = newCte('grouping sets');
  const inputs = sets.map((set, index): Plan => {
    const input = readCte(cte, sources);
    const values = new Map(input.columns.map(({ column, source }) => [source.id, column]));
    const own = mapExpressions(aggregate, (value) => substitute(value, values)) as Aggregate;
    const keys = own.keys.map(({ column, value }) => ({ column: newColumn(column.name, column.type), value }));
    const assignments = [
      ...aggregate.keys.map(({ column }, key) => ({
        column,
        value: set.includes(key) ? keys[key].column : constant(null, column.type),
      })),
      ...passOn(own.calls.map(({ column }) => column)),
      { column: setIndex, value: constant(index, setIndex.type) },
    ];
    return { kind: 'project', input: { ...own, input, keys: keys.filter((_, key) => set.includes(key)) }, assignments };
  });
  const union: Plan = { kind: 'union', inputs, columns: [...outputOf(aggregate), setIndex] };
  return { kind: 'with', cte, definition: aggregate.input, input: union, materialized: true };
}
