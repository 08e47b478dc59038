/**
 * Files into a table, in one commit.
 *
 * The first piece suggests a layout, and the workers convert pieces to it, in order, a few ahead of the store.
 * If a later piece calls for another layout, the commit is dropped, the rest is only surveyed, and a second pass
 * converts everything to the layout that is then certain. So no file is read more than twice, nor held in memory.
 */

import { isDeepStrictEqual } from 'node:util';
import type { Field, Frame } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { TableSchema, WriteTarget } from '@ordinaldb/storage';
import type { Layout } from '../batch.ts';
import { writeTo } from '../destination.ts';
import type { Survey } from '../infer/survey.ts';
import { type FileHost, FileSet, rows } from './file-set.ts';
import type { Input } from './located.ts';
import type { ImportOptions } from './options.ts';
import { type RejectsFile, withRejects } from './rejects.ts';

interface Host extends FileHost {
  readonly store: WriteTarget;
}

export interface Imported {
  readonly rowCount: number;
  readonly rejectCount: number;
  readonly fields: readonly Field[];
}

/** Drops a commit whose layout turned out wrong. */
class LayoutChanged extends Error {}

export async function importFiles(
  host: Host,
  table: string,
  inputs: readonly Input[],
  options: ImportOptions,
): Promise<Imported> {
  const files = await FileSet.locate(host, inputs, options, options.signal);
  try {
    return await writeTo(host.store, table, async (found) => {
      const existing = options.replace ? undefined : found;
      return new Import(host.store, files, await files.open(table, existing), options).into(existing);
    });
  } finally {
    await files.close();
  }
}

class Import {
  readonly #store: WriteTarget;
  readonly #files: FileSet;
  readonly #survey: Survey;
  readonly #options: ImportOptions;
  readonly #keepsRejects: boolean;

  constructor(store: WriteTarget, files: FileSet, survey: Survey, options: ImportOptions) {
    this.#store = store;
    this.#files = files;
    this.#survey = survey;
    this.#options = options;
    this.#keepsRejects = options.rejects !== undefined;
  }

  async into(existing: TableSchema | undefined): Promise<Imported> {
    for await (const { findings } of this.#files.decode(() => ({ keepsRejects: this.#keepsRejects }), 1)) {
      this.#survey.add(findings);
      if (findings.length > 0) break;
    }
    for (;;) {
      const layout = this.#survey.layout();
      if (layout.columns.length === 0) {
        const { name } = this.#files;
        throw new OrdinalError('BAD_FILE', `${name} is empty, so it gives no columns for table "${layout.name}".`);
      }
      try {
        return await withRejects(this.#options.rejects, this.#files.members, async (rejects) => {
          const rowCount = await this.#store.append(existing ?? layout, this.#frames(layout, rejects), {
            orReplace: this.#options.replace,
            signal: this.#options.signal,
          });
          return { rowCount, rejectCount: rejects.count, fields: layout.columns };
        });
      } catch (error) {
        if (!(error instanceof LayoutChanged)) throw error;
      }
    }
  }

  async *#frames(layout: Layout, rejectsFile: RejectsFile): AsyncIterable<Frame> {
    const isStale = (): boolean => !isDeepStrictEqual(this.#survey.layout(), layout);
    const totalBytes = this.#files.sizeBytes;
    let isWriting = true;
    let firstMisfit: OrdinalError | undefined;
    let rowCount = 0;
    let blankCount = 0;
    const decoded = this.#files.decode(() => ({
      layout: isWriting ? layout : undefined,
      keepsRejects: this.#keepsRejects,
    }));
    for await (const { findings, blankRows, rejects, frame, misfit, bytesRead } of decoded) {
      this.#survey.add(findings);
      blankCount += blankRows;
      if (isWriting && (misfit || isStale())) {
        isWriting = false;
        firstMisfit = misfit && new OrdinalError(misfit.code, misfit.message);
        if (!isStale() && !this.#survey.hasDoubt()) throw firstMisfit;
      }
      if (isWriting) await rejectsFile.add(rejects);
      if (isWriting && frame?.rowCount) {
        rowCount += frame.rowCount;
        yield frame;
      }
      this.#options.onProgress?.({ rowCount, bytesRead, totalBytes });
    }
    if (!isWriting) throw firstMisfit && !isStale() ? firstMisfit : new LayoutChanged();
    // Before the commit, so that a listener that throws leaves the table as it was.
    this.#survey.checkChosenTypes();
    const setAside = rejectsFile.count > 0 ? [`Set aside ${rows(rejectsFile.count)} in ${this.#options.rejects}.`] : [];
    const warnings = [...this.#files.warningsWith(this.#survey, blankCount), ...setAside];
    for (const warning of warnings) this.#options.onWarning?.(warning);
  }
}
