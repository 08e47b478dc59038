/** Files that are read as one: their pieces are decoded on the workers, in order, a few ahead of the reader. */

import { OrdinalError, type Runtime } from '@ordinaldb/runtime';
import { type Input, Locator } from './locate.ts';
import { openSource } from './open.ts';
import type { ReadOptions } from './options.ts';
import { type Partition, partitionOf } from './partitions.ts';
import type { Bounds, FileReader } from './source.ts';
import { type Decoded, type DecodeRequest, decodePiece } from './task.ts';

/** Less than this is decoded sooner than a worker starts. */
const INLINE_BYTES = 32 * 1024;

export interface Member extends FileReader {
  readonly path: string;
  readonly name: string;
  readonly partition: Partition;
}

export interface PieceInfo {
  readonly member: Member;
  /** Among the pieces of its file. */
  readonly index: number;
  readonly bounds: readonly Bounds[];
}

/** Says what to do with a piece when its turn comes, or that it is to be skipped. */
export type Requests = (piece: PieceInfo) => DecodeRequest | undefined;

export class FileSet {
  readonly members: Member[] = [];
  readonly #runtime: Runtime;
  readonly #locator: Locator;
  readonly #signal: AbortSignal | undefined;

  private constructor(runtime: Runtime, signal?: AbortSignal) {
    this.#runtime = runtime;
    this.#locator = new Locator(signal);
    this.#signal = signal;
  }

  static async open(
    runtime: Runtime,
    inputs: readonly Input[],
    options: ReadOptions,
    signal?: AbortSignal,
  ): Promise<FileSet> {
    const files = new FileSet(runtime, signal);
    try {
      for (const input of inputs) {
        for (const located of await files.#locator.locate(input)) {
          files.checkSignal();
          const partition = options.partitions === false ? [] : partitionOf(located.name);
          files.members.push({ ...(await openSource(located, options)), ...located, partition });
        }
      }
      return files;
    } catch (error) {
      await files.close();
      files.checkSignal();
      throw error;
    }
  }

  get sizeBytes(): number {
    return this.members.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  }

  get warnings(): string[] {
    return [...this.#locator.warnings, ...this.members.flatMap(({ warnings }) => warnings)];
  }

  async *decode(
    requests: Requests,
    window = this.#runtime.threads + 1,
  ): AsyncIterable<Decoded & { member: Member; bytesRead: number }> {
    const isSmall = this.sizeBytes < INLINE_BYTES;
    const running: Promise<Decoded & { member: Member; bytesRead: number }>[] = [];
    let bytesBefore = 0;
    try {
      for (const member of this.members) {
        let index = 0;
        for await (const { piece, bounds = [], bytesRead: bytesOfFile } of member.pieces()) {
          this.checkSignal();
          const request = requests({ member, index: index++, bounds });
          if (!request) continue;
          const bytesRead = bytesBefore + bytesOfFile;
          const transfer = 'bytes' in piece ? [piece.bytes.buffer as ArrayBuffer] : [];
          // A file with a footer is surveyed from that alone.
          const inline = isSmall || piece.format === 'batch' || (!request.layout && member.rowCount !== undefined);
          const result = this.#runtime
            .run(decodePiece, { ...request, piece, partition: member.partition }, { inline, transfer })
            .then((decoded) => ({ ...decoded, member, bytesRead }));
          result.catch(() => {}); // A failure waits for its turn.
          if (running.push(result) === window) yield* running.splice(0, 1);
        }
        bytesBefore += member.sizeBytes;
      }
      yield* running;
    } finally {
      await Promise.allSettled(running);
    }
    this.checkSignal();
  }

  checkSignal(): void {
    if (!this.#signal?.aborted) return;
    throw new OrdinalError('CANCELLED', 'Reading the files was cancelled.', { cause: this.#signal.reason });
  }

  close(): Promise<void> {
    return this.#locator.close();
  }
}
