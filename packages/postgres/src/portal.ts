import type { Field, Frame } from '@ordinaldb/columns';
import { frameColumnValues } from '@ordinaldb/columns';
import { cancellation } from '@ordinaldb/runtime';
import type { Output, Session } from '@ordinaldb/session';
import type { Statement } from '@ordinaldb/sql';
import type { RowEncoding } from './rows.ts';
import { cellWriterOf, type WriteCell } from './values/cells.ts';
import type { Outbox } from './wire/outbox.ts';

/** A statement with its parameters, and how far its rows have been sent. It holds a snapshot until it is closed. */
export class Portal {
  /** Absent for a text with no statement. */
  readonly statement: Statement | undefined;
  readonly parameters: readonly unknown[];
  readonly formatCodes: readonly number[];
  /** What the client was told of its rows, if it was. */
  readonly described: readonly Field[] | undefined;
  readonly #controller = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #outputs: AsyncGenerator<Output> | undefined;
  #frames: Iterator<Frame> | AsyncIterator<Frame> | undefined;
  #fields: readonly Field[] = [];
  /** The frame that is being sent. */
  #unsent = { cells: [] as WriteCell[], row: 0, rowCount: 0 };

  constructor(
    statement: Statement | undefined,
    parameters: readonly unknown[] = [],
    formatCodes: readonly number[] = [],
    described?: readonly Field[],
  ) {
    this.statement = statement;
    this.parameters = parameters;
    this.formatCodes = formatCodes;
    this.described = described;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get hasStarted(): boolean {
    return this.#timer !== undefined;
  }

  /** Its time runs until its last row is sent. */
  startClock(timeout: number): void {
    this.#timer = setTimeout(() => this.#controller.abort({ name: 'TimeoutError' }), timeout);
  }

  cancel(): void {
    this.#controller.abort();
  }

  /** Runs a statement as far as its first row. */
  async open(session: Session, statement: Statement): Promise<Output> {
    this.#outputs = session.execute([statement], this.parameters, this.signal);
    const output = (await this.#outputs.next()).value as Output;
    const { frames } = output;
    this.#fields = output.fields;
    this.#frames = Symbol.asyncIterator in frames ? frames[Symbol.asyncIterator]() : frames[Symbol.iterator]();
    return output;
  }

  /** The number of rows that a write has changed, which is its one value. */
  async count(): Promise<number> {
    const { value } = (await this.#frames?.next()) ?? {};
    return value ? Number(frameColumnValues(value.columns[0], this.#fields[0].type)[0]) : 0;
  }

  /** Sends up to `limit` rows, as fast as the client takes them, and gives their number. */
  async send(out: Outbox, encoding: RowEncoding, limit: number): Promise<number> {
    let count = 0;
    while (count < limit && (await this.#hasRows(encoding))) {
      const unsent = this.#unsent;
      for (; unsent.row < unsent.rowCount && count < limit && !out.isFull; count++)
        encoding.write(out, unsent.cells, unsent.row++);
      if (out.isFull) await out.flush(this.signal);
    }
    return count;
  }

  /** Frees what its statement holds. It then has no more rows. */
  async close(): Promise<void> {
    clearTimeout(this.#timer);
    const [frames, outputs] = [this.#frames, this.#outputs];
    [this.#frames, this.#outputs, this.#unsent] = [undefined, undefined, { cells: [], row: 0, rowCount: 0 }];
    await frames?.return?.();
    await outputs?.return(undefined);
  }

  async #hasRows(encoding: RowEncoding): Promise<boolean> {
    if (this.signal.aborted) throw cancellation(this.signal.reason);
    while (this.#unsent.row === this.#unsent.rowCount) {
      const next = await this.#frames?.next();
      if (!next || next.done) return false;
      const { columns, rowCount } = next.value;
      const cells = columns.map((column, index) =>
        cellWriterOf(column, this.#fields[index].type, encoding.formatOf(index)),
      );
      this.#unsent = { cells, row: 0, rowCount };
    }
    return true;
  }
}
