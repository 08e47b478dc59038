/** What one SQL statement does outside the store: the files and attached tables that it reads, COPY, and its calls on the session. */

import { frameColumnValues, type Value } from '@ordinaldb/columns';
import type { ExternalSource, Query } from '@ordinaldb/exec';
import { exactly, outputOf } from '@ordinaldb/exec';
import { type FileTable, loadFiles, type OutputRows, type ReadOptions } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Command, ExternalRequest, SqlCatalog } from '@ordinaldb/sql';
import { readOnlyError } from '@ordinaldb/storage';
import { copyOptionsOf, fileHostOf, optionsOf, READ_RULES } from './file-options.ts';
import type { SessionScope } from './scope.ts';
import { SessionCalls } from './session-commands.ts';

/** Stops the binder, which cannot wait, at something that has to be waited for. */
class Pending extends Error {
  readonly settle: () => Promise<void>;

  constructor(settle: () => Promise<void>) {
    super();
    this.settle = settle;
  }
}

/** What becomes of a function that acts on the session. A statement that is only described or explained skips it. */
type CallMode = 'perform' | 'skip' | 'refuse';

let filesModule: Awaited<ReturnType<typeof loadFiles>> | undefined;

export class Externals {
  readonly warnings = new Set<string>();
  /** Whether the statement may draw from a sequence, or set one. */
  movesSequences = false;
  /** Whether all that it reads can be read again. An attached source may be a stream. */
  isRepeatable = true;
  readonly #onWarning = (message: string): void => void this.warnings.add(message);
  readonly #session: SessionScope;
  readonly #signal: AbortSignal | undefined;
  /** A failure waits here, so that the binder can say where in the statement it belongs. */
  readonly #settled = new Map<string, unknown>();
  readonly #calls: SessionCalls;
  readonly #callMode: CallMode;
  readonly #files: FileTable[] = [];

  constructor(session: SessionScope, signal: AbortSignal | undefined, callMode: CallMode) {
    this.#calls = new SessionCalls(session, signal);
    this.#callMode = callMode;
    this.#session = session;
    this.#signal = signal;
  }

  /** Calls `bind` again each time that it has met a new table, until it has all that it needs. */
  async bind(query: Query, bind: (catalog: SqlCatalog) => Command): Promise<Command> {
    const { settings, options, transactions } = this.#session;
    const { timeZone } = settings;
    const { locals, engine } = this.#session;
    const snapshot = engine.isRemote ? undefined : query.snapshot;
    const objects = snapshot?.objects.filter((object) => locals.sees(object)) ?? [];
    const temporaries = locals.hasTemporaries
      ? snapshot?.schemas.filter((table) => table.temporary && locals.sees(table))
      : undefined;
    const catalog: SqlCatalog = {
      table: (name) => query.table(name),
      distinctBound: (table, column) => query.distinctBound(table, column),
      schemas: temporaries ? [...query.schemas, ...temporaries] : query.schemas,
      views: query.views.filter((view) => locals.sees(view)),
      objects,
      temporaryPrefix: locals.temporaryPrefix,
      hasTemporaries: locals.hasTemporaries,
      sequence: (sequence, moves) => {
        if (moves) this.#session.checkWritable();
        if (moves && engine.store.readOnly) throw readOnlyError();
        this.movesSequences ||= moves;
        return { sequence, position: engine.store.sequences.positionOf(sequence), seen: locals.seenOf(sequence) };
      },
      bytesOf: (table) => snapshot?.table(table).segments.reduce((sum, { entry }) => sum + entry.bytes, 0) ?? 0,
      types: query.types,
      zone: timeZone === 'UTC' ? undefined : timeZone,
      settings,
      dialect: options.dialect,
      transactionStart: transactions?.startedAt,
      groupingSets: query.groupingSets,
      external: (request) => this.#once(request, () => this.#open(request)),
      firstColumnOf: (plan, key) =>
        this.#once({ key }, async () => {
          const values: Value[] = [];
          for await (const { columns } of query.frames(plan, settings))
            values.push(...frameColumnValues(columns[0], outputOf(plan)[0].type));
          return values;
        }),
      perform: (call) => {
        if (this.#callMode === 'refuse')
          throw new OrdinalError('UNSUPPORTED', `${call.name} is supported only in a query.`);
        return this.#callMode === 'skip' ? null : this.#once(call, () => this.#calls.perform(call));
      },
    };
    for (;;) {
      try {
        return bind(catalog);
      } catch (error) {
        if (!(error instanceof Pending)) throw error;
        await error.settle();
      }
    }
  }

  /** Work that ends at once spares the binder a new start. */
  #once<Result>(request: object, work: () => Result | Promise<Result>): Result {
    const key = JSON.stringify(request, exactly);
    if (!this.#settled.has(key)) {
      const started = work();
      if (started instanceof Promise) {
        const settled = started.catch((failure) => failure).then((result) => void this.#settled.set(key, result));
        throw new Pending(() => settled);
      }
      this.#settled.set(key, started);
    }
    const result = this.#settled.get(key);
    if (result instanceof Error) throw result;
    return result as Result;
  }

  async copyTo({ path, options }: Command & { kind: 'copyTo' }, rows: OutputRows): Promise<number> {
    this.#session.checkReach('COPY');
    const { exportFile } = await loadFiles();
    const write = copyOptionsOf(options);
    return exportFile(
      path,
      { ...rows, runtime: this.#session.engine.runtime },
      { ...write, onWarning: this.#onWarning },
    );
  }

  async copyFrom({ table, path, options }: Command & { kind: 'copyFrom' }): Promise<number> {
    this.#session.checkReach('COPY');
    const read = optionsOf<ReadOptions>('COPY FROM', options, READ_RULES);
    return (await this.#session.import(table, [path], { ...read, signal: this.#signal, onWarning: this.#onWarning }))
      .rowCount;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const table of this.#files) await table.close();
  }

  #open(request: ExternalRequest): ExternalSource | Promise<ExternalSource> {
    this.isRepeatable &&= request.kind !== 'attached';
    if (request.kind === 'attached')
      return this.#session.environment.attached(request.source).table(request.table, this.#signal);
    this.#session.checkReach('Reading a file');
    const { paths, format, options } = request;
    const read = optionsOf<ReadOptions>(
      `read_${format ?? 'files'}`,
      format ? { format, ...options } : options,
      READ_RULES,
    );
    const args = [fileHostOf(this.#session.engine.runtime), paths, read, this.#signal] as const;
    const known = filesModule?.FileTable.remembered(...args);
    if (known) return this.#hold(known);
    return loadFiles().then(async (loaded) => {
      filesModule = loaded;
      return this.#hold(await loaded.FileTable.open(...args));
    });
  }

  #hold(table: FileTable): FileTable {
    this.#files.push(table);
    table.warnings.forEach(this.#onWarning);
    return table;
  }
}
