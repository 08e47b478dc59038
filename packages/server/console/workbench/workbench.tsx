/** The SQL page: tabs, the editor, and the result. */

import { useState } from 'preact/hooks';
import { shortened } from '../format.ts';
import { Editor } from './editor.tsx';
import { clearHistory, history } from './history.ts';
import { Output, Toolbar } from './output.tsx';
import type { Tab } from './tab.ts';
import { activeTab, addTab, closeTab, openQuery, tabs } from './tabs.ts';

const TITLE_LENGTH = 28;

export function Workbench() {
  const tab = activeTab.value;
  const [showsHistory, setShowsHistory] = useState(false);
  return (
    <div class="workbench">
      <div class="strip">
        <div role="tablist" aria-label="Queries">
          {tabs.value.map((each) => (
            <TabTitle key={each.key} tab={each} />
          ))}
        </div>
        <button type="button" class="plain" aria-label="New tab" onClick={() => addTab()}>
          +
        </button>
        <span class="spacer" />
        <button type="button" class="plain" aria-expanded={showsHistory} onClick={() => setShowsHistory(!showsHistory)}>
          History
        </button>
      </div>
      <Editor tab={tab} />
      <Toolbar tab={tab} />
      <Output key={tab.key} tab={tab} />
      {showsHistory && <History onPick={() => setShowsHistory(false)} />}
    </div>
  );
}

function TabTitle({ tab }: { tab: Tab }) {
  const start = tab.text.value.trimStart().slice(0, 200);
  const title = shortened(start.replace(/^--\s*(.*)[\s\S]*/, '$1').replace(/\s+/g, ' '), TITLE_LENGTH) || 'New query';
  const isActive = tab === activeTab.value;
  return (
    <span class={isActive ? 'title active' : 'title'}>
      <button type="button" role="tab" class="plain" aria-selected={isActive} onClick={() => (activeTab.value = tab)}>
        {title}
      </button>
      <button type="button" class="plain" aria-label="Close the tab" onClick={() => closeTab(tab)}>
        ✕
      </button>
    </span>
  );
}

function History({ onPick }: { onPick(): void }) {
  const pick = (query: string): void => {
    openQuery(query);
    onPick();
  };
  return (
    <aside class="history" aria-label="History">
      {history.value.map(({ query, time }) => (
        <button key={query} type="button" class="plain" onClick={() => pick(query)}>
          <small>{new Date(time).toLocaleString()}</small>
          <code>{shortened(query, 300)}</code>
        </button>
      ))}
      {history.value.length === 0 ? (
        <p class="hint">What you run is listed here.</p>
      ) : (
        <button type="button" onClick={clearHistory}>
          Clear the history
        </button>
      )}
    </aside>
  );
}
