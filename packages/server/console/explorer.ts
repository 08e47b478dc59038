/** Each field's top terms and a histogram over time, for the rows that the chosen terms leave. */

import * as Plot from '@observablehq/plot';
import { type Column, isTemporal, postJson, type Schema } from './api.ts';
import { STYLE } from './chart.ts';
import { bar, box, button, counted, element, failure } from './dom.ts';

const MOST_FACETS = 24;
const MOST_BARS = 200;
const DAY = 86_400_000;
const WIDTHS = [1000, 10_000, 60_000, 600_000, 3_600_000, 6 * 3_600_000, DAY, 7 * DAY, 30 * DAY, 365 * DAY];

interface Bucket {
  readonly key: string | number;
  readonly key_as_string?: string;
  readonly doc_count: number;
}

interface Answer {
  readonly took: number;
  readonly hits: { total: { value: number } };
  readonly aggregations: Record<
    string,
    { buckets: Bucket[]; sum_other_doc_count: number; min: number | null; max: number }
  >;
}

export class Explorer {
  readonly root = box('explorer', box('hint', 'Pick a table on the left.'));
  #table = '';
  #columns: readonly Column[] = [];
  #filters = new Map<string, object>();
  #running: AbortController | undefined;

  open(table: string, schema: Schema): Promise<void> {
    [this.#table, this.#columns, this.#filters] = [table, schema.get(table) ?? [], new Map()];
    return this.#refresh();
  }

  async #refresh(): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    await this.#draw(signal).catch((error) => signal.aborted || this.root.replaceChildren(failure(error)));
  }

  async #draw(signal: AbortSignal): Promise<void> {
    const path = `/${encodeURIComponent(this.#table)}`;
    const search = (aggs: object): Promise<Answer> =>
      postJson(`${path}/_search`, { size: 0, query: { bool: { filter: [...this.#filters.values()] } }, aggs }, signal);
    const capabilities = await postJson<{ fields: Record<string, Record<string, { aggregatable: boolean }>> }>(
      `${path}/_field_caps`,
      {},
      signal,
    );
    const isGroupable = (name: string): boolean =>
      Object.values(capabilities.fields[name] ?? {}).some(({ aggregatable }) => aggregatable);
    const fields = this.#columns
      .filter((column) => !isTemporal(column))
      .flatMap(({ name }) => [name, `${name}.keyword`].find(isGroupable) ?? [])
      .slice(0, MOST_FACETS);
    const time = this.#columns.find(isTemporal)?.name;
    const facets = Object.fromEntries(fields.map((field, index) => [index, { terms: { field, size: 8 } }]));
    const { hits, took, aggregations } = await search({ ...facets, ...(time && { span: { stats: { field: time } } }) });

    const { min = null, max = 0 } = aggregations.span ?? {};
    const width =
      WIDTHS.find((each) => (max - (min ?? 0)) / each <= MOST_BARS) ?? Math.ceil((max - (min ?? 0)) / MOST_BARS);
    const series =
      time &&
      min !== null &&
      (await search({ series: { date_histogram: { field: time, fixed_interval: `${width}ms` } } })).aggregations.series;
    const chips = [...this.#filters.keys()].map((label) => button(`${label} ✕`, () => this.#toggle(label, {}), 'chip'));
    this.root.replaceChildren(
      box(
        'summary',
        element('h2', {}, this.#table),
        element('span', { className: 'faint', role: 'status' }, `${counted(hits.total.value, 'row')} in ${took} ms`),
        ...chips,
      ),
      series ? box('card', element('h3', {}, time), this.#histogram(time, series.buckets, width)) : '',
      box('facets', ...fields.map((field, index) => this.#facet(field, aggregations[index]))),
    );
  }

  #toggle(label: string, query: object): Promise<void> {
    if (!this.#filters.delete(label)) this.#filters.set(label, query);
    return this.#refresh();
  }

  #facet(field: string, { buckets, sum_other_doc_count: others }: Answer['aggregations'][string]): HTMLElement {
    const terms = buckets.map(({ key, key_as_string: text = String(key), doc_count: count }) => {
      const onclick = (): unknown => this.#toggle(`${field}: ${text}`, { term: { [field]: text } });
      return element(
        'button',
        { type: 'button', className: 'term', title: text, onclick },
        bar(count / buckets[0].doc_count),
        element('span', {}, text),
        box('number', count.toLocaleString('en-US')),
      );
    });
    return box(
      'card',
      element('h3', {}, field),
      ...terms,
      others > 0 && box('faint others', `${others.toLocaleString('en-US')} more`),
    );
  }

  #histogram(field: string, buckets: readonly Bucket[], width: number): Element {
    const edge =
      (offset: number) =>
      ({ key }: Bucket) =>
        new Date(Number(key) + offset);
    const bars = Plot.rectY(buckets, {
      x1: edge(0),
      x2: edge(width),
      y: 'doc_count',
      fill: 'var(--accent)',
      insetLeft: 0.5,
      insetRight: 0.5,
      tip: 'x',
    });
    const plot = Plot.plot({
      width: this.root.clientWidth - 82,
      height: 170,
      marginLeft: 48,
      marginBottom: 36,
      style: STYLE,
      y: { label: null, grid: true, tickFormat: '~s', ticks: 4 },
      marks: [bars],
    });
    plot.addEventListener('click', () => {
      const start = plot.value?.key;
      if (start !== undefined)
        void this.#toggle(`${field}: from ${new Date(start).toISOString()}`, {
          range: { [field]: { gte: start, lt: start + width, format: 'epoch_millis' } },
        });
    });
    return plot;
  }
}
