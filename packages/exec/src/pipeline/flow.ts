import { type Heap, OwnedArena } from '@ordinaldb/runtime';
import type { MaterializedColumn } from '../operators/materialize/source.ts';
import type { Assignment } from '../plan/plan.ts';
import { commonStatistics, OPEN, type StatisticsByColumn } from './column-statistics.ts';
import { statisticsOfResult } from './computed-ranges.ts';
import type { Pipeline } from './pipeline.ts';
import { type Piece, rowCountOf, SPILL_STATE_BYTES, type SpillTarget } from './spill-buffer.ts';
import { closeFile } from './spill-file.ts';
import type { Step } from './steps.ts';

/** A plan's rows, still to be read. Whoever reads them releases the flow. */
export interface Flow {
  readonly pipelines: readonly Pipeline[];
  readonly statistics: StatisticsByColumn;
  /** The memory that the pipelines read. */
  readonly buffers: readonly SpillBuffer[];
}

/** An operator's result, in memory and on disk, which is freed when its last user releases it. */
export class SpillBuffer implements Disposable {
  readonly arena: OwnedArena;
  readonly target: SpillTarget;
  readonly #live: Set<SpillBuffer>;
  #users = 1;

  /** It is in the set `live` until it is freed. */
  constructor(heap: Heap, live: Set<SpillBuffer>, budget: number) {
    this.arena = new OwnedArena(heap);
    this.target = { arena: this.arena.address, state: this.arena.zeroed(SPILL_STATE_BYTES), budget };
    this.#live = live.add(this);
  }

  share(): SpillBuffer {
    this.#users++;
    return this;
  }

  release(): void {
    if (--this.#users === 0) this.free();
  }

  [Symbol.dispose](): void {
    this.release();
  }

  free(): void {
    if (!this.#live.delete(this)) return;
    closeFile(this.arena.heap, this.target.state);
    this.arena.release();
  }
}

export const NO_ROWS: Flow = { pipelines: [], statistics: () => OPEN, buffers: [] };

export function release({ buffers }: Pick<Flow, 'buffers'>): void {
  for (const buffer of buffers) buffer.release();
}

export function withSteps(flow: Flow, ...steps: Step[]): Flow {
  const pipelines = flow.pipelines.map((pipeline) => ({ ...pipeline, steps: [...pipeline.steps, ...steps] }));
  return { ...flow, pipelines };
}

export function materializedPipeline(
  columns: readonly MaterializedColumn[],
  pieces: readonly Piece[],
  places = [...columns.keys()],
): Pipeline {
  return { source: { kind: 'materialized', columns, places, pieces }, steps: [], rowCount: rowCountOf(pieces) };
}

export const rowsIn = ({ pipelines }: Flow): number => pipelines.reduce((sum, { rowCount }) => sum + rowCount, 0);

/** A guess at the rows that come out of a flow, which may be too low. */
export const expectedRows = ({ pipelines }: Flow): number =>
  pipelines.reduce((sum, { rowCount, passingShare = 1 }) => sum + rowCount * Math.max(0, passingShare), 0);

export function projected(flow: Flow, assignments: readonly Assignment[]): Flow {
  if (assignments.every(({ column, value }) => value.kind === 'column' && value.id === column.id)) return flow;
  const statistics: StatisticsByColumn = (id) => {
    const assignment = assignments.find(({ column }) => column.id === id);
    return assignment ? statisticsOfResult(flow.statistics, assignment.value, rowsIn(flow)) : OPEN;
  };
  return { ...withSteps(flow, { kind: 'project', assignments }), statistics };
}

/** The rows of each flow in turn. */
export function united(flows: readonly Flow[]): Flow {
  const live = flows.filter(({ pipelines }) => pipelines.length > 0);
  return {
    pipelines: flows.flatMap(({ pipelines }) => pipelines),
    statistics: (id) =>
      live.length > 0 ? live.map(({ statistics }) => statistics(id)).reduce(commonStatistics) : OPEN,
    buffers: flows.flatMap(({ buffers }) => buffers),
  };
}
