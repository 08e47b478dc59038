export { type Bytes, findTerms, mergeTerms, readTerms, termCountOf } from './dictionary/sorted-terms.ts';
export { ByteReader, ByteWriter } from './encoding/bytes.ts';
export { boundsOf } from './encoding/integers.ts';
export { readLists, readValues, writeLists, writeValues } from './encoding/values.ts';
export { type Chunk, ContainerReader, type ContainerSource, ContainerWriter } from './fs/container.ts';
export { asIoError } from './fs/errors.ts';
export type { Folder } from './fs/folder.ts';
export type { OnConflict } from './keys/duplicates.ts';
export { hasKeyOrder, matchKeysTask, rowsWithKey } from './keys/match.ts';
export { type Alteration, alterSchema, isReadableAs, keyWith, primaryKeyNameOf } from './manifest/alter.ts';
export { type CatalogObject, type NamedType, objectsOfKind, type Sequence, type View } from './manifest/objects.ts';
export {
  type ColumnDefinition,
  type ColumnSchema,
  columnNamed,
  columnsWithIds,
  defineTable,
  findNamed,
  foldName,
  ID_COLUMN,
  isIndex,
  MAX_COLUMNS,
  MAX_SHARDS,
  mapColumns,
  SOURCE_COLUMN,
  searchedColumns,
  type TableCheck,
  type TableDefinition,
  type TableIndex,
  type TableSchema,
  tableExists,
  tableNamed,
  uniqueKeys,
  visiblePart,
} from './manifest/schema.ts';
export type { Deletions } from './segment/deletions.ts';
export { findText, SegmentDictionary } from './segment/dictionary.ts';
export { BLOCK_ROWS, type BlockFooter, chunksOf } from './segment/footer.ts';
export { integerPathId } from './segment/integer-paths.ts';
export { isPathColumn, pathColumnId, pathSchema } from './segment/json-paths.ts';
export { GAP_MARK, GAP_POSITIONS, STACK_MARK } from './segment/postings.ts';
export {
  type KeyedSegment,
  readerOf,
  type SegmentColumn,
  type SegmentHandle,
  type SegmentReader,
} from './segment/reader.ts';
export { rowsOf } from './segment/row-bits.ts';
export { Segment } from './segment/segment.ts';
export { encodeTask, mergeTask } from './segment/tasks.ts';
export { writeSegment } from './segment/writer.ts';
export { verifyTask } from './store/check.ts';
export { MAX_TEXT_BYTES } from './store/constraints.ts';
export { absentAfterMerges } from './store/lineage.ts';
export { RowMarks, segmentStarts } from './store/row-marks.ts';
export { CHANGE_COUNT, LAST_NUMBER, newPosition, type SequencePosition } from './store/sequences.ts';
export { HeldSnapshot, liveRowCount, type Snapshot, segmentsOfShard, type TableState } from './store/snapshot.ts';
export type { WrittenColumn } from './store/staging.ts';
export { Store, type StoreAccess, type StoreObserver, type StoreTuning } from './store/store.ts';
export type { AppendOptions, Transaction, WriteTarget } from './store/write-target.ts';
export { readOnlyError } from './store/write-target.ts';
