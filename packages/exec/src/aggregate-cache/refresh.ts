/** Gathers a fragment's states from the trees of its rows: from entries where there are any, and else from the rows. */

import { retain } from '@ordinaldb/columns';
import { OwnedArena } from '@ordinaldb/runtime';
import { BLOCK_ROWS, type Deletions } from '@ordinaldb/storage';
import type { BlockRows } from '../operators/scan/block-rows.ts';
import { materializedPipeline } from '../pipeline/flow.ts';
import { byteCountOf, type Piece, piecesOf } from '../pipeline/spill-buffer.ts';
import type { Emit } from '../pipeline/stream.ts';
import { visitBatches } from '../pipeline/visit.ts';
import { outputOf } from '../plan/plan.ts';
import type { History } from './cache.ts';
import { liveRows } from './changes.ts';
import type { Fragment } from './fragment.ts';
import { Groups, type Merging } from './groups.ts';
import { deletedBits } from './keys.ts';
import { type Host, type Rows, readStates, rowCountOf, type Use } from './reading.ts';
import { type Node, rowCountOfSpans, type Span, type Trees } from './tree.ts';

type Tree = 'kept' | 'deleted';

/** A page. */
const LEAST_ENTRY_BYTES = 4096;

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

/** The entries that were reused and their rows, the rows that were read, and the entries that were stored. */
export type Tally = Record<'entries' | 'reused' | 'read' | 'stored', number>;

export class Refresh {
  readonly tally: Tally = { entries: 0, reused: 0, stored: 0, read: 0 };
  readonly #host: Host;
  readonly #fragment: Fragment;
  readonly #history: History;
  readonly #merging: Merging;
  #storedBytes = 0;

  constructor({ host, fragment, history, merging }: Use) {
    this.#host = host;
    this.#fragment = fragment;
    this.#history = history;
    this.#merging = merging;
  }

  /**
   * Stores the entries that are due, and gives a function that emits all the states. Gives nothing if most of the rows
   * would have to be read anyway, which the query as it was written does better.
   */
  async prepare({ kept, deleted, rest }: Trees): Promise<((emit: Emit) => Promise<void>) | undefined> {
    const restRows = rowCountOfSpans(this.#fragment, rest);
    const mostUnread = Math.max((restRows + rowCountOf(kept)) / 2, 2 * BLOCK_ROWS);
    const visits = kept.map((node) => this.#visit('kept', node));
    if (restRows + visits.reduce((sum, visit) => sum + unreadRows(visit), 0) > mostUnread) return undefined;
    const own = await this.#gather('kept', visits);
    if (restRows + rowCountOf(own.unread) > mostUnread) return undefined;
    const taken = await this.#gather(
      'deleted',
      deleted.map((node) => this.#visit('deleted', node)),
    );
    return async (emit) => {
      await this.#emitPieces([...own.pieces, ...taken.pieces], emit);
      await this.#read({ kept: spansOf(own.unread), deleted: spansOf(taken.unread), live: rest }, emit);
    };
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
        this.tally.entries++;
        if (tree === 'kept') this.tally.reused += node.rowCount;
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
  async #store(tree: Tree, node: Node, gathered: Gathered): Promise<readonly Piece[] | undefined> {
    const { cache, scheduler, pins } = this.#host;
    const { aggregate, table } = this.#fragment;
    const mostGroups = node.rowCount / cache.tuning.rowsPerCachedGroup;
    const mostBytes = cache.entries.mostBytes / 2 - this.#storedBytes;
    const pieces: Piece[] = [];
    let [groupCount, bytes] = [0, 0];
    const arena = new OwnedArena(scheduler.runtime.heap);
    let isKept = false;
    try {
      await this.#emitMerged(tree, gathered, (batch) => {
        groupCount += batch.length;
        if (groupCount > mostGroups || bytes > mostBytes) return;
        const vectors = outputOf(aggregate).map(({ id }) => retain(batch.space, batch.column(id), arena));
        const more = piecesOf(arena, { length: batch.length, vectors });
        pieces.push(...more);
        bytes += byteCountOf(more);
      });
      if (groupCount > mostGroups || bytes > mostBytes) {
        this.#history.leastRows[tree] = 2 * node.rowCount;
        if (tree === 'kept') this.#history.groupsPerRow = groupCount / node.rowCount;
        return undefined;
      }
      bytes = Math.max(LEAST_ENTRY_BYTES, bytes);
      cache.entries.add(this.#keyOf(tree, node), arena, { tableId: table.schema.id, pieces, bytes }, pins);
      isKept = true;
      this.tally.stored++;
      this.#storedBytes += bytes;
      return pieces;
    } finally {
      if (!isKept) arena.release();
    }
  }

  async #emitMerged(tree: Tree, { pieces, unread }: Gathered, emit: Emit): Promise<void> {
    const spans = { [tree]: spansOf(unread) };
    if (pieces.length === 0) return this.#read(spans, emit);
    const { scheduler } = this.#host;
    const groups = new Groups(scheduler.runtime.heap);
    using _ = groups.arena;
    const merge: Emit = (batch) => groups.merge(this.#merging, batch);
    await this.#emitPieces(pieces, merge);
    await this.#read(spans, merge);
    await visitBatches(scheduler, groups.flow({ grouping: this.#merging.grouping }), emit);
  }

  async #emitPieces(pieces: readonly Piece[], emit: Emit): Promise<void> {
    if (pieces.length === 0) return;
    const columns = outputOf(this.#fragment.aggregate).map((column) => ({ column }));
    await visitBatches(this.#host.scheduler, { pipelines: [materializedPipeline(columns, pieces)], buffers: [] }, emit);
  }

  #read({ kept = [], deleted = [], live = [] }: Partial<Record<Tree | 'live', readonly Span[]>>, emit: Emit) {
    const { table } = this.#fragment;
    const subtracts = this.#merging.hasRows !== undefined;
    const whole = subtracts ? kept : [];
    const { blocks, rowCount } = liveRows(table, blocksOf(subtracts ? live : [...kept, ...live]));
    const added = {
      blocks: [...blocksOf(whole), ...blocks],
      rowCount: rowCountOfSpans(this.#fragment, whole) + rowCount,
    };
    const removed = this.#deletedRows(deleted);
    this.tally.read += added.rowCount + removed.rowCount;
    return readStates(this.#host, this.#fragment, { added: [added], removed: [removed] }, emit);
  }

  #deletedRows(spans: readonly Span[]): Rows {
    const [{ table }, { arena }] = [this.#fragment, this.#host.scheduler];
    let rowCount = 0;
    const blocks = blocksOf(spans).map((rows) => {
      const deletions = table.deletions.get(table.segments[rows.segment]) as Deletions;
      const bitmap = arena.zeroed(BLOCK_ROWS / 8);
      arena.heap.u8.set(deletedBits(deletions, rows.block), bitmap);
      rowCount += deletions.countIn(rows.block);
      return { ...rows, bitmap };
    });
    return { blocks, rowCount };
  }
}

const spansOf = (nodes: readonly Node[]): Span[] => nodes.flatMap(({ spans }) => spans);

const blocksOf = (spans: readonly Span[]): BlockRows[] =>
  spans.flatMap(({ segment, blocks }) => blocks.map((block) => ({ segment, block, bitmap: 0 })));

function unreadRows({ node, pieces, parts, isDue }: Visit): number {
  if (pieces || isDue) return 0;
  return parts.length > 0 ? parts.reduce((sum, part) => sum + unreadRows(part), 0) : node.rowCount;
}
