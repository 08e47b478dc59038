import { loadArrow } from '@ordinaldb/io';
import type { Output } from '../../statement.ts';

/** An Arrow IPC stream, in which each batch replaces the dictionaries of the one before. */
export async function* arrowStream({ fields, frames }: Output): AsyncIterable<Uint8Array> {
  const { toArrowBatches } = await loadArrow();
  const { AsyncByteQueue, RecordBatchStreamWriter } = await import('apache-arrow');
  // Arrow's own queue takes batches as fast as they come, however slow the reader is. This one is emptied after each.
  const written: Uint8Array[] = [];
  class Sink extends AsyncByteQueue {
    override write(bytes: Uint8Array): void {
      written.push(bytes);
    }
  }
  const writer = new RecordBatchStreamWriter().reset(new Sink());
  for await (const batch of toArrowBatches(fields, frames)) {
    writer.write(batch);
    yield* written.splice(0);
  }
  writer.finish();
  yield* written;
}
