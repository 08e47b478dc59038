export { EntryDictionary } from './dictionary/entry-dictionary.ts';
export { Interner, keyShape } from './dictionary/interner.ts';
export { type Bytes, findTerms, mergeTerms, readTerms, termCountOf } from './dictionary/sorted-terms.ts';
export { ByteReader, ByteWriter } from './encoding/bytes.ts';
export { boundsOf } from './encoding/integers.ts';
export { readLists, readValues, writeLists, writeValues } from './encoding/values.ts';
export type { ExternalTable, ValueBounds } from './frame/external.ts';
export {
  type CodedSeries,
  type Field,
  type FlatSeries,
  type Frame,
  frameBuffers,
  frameBytes,
  type ListSeries,
  type NumberSeries,
  type Series,
  seriesLength,
  seriesOf,
  seriesValues,
  sliceFrame,
  type TextSeries,
  type WideSeries,
} from './frame/frame.ts';
export { toSeries, toVector, valuesOf, vectorOf } from './frame/transfer.ts';
export { type Chunk, ContainerReader, ContainerWriter, type Source } from './fs/container.ts';
export { asIoError } from './fs/errors.ts';
export type { Folder } from './fs/folder.ts';
export { describeKey, duplicateKey, type OnConflict } from './keys/duplicates.ts';
export { matchKeysTask } from './keys/match.ts';
export { type Alteration, alterSchema } from './manifest/alter.ts';
export {
  type ColumnDefinition,
  type ColumnSchema,
  columnNamed,
  columnsWithIds,
  defineTable,
  findNamed,
  foldName,
  ID_COLUMN,
  MAX_COLUMNS,
  SOURCE_COLUMN,
  type TableDefinition,
  type TableSchema,
  tableExists,
  tableNamed,
  type View,
  visiblePart,
} from './manifest/schema.ts';
export type { Deletions } from './segment/deletions.ts';
export { findText, SegmentDictionary } from './segment/dictionary.ts';
export { BLOCK_ROWS, type BlockFooter, chunksOf } from './segment/footer.ts';
export { GAP_MARK, GAP_POSITIONS, STACK_MARK } from './segment/postings.ts';
export { readerOf, type SegmentColumn, type SegmentHandle, type SegmentReader } from './segment/reader.ts';
export { Segment } from './segment/segment.ts';
export { encodeTask, mergeTask } from './segment/tasks.ts';
export { writeSegment } from './segment/writer.ts';
export { verifyTask } from './store/check.ts';
export type { AppendOptions, Editor } from './store/editor.ts';
export { readOnlyError } from './store/editor.ts';
export { RowMarks, segmentStarts } from './store/row-marks.ts';
export { liveRowCount, type Snapshot, segmentsOfShard, type TableState } from './store/snapshot.ts';
export { Store, type StoreObserver, type StoreTuning } from './store/store.ts';
export type { Transaction } from './store/transaction.ts';
export {
  type CivilDate,
  civilFromDays,
  daysFromCivil,
  daysInMonth,
  floorDivide,
  MICROS_PER_DAY,
} from './types/calendar.ts';
export { type Converter, canCast, castError, converter } from './types/cast.ts';
export {
  BIGINT,
  BOOLEAN,
  compareScalars,
  DATE,
  type DataType,
  type DecimalType,
  DOUBLE,
  decimal,
  exactRange,
  FLOAT,
  greater,
  INTEGER,
  isBig,
  isFloating,
  isInteger,
  isNumeric,
  isTemporal,
  itemType,
  type ListType,
  lesser,
  listOf,
  MAX_PRECISION,
  type Scalar,
  type ScalarType,
  SMALLINT,
  sameType,
  TIMESTAMP,
  TINYINT,
  typeName,
  VARCHAR,
  type Value,
} from './types/data-type.ts';
export {
  formatValue,
  parseBoolean,
  parseDateTime,
  parseDecimal,
  parseDouble,
  shiftDecimal,
  shortestFloat,
} from './types/text.ts';
export { type TimeZone, timeZone } from './types/time-zone.ts';
export {
  between,
  combine,
  eitherNull,
  invert,
  nullsOf,
  select,
  selectBits,
  sequence,
  unlessEmpty,
} from './vector/masks.ts';
export {
  asKeys,
  compact,
  concat,
  concatFlat,
  flatten,
  gather,
  narrow,
  repeat,
  retain,
  scatter,
  widen,
  withNulls,
} from './vector/operations.ts';
export { Ordering } from './vector/order.ts';
export { unnest } from './vector/unnest.ts';
export {
  type Coded,
  coded,
  type Dictionary,
  type Flat,
  flat,
  type ListVector,
  laneBytes,
  laneOfRange,
  laneOfType,
  list,
  type ScalarVector,
  slice,
  type Vector,
} from './vector/vector.ts';
