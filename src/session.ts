/** Runs parsed SQL. Each statement sees one snapshot, and one that writes is one commit. */

import { DEFAULT_SETTINGS, type Engine } from '@ordinaldb/exec';
import { bind, type Statement } from '@ordinaldb/sql';
import { catalogOf, type Output, perform } from './statement.ts';

/** What lasts from one statement to the next. */
export class Session {
  readonly #engine: Engine;
  #settings = DEFAULT_SETTINGS;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Yields each statement's output in turn. Its snapshot is held until the caller moves on or leaves its loop. */
  async *execute(
    statements: readonly Statement[],
    parameters: readonly unknown[],
    signal?: AbortSignal,
  ): AsyncGenerator<Output> {
    for (const statement of statements) {
      const query = await this.#engine.begin(signal);
      try {
        const command = bind(statement, catalogOf(query), parameters);
        if (command.kind === 'set') this.#settings = { ...this.#settings, ...command.settings };
        yield await perform(this.#engine, query, command, this.#settings);
      } finally {
        await query.end();
      }
    }
  }
}
