/** What one SQL statement does with files: those that it reads in FROM, and COPY. */

import type { Engine } from '@ordinaldb/exec';
import {
  exportFile,
  FileTable,
  importFiles,
  type OutputRows,
  type ReadOptions,
  type WriteOptions,
} from '@ordinaldb/io';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import type { ExternalTable, Value } from '@ordinaldb/storage';
import { checkOptions, type Rule } from './arguments.ts';
import { READ_RULES, WRITE_RULES } from './options.ts';

type SqlOptions = Readonly<Record<string, Value>>;

export interface FileRequest {
  readonly paths: readonly string[];
  readonly format?: string;
  readonly options: SqlOptions;
}

/** DuckDB's names for our options. Ours are spelt in snake case. */
const SYNONYMS = new Map([
  ['delim', 'delimiter'],
  ['sep', 'delimiter'],
  ['skip', 'skip_lines'],
  ['null', 'null_text'],
  ['nullstr', 'null_text'],
  ['decimal_separator', 'decimal_mark'],
  ['hive_partitioning', 'partitions'],
]);

/** Stops the binder, which cannot wait, at files that are not open yet. */
class NotOpen extends Error {
  readonly request: FileRequest;

  constructor(request: FileRequest) {
    super();
    this.request = request;
  }
}

export class Files {
  readonly #engine: Engine;
  readonly #signal: AbortSignal | undefined;
  /** A failure waits here, so that the binder can say where in the statement it belongs. */
  readonly #opened = new Map<string, FileTable | Error>();

  constructor(engine: Engine, signal?: AbortSignal) {
    this.#engine = engine;
    this.#signal = signal;
  }

  /** Calls `bind` again each time that it has met new files, until it has all that it needs. */
  async bind<Bound>(bind: (files: (request: FileRequest) => ExternalTable) => Bound): Promise<Bound> {
    for (;;) {
      try {
        return bind((request) => {
          const opened = this.#opened.get(keyOf(request)) ?? new NotOpen(request);
          if (opened instanceof Error) throw opened;
          return opened;
        });
      } catch (error) {
        if (!(error instanceof NotOpen)) throw error;
        this.#opened.set(keyOf(error.request), await this.#open(error.request).catch((failure) => failure));
      }
    }
  }

  copyTo(command: { readonly path: string; readonly options: SqlOptions }, rows: OutputRows): Promise<number> {
    return exportFile(command.path, rows, optionsOf<WriteOptions>('COPY TO', command.options, WRITE_RULES));
  }

  async copyFrom(
    host: Parameters<typeof importFiles>[0],
    table: string,
    path: string,
    options: SqlOptions,
  ): Promise<number> {
    const read = optionsOf<ReadOptions>('COPY FROM', options, READ_RULES);
    return (await importFiles(host, table, [path], { ...read, signal: this.#signal })).rowCount;
  }

  async close(): Promise<void> {
    for (const opened of this.#opened.values()) if (opened instanceof FileTable) await opened.close();
  }

  async #open({ paths, format, options }: FileRequest): Promise<FileTable> {
    const read = optionsOf<ReadOptions>(`read_${format}`, format ? { format, ...options } : options, READ_RULES);
    return FileTable.open(this.#engine.runtime, paths, read, this.#signal);
  }
}

function keyOf({ paths, format, options }: FileRequest): string {
  return JSON.stringify([paths, format, Object.entries(options).map(String)]);
}

function optionsOf<Options>(subject: string, written: SqlOptions, rules: Readonly<Record<string, Rule>>): Options {
  const names = new Map(Object.keys(rules).map((name) => [name.replace(/[A-Z]/, '_$&').toLowerCase(), name]));
  const entries = Object.entries(written).map(([key, value]) => {
    const name = names.get(SYNONYMS.get(key) ?? key);
    if (!name)
      throw new OrdinalError('UNSUPPORTED', `${subject} has no option "${key}".${suggest(key, [...names.keys()])}`);
    if (typeof value !== 'string') return [name, typeof value === 'bigint' ? Number(value) : value];
    return [name, name === 'format' ? value.toLowerCase() : name === 'delimiter' && value === '\\t' ? '\t' : value];
  });
  const options = Object.fromEntries(entries);
  checkOptions(subject, options, rules);
  return options;
}
