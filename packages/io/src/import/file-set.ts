/** Files that are read as one: their pieces are decoded on the workers, in order, a few ahead of the reader. */

import type { DataType } from '@ordinaldb/columns';
import { allFinished, cancellation, OrdinalError, type Runtime } from '@ordinaldb/runtime';
import { foldName, type TableSchema } from '@ordinaldb/storage';
import { jsonColumnsOf } from '../batch.ts';
import { displayName } from '../file-system/paths.ts';
import { type Finding, Survey } from '../infer/survey.ts';
import { Locator } from './locate.ts';
import type { FileConstant, Found, Input, Located } from './located.ts';
import { openSource } from './open.ts';
import type { ReadOptions } from './options.ts';
import { partitionsOf } from './partitions.ts';
import { READERS } from './readers.ts';
import type { FileReader, PieceEntry } from './source.ts';
import { type Decoded, type DecodeRequest, decodePiece, SCAN } from './task.ts';

/** Less than this is decoded sooner than a worker starts. */
const INLINE_BYTES = 32 * 1024;
const OPENED_AT_ONCE = 16;

/** What reading files needs of a database. */
export interface FileHost {
  readonly runtime: Runtime;
  /** Reads the name of a SQL type. */
  parseType(text: string): DataType;
}

export interface Member extends FileReader, Located {
  readonly constants: readonly FileConstant[];
}

export interface PieceInfo extends PieceEntry {
  readonly member: Member;
  /** Among the pieces of its file. */
  readonly index: number;
}

/** Says what to do with a piece when its turn comes, or that it is to be skipped. */
export type Requests = (piece: PieceInfo) => DecodeRequest | undefined;

export class FileSet {
  members: readonly Member[] = [];
  /** The inputs, for messages. */
  readonly name: string;
  readonly found: Found[] = [];
  readonly #host: FileHost;
  readonly #options: ReadOptions;
  readonly #locator: Locator;
  readonly #signal: AbortSignal | undefined;

  private constructor(host: FileHost, name: string, options: ReadOptions, signal?: AbortSignal) {
    this.name = name;
    this.#host = host;
    this.#options = options;
    this.#locator = new Locator(signal);
    this.#signal = signal;
  }

  /** Finds the files, and reads none of them yet. */
  static async locate(
    host: FileHost,
    inputs: readonly Input[],
    options: ReadOptions,
    signal?: AbortSignal,
  ): Promise<FileSet> {
    const names = inputs.map((input) =>
      typeof input === 'string' ? displayName(input) : (input.name ?? 'the stream'),
    );
    const files = new FileSet(host, names.join(', '), options, signal);
    try {
      for (const input of inputs) files.found.push(await files.#locator.locate(input));
      return files;
    } catch (error) {
      await files.close();
      files.checkSignal();
      throw error;
    }
  }

  /** The set that `locate` gives if every path is a local file. */
  static ofFiles(host: FileHost, paths: readonly string[], options: ReadOptions, signal?: AbortSignal): FileSet {
    const files = new FileSet(host, paths.map(displayName).join(', '), options, signal);
    files.found.push(...paths.map((path) => ({ files: [{ path, name: path }] })));
    return files;
  }

  get files(): Located[] {
    return this.found.flatMap(({ files }) => files);
  }

  /** Whether what was read of them may outlast `close`. */
  get isLasting(): boolean {
    return !this.#locator.hasTemporaries;
  }

  get sizeBytes(): number {
    return this.members.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  }

  /** What the user may not expect, once every piece has been surveyed. */
  warningsWith(survey: Survey, blankCount: number): string[] {
    const blank = blankCount > 0 ? [`Skipped ${rows(blankCount)} with no values.`] : [];
    return [
      ...new Set([
        ...this.#locator.warnings,
        ...this.members.flatMap(({ warnings }) => warnings),
        ...blank,
        ...survey.warnings(),
      ]),
    ];
  }

  /** Reads each file's header or footer. Gives a survey that knows what the options and the tables' logs say of the columns. */
  async open(table: string, existing?: TableSchema): Promise<Survey> {
    const { files } = this;
    const { partitions: hasPartitions, filename, types = {}, allVarchar } = this.#options;
    const chosen = Object.entries(types).map(([key, text]) => ({
      key: Array.isArray(types) ? Number(key) : key,
      type: this.#host.parseType(text),
    }));
    const options = {
      ...this.#options,
      tableColumns: existing?.columns.map(({ name }) => name),
      jsonColumns: jsonColumnsOf(existing?.columns ?? chosen.map(({ key, type }) => ({ name: String(key), type }))),
    };
    const partitions = hasPartitions === false ? files.map(({ partition = [] }) => partition) : partitionsOf(files);
    const openMember = async (file: Located, index: number): Promise<Member> => {
      const named = filename ? [{ name: this.#filenameColumn as string, value: file.name, isText: true }] : [];
      return {
        ...(await openSource(file, options, this.#locator)),
        ...file,
        constants: [...partitions[index], ...named],
      };
    };
    [this.members] = await Promise.all([this.forSomeAtOnce(files, openMember), SCAN.load()]);
    const schema = this.found.flatMap(({ columns = [] }) => columns);
    return new Survey(table, existing, { chosen, allVarchar, schema });
  }

  async *decode(
    requests: Requests,
    window = this.#host.runtime.threads + 1,
  ): AsyncIterable<Decoded & { member: Member; bytesRead: number }> {
    const isSmall = this.sizeBytes < INLINE_BYTES;
    const running: Promise<Decoded & { member: Member; bytesRead: number }>[] = [];
    const firstNames: string[] = [];
    let bytesBefore = 0;
    const run = async (
      info: PieceInfo,
      request: DecodeRequest,
    ): Promise<Decoded & { member: Member; bytesRead: number }> => {
      const { piece, member } = info;
      const bytesRead = bytesBefore + info.bytesRead;
      const transfer = 'bytes' in piece && piece.bytes ? [piece.bytes.buffer as ArrayBuffer] : [];
      // A file with a footer is surveyed from that alone.
      const inline = isSmall || piece.format === 'batch' || (!request.layout && member.rowCount !== undefined);
      if (request.layout && member.fetch && info.rangesOf)
        await member.fetch(await info.rangesOf(request.layout.columns));
      if (piece.format !== 'batch') await READERS[piece.format].load();
      const job = { ...request, piece, constants: member.constants };
      return {
        ...(await this.#host.runtime.run(decodePiece, job, { inline, transfer, isLarge: true })),
        member,
        bytesRead,
      };
    };
    const next = async () => {
      const decoded = await (running.shift() as (typeof running)[number]);
      if (decoded.ownCount > 0)
        this.#checkColumns(decoded.member, decoded.findings.slice(0, decoded.ownCount), firstNames);
      return decoded;
    };
    try {
      for (const member of this.members) {
        let index = 0;
        for await (const entry of member.pieces()) {
          this.checkSignal();
          const info = { ...entry, member, index: index++ };
          const request = requests(info);
          if (!request) continue;
          running.push(run(info, request));
          running.at(-1)?.catch(() => {}); // A failure waits for its turn.
          if (running.length === window) yield await next();
        }
        bytesBefore += member.sizeBytes;
      }
      while (running.length > 0) yield await next();
    } finally {
      await Promise.allSettled(running);
    }
    this.checkSignal();
  }

  /** Does something for each file, several at a time, since a remote one spends its time waiting. */
  async forSomeAtOnce<File, Result>(
    files: readonly File[],
    work: (file: File, index: number) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (let first = 0; first < files.length; first += OPENED_AT_ONCE) {
      const working = files.slice(first, first + OPENED_AT_ONCE).map((file, index) => work(file, first + index));
      results.push(...(await allFinished(working).finally(() => this.checkSignal())));
    }
    return results;
  }

  checkSignal(): void {
    if (this.#signal?.aborted) throw cancellation(this.#signal.reason);
  }

  close(): Promise<void> {
    return this.#locator.close();
  }

  get #filenameColumn(): string | undefined {
    const { filename } = this.#options;
    return filename === true ? 'filename' : filename || undefined;
  }

  /** `firstNames` is filled by the first piece. */
  #checkColumns(member: Member, findings: readonly Finding[], firstNames: string[]): void {
    const names = findings.map(({ name }) => foldName(name));
    if (this.#filenameColumn && names.includes(foldName(this.#filenameColumn))) {
      throw new OrdinalError(
        'BAD_ARGUMENT',
        `${member.name} has a column "${this.#filenameColumn}" already. Set the option filename to another name.`,
      );
    }
    if (firstNames.length === 0) firstNames.push(...names);
    if (this.#options.unionByName !== false || member === this.members[0]) return;
    const odd = names.find((name) => !firstNames.includes(name)) ?? firstNames.find((name) => !names.includes(name));
    if (odd === undefined) return;
    throw new OrdinalError(
      'BAD_FILE',
      `Only one of ${this.members[0].name} and ${member.name} has a column "${odd}". Set the option unionByName to true.`,
    );
  }
}

export const rows = (count: number): string => `${count} ${count === 1 ? 'row' : 'rows'}`;
