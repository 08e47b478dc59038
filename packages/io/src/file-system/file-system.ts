/** Where files lie: on this machine, in an S3 bucket or on a web server. A path or a URL says which. */

export interface FileEntry {
  readonly path: string;
  readonly sizeBytes: number;
  readonly modifiedMs: number;
  /** A remote file's ETag. Reading fails if the file no longer has it. */
  readonly version?: string;
}

export type ByteRange = readonly [start: number, end: number];
export type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export interface FileSystem {
  /** Every file below a folder, at any depth. A folder that does not exist has none. */
  list(folder: string): Promise<FileEntry[]>;
  /** Also those above it. S3 has no folders, so there it does nothing. */
  makeFolder(folder: string): Promise<void>;
  /** The file appears, or replaces an older one, only once it is whole. */
  write(path: string, chunks: Chunks): Promise<void>;
  /** Sends no contents. Neither file may be changed afterwards. */
  copy(from: string, to: string): Promise<void>;
  removeFolder(folder: string): Promise<void>;
}

export interface RemoteFiles {
  /** Nothing if there is no such file. A server that gives no ranges gives no size either. */
  stat(url: string): Promise<(Omit<FileEntry, 'sizeBytes'> & { readonly sizeBytes?: number }) | undefined>;
  /** Without a range, the whole file. */
  read(file: Pick<FileEntry, 'path' | 'version'>, range?: ByteRange): Promise<AsyncIterable<Uint8Array>>;
  list(folder: string, namePrefix?: string): Promise<FileEntry[]>;
}
