/** What a database remembers of the aggregates that it has been asked. docs/aggregate-cache.md explains the design. */

import { type Heap, Queue, Recent } from '@ordinaldb/runtime';
import type { Segment } from '@ordinaldb/storage';
import { Entries } from './entries.ts';
import type { Coverage } from './fragment.ts';
import type { Groups } from './groups.ts';

export interface AggregateCacheTuning {
  /** Fewer rows than these are read again each time. */
  readonly cachedRows: number;
  /** States are kept only if each stands for this many rows on average. */
  readonly rowsPerCachedGroup: number;
}

export interface AggregateCacheReport {
  readonly entryCount: number;
  readonly bytes: number;
  /** How often, since the database was opened, an entry was used in place of rows, and how many had to be computed. */
  readonly hits: number;
  readonly misses: number;
}

/** In characters of their keys, with an allowance for what else each holds. */
const MOST_HISTORY = 2 ** 22;
const HISTORY_WEIGHT = 2 ** 12;
const MOST_MISSED = 2 ** 15;
const MOST_TESTS = 256;

let lastId = 0;

/** A fragment's merged states, as its last query of some window found them. */
export interface Total {
  /** That of its entry. */
  readonly key: string;
  readonly groups: Groups;
  /** What they took when they were made. */
  readonly firstBytes: number;
  coverage: Coverage;
}

/** What earlier queries showed of one fragment. Only its ids are part of keys: the rest decides what is worth keeping. */
export class History {
  /** Its refreshes run one at a time, so that each starts from the total of the one before. */
  readonly queue = new Queue();
  /** The one that was used last is first. */
  totals: Total[] = [];
  readonly id = ++lastId;
  useCount = 0;
  /** After a failure, the use before which it is not tried again. */
  resumesAt = 0;
  /** Nodes of fewer rows had too many states, among all rows and among deleted ones. */
  readonly leastRows = { kept: 0, deleted: 0 };
  /** In the last node that had too many. */
  groupsPerRow = Number.POSITIVE_INFINITY;
  /** The use before which no total is made straight from the rows. */
  readsAllAt = 0;
  /** The blocks in which its fixed tests may be true. */
  readonly blocks = new WeakMap<Segment, readonly number[]>();
  readonly #tests = new Recent<number>(MOST_TESTS, () => 1);
  readonly #missed = new Recent<true>(MOST_MISSED, (key) => key.length + 16);

  /** An id that stands for no other test, and whether an earlier query had the test too. */
  test(key: string): { id: number; isStable: boolean } {
    const id = this.#tests.get(key);
    return { id: id ?? this.#tests.set(key, ++lastId), isStable: id !== undefined };
  }

  /** Notes that a node has no entry, and says whether an earlier query found the same. */
  misses(key: string): boolean {
    const wasMissed = this.#missed.get(key) ?? false;
    this.#missed.set(key, true);
    return wasMissed;
  }
}

export class AggregateCache {
  readonly tuning: AggregateCacheTuning;
  readonly entries: Entries;
  readonly #histories = new Recent<History>(MOST_HISTORY, (key) => key.length + HISTORY_WEIGHT);
  readonly #counts = new Map<number, { hits: number; misses: number }>();

  constructor(heap: Heap, tuning: AggregateCacheTuning) {
    this.tuning = tuning;
    this.entries = new Entries(heap);
  }

  /** Counts a use of a fragment, or of anything else that has a key. */
  use(key: string): History {
    const history = this.#histories.get(key) ?? this.#histories.set(key, new History());
    history.useCount++;
    return history;
  }

  countsOf(tableId: number): { hits: number; misses: number } {
    const counts = this.#counts.get(tableId) ?? { hits: 0, misses: 0 };
    this.#counts.set(tableId, counts);
    return counts;
  }

  report(tableId: number): AggregateCacheReport {
    const entries = this.entries.ofTable(tableId);
    const { hits = 0, misses = 0 } = this.#counts.get(tableId) ?? {};
    return { entryCount: entries.length, bytes: entries.reduce((sum, { bytes }) => sum + bytes, 0), hits, misses };
  }
}
