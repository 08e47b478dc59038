/** The toolbar of a tab, and the views of its result. */

import { tables } from '../catalog.ts';
import { Chart } from '../chart/chart.tsx';
import { counted } from '../format.ts';
import { Welcome } from '../import/welcome.tsx';
import { Failure, Notice, Tabs } from '../parts/controls.tsx';
import { Grid } from '../parts/grid.tsx';
import type { Result } from '../result.ts';
import { Plan } from './plan.tsx';
import type { Outcome, Tab } from './tab.ts';

const VIEWS = [
  ['rows', 'Rows'],
  ['chart', 'Chart'],
  ['plan', 'Plan'],
] as const;
const VERBS: Record<string, string> = { insert: 'Inserted', update: 'Updated', delete: 'Deleted' };

const hasRows = (result?: Result): boolean => result?.statement === 'query' || result?.statement === 'explain';

function summaryOf({ result, millis }: Outcome): string {
  if (!result) return '';
  const rows = hasRows(result)
    ? `${result.truncated ? 'The first ' : ''}${counted(result.rows.length, 'row')}`
    : 'Done';
  return `${rows} in ${Math.round(millis)} ms`;
}

export function Toolbar({ tab }: { tab: Tab }) {
  const [running, outcome, download] = [tab.running.value, tab.outcome.value, tab.download.value];
  const status = running ? (running.isCancelling ? 'Cancelling…' : 'Running…') : outcome && summaryOf(outcome);
  return (
    <div class="toolbar">
      {/* `detail` counts clicks: a quick write is over before the second of a double click. */}
      <button
        type="button"
        class="primary"
        disabled={Boolean(running)}
        onClick={({ detail }) => detail < 2 && tab.run()}
      >
        Run
      </button>
      <button type="button" disabled={!running} onClick={() => tab.cancel()}>
        Cancel
      </button>
      <Tabs options={VIEWS} value={tab.view.value} onChange={(view) => (tab.view.value = view)} />
      <span class="faint spacer" role="status">
        {status}
      </span>
      <button
        type="button"
        disabled={!download && !hasRows(outcome?.result)}
        onClick={({ detail }) => detail < 2 && (download ? download.abort() : tab.saveCsv())}
      >
        {download ? 'Stop the download' : 'Download CSV'}
      </button>
    </div>
  );
}

export function Output({ tab }: { tab: Tab }) {
  const outcome = tab.outcome.value;
  const isStale = Boolean(tab.running.value && outcome);
  return (
    <div class="output">
      {!tab.isSaved.value && <Notice>The browser has no room to keep this text, so a reload would lose it.</Notice>}
      {tab.problem.value && <Failure error={tab.problem.value} />}
      {!isStale && outcome?.wasCancelled && outcome.result && (
        <Notice>It finished before it could be cancelled. Anything that it wrote is committed.</Notice>
      )}
      <div class={isStale ? 'view stale' : 'view'} aria-busy={isStale}>
        {outcome ? <View tab={tab} outcome={outcome} /> : <Start />}
      </div>
      {isStale && <span class="badge">Previous result</span>}
    </div>
  );
}

const Start = () =>
  tables.value?.length === 0 ? <Welcome /> : <p class="hint">Pick a table, or write a query and press Ctrl+Enter.</p>;

function View({ tab, outcome }: { tab: Tab; outcome: Outcome }) {
  const { result, error } = outcome;
  if (!result) return <Failure error={error as Error} />;
  if (!hasRows(result)) {
    const verb = VERBS[result.statement];
    return <p class="hint">{verb ? `${verb} ${counted(Number(result.rows[0][0]), 'row')}.` : 'Done.'}</p>;
  }
  switch (tab.view.value) {
    case 'rows':
      return <Grid result={result} />;
    case 'chart':
      return <Chart result={result} chosen={tab.chart.value} onChange={(spec) => (tab.chart.value = spec)} />;
    case 'plan':
      return <Plan outcome={outcome} />;
  }
}
