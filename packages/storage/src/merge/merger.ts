/**
 * Merges in the background. Segments in memory and those in files have a line of work each, so that a long merge of
 * files never lets small commits pile up.
 */

import { OrdinalError, Queue } from '@ordinaldb/runtime';
import type { Segment } from '../segment/segment.ts';
import type { StoreContext } from '../store/context.ts';
import { liveEntry } from '../store/segment-factory.ts';
import { type Snapshot, shardsOf, type TableState } from '../store/snapshot.ts';
import type { Writer } from '../store/writer.ts';
import { isWasteful, pickMerge, runsWithin } from './policy.ts';

interface Line {
  readonly hasFile: boolean;
  readonly queue: Queue;
  /** The tables that have changed since it last found nothing to merge in them. */
  readonly candidates: Set<number>;
  isBusy: boolean;
}

/** Neighbours that `optimize` will make one segment. */
interface Run {
  readonly tableId: number;
  readonly segmentIds: ReadonlySet<number>;
}

export class Merger {
  readonly #context: StoreContext;
  readonly #writer: Writer;
  readonly #current: () => Snapshot;
  readonly #lines: Line[] = [false, true].map((hasFile) => ({
    hasFile,
    queue: new Queue(),
    candidates: new Set(),
    isBusy: false,
  }));
  /** Inputs of a merge that found damage. They are left alone, so that other merges go on. */
  readonly #unreadable = new WeakSet<Segment>();

  constructor(context: StoreContext, writer: Writer, current: () => Snapshot) {
    this.#context = context;
    this.#writer = writer;
    this.#current = current;
  }

  /** Notes a table that may have something to merge. */
  consider(tableId: number): void {
    for (const { candidates } of this.#lines) candidates.add(tableId);
  }

  /** Merges for as long as the policy finds something. */
  start(): void {
    for (const line of this.#lines) {
      if (line.isBusy) continue;
      line.isBusy = true;
      this.#context.factory.background.add('merge segments', this.#work(line));
    }
  }

  /** Leaves each shard as few segments as the limits allow, with no deleted row and no dropped column. */
  async optimize(name: string): Promise<void> {
    const { factory } = this.#context;
    if (
      factory.hasFolder &&
      this.#current()
        .table(name)
        .segments.some(({ hasFile }) => !hasFile)
    )
      await this.#writer.flush();
    const line = this.#lines[Number(factory.hasFolder)];
    await line.queue.run(async () => {
      // Each run has a snapshot of its own, so that its old files go as soon as it is merged.
      for (const run of this.#runsOf(this.#current().table(name), line)) {
        await this.#context.runtime.pause();
        await this.#withSnapshot((snapshot) => this.#rewrite(snapshot, run));
      }
    });
  }

  #runsOf(table: TableState, line: Line): Run[] {
    return shardsOf(table).flatMap((all) => {
      const sized = all
        .filter(({ hasFile }) => hasFile === line.hasFile)
        .map((segment) => ({ entry: liveEntry(table, segment) }));
      return runsWithin(sized, this.#context.limits).map((run) => ({
        tableId: table.schema.id,
        segmentIds: new Set(run.map(({ entry }) => entry.id)),
      }));
    });
  }

  /** Since the run was chosen, its table or some of its segments may have been deleted. */
  async #rewrite(snapshot: Snapshot, { tableId, segmentIds }: Run): Promise<void> {
    const table = snapshot.tableWithId(tableId);
    if (!table) return;
    const inputs = table.segments.filter(({ entry }) => segmentIds.has(entry.id));
    if (inputs.length > 1 || inputs.some((input) => isOutdated(table, input))) await this.#merge(table, inputs);
  }

  async #work(line: Line): Promise<void> {
    try {
      while (this.#pick(this.#current(), line))
        await line.queue.run(() => this.#withSnapshot((snapshot) => this.#step(snapshot, line)));
    } finally {
      line.isBusy = false;
    }
  }

  async #step(snapshot: Snapshot, line: Line): Promise<void> {
    const next = this.#pick(snapshot, line);
    if (!next) return;
    await this.#merge(...next).catch((error) => {
      if (error instanceof OrdinalError && error.code === 'CORRUPT')
        for (const input of next[1]) this.#unreadable.add(input);
      throw error;
    });
  }

  #pick(snapshot: Snapshot, { hasFile, candidates }: Line): [TableState, Segment[]] | undefined {
    for (const id of candidates) {
      const table = snapshot.tableWithId(id);
      const inputs = table && this.#pickIn(table, hasFile);
      if (inputs) return [table, inputs];
      candidates.delete(id);
    }
    return undefined;
  }

  #pickIn(table: TableState, hasFile: boolean): Segment[] | undefined {
    const { factory, limits } = this.#context;
    const reclaims = hasFile || !factory.hasFolder;
    for (const all of shardsOf(table)) {
      const sound = all.slice(all.findLastIndex((segment) => this.#unreadable.has(segment)) + 1);
      const segments = sound.filter((segment) => segment.hasFile === hasFile);
      const entries = segments.map((segment) => (reclaims ? liveEntry(table, segment) : segment.entry));
      const range = pickMerge(entries, limits);
      if (range) return segments.slice(...range);
      const wasteful = segments.find(({ entry }, index) => isWasteful(entry.rowCount, entries[index].rowCount, limits));
      if (wasteful) return [wasteful];
    }
    return undefined;
  }

  async #merge(table: TableState, inputs: readonly Segment[]): Promise<void> {
    const { factory } = this.#context;
    const into = inputs[0].hasFile ? 'file' : factory.hasFolder ? 'log' : 'memory';
    const merge = await factory.merge(table, inputs, { into, background: into !== 'log' });
    await this.#writer.commitMerge(merge).finally(() => merge.output?.release());
  }

  async #withSnapshot(work: (snapshot: Snapshot) => Promise<void>): Promise<void> {
    using snapshot = this.#current().retain();
    await work(snapshot);
  }
}

/** Whether writing the segment again would drop something, or give a column the dictionary that it now asks for. */
function isOutdated({ schema, deletions }: TableState, segment: Segment): boolean {
  const columns = new Map(schema.columns.map((column) => [column.id, column]));
  return (
    deletions.has(segment) ||
    segment.reader.stored.some(
      ({ id, dictionary }) => !columns.has(id) || (columns.get(id)?.encoding === 'dictionary' && !dictionary),
    )
  );
}
