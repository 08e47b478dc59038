export const JOIN_ORDERS = ['cost', 'greedy', 'written'] as const;

/** What `SET` changes. Only the time zone changes a query's answer. */
export interface Settings {
  readonly joinOrder: (typeof JOIN_ORDERS)[number];
  readonly cteCache: boolean;
  readonly aggregateCache: boolean;
  readonly runtimeFilters: boolean;
  /** The bytes of cached rows past which they spill. Half the memory limit applies if that is less. */
  readonly cteCacheLimit: number;
  /** The zone whose clocks a TIMESTAMPTZ is read and shown by. Never the machine's, unless it is set so. */
  readonly timeZone: string;
}

export const DEFAULT_SETTINGS: Settings = {
  joinOrder: 'cost',
  cteCache: true,
  aggregateCache: true,
  runtimeFilters: true,
  cteCacheLimit: 2 * 1024 ** 3,
  timeZone: 'UTC',
};
