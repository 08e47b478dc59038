import { AsyncByteQueue, RecordBatchFileWriter, RecordBatchStreamWriter } from 'apache-arrow';
import type { OutputRows } from '../export/output.ts';
import { toArrowBatches } from './write.ts';

/** In a stream each batch replaces the dictionaries of the one before. A file allows no such thing, so only its ENUMs have one. */
export async function* writeArrow({ fields, frames }: OutputRows, form: 'file' | 'stream'): AsyncIterable<Uint8Array> {
  // Arrow's own queue takes batches as fast as they come, however slow the reader is. This one is emptied after each.
  const written: Uint8Array[] = [];
  class Sink extends AsyncByteQueue {
    override write(bytes: Uint8Array): void {
      written.push(bytes);
    }
  }
  const writer = (form === 'file' ? new RecordBatchFileWriter() : new RecordBatchStreamWriter()).reset(new Sink());
  const shaped = form === 'file' ? fields.map((field) => ({ ...field, isDictionary: false })) : fields;
  for await (const batch of toArrowBatches(shaped, frames)) {
    writer.write(batch);
    yield* written.splice(0);
  }
  writer.finish();
  yield* written;
}
