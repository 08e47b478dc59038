import { signal } from '@preact/signals';
import { store, stored } from '../storage.ts';

export interface HistoryEntry {
  readonly query: string;
  /** Milliseconds since 1970. */
  readonly time: number;
}

const MOST_ENTRIES = 100;
/** The browser keeps a few megabytes, and the editor's tabs come first. */
const LONGEST_QUERY = 20_000;

const load = (): HistoryEntry[] => stored('history') ?? [];

/** The latest first. */
export const history = signal(load());

function save(entries: HistoryEntry[]): void {
  history.value = entries;
  store('history', entries);
}

export function remember(query: string): void {
  if (query.length > LONGEST_QUERY) return;
  // Another window may have added to it.
  const others = load().filter((entry) => entry.query !== query);
  save([{ query, time: Date.now() }, ...others].slice(0, MOST_ENTRIES));
}

export const clearHistory = (): void => save([]);
