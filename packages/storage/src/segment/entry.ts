export const segmentFile = (id: number): string => `${id}.segment`;

/** A segment, as a manifest lists it. */
export interface SegmentEntry {
  readonly id: number;
  readonly shard: number;
  readonly rowCount: number;
  readonly bytes: number;
  /** The size of its rows as they came in, which bounds the memory that a merge of it needs. */
  readonly inputBytes: number;
  /** Of its footer, which stands for the whole file. Format 1 does not list it. */
  readonly checksum?: number;
}
