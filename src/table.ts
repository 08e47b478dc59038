import type { TableReport } from '@ordinaldb/exec';
import { insertRows, type Rows } from '@ordinaldb/io';
import type { SearchBody, SearchResponseTo } from '@ordinaldb/search';
import type { Session } from '@ordinaldb/session';
import { checkOptions } from '@ordinaldb/session';
import type { Table as ArrowTable, RecordBatch } from 'apache-arrow';
import type { InsertOptions } from './options.ts';
import { deadlineOf, INSERT_RULES, SEARCH_RULES, type SearchOptions } from './options.ts';
import type { Row } from './result.ts';
import { contentOfResponse, type WatchOptions, watch } from './watch.ts';

export type { Rows, TableReport };

type Many<Item> = Item | Iterable<Item | readonly Item[]> | AsyncIterable<Item | readonly Item[]>;

/** What `insert` takes. A table with no `Shape` of its own takes any object. */
export type RowsOf<Shape> = string extends keyof Shape ? Rows : Many<Shape | ArrowTable | RecordBatch>;

/** A hit's source is JSON, where a time is an ISO string, or whatever its document was sent with. */
export type SourceOf<Shape> = Shape extends Date
  ? number | string
  : Shape extends object
    ? { [Key in keyof Shape]: SourceOf<Shape[Key]> }
    : Shape;

/** A table by its name. It need not exist yet: `insert` creates it. */
export class Table<Shape extends object = Row> {
  readonly name: string;
  readonly #session: Session;

  /** @internal */
  constructor(session: Session, name: string) {
    this.name = name;
    this.#session = session;
  }

  /**
   * Adds all the rows in one commit, or none of them, and resolves to their number once they are durable.
   *
   *     await db.table('flights').insert([{ origin: 'SFO', delay: 12 }]);
   */
  async insert(rows: RowsOf<Shape>, options: InsertOptions = {}): Promise<number> {
    checkOptions('insert()', options, INSERT_RULES);
    return this.#session.writing(async () => {
      this.#session.checkWritable();
      using deadline = deadlineOf(options);
      const { target, engine, locals } = this.#session;
      await engine.runtime.pause();
      return await insertRows(
        target,
        locals.hasTemporaries ? await locals.tableName(this.name, target) : this.name,
        rows,
        { onConflict: options.onConflict, signal: deadline.signal },
      );
    });
  }

  /**
   * Answers an Elasticsearch request body with Elasticsearch's response, whose type follows from the body's.
   *
   *     await db.table('flights').search({ size: 0, aggs: { busiest: { terms: { field: 'origin' } } } });
   */
  async search<const Body extends SearchBody>(
    body: Body,
    options: SearchOptions = {},
  ): Promise<SearchResponseTo<Body, string extends keyof Shape ? Record<string, unknown> : SourceOf<Shape>>> {
    checkOptions('search()', options, SEARCH_RULES);
    using deadline = deadlineOf(options);
    const response = await this.#session.reading(deadline.signal, async (query) => {
      const { answer, Search } = await import('@ordinaldb/search');
      return answer(
        query,
        new Search(query, { tables: [this.name], skipsCache: !this.#session.settings.aggregateCache }, body, {
          onWarning: options.onWarning,
        }),
      );
    });
    return response as never;
  }

  /**
   * Gives a search's response now, and again after each commit that changes it. A slow loop gets the latest.
   *
   *     for await (const { hits } of db.table('flights').watch({ size: 0 })) console.log(hits.total);
   */
  watch<const Body extends SearchBody>(
    body: Body,
    options: WatchOptions = {},
  ): AsyncGenerator<
    SearchResponseTo<Body, string extends keyof Shape ? Record<string, unknown> : SourceOf<Shape>>,
    void
  > {
    return watch(this.#session, options, (each) => this.search(body, each), contentOfResponse);
  }

  /**
   * How the table is stored: its segments, and each column's encoding, size and global ordinals.
   *
   *     const { rowCount, segments, columns } = await db.table('flights').inspect();
   */
  async inspect(): Promise<TableReport> {
    return this.#session.engine.inspect(this.name, this.#session.target);
  }
}
