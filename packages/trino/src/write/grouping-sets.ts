import { BIGINT, BOOLEAN } from '@ordinaldb/columns';
import {
  type Aggregate,
  and,
  type Column,
  caseOf,
  cast,
  constant,
  isIn,
  newColumn,
  outputOf,
  type Plan,
  passOn,
  TRUE,
} from '@ordinaldb/exec';

/**
 * Trino computes a CTE anew for each reader, so there the sets cannot share one. Instead each row is repeated for each
 * set, with NULL for the keys that the set lacks. A row that no call counts gives an empty set its group of no rows.
 */
export function repeatForSets(aggregate: Aggregate, sets: readonly (readonly number[])[], setIndex: Column): Plan {
  const [set, isReal] = [newColumn('set', BIGINT), newColumn('is real', BOOLEAN)];
  const setsWhere = (holds: (keys: readonly number[]) => boolean): bigint[] =>
    sets.flatMap((keys, index) => (holds(keys) ? [BigInt(index)] : []));
  const own = outputOf(aggregate.input);
  const columns = [...own, set, isReal];
  const [start, stop, step] = [0, sets.length - 1, 1].map((value) => constant(BigInt(value), BIGINT));
  const repeated: Plan = {
    kind: 'project',
    input: { kind: 'series', input: aggregate.input, start, stop, step, item: set },
    assignments: [...passOn([...own, set]), { column: isReal, value: TRUE }],
  };
  const rows = setsWhere(({ length }) => length === 0).map((index) => [...own.map(() => null), index, false]);
  const keys = aggregate.keys.map(({ column, value }, key) => ({
    column,
    value: caseOf(
      [
        [
          isIn(
            set,
            setsWhere((keys) => keys.includes(key)),
          ),
          value,
        ],
      ],
      constant(null, column.type),
    ),
  }));
  const input: Plan = {
    kind: 'aggregate',
    input: { kind: 'union', inputs: [repeated, { kind: 'values', columns, rows }], columns },
    keys: [...keys, { column: setIndex, value: cast(set, setIndex.type) }],
    calls: aggregate.calls.map((call) => ({ ...call, filter: and([isReal, call.filter ?? TRUE]) })),
  };
  return { kind: 'project', input, assignments: passOn([...outputOf(aggregate), setIndex]) };
}
