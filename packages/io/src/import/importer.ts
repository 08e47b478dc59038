/**
 * Files into a table, in one commit.
 *
 * The first piece suggests a layout, and the workers convert pieces to it, in order, a few ahead of the store.
 * If a later piece calls for another layout, the commit is dropped, the rest is only surveyed, and a second pass
 * converts everything to the layout that is then certain. So no file is read more than twice, nor held in memory.
 */

import { isDeepStrictEqual } from 'node:util';
import { OrdinalError, type Runtime } from '@ordinaldb/runtime';
import type { Field, Frame, Store, TableSchema } from '@ordinaldb/storage';
import type { Layout } from '../batch.ts';
import { writeTo } from '../destination.ts';
import { Survey } from '../infer/survey.ts';
import { openSource } from './open.ts';
import type { ImportOptions } from './options.ts';
import type { Source } from './source.ts';
import { type Decoded, decodePiece } from './task.ts';

/** Less than this is decoded sooner than a worker starts. */
const INLINE_BYTES = 32 * 1024;

interface Host {
  readonly store: Store;
  readonly runtime: Runtime;
}

interface Imported {
  readonly rowCount: number;
  readonly fields: readonly Field[];
}

/** Drops a commit whose layout turned out wrong. */
class LayoutChanged extends Error {}

export async function importFiles(
  host: Host,
  table: string,
  paths: readonly string[],
  options: ImportOptions,
): Promise<Imported> {
  const sources: Source[] = [];
  for (const path of paths) sources.push(await openSource(path, options));
  return writeTo(host.store, table, (existing) =>
    new Import(host, sources, new Survey(table, existing), options).into(existing, paths),
  );
}

class Import {
  readonly #host: Host;
  readonly #sources: readonly Source[];
  readonly #survey: Survey;
  readonly #options: ImportOptions;
  readonly #totalBytes: number;
  #blankRows = 0;

  constructor(host: Host, sources: readonly Source[], survey: Survey, options: ImportOptions) {
    this.#host = host;
    this.#sources = sources;
    this.#survey = survey;
    this.#options = options;
    this.#totalBytes = sources.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  }

  async into(existing: TableSchema | undefined, paths: readonly string[]): Promise<Imported> {
    for await (const { findings } of this.#decode(() => undefined, 1)) {
      this.#survey.add(findings);
      if (findings.length > 0) break;
    }
    for (;;) {
      const layout = this.#survey.layout();
      if (layout.columns.length === 0) {
        throw new OrdinalError('BAD_FILE', `${paths[0]} is empty, so it gives no columns for table "${layout.name}".`);
      }
      try {
        const rowCount = await this.#host.store.append(existing ?? layout, this.#frames(layout));
        return { rowCount, fields: layout.columns };
      } catch (error) {
        if (!(error instanceof LayoutChanged)) throw error;
      }
    }
  }

  async *#frames(layout: Layout): AsyncIterable<Frame> {
    const isStale = (): boolean => !isDeepStrictEqual(this.#survey.layout(), layout);
    let isWriting = true;
    let firstMisfit: OrdinalError | undefined;
    let rowCount = 0;
    this.#blankRows = 0;
    const decoded = this.#decode(() => (isWriting ? layout : undefined), this.#host.runtime.threads + 1);
    for await (const { findings, blankRows, frame, misfit, bytesRead } of decoded) {
      this.#survey.add(findings);
      this.#blankRows += blankRows;
      if (isWriting && (misfit || isStale())) {
        isWriting = false;
        firstMisfit = misfit && new OrdinalError(misfit.code, misfit.message);
        if (!isStale() && !this.#survey.hasDoubt()) throw firstMisfit;
      }
      if (isWriting && frame?.rowCount) {
        rowCount += frame.rowCount;
        yield frame;
      }
      this.#options.onProgress?.({ rowCount, bytesRead, totalBytes: this.#totalBytes });
    }
    this.#checkSignal();
    if (!isWriting) throw firstMisfit && !isStale() ? firstMisfit : new LayoutChanged();
    // Before the commit, so that a listener that throws leaves the table as it was.
    for (const warning of this.#warnings()) this.#options.onWarning?.(warning);
  }

  /** Decodes every piece, up to `window` at a time, and yields them in order. */
  async *#decode(layout: () => Layout | undefined, window: number): AsyncIterable<Decoded & { bytesRead: number }> {
    const inline = this.#totalBytes < INLINE_BYTES;
    const running: Promise<Decoded & { bytesRead: number }>[] = [];
    let bytesBefore = 0;
    try {
      for (const source of this.#sources) {
        for await (const { piece, bytesRead: bytesOfFile } of source.pieces()) {
          this.#checkSignal();
          const bytesRead = bytesBefore + bytesOfFile;
          const transfer = 'bytes' in piece ? [piece.bytes.buffer as ArrayBuffer] : [];
          const result = this.#host.runtime
            .run(decodePiece, { piece, layout: layout() }, { inline, transfer })
            .then((decoded) => ({ ...decoded, bytesRead }));
          result.catch(() => {}); // A failure waits for its turn.
          if (running.push(result) === window) yield* running.splice(0, 1);
        }
        bytesBefore += source.sizeBytes;
      }
      yield* running;
    } finally {
      await Promise.allSettled(running);
    }
  }

  #checkSignal(): void {
    const { signal } = this.#options;
    if (signal?.aborted) throw new OrdinalError('CANCELLED', 'The import was cancelled.', { cause: signal.reason });
  }

  #warnings(): Set<string> {
    const count = this.#blankRows;
    const blank = count > 0 ? [`Skipped ${count} ${count === 1 ? 'row' : 'rows'} with no values.`] : [];
    return new Set([...this.#sources.flatMap(({ warnings }) => warnings), ...blank, ...this.#survey.warnings()]);
  }
}
