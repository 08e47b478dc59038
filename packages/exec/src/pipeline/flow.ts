import { Arena, type Heap } from '@ordinaldb/runtime';
import type { KeptColumn } from '../operators/materialize/source.ts';
import type { Assignment } from '../plan/plan.ts';
import { commonTrait, OPEN, type Traits, traitOfValue } from './column-statistics.ts';
import type { Pipeline } from './pipeline.ts';
import { HOME_BYTES, type Home, type Piece, rowCountOf } from './spill-buffer.ts';
import { closeFile } from './spill-file.ts';
import type { Step } from './steps.ts';

/** A plan's rows, still to be read. Whoever reads them releases the flow. */
export interface Flow {
  readonly pipelines: readonly Pipeline[];
  readonly traits: Traits;
  /** The memory that the pipelines read. */
  readonly holds: readonly Hold[];
}

/** An operator's result, in memory and on disk, which is freed when its last user releases it. */
export class Hold {
  readonly arena: Arena;
  readonly home: Home;
  readonly #live: Set<Hold>;
  #users = 1;

  /** It is in the set `live` until it is freed. */
  constructor(heap: Heap, live: Set<Hold>, budget: number) {
    this.arena = new Arena(heap);
    this.home = { arena: this.arena.address, state: this.arena.zeroed(HOME_BYTES), budget };
    this.#live = live.add(this);
  }

  share(): Hold {
    this.#users++;
    return this;
  }

  release(): void {
    if (--this.#users === 0) this.free();
  }

  free(): void {
    if (!this.#live.delete(this)) return;
    closeFile(this.arena.heap, this.home.state);
    this.arena.release();
  }
}

export const NO_ROWS: Flow = { pipelines: [], traits: () => OPEN, holds: [] };

export function release({ holds }: Pick<Flow, 'holds'>): void {
  for (const hold of holds) hold.release();
}

export function withSteps(flow: Flow, ...steps: Step[]): Flow {
  const pipelines = flow.pipelines.map((pipeline) => ({ ...pipeline, steps: [...pipeline.steps, ...steps] }));
  return { ...flow, pipelines };
}

export function keptPipeline(
  columns: readonly KeptColumn[],
  pieces: readonly Piece[],
  places = [...columns.keys()],
): Pipeline {
  return { source: { kind: 'kept', columns, places, pieces }, steps: [], rowCount: rowCountOf(pieces) };
}

export const rowsIn = ({ pipelines }: Flow): number => pipelines.reduce((sum, { rowCount }) => sum + rowCount, 0);

export function projected(flow: Flow, assignments: readonly Assignment[]): Flow {
  if (assignments.every(({ column, value }) => value.kind === 'column' && value.id === column.id)) return flow;
  const traits: Traits = (id) => {
    const assignment = assignments.find(({ column }) => column.id === id);
    return assignment ? traitOfValue(flow.traits, assignment.value) : OPEN;
  };
  return { ...withSteps(flow, { kind: 'project', assignments }), traits };
}

/** The rows of each flow in turn. */
export function united(flows: readonly Flow[]): Flow {
  const live = flows.filter(({ pipelines }) => pipelines.length > 0);
  return {
    pipelines: flows.flatMap(({ pipelines }) => pipelines),
    traits: (id) => (live.length > 0 ? live.map(({ traits }) => traits(id)).reduce(commonTrait) : OPEN),
    holds: flows.flatMap(({ holds }) => holds),
  };
}
