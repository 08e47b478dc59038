import type { TableReport } from '@ordinaldb/exec';
import { insertRows, type Rows } from '@ordinaldb/io';
import type { AggregationResults, SearchBody, SearchResponse } from '@ordinaldb/search';
import type { Session } from '@ordinaldb/session';
import { checkOptions } from '@ordinaldb/session';
import type { InsertOptions } from './options.ts';
import { deadlineOf, INSERT_RULES, SEARCH_RULES, type SearchOptions } from './options.ts';

export type { Rows, TableReport };

/** A table by its name. It need not exist yet: `insert` creates it. */
export class Table {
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
  async insert(rows: Rows, options: InsertOptions = {}): Promise<number> {
    checkOptions('insert()', options, INSERT_RULES);
    return this.#session.writing(async () => {
      const { target, engine } = this.#session;
      await engine.runtime.pause();
      return insertRows(target, this.name, rows, options);
    });
  }

  /**
   * Answers an Elasticsearch request body with Elasticsearch's response.
   *
   *     await db.table('flights').search({ size: 0, aggs: { busiest: { terms: { field: 'origin' } } } });
   */
  async search<Results = AggregationResults>(
    body: SearchBody,
    options: SearchOptions = {},
  ): Promise<SearchResponse<Results>> {
    checkOptions('search()', options, SEARCH_RULES);
    using deadline = deadlineOf(options);
    const response = await this.#session.reading(deadline.signal, async (query) => {
      const { answer, Search } = await import('@ordinaldb/search');
      return answer(query, new Search(query, { tables: [this.name] }, body, options.onWarning));
    });
    return response as SearchResponse<Results>;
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
