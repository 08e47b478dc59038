export const JOIN_ORDERS = ['cost', 'greedy', 'written'] as const;

/** What `SET` changes. None of it changes a query's answer. */
export interface Settings {
  readonly joinOrder: (typeof JOIN_ORDERS)[number];
  readonly cteCache: boolean;
  readonly runtimeFilters: boolean;
  /** The bytes of cached rows past which they spill. Half the memory limit applies if that is less. */
  readonly cteCacheLimit: number;
}

export const DEFAULT_SETTINGS: Settings = {
  joinOrder: 'cost',
  cteCache: true,
  runtimeFilters: true,
  cteCacheLimit: 2 * 1024 ** 3,
};
