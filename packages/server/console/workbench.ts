/** The SQL editor, and the views of its result. */

import { closeCompletion } from '@codemirror/autocomplete';
import { PostgreSQL, sql } from '@codemirror/lang-sql';
import { Compartment, Prec } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { basicSetup, EditorView } from 'codemirror';
import { post, postJson, type Result, type Schema } from './api.ts';
import { chart } from './chart.ts';
import { box, button, counted, element, failure, tabs } from './dom.ts';
import { grid } from './grid.ts';
import { planTree } from './plan.ts';

const MOST_ROWS = 100_000;
const VIEWS = ['Rows', 'Chart', 'Plan'] as const;

export class Workbench {
  readonly root: HTMLElement;
  readonly #language = new Compartment();
  readonly #editor: EditorView;
  readonly #output = box('output', box('hint', 'Pick a table on the left, or write a query and press Ctrl+Enter.'));
  readonly #status = element('span', { className: 'faint', role: 'status' });
  readonly #runButton = button('Run', () => (this.#running ? this.#running.abort() : this.run()), 'primary');
  readonly #onChange: () => unknown;
  #view: (typeof VIEWS)[number] = 'Rows';
  #last: { query: string; result: Result } | undefined;
  #running: AbortController | undefined;

  /** `onChange` hears of statements that may have changed the tables. */
  constructor(onChange: () => unknown) {
    this.#onChange = onChange;
    const runKey = Prec.highest(keymap.of([{ key: 'Mod-Enter', run: () => Boolean(this.run()) }]));
    this.#editor = new EditorView({
      doc: localStorage.getItem('query') ?? '',
      extensions: [basicSetup, runKey, this.#language.of([]), EditorView.lineWrapping],
    });
    const views = tabs(VIEWS, (view) => {
      this.#view = view;
      return this.#show();
    });
    views.select('Rows');
    const toolbar = box(
      'toolbar',
      this.#runButton,
      views.bar,
      this.#status,
      button('Download CSV', () => this.#download(), 'last'),
    );
    this.root = box('workbench', box('editor', this.#editor.dom), toolbar, this.#output);
  }

  set schema(schema: Schema) {
    const names = Object.fromEntries([...schema].map(([table, columns]) => [table, columns.map(({ name }) => name)]));
    const options = [...new Set([...schema.values()].flat().map(({ name }) => name))].map((label) => ({
      label,
      type: 'property',
    }));
    const columns = PostgreSQL.language.data.of({ autocomplete: options });
    this.#editor.dispatch({
      effects: this.#language.reconfigure([
        sql({ dialect: PostgreSQL, schema: names, upperCaseKeywords: true }),
        columns,
      ]),
    });
  }

  async run(text?: string): Promise<void> {
    const editor = this.#editor;
    closeCompletion(editor);
    if (text !== undefined) editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
    const { from, to } = editor.state.selection.main;
    const query = from < to ? editor.state.sliceDoc(from, to) : editor.state.doc.toString();
    localStorage.setItem('query', editor.state.doc.toString());
    this.#last = undefined;
    const started = performance.now();
    await this.#attempt(async (signal) => {
      const result = await postJson<Result>('/_sql', { query, max_rows: MOST_ROWS }, signal);
      this.#last = { query, result };
      this.#status.textContent = `${result.truncated ? 'The first ' : ''}${counted(result.rows.length, 'row')} in ${Math.round(performance.now() - started)} ms`;
      if (result.columns.length === 0) this.#onChange();
    });
    await this.#show();
  }

  async #show(): Promise<void> {
    if (!this.#last) return;
    const { query, result } = this.#last;
    const output = this.#output;
    if (result.columns.length === 0) output.replaceChildren(box('hint', 'Done.'));
    else if (this.#view === 'Rows') output.replaceChildren(grid(result));
    else if (this.#view === 'Chart')
      output.replaceChildren(chart(result, output.clientWidth - 48, output.clientHeight - 80));
    else
      await this.#attempt(async (signal) =>
        output.replaceChildren(
          planTree(await postJson('/_sql', { query: onlyReading(`EXPLAIN ANALYZE ${query}`) }, signal)),
        ),
      );
  }

  #download(): Promise<void> {
    return this.#attempt(async (signal) => {
      if (!this.#last) throw new Error('Run a query first.');
      const response = await post(
        '/_sql',
        { query: onlyReading(this.#last.query), format: 'csv', spreadsheet_safe: true },
        signal,
      );
      const href = URL.createObjectURL(await response.blob());
      element('a', { href, download: 'result.csv' }).click();
      URL.revokeObjectURL(href);
    });
  }

  async #attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    this.#runButton.textContent = 'Cancel';
    await work(running.signal).catch((error) => {
      if (this.#running !== running) return;
      this.#status.textContent = '';
      this.#output.replaceChildren(running.signal.aborted ? box('hint', 'Cancelled.') : failure(error));
    });
    if (this.#running !== running) return;
    this.#running = undefined;
    this.#runButton.textContent = 'Run';
  }
}

/** The plan and the download run a text again, which must not repeat a write. */
function onlyReading(query: string): string {
  const code = query.replace(/'[^']*'|"[^"]*"|--.*|\/\*[\s\S]*?\*\//g, ' ');
  if (!/(^|;)\s*(insert|update|delete|truncate|create|alter|drop|copy|optimize|commit)\b/i.test(code)) return query;
  throw new Error('This would run the statements again, and some of them write. Select the query alone, and run it.');
}
