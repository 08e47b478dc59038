/** What a record of the log holds. */

import type { SavedPositions } from '../store/sequences.ts';

/** A whole segment file, to follow its shard's last. */
export interface LoggedSegment {
  readonly table: number;
  readonly shard: number;
  readonly rowCount: number;
  readonly inputBytes: number;
  readonly file: Uint8Array;
}

/** Rows of a segment file or, with no `segment`, places among all the rows that the log has for the shard. */
export interface LoggedDelete {
  readonly table: number;
  readonly shard: number;
  readonly segment?: number;
  readonly deleted: readonly number[];
}

/** `counter` is the next number of the table's counter. A record's first entry has the `sequences` that have moved. */
export type LogEntry = (LoggedSegment | LoggedDelete) & {
  readonly counter?: number;
  readonly sequences?: SavedPositions;
};
