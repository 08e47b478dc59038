/** One tab of the editor: its text, which the browser keeps, and its run, result and download, which it does not. */

import type { EditorState } from '@codemirror/state';
import { signal } from '@preact/signals';
import { cancelJob, newId, readCsv, runSql } from '../api.ts';
import { loadCatalog } from '../catalog.ts';
import type { ChartSpec } from '../chart/spec.ts';
import type { Result } from '../result.ts';
import { store } from '../storage.ts';
import { remember } from './history.ts';

const MOST_ROWS = 100_000;
export const TAB_KEY_PREFIX = 'tab:';

export interface Outcome {
  readonly query: string;
  readonly millis: number;
  readonly result?: Result;
  readonly error?: Error;
  /** Whether the user asked to cancel it. If it has a result all the same, it had finished by then. */
  readonly wasCancelled: boolean;
}

export class Tab {
  /** Each tab is stored under a key of its own, so that two windows keep each other's tabs. Keys sort by age. */
  readonly key: string;
  readonly text = signal('');
  readonly isSaved = signal(true);
  readonly view = signal<'rows' | 'chart' | 'plan'>('rows');
  readonly running = signal<{ job: string; isCancelling: boolean } | undefined>();
  readonly outcome = signal<Outcome | undefined>();
  readonly chart = signal<ChartSpec | undefined>();
  readonly download = signal<AbortController | undefined>();
  /** A failure that leaves the result as it is. */
  readonly problem = signal<Error | undefined>();
  /** The selection and the undo history, while another tab is shown. */
  editorState: EditorState | undefined;

  constructor(text: string, key = `${TAB_KEY_PREFIX}${Date.now()}-${newId()}`) {
    this.key = key;
    this.edit(text);
  }

  edit(text: string): void {
    this.text.value = text;
    this.isSaved.value = store(this.key, text);
  }

  /** Runs the selection, or else the whole text. It does nothing while a run is under way. */
  async run(): Promise<void> {
    const { from = 0, to = 0 } = this.editorState?.selection.main ?? {};
    const query = from < to ? this.text.value.slice(from, to) : this.text.value;
    if (this.running.value || query.trim() === '') return;
    const [job, started] = [newId(), performance.now()];
    this.running.value = { job, isCancelling: false };
    this.problem.value = undefined;
    remember(query);
    const ending: Pick<Outcome, 'result' | 'error'> = await runSql({ query, job, max_rows: MOST_ROWS }).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    const columnsOf = (outcome?: typeof ending): string => JSON.stringify(outcome?.result?.columns);
    if (columnsOf(ending) !== columnsOf(this.outcome.value)) this.chart.value = undefined;
    const wasCancelled = this.running.value.isCancelling;
    this.outcome.value = { query, millis: performance.now() - started, wasCancelled, ...ending };
    this.running.value = undefined;
    // Any statement of a script may have changed the tables, even if a later one failed.
    await loadCatalog();
  }

  /** The run goes on until the server answers it, since only that answer says whether a write committed. */
  async cancel(): Promise<void> {
    const { job } = this.running.value ?? {};
    if (!job) return;
    this.running.value = { job, isCancelling: true };
    await cancelJob(job).catch((error) => {
      this.problem.value = error;
    });
  }

  /** Saves all the rows of the result that is shown, by running its query again. */
  async saveCsv(): Promise<void> {
    const { query } = this.outcome.value as Outcome;
    const controller = new AbortController();
    this.download.value = controller;
    this.problem.value = undefined;
    try {
      const href = URL.createObjectURL(await readCsv(query, controller.signal));
      Object.assign(document.createElement('a'), { href, download: 'result.csv' }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      if (!controller.signal.aborted)
        this.problem.value = new Error(`The download failed. ${(error as Error).message}`);
    } finally {
      this.download.value = undefined;
    }
  }
}
