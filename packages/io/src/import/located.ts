import type { Field } from '@ordinaldb/columns';
import type { ByteRange } from '../file-system/file-system.ts';

/** A path, a folder, a pattern or a URL, or else a stream of bytes, whose `name` messages use if it has one. */
export type Input = string | (AsyncIterable<Uint8Array> & { readonly name?: string });

/** A column that has one value for a whole file. */
export interface FileConstant {
  readonly name: string;
  readonly value: string | null;
  /** Whether it stays text, though it may look like a number. */
  readonly isText?: boolean;
}

export interface Located {
  /** On this machine. */
  readonly path: string;
  /** What messages call it. */
  readonly name: string;
  /** From a table's log, in place of those that its folders' names give. */
  readonly partition?: readonly FileConstant[];
  /** Of a remote file: makes some ranges of `path` readable, or all of it. */
  fetch?(ranges?: readonly ByteRange[]): Promise<void>;
}

/** What an input stands for. */
export interface Found {
  readonly files: readonly Located[];
  /** The columns of a table that has a schema of its own. One with no type takes it from the files. */
  readonly columns?: readonly (Pick<Field, 'name'> & Partial<Field>)[];
}
