/**
 * Files as a table that a query reads where it lies.
 *
 * A footer gives types and row counts. A file without one is read once to find them, so that a query gets the types
 * that an import would, and no late row can fail it. What was found is kept for as long as the files stay as they are.
 */

import { type Stats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  compareScalars,
  type ExternalMorsels,
  type ExternalTable,
  type Frame,
  frameColumnValues,
  type MayMatch,
  type Scalar,
  sameType,
  type ValueBounds,
} from '@ordinaldb/columns';
import { allFinished, OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Layout } from '../batch.ts';
import { type FileHost, FileSet, type Member, type PieceInfo } from './file-set.ts';
import type { ReadOptions } from './options.ts';
import { readConstant } from './partitions.ts';
import type { FileMorsel } from './scan.ts';
import type { FilePiece, MayMatchBounds } from './source.ts';
import { SCAN } from './task.ts';

/** A file that changed less than this ago could change again and keep its time, on the coarsest file systems. */
const SETTLED_MS = 2000;
/** The surveys that are kept may describe so many columns of pieces in all, at about 200 bytes each. */
const MOST_KEPT_CHUNKS = 100_000;

/** So many can be looked at without holding up the event loop. */
const FEW_FILES = 16;

/** Of a column whose values are all NULL. */
const NO_VALUES = Symbol('no values');

interface Surveyed {
  readonly members: readonly Member[];
  readonly fields: Layout['columns'];
  readonly rowCount: number;
  readonly warnings: readonly string[];
  /** Each with its rows counted. It has no `piece` if that cannot be found again without reading all before it. */
  readonly pieces: readonly (Omit<PieceInfo, 'piece'> & { readonly piece?: FilePiece; readonly rowCount: number })[];
  /** The columns that each file has of its own. */
  readonly ownNames: ReadonlyMap<Member, ReadonlySet<string>>;
  /** Those of whole columns, as they are asked for. */
  readonly bounds: Map<number, ValueBounds | undefined>;
}

/** The one that was used last is last. */
const surveys = new Map<string, Surveyed>();

export class FileTable implements ExternalTable {
  readonly name: string;
  readonly fields: Layout['columns'];
  readonly rowCount: number;
  readonly warnings: readonly string[];
  readonly #files: FileSet;
  readonly #surveyed: Surveyed;

  private constructor(files: FileSet, surveyed: Surveyed) {
    ({ fields: this.fields, rowCount: this.rowCount, warnings: this.warnings, members: files.members } = surveyed);
    this.name = files.name;
    this.#files = files;
    this.#surveyed = surveyed;
  }

  static async open(
    host: FileHost,
    paths: readonly string[],
    options: ReadOptions,
    signal?: AbortSignal,
  ): Promise<FileTable> {
    const files = await FileSet.locate(host, paths, options, signal);
    try {
      const stats =
        files.isLasting && (await Promise.all(files.files.map(({ path }) => stat(path).catch(() => undefined))));
      const key = stats && versionOf(files, options, stats);
      const surveyed = (key && surveys.get(key)) || (await survey(files));
      if (key && files.isLasting) keep(key, surveyed);
      return new FileTable(files, surveyed);
    } catch (error) {
      await files.close();
      throw error;
    }
  }

  /** Without waiting: the table of a few local files, if they are as they were when it was last opened. */
  static remembered(
    host: FileHost,
    paths: readonly string[],
    options: ReadOptions,
    signal?: AbortSignal,
  ): FileTable | undefined {
    if (paths.length > FEW_FILES) return undefined;
    const files = FileSet.ofFiles(host, paths, options, signal);
    const key = versionOf(files, options, paths.map(statOrNothing));
    const surveyed = key && surveys.get(key);
    if (!surveyed) return undefined;
    keep(key, surveyed);
    return new FileTable(files, surveyed);
  }

  bounds(field: number): ValueBounds | undefined {
    const { pieces, bounds } = this.#surveyed;
    if (bounds.has(field)) return bounds.get(field);
    const parts = pieces.map((piece) => this.#boundsOf(piece, field)).filter((part) => part !== NO_VALUES);
    const cover = (all: ValueBounds, { min, max }: ValueBounds): ValueBounds => ({
      min: compareScalars(min, all.min) < 0 ? min : all.min,
      max: compareScalars(max, all.max) > 0 ? max : all.max,
    });
    bounds.set(field, parts.length > 0 && parts.every((part) => part !== undefined) ? parts.reduce(cover) : undefined);
    return bounds.get(field);
  }

  async morsels(fields: readonly number[], mayMatch: MayMatch, rowLimit: number): Promise<ExternalMorsels | undefined> {
    const { pieces, members } = this.#surveyed;
    if (pieces.some(({ piece }) => !piece)) return undefined;
    const columns = fields.map((field) => this.fields[field]);
    let rowCount = 0;
    const wanted = pieces.filter((piece) => {
      const isWanted = rowCount < rowLimit && piece.rowCount > 0 && this.#mayMatch(piece, mayMatch);
      if (isWanted) rowCount += piece.rowCount;
      return isWanted;
    });
    const fetch = async (member: Member): Promise<void> => {
      const ranges = await allFinished(
        wanted
          .filter((piece) => piece.member === member)
          .map(async ({ rangesOf }) => (await rangesOf?.(columns)) ?? []),
      );
      await member.fetch?.(ranges.flat());
    };
    await this.#files.forSomeAtOnce(
      members.filter((member) => member.fetch),
      fetch,
    );
    const mayMatchBounds: MayMatchBounds = (boundsOf) =>
      mayMatch((field) => {
        const known = boundsOf(this.fields[field].name);
        return known && sameType(known.type, this.fields[field].type) ? known.values : undefined;
      });
    const trimmed = wanted
      .map((one) => ({ ...one, ...one.trimmed?.(mayMatchBounds) }))
      .filter((one) => one.rowCount > 0);
    const morsels = trimmed.map(
      ({ piece, member }): FileMorsel => ({ piece: piece as FilePiece, constants: member.constants }),
    );
    return { reader: SCAN.name, columns, morsels, rowCount: trimmed.reduce((sum, one) => sum + one.rowCount, 0) };
  }

  async *frames(fields: readonly number[], mayMatch: MayMatch): AsyncIterable<Frame> {
    const request = { isScan: true, layout: { name: this.name, columns: fields.map((field) => this.fields[field]) } };
    const decoded = this.#files.decode((piece) => (this.#mayMatch(piece, mayMatch) ? request : undefined));
    for await (const { frame } of decoded) if (frame?.rowCount) yield frame;
  }

  close(): Promise<void> {
    return this.#files.close();
  }

  #mayMatch(piece: Omit<PieceInfo, 'piece'>, mayMatch: MayMatch): boolean {
    return mayMatch((field) => {
      const bounds = this.#boundsOf(piece, field);
      return bounds === NO_VALUES ? undefined : bounds;
    });
  }

  /** From the file's statistics, or else from the name of its folder. */
  #boundsOf(
    { member, bounds = [] }: Omit<PieceInfo, 'piece'>,
    index: number,
  ): ValueBounds | typeof NO_VALUES | undefined {
    const field = this.fields[index];
    const key = foldName(field.name);
    if (this.#surveyed.ownNames.get(member)?.has(key)) {
      const known = bounds.find(({ name, type }) => foldName(name) === key && sameType(type, field.type));
      return known && (known.values ?? NO_VALUES);
    }
    const constant = member.constants.find(({ name }) => foldName(name) === key);
    if (!constant || constant.value === null) return NO_VALUES;
    const [value] = frameColumnValues(
      readConstant(
        constant,
        field,
        () => member.name,
        () => {},
      ),
      field.type,
    );
    return value === null || Array.isArray(value) ? undefined : { min: value as Scalar, max: value as Scalar };
  }
}

/** Equal only while the files, and the way to read them, stay the same. Nothing if that cannot be told. */
function versionOf(files: FileSet, options: ReadOptions, stats: readonly (Stats | undefined)[]): string | undefined {
  if (stats.some((one) => !one || one.ctimeMs > Date.now() - SETTLED_MS)) return undefined;
  return JSON.stringify([
    resolve(),
    files.name,
    options,
    files.found,
    stats.map((one) => [one?.ino, one?.size, one?.ctimeMs]),
  ]);
}

/** `open` says what is wrong with a path. */
function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function keep(key: string, surveyed: Surveyed): void {
  surveys.delete(key);
  surveys.set(key, surveyed);
  const sizeOf = ({ pieces, fields }: Surveyed): number => (pieces.length + 10) * fields.length;
  let total = [...surveys.values()].reduce((sum, one) => sum + sizeOf(one), 0);
  for (const [oldest, one] of surveys) {
    if (total <= MOST_KEPT_CHUNKS) return;
    surveys.delete(oldest);
    total -= sizeOf(one);
  }
}

/** A piece that holds none of its data, which a worker reads from the file. */
function lasting(piece: FilePiece): FilePiece | undefined {
  if (piece.format === 'parquet' || piece.format === 'orc') return piece;
  return piece.format !== 'batch' && piece.stored ? piece : undefined;
}

async function survey(files: FileSet): Promise<Surveyed> {
  const { name } = files;
  const evidence = await files.open(name);
  const { members } = files;
  const pieces: Surveyed['pieces'][number][] = [];
  const ownNames = new Map(members.map((member) => [member, new Set<string>()]));
  const asked: number[] = [];
  const surveyed = files.decode((info) => {
    const position = pieces.push({ ...info, piece: lasting(info.piece), rowCount: info.rowCount ?? 0 }) - 1;
    if (info.index > 0 && info.rowCount !== undefined) return undefined;
    asked.push(position);
    return {};
  });
  let [answered, blankCount] = [0, 0];
  for await (const { member, findings, ownCount, blankRows, rowCount } of surveyed) {
    evidence.add(findings);
    blankCount += blankRows;
    for (const finding of findings.slice(0, ownCount)) ownNames.get(member)?.add(foldName(finding.name));
    const position = asked[answered++];
    pieces[position] = { ...pieces[position], rowCount };
  }
  const fields = evidence.layout().columns;
  if (fields.length === 0) throw new OrdinalError('BAD_FILE', `${name} is empty, so it has no columns.`);
  evidence.checkChosenTypes();
  const rowCount = pieces.reduce((sum, piece) => sum + piece.rowCount, 0);
  return {
    members,
    fields,
    rowCount,
    warnings: files.warningsWith(evidence, blankCount),
    pieces,
    ownNames,
    bounds: new Map(),
  };
}
