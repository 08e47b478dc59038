/** What a footer's free-form metadata says of a leaf, beyond its Parquet type. */

import type { ScalarType } from '@ordinaldb/columns';
import type { KeyValue } from 'hyparquet';
import { OWN_TYPE_KEY, ownTypeOf } from '../footer-types.ts';
import { sparkColumns, sparkIntervalUnit } from '../lake/spark-schema.ts';

export interface Hints {
  /** By a leaf's position: Arrow's unit of a duration, from 0 for seconds to 3 for nanoseconds. */
  readonly durationUnits: readonly (number | undefined)[];
  /** By a leaf's position, in a file of ours. */
  readonly ownTypes: readonly (ScalarType | undefined)[];
  /** By a column's name: which of Spark's two kinds of interval it has. */
  readonly sparkIntervals: ReadonlyMap<string, 'months' | 'micros'>;
  /** Whether Spark wrote dates and timestamps, or INT96 ones, by the Julian calendar before 1582. */
  readonly isJulian: boolean;
  readonly isInt96Julian: boolean;
  readonly sparkZone?: string;
}

export function hintsOf(metadata: readonly KeyValue[]): Hints {
  const values = new Map(metadata.map(({ key, value }) => [key, value ?? '']));
  const [arrow, spark, own] = ['ARROW:schema', 'org.apache.spark.sql.parquet.row.metadata', OWN_TYPE_KEY].map((key) =>
    values.get(key),
  );
  const version = values.get('org.apache.spark.version') ?? '3.1';
  const intervals = (spark?.includes('"interval ') ? sparkColumns(spark) : []).flatMap(({ name, sparkType }) => {
    const unit = sparkIntervalUnit(sparkType);
    return unit ? [[name, unit] as const] : [];
  });
  return {
    durationUnits: arrow ? durationUnits(Buffer.from(arrow, 'base64')) : [],
    ownTypes: own ? (JSON.parse(own) as unknown[]).map(ownTypeOf) : [],
    sparkIntervals: new Map(intervals),
    isJulian: version < '3.0' || values.has('org.apache.spark.legacyDateTime'),
    isInt96Julian: version < '3.1' || values.has('org.apache.spark.legacyINT96'),
    sparkZone: values.get('org.apache.spark.timeZone'),
  };
}

const DURATION_TYPE = 18;
const DEFAULT_DURATION_UNIT = 1;

/**
 * Walks the FlatBuffers of an Arrow schema message (Message.fbs and Schema.fbs), as Arrow's library takes 100 ms to load.
 * A table starts with the distance back to its list of field offsets, and a reference is the distance forward to its target.
 */
function durationUnits(message: Buffer): (number | undefined)[] {
  const follow = (at: number): number => at && at + message.readUInt32LE(at);
  const field = (table: number, index: number): number => {
    const offsets = table - message.readInt32LE(table);
    const offset = 4 + 2 * index < message.readUInt16LE(offsets) ? message.readUInt16LE(offsets + 4 + 2 * index) : 0;
    return offset && table + offset;
  };
  let fieldsLeft = message.length / 4;
  const leavesOf = (list: number): (number | undefined)[] => {
    const count = list ? message.readUInt32LE(list) : 0;
    fieldsLeft -= count;
    if (fieldsLeft < 0) throw new Error('its Arrow schema is not a tree');
    return Array.from({ length: count }, (_, index) => follow(list + 4 + 4 * index)).flatMap((node) => {
      const below = leavesOf(follow(field(node, 5)));
      if (below.length > 0) return below;
      if (message[field(node, 2)] !== DURATION_TYPE) return [undefined];
      const unit = field(follow(field(node, 3)), 0);
      return [unit ? message.readInt16LE(unit) : DEFAULT_DURATION_UNIT];
    });
  };
  // The message's length comes first, and in all but the oldest a mark of ones before that.
  const schema = follow(field(follow(message.readInt32LE(0) === -1 ? 8 : 4), 2));
  return leavesOf(follow(field(schema, 1)));
}
