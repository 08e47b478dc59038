import type { Engine, TableReport } from '@ordinaldb/exec';
import { insertRows, type Rows } from '@ordinaldb/io';
import { type SearchBody, type SearchResponse, search } from '@ordinaldb/search';
import { checkOptions } from './arguments.ts';
import { SEARCH_RULES, type SearchOptions } from './options.ts';

export type { Rows, TableReport };

/** A table by its name. It need not exist yet: `insert` creates it. */
export class Table {
  readonly name: string;
  readonly #engine: Engine;

  /** @internal */
  constructor(engine: Engine, name: string) {
    this.name = name;
    this.#engine = engine;
  }

  /**
   * Adds all the rows in one commit, or none of them, and resolves to their number once they are durable.
   *
   *     await db.table('flights').insert([{ origin: 'SFO', delay: 12 }]);
   */
  insert(rows: Rows): Promise<number> {
    return insertRows(this.#engine.store, this.name, rows);
  }

  /**
   * Answers an Elasticsearch request body with Elasticsearch's response.
   *
   *     await db.table('flights').search({ size: 0, aggs: { busiest: { terms: { field: 'origin' } } } });
   */
  async search(body: SearchBody, options: SearchOptions = {}): Promise<SearchResponse> {
    checkOptions('search()', options, SEARCH_RULES);
    const query = await this.#engine.begin(options.signal);
    try {
      return await search(query, this.name, body, options.onWarning);
    } finally {
      await query.end();
    }
  }

  /**
   * How the table is stored: its segments, and each column's encoding, size and global ordinals.
   *
   *     const { rowCount, segments, columns } = await db.table('flights').inspect();
   */
  inspect(): Promise<TableReport> {
    return this.#engine.inspect(this.name);
  }
}
