/**
 * A call whose filter is a window of time would change its fragment's key whenever that moves. As an aggregate of its
 * own, it has the window as a range test.
 *
 *   Aggregate [count(*) FILTER (time > '12:00') AS a, sum(x) AS b]    =>    Aggregate [max(a), max(b)]
 *                                                                             Union
 *                                                                               Aggregate [sum(x) AS b]
 *                                                                               Aggregate [count(*) AS a]
 *                                                                                 Filter time > '12:00'
 */

import { BIGINT, isTimestamp } from '@ordinaldb/columns';
import { filtered } from '../plan/build.ts';
import { caseOf, conjunctsOf, constant, type Expression, fingerprint, isNull, newColumn } from '../plan/expression.ts';
import { paddedUnion } from '../plan/padded-union.ts';
import { type Aggregate, type AggregateCall, type Plan, passOn } from '../plan/plan.ts';

const MOST_WINDOWS = 4;
/** But for `count`, each is NULL of no rows. All pass over a NULL argument. */
const SPLIT_CALLS = new Set(['count', 'sum', 'avg', 'min', 'max', 'quantile_cont', 'quantile_disc']);

const isOfTime = (test: Expression): boolean =>
  test.kind === 'compare' &&
  !['=', '<>'].includes(test.operator) &&
  test.args[1].kind === 'constant' &&
  isTimestamp(test.args[0].type);

/** A call's tests, if some are of time, and the call without them. `CASE` with no `ELSE` is a filter too. */
function windowOf(call: AggregateCall): { tests: readonly Expression[]; call: AggregateCall } {
  const { filter, argument } = call;
  const [condition, value, otherwise] = argument?.kind === 'case' && argument.args.length === 3 ? argument.args : [];
  const isFilter = otherwise?.kind === 'constant' && otherwise.value === null;
  const tests = [...conjunctsOf(filter), ...(isFilter ? conjunctsOf(condition) : [])];
  if (!SPLIT_CALLS.has(call.name) || !tests.some(isOfTime)) return { tests: [], call };
  return { tests, call: { ...call, filter: undefined, argument: isFilter ? value : argument } };
}

/** An aggregate for each window, and how their rows make those of the one that was written. */
export function byOwnWindows(written: Aggregate): { parts: Aggregate[]; combine(parts: Plan[]): Plan } | undefined {
  const windows = new Map([['', { tests: [] as readonly Expression[], calls: [] as AggregateCall[] }]]);
  const moved = written.calls.map((each) => {
    const { tests, call } = windowOf(each);
    const key = tests.map(fingerprint).join();
    const column = newColumn(call.column.name, call.column.type);
    windows.set(key, { tests, calls: [...(windows.get(key)?.calls ?? []), { ...call, column }] });
    return { name: 'max', argument: column, column: newColumn(column.name, column.type) };
  });
  if (windows.size === 1 || windows.size > 1 + MOST_WINDOWS) return undefined;
  const keys = passOn(written.keys.map(({ column }) => column));
  const results = written.calls.map(({ name, column }, index) => {
    const value = moved[index].column;
    return { column, value: name === 'count' ? caseOf([[isNull(value), constant(0n, BIGINT)]], value) : value };
  });
  return {
    // The one with no tests has every group, so it is needed if there are keys.
    parts: [...windows.values()]
      .filter(({ calls }) => calls.length + keys.length > 0)
      .map(({ tests, calls }) => ({ ...written, input: filtered(written.input, tests), calls })),
    combine: (parts) => ({
      kind: 'project',
      input: { kind: 'aggregate', input: paddedUnion(parts), keys, calls: moved },
      assignments: [...keys, ...results],
    }),
  };
}
