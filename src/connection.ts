import { totalmem } from 'node:os';
import { type Frame, frameBytes } from '@ordinaldb/columns';
import type { ImportOptions, Input } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Output, Session } from '@ordinaldb/session';
import { ARRAY, CALLBACK, check, checkOptions, IMPORT_RULES, NAME, OBJECT, TEXT } from '@ordinaldb/session';
import type { Statement } from '@ordinaldb/sql';
import { isWrite, namedValues, parse } from '@ordinaldb/sql';
import type { TableSchema } from '@ordinaldb/storage';
import type { QueryOptions } from './options.ts';
import { deadlineOf, QUERY_RULES } from './options.ts';
import type { ColumnInfo, Row } from './result.ts';
import { describeColumns, Result } from './result.ts';
import { ResultStream } from './stream.ts';
import { Table } from './table.ts';
import { isTemplate, Sql } from './template.ts';
import { contentOfResult, isOrdered, type WatchOptions, watch, watchedQuery } from './watch.ts';

/** The values of `?` or `$1`, or by their names those of `$name`. */
export type SqlParameters = readonly unknown[] | Readonly<Record<string, unknown>>;

/** SQL that is parsed and bound once. Each run sees the tables as they are then. */
export interface PreparedStatement {
  run(parameters?: SqlParameters, options?: QueryOptions): Promise<Result>;
  stream(parameters?: SqlParameters, options?: QueryOptions): ResultStream;
}

/** SQL as a text with its parameters, as a tagged template, or as what the tag `sql` made. */
export type SqlArguments =
  | [text: string, parameters?: SqlParameters, options?: QueryOptions]
  | [texts: TemplateStringsArray, ...values: unknown[]]
  | [sql: Sql, options?: QueryOptions];

type Call = readonly [statements: readonly Statement[], parameters?: SqlParameters, options?: QueryOptions];

export interface ImportReport {
  /** The rows that were added. */
  readonly rowCount: number;
  /** The rows that went to the file of `rejects`. */
  readonly rejectCount: number;
  /** The table's columns. */
  readonly columns: readonly ColumnInfo[];
}

/** What a database and a transaction can both do. Any number of calls may be under way at once. */
export class Connection {
  /** @internal */
  readonly session: Session;

  /** @internal */
  constructor(session: Session) {
    this.session = session;
  }

  /**
   * Runs SQL. Of several statements, each commits on its own and the last one gives the result.
   *
   *     const result = await db.sql('SELECT origin, count(*) AS n FROM flights WHERE delay > $1 GROUP BY 1', [60]);
   *     const same = await db.sql`SELECT origin, count(*) AS n FROM flights WHERE delay > ${60} GROUP BY 1`;
   */
  async sql(...args: SqlArguments): Promise<Result> {
    return this.#run(...callOf(this.session, args));
  }

  /**
   * Runs SQL and gives its rows as Arrow record batches, or as objects, as fast as they are taken.
   *
   *     for await (const batch of db.stream('SELECT * FROM flights')) console.log(batch.numRows);
   */
  stream(...args: SqlArguments): ResultStream {
    return new ResultStream(this.#execute(() => callOf(this.session, args)));
  }

  /**
   * Gives a query's result now, and again after each commit that changes it. A slow loop gets the latest, not a backlog.
   *
   *     for await (const result of db.watch('SELECT origin, count(*) FROM flights GROUP BY origin')) draw(result.rows());
   */
  async *watch(text: string, parameters: SqlParameters = [], options: WatchOptions = {}): AsyncGenerator<Result, void> {
    const query = watchedQuery(parse(checked(text)));
    const ask = (each: QueryOptions): Promise<Result> => this.#run([query], parameters, each);
    yield* watch(this.session, options, ask, (result) => contentOfResult(result, isOrdered(query)));
  }

  /**
   * Parses SQL, to run it any number of times.
   *
   *     const late = await db.prepare('SELECT count(*) FROM flights WHERE origin = $1');
   *     await late.run(['SFO']);
   */
  async prepare(text: string): Promise<PreparedStatement> {
    const statements = parse(checked(text));
    return {
      run: (parameters, options) => this.#run(statements, parameters, options),
      stream: (parameters, options) => new ResultStream(this.#execute(() => [statements, parameters, options])),
    };
  }

  /**
   * Reads CSV, JSON, Parquet, ORC or Arrow into a table, creating it if need be. All the files are one commit.
   * Each is a path, a folder, a pattern, or a stream of bytes.
   *
   *     await db.import('flights', 'flights.parquet');
   */
  async import(table: string, files: Input | readonly Input[], options: ImportOptions = {}): Promise<ImportReport> {
    const paths: readonly Input[] = Array.isArray(files) ? files : [files];
    check('The name of a table', table, NAME);
    check('The files to import', paths, ['at least one path', () => paths.length > 0]);
    for (const path of paths) if (!(Symbol.asyncIterator in Object(path))) check('The path of a file', path, NAME);
    checkOptions('import()', options, IMPORT_RULES);
    this.session.checkWritable();
    const { rowCount, rejectCount, fields } = await this.session.writing(() =>
      this.session.import(table, paths, options),
    );
    return { rowCount, rejectCount, columns: describeColumns(fields) };
  }

  /**
   * The table of this name, in any letter case. `Shape` types its rows.
   *
   *     await db.table('flights').insert([{ origin: 'SFO' }]);
   */
  table<Shape extends object = Row>(name: string): Table<Shape> {
    check('The name of a table', name, NAME);
    return new Table(this.session, name);
  }

  /**
   * The names of the tables.
   *
   *     await db.tables(); // ['flights']
   */
  async tables(): Promise<string[]> {
    return (await this.schemas()).map(({ name }) => name);
  }

  /**
   * Commits all that `work` does through its argument, or none of it if `work` throws. Nobody else sees it until then.
   *
   *     await db.transaction(async (tx) => {
   *       await tx.sql('INSERT INTO archive SELECT * FROM flights WHERE delay > 600');
   *       await tx.sql('DELETE FROM flights WHERE delay > 600');
   *     });
   */
  async transaction<Value>(work: (transaction: Connection) => Value | Promise<Value>): Promise<Value> {
    check('The work of a transaction', work, CALLBACK);
    return this.session.transaction(async (session) => work(new Connection(session)));
  }

  /** @internal */
  schemas(): Promise<readonly TableSchema[]> {
    return this.session.reading(undefined, async ({ schemas }) => schemas);
  }

  /** @internal Yields just once, with the output of the last statement. */
  protected outputOf(
    statements: readonly Statement[],
    parameters: readonly unknown[],
    signal?: AbortSignal,
    onWarning?: QueryOptions['onWarning'],
  ): AsyncIterable<Output> {
    return lastOutput(this.session, statements, parameters, signal, onWarning);
  }

  #run(statements: readonly Statement[], parameters?: SqlParameters, options?: QueryOptions): Promise<Result> {
    const run = (): Promise<Result> => collect(this.#execute(() => [statements, parameters, options]));
    const mayWrite = statements.some((one) => isWrite(one) || one.kind === 'commit' || one.kind === 'copyTo');
    return mayWrite ? this.session.writing(run) : run();
  }

  /** The call is worked out when the first output is asked for, so a stream's errors all come from its loop. */
  async *#execute(call: () => Call): AsyncIterable<Output> {
    const [statements, given = [], options = {}] = call();
    const source = statements.at(0)?.source;
    if (source?.parameterNames.size) check('The named parameters of a statement', given, OBJECT);
    const parameters = source?.parameterNames.size
      ? namedValues(source, given as Record<string, unknown>)
      : (given as readonly unknown[]);
    check('The parameters of a statement', parameters, ARRAY);
    checkOptions('A query', options, QUERY_RULES);
    using deadline = deadlineOf(options);
    yield* this.outputOf(statements, parameters, deadline.signal, options.onWarning);
  }
}

export async function* lastOutput(
  session: Session,
  statements: readonly Statement[],
  parameters: readonly unknown[],
  signal?: AbortSignal,
  onWarning?: (message: string) => void,
): AsyncIterable<Output> {
  let remaining = statements.length;
  for await (const output of session.execute(statements, parameters, signal)) {
    for (const warning of output.warnings ?? []) onWarning?.(warning);
    if (--remaining === 0) yield output;
    else for await (const _ of output.frames); // Nobody reads these rows, but computing them may fail.
  }
}

function callOf(session: Session, [first, ...rest]: SqlArguments): Call {
  if (!isTemplate(first) && !(first instanceof Sql)) return [session.parse(checked(first)), ...rest] as Call;
  const parameters: unknown[] = [];
  const text = (first instanceof Sql ? first : new Sql(first.raw, rest)).render(parameters);
  return [session.parse(text), parameters, first instanceof Sql ? (rest[0] as QueryOptions | undefined) : undefined];
}

function checked(text: string): string {
  check('SQL', text, TEXT);
  return text;
}

/** A result lies outside `memoryLimit`. */
const MOST_RESULT_BYTES = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / 2;

async function collect(outputs: AsyncIterable<Output>): Promise<Result> {
  let result = new Result([], []); // For only comments, or nothing at all.
  for await (const output of outputs) {
    const frames: Frame[] = [];
    let bytes = 0;
    for await (const frame of output.frames) {
      frames.push(frame);
      bytes += frameBytes(frame);
      if (bytes > MOST_RESULT_BYTES)
        throw new OrdinalError(
          'OUT_OF_MEMORY',
          "The result takes over half of the machine's memory. Use stream(), or add a LIMIT.",
        );
    }
    result = new Result(output.fields, frames);
  }
  return result;
}
