import { useEffect, useState } from 'preact/hooks';
import type { Table } from '../catalog.ts';
import { loadOverview, type Overview } from './overview.ts';
import type { View } from './view.ts';

/** The pause between the end of one live refresh and the start of the next. */
const LIVE_MILLIS = 2000;

interface State {
  readonly overview?: Overview;
  readonly error?: Error;
  /** The view that these are of. The last one stays on show while the next loads. */
  readonly view?: View;
}

export function useOverview(table: Table, view: View, mostFacets: number): State {
  const [state, setState] = useState<State>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    const refresh = async (): Promise<void> => {
      const next: State = await loadOverview(table, view, mostFacets, signal).then(
        (overview) => ({ overview, view }),
        (error) => ({ error, view }),
      );
      if (signal.aborted) return;
      setState((last) => ({ ...next, overview: next.overview && withSameRows(next.overview, last.overview) }));
      if (view.isLive) timer = setTimeout(refresh, LIVE_MILLIS);
    };
    void refresh();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [table, view, mostFacets]);
  return state;
}

/** The grid keeps its place for as long as its result is the same object. */
const withSameRows = (next: Overview, last?: Overview): Overview =>
  last && JSON.stringify(last.rows) === JSON.stringify(next.rows) ? { ...next, rows: last.rows } : next;
