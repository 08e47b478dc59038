/** A join runs its right side into a table, and adds a step that probes it to the pipelines of its left. */

import { OrdinalError } from '@ordinaldb/runtime';
import type { ProbeStep } from '../joins/probe.ts';
import type { Pipeline } from '../operators/pipeline.ts';
import type { Column } from '../plan/expression.ts';
import { emitsLeft, type Join, type JoinType } from '../plan/join.ts';
import { outputOf } from '../plan/plan.ts';
import { columnsRead, type Demand, reading, sievesOn, sievesThrough } from './demand.ts';
import type { Execution } from './execution.ts';
import { type Flow, NO_ROWS, withSteps } from './flow.ts';
import { type Built, buildTable } from './join-tables.ts';
import { flowOf, keep } from './kept.ts';
import { isSplittable } from './scheduler.ts';
import type { Traits } from './traits.ts';

/** The joins in which a left row that matches nothing has no effect. */
const DROPS_LEFT: readonly JoinType[] = ['inner', 'semi', 'right', 'rightSemi', 'rightAnti'];
/** Those that emit right rows for having matched, or for not having. */
const MARKS_RIGHT: readonly JoinType[] = ['right', 'full', 'rightSemi', 'rightAnti'];
/** Those that emit a row for every match. */
const MULTIPLIES: readonly JoinType[] = ['inner', 'left', 'right', 'full'];
/** Groups that meet this many rows each are collected first, so that their morsels can be split. */
const WIDE_FAN_OUT = 256;

export async function joinFlow(run: Execution, plan: Join, demand: Demand): Promise<Flow> {
  const { type, condition, mark, left } = plan;
  const keys = plan.keys.map((key) => key.left as Column);
  if (keys.some((key) => key.type.kind === 'list'))
    throw new OrdinalError('UNSUPPORTED', 'Joining on an array is not supported.');
  const reads = reading(() => (condition ? [condition] : []), demand.reads);
  const built = await run.ctes.table(plan, { ...demand, reads }, (asked) => build(run, plan, asked));
  const { table, hold } = built;
  if (table.rowCount === 0 && DROPS_LEFT.includes(type)) {
    hold.release();
    return NO_ROWS;
  }

  // A right row that loses its match to a sieve comes out with NULLs, which that sieve's own join then drops.
  const sieves = [...sievesOn(demand.sieves, emitsLeft(type) ? outputOf(left) : []), ...built.sieves];
  const carried = columnsRead(left, reads);
  const leftReads = reading(() => keys, reads);
  let probe = await run.flow(left, { reads: leftReads, sieves });
  if (built.fanOut >= WIDE_FAN_OUT && !probe.pipelines.every(isSplittable)) {
    probe = flowOf(await keep(run, plan, probe, columnsRead(left, leftReads)));
  }

  const marking = MARKS_RIGHT.includes(type) ? run.scheduler.hold() : undefined;
  const marks = marking?.arena.zeroed(table.rowCount + 1) ?? 0;
  const step: ProbeStep = { kind: 'probe', type, condition, mark, table, keys, carried, marks };
  const fanOut = MULTIPLIES.includes(type) || condition ? built.fanOut : 1;
  const pipelines = withSteps(probe, step).pipelines.map((each) => ({ ...each, rowCount: each.rowCount * fanOut }));
  const traits: Traits = (id) => (table.columns.some(({ column }) => column.id === id) ? built : probe).traits(id);
  if (!marking) return { pipelines, traits, holds: [...probe.holds, hold] };

  const marked: Pipeline = {
    source: {
      kind: 'marked',
      table,
      marks,
      wantsMarked: type === 'rightSemi',
      padding: emitsLeft(type) ? carried : [],
    },
    steps: [],
    rowCount: table.rowCount,
  };
  if (emitsLeft(type))
    return { pipelines: [...pipelines, { ...marked, isLate: true }], traits, holds: [...probe.holds, hold, marking] };
  // The probe emits nothing, and only leaves its marks.
  (await keep(run, plan, { ...probe, pipelines }, [])).hold.release();
  return { pipelines: [marked], traits, holds: [hold, marking] };
}

async function build(run: Execution, plan: Join, { reads, sieves }: Demand): Promise<Built> {
  const { type, keys, right } = plan;
  // What must be true of a left key must be true of the right key that matches it.
  const equalities = keys.map((key) => ({ column: key.left as Column, value: key.right }));
  const input = await run.flow(right, {
    reads: reading(() => keys.map((key) => key.right), reads),
    sieves: [...(type === 'single' ? [] : sievesOn(sieves, outputOf(right))), ...sievesThrough(sieves, equalities)],
  });
  const filters = run.settings.runtimeFilters && DROPS_LEFT.includes(type);
  return buildTable(run, plan, input, columnsRead(right, reads), filters);
}
