import { loadArrow, toObjects } from '@ordinaldb/io';
import type { Output } from '@ordinaldb/session';
import type { RecordBatch } from 'apache-arrow';
import type { Row } from './result.ts';

/** An answer that is computed as fast as it is taken. A loop over it gives Arrow record batches of one schema. */
export class ResultStream implements AsyncIterable<RecordBatch> {
  readonly #outputs: AsyncIterable<Output>;

  /** @internal */
  constructor(outputs: AsyncIterable<Output>) {
    this.#outputs = outputs;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<RecordBatch> {
    const { toArrowBatches } = await loadArrow();
    for await (const { fields, frames } of this.#outputs) yield* toArrowBatches(fields, frames);
  }

  /**
   * An object for each row, in place of the batches.
   *
   *     for await (const row of db.stream('SELECT * FROM flights').rows()) console.log(row.origin);
   */
  async *rows<Shape = Row>(): AsyncIterable<Shape> {
    for await (const { fields, frames } of this.#outputs) {
      for await (const frame of frames) yield* toObjects(fields, [frame]) as Shape[];
    }
  }
}
