import { combinesResults, combining } from '../../functions/aggregate/partial.ts';
import { assignEach } from '../../plan/build.ts';
import { type Cte, newCte, readCte } from '../../plan/cte.ts';
import { type Column, columnsOf, constant, type Expression, newColumn, substitute } from '../../plan/expression.ts';
import { type Aggregate, outputOf, type Plan, passOn } from '../../plan/plan.ts';
import { idsOf, mapExpressions, readsOf } from '../../plan/walk.ts';
import { lowerAggregate } from './lower-aggregates.ts';

type Sets = readonly (readonly number[])[];

/**
 * Groups by each of `sets`, which list indexes into the aggregate's keys. Emits the aggregate's columns, with NULL for
 * the keys that a row's set lacks, then `setIndex`, an INTEGER: `grouping()` is a CASE over it.
 *
 * Where partial results can be combined, the rows are grouped once, by every key, and the sets regroup those groups.
 */
export function groupingSets(aggregate: Aggregate, written: Sets, setIndex: Column): Plan {
  const sets = written.map((set) => [...new Set(set)]);
  const canCombine = aggregate.keys.length > 0 && aggregate.calls.every(combinesResults);
  if (!canCombine) return fromRows(aggregate, sets, setIndex);
  const lowered = lowerAggregate(aggregate);
  if (lowered.kind !== 'project') return fromGroups(aggregate, sets, setIndex);
  const input = fromGroups(lowered.input as Aggregate, sets, setIndex);
  return { ...lowered, input, assignments: [...lowered.assignments, ...passOn([setIndex])] };
}

const renew = ({ name, type }: Column): Column => newColumn(name, type);

/** One set's rows, under the columns of all. `input` emits its own keys, then the calls. */
function padded(whole: Aggregate, input: Plan, set: readonly number[], index: number, setIndex: Column): Plan {
  const own = outputOf(input);
  const values: Expression[] = [
    ...whole.keys.map(({ column }, key) => (set.includes(key) ? own[set.indexOf(key)] : constant(null, column.type))),
    ...own.slice(set.length),
    constant(index, setIndex.type),
  ];
  return { kind: 'project', input, assignments: assignEach([...outputOf(whole), setIndex], values) };
}

function fromRows(aggregate: Aggregate, sets: Sets, setIndex: Column): Plan {
  const available = idsOf(outputOf(aggregate.input));
  const sources = columnsOf(readsOf(aggregate)).filter(({ id }) => available.has(id));
  const cte = newCte('rows to group');
  const inputs = sets.map((set, index) => {
    const input = readCte(cte, sources);
    const values = new Map(input.columns.map(({ column, source }) => [source.id, column]));
    const own = mapExpressions(aggregate, (value) => substitute(value, values)) as Aggregate;
    const keys = set.map((key) => ({ column: renew(own.keys[key].column), value: own.keys[key].value }));
    const calls = own.calls.map((call) => ({ ...call, column: renew(call.column) }));
    return padded(aggregate, { ...own, input, keys, calls }, set, index, setIndex);
  });
  const union: Plan = { kind: 'union', inputs, columns: [...outputOf(aggregate), setIndex] };
  return { kind: 'with', cte, definition: aggregate.input, input: union, materialized: true };
}

/** Cached groups: the keys of `set`, then the calls. */
interface Level {
  readonly set: readonly number[];
  readonly definition: Aggregate;
  readonly cte: Cte;
}

const levelOf = (set: Level['set'], definition: Aggregate): Level => ({ set, definition, cte: newCte('groups') });
const read = ({ cte, definition }: Level): Plan => readCte(cte, outputOf(definition));

/** In a ROLLUP, each set regroups the one before it, which has the fewest rows that will do. */
function fromGroups(aggregate: Aggregate, sets: Sets, setIndex: Column): Plan {
  const regroup = (level: Level, set: readonly number[]): Aggregate => {
    const input = read(level);
    const columns = outputOf(input);
    const keys = set.map((key) => columns[level.set.indexOf(key)]).map((value) => ({ column: renew(value), value }));
    const calls = level.definition.calls.map((call, index) => ({
      ...combining({ ...call, column: columns[level.set.length + index] }),
      column: renew(call.column),
    }));
    return { kind: 'aggregate', input, keys, calls };
  };
  const finest: Aggregate = {
    ...aggregate,
    keys: aggregate.keys.map((key) => ({ ...key, column: renew(key.column) })),
    calls: aggregate.calls.map((call) => ({ ...call, column: renew(call.column) })),
  };
  const levels = [levelOf([...finest.keys.keys()], finest)];
  const isChain = sets.every((set, index) => index === 0 || set.every((key) => sets[index - 1].includes(key)));

  const inputs = sets.map((set, index) => {
    const last = levels[levels.length - 1];
    const isReadAgain = isChain && set.length > 0 && index < sets.length - 1;
    if (set.length < last.set.length && !isReadAgain)
      return padded(aggregate, regroup(last, set), set, index, setIndex);
    if (set.length < last.set.length) levels.push(levelOf(set, regroup(last, set)));
    const level = levels[levels.length - 1];
    return padded(aggregate, read(level), level.set, index, setIndex);
  });
  return levels.reduceRight(
    (input: Plan, { cte, definition }) => ({ kind: 'with', cte, definition, input, materialized: true }),
    { kind: 'union', inputs, columns: [...outputOf(aggregate), setIndex] },
  );
}
