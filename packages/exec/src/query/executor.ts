import { OrdinalError } from '@ordinaldb/runtime';
import { type Frame, type Snapshot, seriesOf, toVector } from '@ordinaldb/storage';
import { planGrouping } from '../grouping/grouping.ts';
import type { Domain } from '../grouping/keys.ts';
import type { Groups } from '../operators/aggregate.ts';
import type { Pipeline } from '../operators/pipeline.ts';
import { inMorsels, type Rows } from '../operators/scan.ts';
import type { Step } from '../operators/steps.ts';
import { sinkTask } from '../operators/tasks.ts';
import type { TopNSink } from '../operators/top-n.ts';
import type { Column } from '../plan/expression.ts';
import { type Aggregate, outputOf, type Plan, passOn, type TopN } from '../plan/plan.ts';
import type { Domains } from './domains.ts';
import { scanPipeline } from './scans.ts';
import type { Scheduler } from './scheduler.ts';

/** An array of groups may have this many places whatever the input, and otherwise this many for each input row. */
const FEW_SLOTS = 4096;
const SLOTS_PER_ROW = 8;
/** The share of the memory that one aggregate's arrays may take. */
const ARRAY_SHARE = 1 / 4;
/** Partitions of about this many input rows, up to 2 ** 8 of them, have tables that stay in the processor's cache. */
const PARTITION_ROWS = 32768;
const MAX_PARTITION_BITS = 8;

/** Runs the operators of an optimized plan that must see all of their input, and leaves pipelines for the rest. */
export class Executor {
  readonly #snapshot: Snapshot;
  readonly #scheduler: Scheduler;
  readonly #domains: Domains;

  constructor(snapshot: Snapshot, scheduler: Scheduler, domains: Domains) {
    this.#snapshot = snapshot;
    this.#scheduler = scheduler;
    this.#domains = domains;
  }

  async *frames(plan: Plan, columns = outputOf(plan)): AsyncIterable<Frame> {
    const { input, offset, count } =
      plan.kind === 'limit' ? plan : { input: plan, offset: 0, count: Number.POSITIVE_INFINITY };
    if (count > 0)
      yield* this.#scheduler.output(await this.#scheduler.track(() => this.#pipelines(input)), columns, offset, count);
  }

  async #pipelines(plan: Plan): Promise<Pipeline[]> {
    switch (plan.kind) {
      case 'scan':
        return [scanPipeline(this.#snapshot.table(plan.table), plan)];
      case 'values': {
        const columns = plan.columns.map(({ type }, index) =>
          seriesOf(
            plan.rows.map((row) => row[index]),
            type,
          ),
        );
        return [fromRows(plan.columns, [this.#load({ rowCount: plan.rows.length, columns })])];
      }
      case 'filter':
      case 'project':
      case 'unnest': {
        const { input, ...step } = plan;
        return withStep(await this.#pipelines(input), step);
      }
      case 'union': {
        const pipelines: Pipeline[] = [];
        for (const input of plan.inputs) pipelines.push(...(await this.#pipelines(input)));
        return pipelines;
      }
      case 'limit': {
        const pieces: Rows[] = [];
        for await (const frame of this.frames(plan)) pieces.push(this.#load(frame));
        return [fromRows(outputOf(plan), pieces)];
      }
      case 'aggregate':
        return [await this.#aggregate(plan)];
      case 'sort':
        return [await this.#sort({ ...plan, kind: 'topN', partition: [], count: Number.POSITIVE_INFINITY })];
      case 'topN':
        return [await this.#sort(plan)];
      default:
        throw new OrdinalError('UNSUPPORTED', `A ${plan.kind} is not supported.`);
    }
  }

  async #aggregate(plan: Aggregate): Promise<Pipeline> {
    refuseLists(
      'Grouping by',
      plan.keys.map(({ column }) => column),
    );
    const scheduler = this.#scheduler;
    const pipelines = await this.#pipelines(plan.input);
    const domains: Domain[] = [];
    for (const { value } of plan.keys) domains.push(await this.#domains.of(plan.input, value, plan.strategy));

    const inputRows = pipelines.reduce((sum, { rowCount }) => sum + rowCount, 0);
    const threadCount = scheduler.threadsFor(pipelines);
    const maxSlots = plan.strategy === 'segment' ? FEW_SLOTS : Math.max(FEW_SLOTS, inputRows * SLOTS_PER_ROW);
    const grouping = planGrouping(
      plan,
      domains,
      maxSlots,
      (scheduler.runtime.heap.buffer.byteLength * ARRAY_SHARE) / threadCount,
    );
    const partitionBits =
      threadCount === 1 ? 0 : Math.min(MAX_PARTITION_BITS, Math.ceil(Math.log2(2 + inputRows / PARTITION_ROWS)));
    const threads = (await scheduler.share(
      sinkTask,
      pipelines,
      { sink: { kind: 'aggregate', grouping, partitionBits } as const },
      threadCount,
    )) as Groups[];
    const rowCount = grouping.isDense
      ? grouping.layout.slotCount
      : threads.reduce((sum, { ends }) => sum + ends[ends.length - 1], 0);
    return { source: { kind: 'groups', grouping, threads }, steps: [], rowCount };
  }

  async #sort(plan: TopN): Promise<Pipeline> {
    const { input, partition, keys, count, totals = [] } = plan;
    refuseLists(
      'Sorting by',
      keys.map(({ column }) => column),
    );
    const columns = outputOf(plan);
    if (count === 0) return fromRows(columns, []);
    const assignments = [
      ...passOn(outputOf(input)),
      ...totals.map(({ column, source }) => ({ column, value: source })),
    ];
    const round = async (pipelines: Pipeline[], threadCount: number): Promise<Pipeline> => {
      const sink: TopNSink = {
        kind: 'topN',
        columns,
        partition,
        keys,
        count,
        totals: totals.map(({ column }) => column),
        isLast: threadCount === 1,
      };
      const sorted = fromRows(
        columns,
        ((await this.#scheduler.share(sinkTask, pipelines, { sink }, threadCount)) as Rows[][]).flat(),
      );
      return sink.isLast ? sorted : round([sorted], 1);
    };
    const pipelines = withStep(await this.#pipelines(input), { kind: 'project', assignments });
    return round(pipelines, this.#scheduler.threadsFor(pipelines));
  }

  #load({ rowCount, columns }: Frame): Rows {
    return { length: rowCount, vectors: columns.map((series) => toVector(this.#scheduler.arena, series)) };
  }
}

function fromRows(columns: readonly Column[], pieces: readonly Rows[]): Pipeline {
  const rowCount = pieces.reduce((sum, { length }) => sum + length, 0);
  return { source: { kind: 'rows', columns, pieces: pieces.flatMap(inMorsels) }, steps: [], rowCount };
}

function withStep(pipelines: readonly Pipeline[], step: Step): Pipeline[] {
  return pipelines.map((pipeline) => ({ ...pipeline, steps: [...pipeline.steps, step] }));
}

function refuseLists(action: string, columns: readonly Column[]): void {
  const found = columns.find(({ type }) => type.kind === 'list');
  if (found) throw new OrdinalError('UNSUPPORTED', `${action} an array, as "${found.name}" is, is not supported.`);
}
