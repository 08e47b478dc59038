/** Runs a join's build side, and chooses its index and its runtime filters from the keys that really came. */

import { isBytes, isWide, type Vector } from '@ordinaldb/columns';
import type { Allocator } from '@ordinaldb/runtime';
import { OPEN, type StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, materializedPipeline, type SpillBuffer, withSteps } from '../../pipeline/flow.ts';
import { byteCountOf, hasNulls } from '../../pipeline/spill-buffer.ts';
import { type Column, newColumn } from '../../plan/expression.ts';
import type { Join } from '../../plan/join.ts';
import { rangesOf } from '../../plan/join-ranges.ts';
import { passOn } from '../../plan/plan.ts';
import { type Domain, layOutKeys } from '../aggregate/keys.ts';
import { flowOf, type Materialized, materialize } from '../materialize/plan.ts';
import { type BuildKey, buildTask } from './build.ts';
import type { KeyIndex } from './key-index.ts';
import { rangeIndexTask } from './range-index.ts';
import type { RuntimeFilter } from './runtime-filter.ts';
import type { JoinTable } from './table.ts';

/** An array of heads, or a bitmap, may have so many places whatever the input, and so many more for each row. */
const DIRECT = { places: 2 ** 17, perRow: 32, bytes: 4 };
const BITMAP = { places: 2 ** 22, perRow: 1024, bytes: 1 / 8 };
const HASHED = { places: 2 ** 15, perRow: 16, mostBits: 24 };
/** Nothing says how many of such keys' probe rows will pass. */
const HASHED_DENSITY = 1 / 4;
/** The share of the memory that either may take. */
const ARRAY_SHARE = 1 / 16;
/** A row's key, its slots and its link. */
const INDEX_ROW_BYTES = 40;
/** From so many rows for a key, searching them by their ranges beats testing each. */
const LONG_CHAIN = 16;
/** Sorting a row costs about as much as scanning this many. */
const SORT_COST = 8;

export interface Built {
  readonly table: JoinTable;
  readonly statistics: StatisticsByColumn;
  /** For each key that has one, a runtime filter on the probe side's column. */
  readonly runtimeFilters: readonly RuntimeFilter[];
  /** About how many build rows a probe row meets. */
  readonly fanOut: number;
  readonly buffer: SpillBuffer;
}

/** A join's right rows: the payload's columns, then any keys that are not among those. */
export interface BuildSide extends Materialized {
  readonly keyColumns: readonly Column[];
  readonly payloadCount: number;
}

export async function materializeBuildSide(
  run: Execution,
  plan: Join,
  input: Flow,
  payload: readonly Column[],
): Promise<BuildSide> {
  // Text is compared by its bytes, so a key is materialized decoded, apart from any copy in the payload.
  const keyColumns = plan.keys.map(({ right }) =>
    right.kind === 'column' && !isBytes(right.type) ? right : newColumn('key', right.type),
  );
  const columns = [...new Map([...payload, ...keyColumns].map((column) => [column.id, column])).values()];
  const assignments = [
    ...passOn(payload),
    ...keyColumns.map((column, part) => ({ column, value: plan.keys[part].right })),
  ];
  const statistics: StatisticsByColumn = (id) =>
    payload.some((column) => column.id === id) ? input.statistics(id) : OPEN;
  const materialized = await materialize(
    run,
    plan,
    { ...withSteps(input, { kind: 'project', assignments }), statistics },
    columns,
  );
  return { ...materialized, keyColumns, payloadCount: payload.length };
}

/** About what the table would take. */
export const tableBytes = ({ pieces, rowCount }: Materialized): number =>
  byteCountOf(pieces) + rowCount * INDEX_ROW_BYTES;

/** Leaves the side's buffer to the caller, and keeps no memory if it fails. */
export async function buildTable(run: Execution, plan: Join, side: BuildSide, filters: boolean): Promise<Built> {
  const buffer = run.scheduler.newBuffer();
  try {
    const isSpilled = side.pieces.some(({ place }) => typeof place !== 'number');
    using rows = isSpilled ? run.scheduler.newBuffer(Number.POSITIVE_INFINITY) : undefined;
    const columns = side.columns.map(({ column }) => column);
    const loaded = rows && (await materialize(run, plan, { ...flowOf(side), buffers: [] }, columns, rows));
    return await indexed(run, plan, { ...side, ...loaded }, filters, buffer);
  } catch (error) {
    buffer.release();
    throw error;
  }
}

async function indexed(
  run: Execution,
  plan: Join,
  materialized: BuildSide,
  filters: boolean,
  buffer: SpillBuffer,
): Promise<Built> {
  const { keyColumns, payloadCount, columns, pieces, rowCount } = materialized;
  const { arena } = buffer;
  const domains = keyColumns.map(({ id, type }) => (isWide(type) ? OPEN : (materialized.statistics(id) as Domain)));
  const keys = keyColumns.map(({ id }, part): BuildKey => {
    const place = columns.findIndex(({ column }) => column.id === id);
    const matchesNull = plan.keys[part].nullSafe && pieces.some((piece) => hasNulls(arena.heap, piece, place));
    const range =
      filters && !matchesNull
        ? (denseRange(arena, domains[part], rowCount, BITMAP) ?? hashedRange(domains[part], rowCount))
        : undefined;
    return { place, matchesNull, present: range && { ...range, bitmap: arena.zeroed(range.size / 8 + 8) } };
  });
  const index = emptyIndex(arena, keyColumns, domains, keys, rowCount);
  const ranges = rowCount >= LONG_CHAIN ? rangesOf(plan) : [];
  const next = ranges.length > 0 ? arena.zeroed((rowCount + 1) * 4) : arena.allocate((rowCount + 1) * 4);
  if (index.kind === 'all') {
    arena.kernels.sequence(1, 1, rowCount, next);
    arena.heap.u32[(next >>> 2) + rowCount] = 0;
  }

  const shares = await run.scheduler.share(buildTask, [materializedPipeline(materialized.columns, pieces)], {
    keys,
    index,
    next,
    payloadCount,
    pads: ['left', 'full', 'single'].includes(plan.type),
    arena: arena.address,
    meter: run.meterOf(plan),
  });
  const repeats = index.kind === 'all' ? rowCount - 1 : shares.reduce((sum, share) => sum + share.repeats, 0);
  if (repeats <= 0) arena.free(next);
  const table: JoinTable = {
    rowCount,
    index,
    next: repeats > 0 ? next : 0,
    columns: columns.slice(0, payloadCount),
    vectors: Array.from({ length: payloadCount }, (_, place) => shares[place % shares.length].payload[place] as Vector),
  };

  const runtimeFilters = keys.flatMap(({ matchesNull, present }, part): RuntimeFilter[] => {
    const [domain, column] = [domains[part], plan.keys[part].left];
    if (!filters || matchesNull || domain.kind !== 'range' || column.kind !== 'column') return [];
    if (present?.hashBits)
      return [
        {
          ...domain,
          kind: 'runtimeFilter',
          column,
          density: HASHED_DENSITY,
          bitmap: present.bitmap,
          hashBits: present.hashBits,
        },
      ];
    const density = present ? arena.kernels.countBitmap(present.bitmap, present.size) / present.size : 1;
    return [{ ...domain, kind: 'runtimeFilter', column, density, bitmap: present && density < 1 ? present.bitmap : 0 }];
  });
  const chainLength = Math.max(1, rowCount / (rowCount - repeats || 1));
  const isRanged = ranges.length > 0 && chainLength >= LONG_CHAIN;
  const { scheduler } = run;
  const rangeIndex = isRanged
    ? await scheduler.run(
        rangeIndexTask,
        { table, ranges, arena: arena.address },
        scheduler.isFew(SORT_COST * rowCount),
      )
    : undefined;
  const isTwoSided = isRanged && (ranges.length > 1 || (ranges[0].least && ranges[0].greatest));
  return {
    table: { ...table, rangeIndex },
    statistics: materialized.statistics,
    runtimeFilters,
    fanOut: isTwoSided ? Math.sqrt(chainLength) : chainLength,
    buffer,
  };
}

function denseRange({ heap }: Allocator, domain: Domain, rowCount: number, limits: typeof DIRECT) {
  if (domain.kind !== 'range') return undefined;
  const size = Number(domain.greatest - domain.least) + 1;
  const most = Math.min(
    limits.places + limits.perRow * rowCount,
    (heap.buffer.byteLength * ARRAY_SHARE) / limits.bytes,
  );
  return size < most ? { least: domain.least, size } : undefined;
}

/** Keys that are too far apart for a bit each share bits by their hashes: a Bloom filter with one hash function. */
function hashedRange(domain: Domain, rowCount: number) {
  const hashBits = Math.ceil(Math.log2(HASHED.perRow * rowCount + HASHED.places));
  return domain.kind === 'range' && hashBits <= HASHED.mostBits
    ? { least: 0n, size: 2 ** hashBits, hashBits }
    : undefined;
}

function emptyIndex(
  target: Allocator,
  columns: readonly Column[],
  domains: readonly Domain[],
  keys: readonly BuildKey[],
  rowCount: number,
): KeyIndex {
  if (keys.length === 0) return { kind: 'all', firstId: Math.min(1, rowCount) };
  const range = keys.length === 1 && !keys[0].matchesNull && denseRange(target, domains[0], rowCount, DIRECT);
  if (range) return { kind: 'direct', ...range, heads: target.zeroed((range.size + 1) * 4) };
  const layout = layOutKeys(
    columns.map(({ type }) => type),
    domains,
  );
  const { keyWords, textWords } = layout;
  const capacity = 2 ** Math.ceil(Math.log2(Math.max(rowCount, 8)));
  const [slots, rows] = [target.zeroed(2 * capacity * 8), target.allocate((rowCount + 1) * keyWords * 8)];
  const shape = { keyWords, textWords, rowBytes: keyWords * 8 };
  return { kind: 'hashed', layout, table: { ...shape, count: 0, capacity, slots, rows, textNext: 0, textEnd: 0 } };
}
