/**
 * The probe side of a hash join. A match is a pair of row numbers, and no column of either side is gathered until
 * someone reads it. However many rows match, a batch has at most `BATCH_ROWS` pairs.
 */

import { between, type Flat, flat, gather, invert, scatter, select, sequence } from '@ordinaldb/columns';
import { I32, OrdinalError, type Resumable, U8, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, type Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { truthOf } from '../../expression/logic.ts';
import { Pace } from '../../pipeline/pace.ts';
import { DONE, type Push } from '../../pipeline/stream.ts';
import type { Column } from '../../plan/expression.ts';
import type { Join } from '../../plan/join.ts';
import { idsOf } from '../../plan/walk.ts';
import { batchMaker } from '../materialize/source.ts';
import { finder } from './key-index.ts';
import { rangeMatcher } from './range-index.ts';
import type { JoinTable, Matcher } from './table.ts';

export interface ProbeStep extends Pick<Join, 'type' | 'condition' | 'mark'> {
  readonly kind: 'probe';
  readonly table: JoinTable;
  readonly keys: readonly Column[];
  /** The probe side's columns that the condition or a later operator reads. */
  readonly carried: readonly Column[];
  /** A mask by id of the build rows that have matched, or 0 if nobody asks. */
  readonly marks: number;
}

/** Some matches: their probe rows, their build ids, and the batch of both. */
type Visit = (rows: Flat, ids: Flat, pairs: Batch) => Iterable<void>;

const WHOLE_CHAINS = 2 ** 30;
/** In a first batch of pairs, since nothing says what a pair will cost. */
const FIRST_PAIRS = 64;

function matcherOf(space: Workspace, { table, keys }: ProbeStep): Matcher {
  const first = finder(space, table.index, keys);
  if (table.rangeIndex) return rangeMatcher(space, table, table.rangeIndex, first);
  if (!table.next) return { first };
  return {
    first,
    follow: ({ address, length }, ...rest) => space.kernels.followChains(address, length, table.next, ...rest),
  };
}

export function probeStep(space: Workspace, step: ProbeStep, push: Push): Push {
  const { kernels } = space;
  const { table, type, marks } = step;
  const { first: find, follow } = matcherOf(space, step);
  const condition = step.condition && compile(space, step.condition);
  const buildIds = idsOf(table.columns.map(({ column }) => column));
  const build = batchMaker(space, table.columns)(table.rowCount + 1, (index) => table.vectors[index]);
  const pair = (probe: Batch, ids: Flat): Batch => probe.beside(build.take(ids), buildIds);
  const found = (ids: Flat): number => between(space, ids, 1n, undefined);

  const pace = new Pace(space, FIRST_PAIRS, BATCH_ROWS);

  const test = (probe: Batch, rows: Flat, ids: Flat, visit: Visit): Iterable<void> => {
    const pairs = pair(probe, ids);
    const passed = condition && rows.length > 0 && select(space, truthOf(space, condition(pairs)), rows.length);
    if (!passed || passed.length === rows.length) return visit(rows, ids, pairs);
    return visit(gather(space, rows, passed), gather(space, ids, passed), pairs.take(passed));
  };

  /** Visits the next `perRow` candidates of each row, and moves `ids` on past them. */
  function* sweep(batch: Batch, ids: Flat, perRow: number, visit: Visit): Resumable {
    const { length } = batch;
    if (!follow) {
      const rows = select(space, found(ids), length);
      return yield* test(batch.keep(rows), rows, rows.length === length ? ids : gather(space, ids, rows), visit);
    }
    const cursor = space.zeroed(4);
    const [rows, matches] = [space.allocate(BATCH_ROWS * 4), space.allocate(BATCH_ROWS * 4)];
    for (let isLast = false; !isLast; ) {
      const count = follow(ids, perRow, pace.rows, cursor, rows, matches);
      isLast = space.heap.u32[cursor >>> 2] === length;
      // A column that was first read inside a scope would not outlast it.
      if (!isLast) for (const { id } of step.carried) batch.column(id);
      using _ = isLast ? undefined : space.openScope();
      const some = flat(I32, rows, count);
      yield* pace.timed(count, () => test(batch.take(some), some, flat(I32, matches, count), visit));
    }
  }

  const setMarks = (rows: Flat, mask: number): Iterable<void> => {
    if (mask) kernels.markRows(rows.address, rows.length, mask);
    return DONE;
  };

  /** The mask of the rows that have a match. A row's chain is followed in growing strides, and only until one. */
  function* matched(batch: Batch): Resumable<number> {
    const { length } = batch;
    const ids = find(batch);
    if (!condition) return found(ids);
    const mask = space.zeroed(length);
    for (let stride = 1; kernels.countMask(found(ids), length) > 0; stride = Math.min(4 * stride, WHOLE_CHAINS)) {
      yield* sweep(batch, ids, stride, (rows) => setMarks(rows, mask));
      if (!table.next) break;
      kernels.overwrite(4, ids.address, mask, length, 0n);
    }
    return mask;
  }

  /** The id of each row's one match, or 0. */
  function* onlyMatches(batch: Batch): Resumable<Flat> {
    const ids = find(batch);
    if (!condition && !table.next) return ids;
    const chosen = flat(I32, space.zeroed(batch.length * 4), batch.length);
    const mask = space.zeroed(batch.length);
    yield* sweep(batch, ids, WHOLE_CHAINS, (rows, matches) => {
      if (kernels.markRows(rows.address, rows.length, mask) > 0)
        throw new OrdinalError('BAD_VALUE', 'A subquery that is used as a value gave more than one row.');
      scatter(space, matches, rows, chosen);
      return DONE;
    });
    return chosen;
  }

  const unmarked = (batch: Batch, mask: number): Batch =>
    batch.keep(select(space, invert(space, mask, batch.length), batch.length));

  /** Pushes every matching pair. It marks their build rows if anyone asks, and their probe rows in any `mask`. */
  const pushPairs = (batch: Batch, mask = 0): Resumable =>
    sweep(batch, find(batch), WHOLE_CHAINS, (rows, ids, pairs) => {
      setMarks(rows, mask);
      setMarks(ids, marks);
      return push(pairs);
    });

  switch (type) {
    case 'semi':
      return function* (batch) {
        yield* push(batch.keep(select(space, yield* matched(batch), batch.length)));
      };
    case 'anti':
      return function* (batch) {
        yield* push(unmarked(batch, yield* matched(batch)));
      };
    case 'mark':
      return function* (batch) {
        yield* push(batch.with((step.mark as Column).id, flat(U8, yield* matched(batch), batch.length)));
      };
    case 'rightSemi':
    case 'rightAnti':
      return (batch) => {
        const ids = find(batch);
        if (condition || !table.next) return sweep(batch, ids, WHOLE_CHAINS, (_, matches) => setMarks(matches, marks));
        kernels.markChains(ids.address, ids.length, table.next, marks);
        return DONE;
      };
    case 'inner':
    case 'right':
      return (batch) => pushPairs(batch);
    case 'single':
    case 'left':
    case 'full':
      return function* (batch) {
        if (type === 'single' || !table.next) {
          const ids = yield* onlyMatches(batch);
          setMarks(ids, marks);
          yield* push(pair(batch, ids));
          return;
        }
        const mask = space.zeroed(batch.length);
        yield* pushPairs(batch, mask);
        const unmatched = unmarked(batch, mask);
        yield* push(pair(unmatched, sequence(space, 0, unmatched.length, 0)));
      };
  }
}
