/**
 * What the explorer shows, and its form in the URL:
 *
 *   table=flights & q=delay>60 & not=["origin","ORD"] & range=["date","2001-01-01","2001-02-01"]
 */

import { type Cell, toMillis } from '../result.ts';

export type Filter =
  | { readonly kind: 'is' | 'not'; readonly column: string; readonly value: Cell }
  /** It includes `from`, and not `to`. */
  | { readonly kind: 'range'; readonly column: string; readonly from: string; readonly to: string };

export interface View {
  readonly table: string;
  readonly search: string;
  readonly filters: readonly Filter[];
  /** The column of the timeline, if it is not the first one of times. */
  readonly time: string;
  readonly isLive: boolean;
}

export function toParameters({ table, search, filters, time, isLive }: View): URLSearchParams {
  const settings = Object.entries({ table, q: search, time, live: isLive ? '1' : '' }).filter(([, value]) => value);
  const partsOf = (filter: Filter): Cell[] => (filter.kind === 'range' ? [filter.from, filter.to] : [filter.value]);
  return new URLSearchParams([
    ...settings,
    ...filters.map((filter) => [filter.kind, JSON.stringify([filter.column, ...partsOf(filter)])]),
  ]);
}

/** Anyone can have written the URL. */
export function fromParameters(parameters: URLSearchParams): View {
  const filters = [...parameters].flatMap(([kind, text]): Filter[] => {
    if (kind !== 'is' && kind !== 'not' && kind !== 'range') return [];
    try {
      const [column, first, second] = JSON.parse(text).map((part: unknown) => (part === null ? null : String(part)));
      if (column && kind === 'range' && first && second) return [{ kind, column, from: first, to: second }];
      if (column && kind !== 'range' && first !== undefined) return [{ kind, column, value: first }];
    } catch {}
    throw new Error(`The link has a filter that cannot be read: ${kind}=${text}`);
  });
  const [table, search, time] = ['table', 'q', 'time'].map((name) => parameters.get(name) ?? '');
  return { table, search, time, filters, isLive: parameters.has('live') };
}

/** A range takes the place of its column's last one, and a term of the same term. */
export function withFilter(view: View, added: Filter): View {
  const keyOf = (filter: Filter): string => JSON.stringify([filter.column, filter.kind !== 'range' && filter.value]);
  return { ...view, filters: [...view.filters.filter((filter) => keyOf(filter) !== keyOf(added)), added] };
}

/** The range that a column of times is filtered to, in milliseconds since 1970. */
export function timeRangeOf({ filters }: View, column: string): number[] | undefined {
  const range = filters.find((filter) => filter.kind === 'range' && filter.column === column);
  return range?.kind === 'range' ? [range.from, range.to].map(toMillis) : undefined;
}
