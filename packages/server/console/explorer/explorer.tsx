/** The Explore page: a table's matching rows, their timeline, and a facet for each column. */

import type { TargetedSubmitEvent } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { findTable, type Table, tables } from '../catalog.ts';
import { counted, grouped, labelOf, shortened } from '../format.ts';
import { Welcome } from '../import/welcome.tsx';
import { Failure, Select } from '../parts/controls.tsx';
import { Grid } from '../parts/grid.tsx';
import { fromMillis, isTemporal } from '../result.ts';
import { navigate, route } from '../route.ts';
import { openQuery } from '../workbench/tabs.ts';
import { FacetCard } from './facet.tsx';
import { type Overview, rowsQuery, type Timeline } from './overview.ts';
import { TimelinePlot } from './timeline.tsx';
import { useOverview } from './use-overview.ts';
import { type Filter, fromParameters, timeRangeOf, toParameters, type View, withFilter } from './view.ts';

const FACETS_AT_A_TIME = 24;

const show = (view: View): void => navigate('explore', toParameters(view));

export function Explorer() {
  const query = String(route.value.parameters);
  const view = useMemo(() => {
    try {
      return fromParameters(new URLSearchParams(query));
    } catch (error) {
      return error as Error;
    }
  }, [query]);
  const first = tables.value?.[0];
  const isUnnamed = !(view instanceof Error) && view.table === '';
  // A link must name its table, since the first one may be another by the time that it is followed.
  useEffect(() => {
    if (isUnnamed && first) location.replace(`#explore?${toParameters({ ...view, table: first.name })}`);
  });
  if (view instanceof Error) return <Failure error={view} />;
  if (!tables.value) return <p class="hint">Loading…</p>;
  if (isUnnamed) return first ? null : <Welcome />;
  const table = findTable(view.table);
  if (!table) return <Failure error={new Error(`There is no table "${view.table}".`)} />;
  return <TablePage key={table.name} table={table} view={view} />;
}

function TablePage({ table, view }: { table: Table; view: View }) {
  const [mostFacets, setMostFacets] = useState(FACETS_AT_A_TIME);
  const { overview, error, view: loaded } = useOverview(table, view, mostFacets);
  const isStale = loaded !== view;
  const search = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    show({ ...view, search: event.currentTarget.search.value.trim() });
  };
  const hiddenCount = table.columns.length - Number(table.columns.some(isTemporal)) - mostFacets;
  return (
    <div class="explorer">
      <div class="summary">
        <h2>{table.name}</h2>
        <span class="faint" role="status">
          {isStale ? 'Loading…' : overview && counted(overview.rowCount, 'row')}
        </span>
        <form onSubmit={search}>
          <input
            key={view.search}
            name="search"
            type="search"
            aria-label="Search"
            defaultValue={view.search}
            placeholder='Search: word  "a phrase"  column:text  column>5  -word'
          />
        </form>
        <label class="switch">
          <input type="checkbox" checked={view.isLive} onChange={() => show({ ...view, isLive: !view.isLive })} />
          Live
        </label>
        <button type="button" disabled={!overview} onClick={() => openQuery(rowsQuery(table, view)).run()}>
          Open as SQL
        </button>
      </div>
      <Chips view={view} />
      {error && <Failure error={error} />}
      {overview?.rowCount === 0 && <p class="hint">No rows match.</p>}
      {overview && overview.rowCount > 0 && (
        <div class={isStale ? 'overview stale' : 'overview'} aria-busy={isStale}>
          <div class="facets">
            {overview.facets.map((facet) => (
              <FacetCard key={facet.column.name} facet={facet} onFilter={(filter) => show(withFilter(view, filter))} />
            ))}
            {hiddenCount > 0 && (
              <button type="button" onClick={() => setMostFacets(mostFacets + FACETS_AT_A_TIME)}>
                {counted(hiddenCount, 'more column')}
              </button>
            )}
          </div>
          {overview.timeline && <TimelineCard table={table} view={view} timeline={overview.timeline} />}
          <RowsCard overview={overview} />
        </div>
      )}
    </div>
  );
}

function describe(filter: Filter): string {
  if (filter.kind === 'range') return `${filter.column}: ${filter.from} to ${filter.to}`;
  return `${filter.column}: ${filter.kind === 'not' ? 'not ' : ''}${shortened(labelOf(filter.value), 60)}`;
}

function Chips({ view }: { view: View }) {
  const remove = (filter: Filter): void => show({ ...view, filters: view.filters.filter((each) => each !== filter) });
  return (
    <div class="chips">
      {view.filters.map((filter) => (
        <button
          key={JSON.stringify(filter)}
          type="button"
          class={`chip ${filter.kind}`}
          title="Remove"
          onClick={() => remove(filter)}
        >
          {describe(filter)} ✕
        </button>
      ))}
    </div>
  );
}

function TimelineCard({ table, view, timeline }: { table: Table; view: View; timeline: Timeline }) {
  const column = timeline.column.name;
  const choices = table.columns.filter(isTemporal).map(({ name }) => [name, name] as const);
  const narrow = (start: number, end: number): void => {
    // The outer bars can reach beyond the range that is set.
    const [least, most] = timeRangeOf(view, column) ?? [start, end];
    const [from, to] = [Math.max(start, least), Math.min(end, most)].map(fromMillis);
    show(withFilter(view, { kind: 'range', column, from, to }));
  };
  return (
    <section class="card over-time" aria-label={column}>
      {choices.length > 1 ? (
        <Select label="Time" value={column} options={choices} onChange={(time) => show({ ...view, time })} />
      ) : (
        <h3>{column}</h3>
      )}
      <TimelinePlot timeline={timeline} onRange={narrow} />
    </section>
  );
}

function RowsCard({ overview: { rows, rowCount, timeline } }: { overview: Overview }) {
  return (
    <section class="card rows" aria-label="Matching rows">
      <Grid result={rows} />
      {rows.rows.length < rowCount && (
        <small>
          The {timeline ? 'latest' : 'first'} {grouped(rows.rows.length)} of {counted(rowCount, 'row')}
        </small>
      )}
    </section>
  );
}
