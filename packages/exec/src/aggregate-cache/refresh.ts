/** Gathers a fragment's states for one query: from entries where there are any, and from rows where there are none. */

import { type Frame, frameBytes, retain, sliceFrame, toVector } from '@ordinaldb/columns';
import { OwnedArena, type Workspace, withWorkspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, type Deletions, type TableState } from '@ordinaldb/storage';
import { call } from '../functions/scalar/catalog.ts';
import { rowSet } from '../operators/scan/block-rows.ts';
import type { Scheduler } from '../pipeline/scheduler.ts';
import { byteCountOf, type Chunk, type Piece, piecesOf, SpillWriter } from '../pipeline/spill-buffer.ts';
import { newColumn } from '../plan/expression.ts';
import { type AggregateCall, outputOf, type Plan, passOn, type Scan } from '../plan/plan.ts';
import type { AggregateCache, History } from './cache.ts';
import { type Fragment, withSpine } from './fragment.ts';
import { deletedBits } from './keys.ts';
import { CachedStates } from './states.ts';
import { type Node, rowCountOfSpans, type Span, type Trees } from './tree.ts';

/** The query that a refresh is for. */
export interface Host {
  readonly cache: AggregateCache;
  readonly scheduler: Scheduler;
  /** Given back when the query ends. */
  readonly pins: number[];
  /** Runs a plan in a database that has just these tables, apart from the query, so that it may fail alone. */
  framesOver(tables: readonly TableState[], plan: Plan): AsyncIterable<Frame>;
}

type Tree = 'kept' | 'deleted';

/** States, and the rows that are yet to be read for them. */
interface Gathered {
  readonly pieces: Piece[];
  readonly unread: Node[];
}

/** How a node is to be had: from its entry, or else from its parts or its rows, and then perhaps stored. */
interface Visit {
  readonly node: Node;
  readonly pieces?: readonly Piece[];
  readonly parts: readonly Visit[];
  readonly isDue: boolean;
}

export class Refresh {
  readonly #host: Host;
  readonly #fragment: Fragment;
  readonly #history: History;
  readonly #merging: readonly AggregateCall[];
  readonly #subtracts: boolean;
  readonly #tally = { entries: 0, reused: 0, stored: 0, storedBytes: 0, read: 0 };

  /** `merging` makes one partial state of several. */
  constructor(host: Host, fragment: Fragment, history: History, merging: readonly AggregateCall[], subtracts: boolean) {
    this.#host = host;
    this.#fragment = fragment;
    this.#history = history;
    this.#merging = merging;
    this.#subtracts = subtracts;
  }

  /** Gives nothing if most of the rows would have to be read anyway, which the query as it was written does better. */
  async run({ kept, deleted, rest }: Trees): Promise<{ pieces: readonly Piece[]; account: string } | undefined> {
    const fragment = this.#fragment;
    const restRows = rowCountOfSpans(fragment, rest);
    const mostUnread = Math.max((restRows + rowsOf(kept)) / 2, 2 * this.#host.cache.tuning.cachedRows);
    const visits = kept.map((node) => this.#visit('kept', node));
    if (restRows + visits.reduce((sum, visit) => sum + unreadRows(visit), 0) > mostUnread) return undefined;
    const own = await this.#gather('kept', visits);
    if (restRows + rowsOf(own.unread) > mostUnread) return undefined;
    const taken = await this.#gather(
      'deleted',
      deleted.map((node) => this.#visit('deleted', node)),
    );

    const pieces = [...own.pieces, ...taken.pieces];
    const spansOf = ({ unread }: Gathered): Span[] => unread.flatMap(({ spans }) => spans);
    if (own.unread.length + taken.unread.length + rest.length > 0) {
      const { target } = this.#host.scheduler.newBuffer();
      const { tables, plans } = this.#reading({ kept: spansOf(own), deleted: spansOf(taken), live: rest });
      for await (const frame of this.#host.framesOver(tables, this.#united(plans)))
        this.#load(frame, (space, rows) => pieces.push(...new SpillWriter(space, target).put(rows)));
    }
    const { entries, reused, stored, read } = this.#tally;
    const [noun, counts] = [entries === 1 ? 'entry' : 'entries', this.#host.cache.countsOf(fragment.table.schema.id)];
    counts.hits += entries;
    counts.misses += stored;
    const storing = stored > 0 ? `, stored ${stored}` : '';
    return { pieces, account: `reused ${entries} ${noun} for ${reused} rows, read ${read} rows${storing}` };
  }

  #keyOf(tree: Tree, { key }: Node): string {
    return `${this.#history.id} ${tree} ${key}`;
  }

  #isWorthKeeping(tree: Tree, { rowCount }: Node): boolean {
    return rowCount >= this.#history.leastRows[tree];
  }

  /** A node above the leaves is stored when a second query wants it, since those around a steady stream of changes never are. */
  #visit(tree: Tree, node: Node): Visit {
    const key = this.#keyOf(tree, node);
    const entry = this.#host.cache.entries.find(key, this.#host.pins);
    if (entry) return { node, pieces: entry.pieces, parts: [], isDue: false };
    const parts = node.children().map((child) => this.#visit(tree, child));
    return {
      node,
      parts,
      isDue: this.#isWorthKeeping(tree, node) && (parts.length === 0 || this.#history.misses(key)),
    };
  }

  async #gather(tree: Tree, visits: readonly Visit[]): Promise<Gathered> {
    const all: Gathered = { pieces: [], unread: [] };
    for (const { node, pieces, parts, isDue } of visits) {
      if (pieces) {
        this.#tally.entries++;
        if (tree === 'kept') this.#tally.reused += node.rowCount;
        all.pieces.push(...pieces);
        continue;
      }
      const own = parts.length > 0 ? await this.#gather(tree, parts) : { pieces: [], unread: [node] };
      const stored = isDue && this.#isWorthKeeping(tree, node) && (await this.#store(tree, node, own));
      all.pieces.push(...(stored || own.pieces));
      if (!stored) all.unread.push(...own.unread);
    }
    return all;
  }

  /** Gives up on states that are not much smaller than their rows, and so on every node of about that size. */
  async #store(tree: Tree, node: Node, { pieces, unread }: Gathered): Promise<readonly Piece[] | undefined> {
    const { cache, scheduler, pins } = this.#host;
    const { aggregate, table } = this.#fragment;
    const { tables, plans } = this.#reading({ [tree]: unread.flatMap(({ spans }) => spans) });
    const input = this.#united([
      ...(pieces.length > 0 ? [CachedStates.plan('states', outputOf(aggregate), pieces)] : []),
      ...plans,
    ]);
    const keys = passOn(aggregate.keys.map(({ column }) => column));
    const plan: Plan =
      pieces.length > 0 || plans.length === 0 ? { kind: 'aggregate', input, keys, calls: this.#merging } : input;

    let [groupsLeft, bytesLeft] = [
      node.rowCount / cache.tuning.rowsPerCachedGroup,
      cache.entries.mostBytes / 2 - this.#tally.storedBytes,
    ];
    const stored: Piece[] = [];
    let arena: OwnedArena | undefined = new OwnedArena(scheduler.runtime.heap);
    try {
      const home = arena;
      for await (const frame of this.#host.framesOver(tables, plan)) {
        [groupsLeft, bytesLeft] = [groupsLeft - frame.rowCount, bytesLeft - frameBytes(frame)];
        if (groupsLeft < 0 || bytesLeft < 0) {
          this.#history.leastRows[tree] = 2 * node.rowCount;
          return undefined;
        }
        this.#load(frame, (space, { length, vectors }) =>
          stored.push(...piecesOf(home, { length, vectors: vectors.map((vector) => retain(space, vector, home)) })),
        );
      }
      const bytes = Math.max(LEAST_ENTRY_BYTES, byteCountOf(stored));
      cache.entries.add(this.#keyOf(tree, node), arena, { tableId: table.schema.id, pieces: stored, bytes }, pins);
      arena = undefined;
      this.#tally.stored++;
      this.#tally.storedBytes += bytes;
      return stored;
    } finally {
      arena?.release();
    }
  }

  #load(frame: Frame, take: (space: Workspace, rows: Chunk) => void): void {
    withWorkspace(this.#host.scheduler.runtime.heap, (space) => {
      for (let first = 0; first < frame.rowCount; first += BLOCK_ROWS) {
        const { rowCount, columns } = sliceFrame(frame, first, Math.min(frame.rowCount, first + BLOCK_ROWS));
        space.scope(() => take(space, { length: rowCount, vectors: columns.map((column) => toVector(space, column)) }));
      }
    });
  }

  #united(inputs: readonly Plan[]): Plan {
    return inputs.length === 1 ? inputs[0] : { kind: 'union', inputs, columns: outputOf(this.#fragment.aggregate) };
  }

  /**
   * Plans for the states of some spans, those of deleted rows negated. They are planned over a table that has only the
   * segments that they read, so that nothing about them costs more in a larger table.
   */
  #reading({ kept = [], deleted = [], live = [] }: Partial<Record<Tree | 'live', readonly Span[]>>) {
    const { aggregate, spine, table, others } = this.#fragment;
    const { arena } = this.#host.scheduler;
    const indexes = [...new Set([...kept, ...deleted, ...live].map(({ segment }) => segment))].sort((a, b) => a - b);
    const part: TableState = {
      ...table,
      segments: indexes.map((index) => table.segments[index]),
      deletions: new Map(),
    };
    const blocksOf = (spans: readonly Span[], bitmapOf: (deletions: Deletions, block: number) => number) =>
      spans.flatMap(({ segment, blocks }) => {
        const deletions = table.deletions.get(table.segments[segment]);
        const index = indexes.indexOf(segment);
        return blocks.map((block) => ({
          segment: index,
          block,
          bitmap: deletions?.countIn(block) ? bitmapOf(deletions, block) : 0,
        }));
      });
    const liveBits = (deletions: Deletions, block: number): number =>
      deletions.address(arena.heap) + (block * BLOCK_ROWS) / 8;
    const over = (within: Scan['within']): Plan => ({
      ...(withSpine(aggregate, spine, { ...spine, within }) as typeof aggregate),
      strategy: indexes.length > 1 ? 'segment' : 'global',
    });

    const plans: Plan[] = [];
    const added = [...blocksOf(kept, this.#subtracts ? () => 0 : liveBits), ...blocksOf(live, liveBits)];
    if (added.length > 0) {
      const rowCount = rowCountOfSpans(this.#fragment, [...kept, ...live]);
      const isWhole =
        added.every(({ bitmap }) => !bitmap) &&
        rowCount === part.segments.reduce((sum, { entry }) => sum + entry.rowCount, 0);
      const blocks = added.sort((a, b) => a.segment - b.segment || a.block - b.block);
      plans.push(over(isWhole ? undefined : rowSet(rowCount, blocks)));
      this.#tally.read += rowCount;
    }
    if (deleted.length > 0) {
      let rowCount = 0;
      const blocks = blocksOf(deleted, (deletions, block) => {
        const bitmap = arena.zeroed(BLOCK_ROWS / 8);
        arena.heap.u8.set(deletedBits(deletions, block), bitmap);
        rowCount += deletions.countIn(block);
        return bitmap;
      });
      const negated = aggregate.calls.map(({ column }) => ({
        column: newColumn(column.name, column.type),
        of: column,
      }));
      const input = over(rowSet(rowCount, blocks)) as typeof aggregate;
      plans.push({
        kind: 'project',
        input: { ...input, calls: input.calls.map((each, index) => ({ ...each, column: negated[index].column })) },
        assignments: [
          ...passOn(aggregate.keys.map(({ column }) => column)),
          ...negated.map(({ column, of }) => ({ column: of, value: call('negate', [column]) })),
        ],
      });
      this.#tally.read += rowCount;
    }
    return { tables: [part, ...others], plans };
  }
}

/** A page. */
const LEAST_ENTRY_BYTES = 4096;

const rowsOf = (nodes: readonly Node[]): number => nodes.reduce((sum, { rowCount }) => sum + rowCount, 0);

function unreadRows({ node, pieces, parts, isDue }: Visit): number {
  if (pieces || isDue) return 0;
  return parts.length > 0 ? parts.reduce((sum, part) => sum + unreadRows(part), 0) : node.rowCount;
}
