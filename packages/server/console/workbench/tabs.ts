/** The editor's open tabs. There is always at least one. */

import { effect, signal } from '@preact/signals';
import { navigate } from '../route.ts';
import { identifier } from '../sql-text.ts';
import { store, stored } from '../storage.ts';
import { remember } from './history.ts';
import { TAB_KEY_PREFIX, Tab } from './tab.ts';

const restored = Object.keys(localStorage)
  .filter((key) => key.startsWith(TAB_KEY_PREFIX))
  .sort()
  .map((key) => new Tab(stored(key) ?? '', key));

export const tabs = signal(restored.length > 0 ? restored : [new Tab('')]);
export const activeTab = signal(tabs.value.find(({ key }) => key === stored('active-tab')) ?? tabs.value[0]);
effect(() => void store('active-tab', activeTab.value.key));

export function addTab(text = ''): Tab {
  activeTab.value = new Tab(text);
  tabs.value = [...tabs.value, activeTab.value];
  return activeTab.value;
}

/** Its text goes to the history, so that a slip of the mouse loses nothing. */
export function closeTab(tab: Tab): void {
  if (tab.text.value.trim() !== '') remember(tab.text.value);
  void tab.cancel();
  if (tabs.value.length === 1) addTab();
  const index = tabs.value.indexOf(tab);
  tabs.value = tabs.value.toSpliced(index, 1);
  if (activeTab.value === tab) activeTab.value = tabs.value[Math.max(0, index - 1)];
  localStorage.removeItem(tab.key);
}

/** Shows a query in the tab that has it, or else in a new one. No tab's text is ever replaced. */
export function openQuery(query: string): Tab {
  const blank = activeTab.value.text.value === '' ? activeTab.value : undefined;
  activeTab.value = tabs.value.find(({ text }) => text.value === query) ?? addTab(query);
  if (blank) closeTab(blank);
  navigate('sql');
  return activeTab.value;
}

export function showTable(name: string): void {
  void openQuery(`SELECT * FROM ${identifier(name)} LIMIT 1000`).run();
}
