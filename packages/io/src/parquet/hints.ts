/** What a footer's free-form metadata says of a leaf, beyond its Parquet type. */

import type { ScalarType } from '@ordinaldb/columns';
import type { KeyValue } from 'hyparquet';
import { FlatBuffer } from '../arrow/flat-buffer.ts';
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

/** From an Arrow schema message, as Arrow's library takes 100 ms to load. */
function durationUnits(message: Buffer): (number | undefined)[] {
  const flat = new FlatBuffer(message);
  const leavesOf = (parent: number, children: number): (number | undefined)[] =>
    flat.items(parent, children).flatMap((item) => {
      const node = flat.follow(item);
      const below = leavesOf(node, 5);
      if (below.length > 0) return below;
      if (message[flat.field(node, 2)] !== DURATION_TYPE) return [undefined];
      const unit = flat.field(flat.target(node, 3), 0);
      return [unit ? message.readInt16LE(unit) : DEFAULT_DURATION_UNIT];
    });
  // The message's length comes first, and in all but the oldest a mark of ones before that.
  return leavesOf(flat.target(flat.follow(message.readInt32LE(0) === -1 ? 8 : 4), 2), 1);
}
