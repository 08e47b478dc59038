/**
 * Files as a table that a query reads where it lies.
 *
 * A footer gives types and row counts. A file without one is read once to find them, so that a query gets the types
 * that an import would, and no late row can fail it.
 */

import {
  compareScalars,
  type ExternalTable,
  type Frame,
  frameColumnValues,
  type Scalar,
  sameType,
  type ValueBounds,
} from '@ordinaldb/columns';
import { OrdinalError, type Runtime } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import { type Layout, toFrame } from '../batch.ts';
import { Survey } from '../infer/survey.ts';
import { FileSet, type Member, type PieceInfo } from './file-set.ts';
import type { ReadOptions } from './options.ts';
import { partitionColumns } from './partitions.ts';

export class FileTable implements ExternalTable {
  readonly name: string;
  readonly fields: Layout['columns'];
  readonly rowCount: number;
  readonly #files: FileSet;
  readonly #pieces: readonly PieceInfo[];
  /** The columns that each file has of its own. */
  readonly #ownNames: ReadonlyMap<Member, ReadonlySet<string>>;

  private constructor(name: string, files: FileSet, { fields, rowCount, pieces, ownNames }: Surveyed) {
    this.name = name;
    this.fields = fields;
    this.rowCount = rowCount;
    this.#files = files;
    this.#pieces = pieces;
    this.#ownNames = ownNames;
  }

  static async open(
    runtime: Runtime,
    paths: readonly string[],
    options: ReadOptions,
    signal?: AbortSignal,
  ): Promise<FileTable> {
    const files = await FileSet.open(runtime, paths, options, signal);
    try {
      return new FileTable(paths.join(', '), files, await survey(files));
    } catch (error) {
      await files.close();
      throw error;
    }
  }

  bounds(field: number): ValueBounds | undefined {
    const parts = this.#pieces.map((piece) => this.#boundsOf(piece, field));
    if (parts.length === 0 || !parts.every((part) => part !== undefined)) return undefined;
    return parts.reduce((all, { min, max }) => ({
      min: compareScalars(min, all.min) < 0 ? min : all.min,
      max: compareScalars(max, all.max) > 0 ? max : all.max,
    }));
  }

  async *frames(...[fields, mayMatch]: Parameters<ExternalTable['frames']>): AsyncIterable<Frame> {
    const request = { isScan: true, layout: { name: this.name, columns: fields.map((field) => this.fields[field]) } };
    const decoded = this.#files.decode((piece) =>
      mayMatch((field) => this.#boundsOf(piece, field)) ? request : undefined,
    );
    for await (const { frame } of decoded) if (frame?.rowCount) yield frame;
  }

  close(): Promise<void> {
    return this.#files.close();
  }

  /** From the file's statistics, or else from the name of its folder. */
  #boundsOf({ member, bounds }: PieceInfo, index: number): ValueBounds | undefined {
    const field = this.fields[index];
    const key = foldName(field.name);
    if (this.#ownNames.get(member)?.has(key)) {
      return bounds.find(({ name, type }) => foldName(name) === key && sameType(type, field.type));
    }
    const oneRow = { rowCount: 1, place: () => member.name };
    const { columns } = toFrame(
      { ...oneRow, columns: partitionColumns(member.partition, oneRow) },
      { name: this.name, columns: [field] },
    );
    const [value] = frameColumnValues(columns[0], field.type);
    return value === null || Array.isArray(value) ? undefined : { min: value as Scalar, max: value as Scalar };
  }
}

interface Surveyed {
  readonly fields: Layout['columns'];
  readonly rowCount: number;
  readonly pieces: readonly PieceInfo[];
  readonly ownNames: ReadonlyMap<Member, ReadonlySet<string>>;
}

async function survey(files: FileSet): Promise<Surveyed> {
  const [{ name }] = files.members;
  const evidence = new Survey(name);
  const pieces: PieceInfo[] = [];
  const ownNames = new Map(files.members.map((member) => [member, new Set<string>()]));
  const surveyed = files.decode((piece) => {
    pieces.push(piece);
    return piece.index === 0 || piece.member.rowCount === undefined ? {} : undefined;
  });
  let rowCount = 0;
  for await (const { member, findings, ownCount, rowCount: pieceRows } of surveyed) {
    evidence.add(findings);
    for (const finding of findings.slice(0, ownCount)) ownNames.get(member)?.add(foldName(finding.name));
    rowCount += member.rowCount ?? pieceRows;
  }
  const fields = evidence.layout().columns;
  if (fields.length === 0) throw new OrdinalError('BAD_FILE', `${name} is empty, so it has no columns.`);
  return { fields, rowCount, pieces, ownNames };
}
