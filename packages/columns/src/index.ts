export { EntryDictionary, revive } from './dictionary/entry-dictionary.ts';
export { Interner, keyShape } from './dictionary/interner.ts';
export type {
  ExternalMorsels,
  ExternalTable,
  MayMatch,
  MorselReader,
  MorselRows,
  ValueBounds,
} from './frame/external.ts';
export {
  type CodedFrameColumn,
  type Field,
  type FlatFrameColumn,
  type Frame,
  type FrameColumn,
  frameBuffers,
  frameBytes,
  frameColumnLength,
  frameColumnOf,
  frameColumnValues,
  type ListFrameColumn,
  type NumberFrameColumn,
  sliceFrame,
  type TextFrameColumn,
  type WideFrameColumn,
} from './frame/frame.ts';
export { toFrameColumn, toVector, valuesOf, vectorOf } from './frame/transfer.ts';
export { blobBytes, blobOf, uuidBytes, uuidOf } from './types/binary.ts';
export {
  type CivilDate,
  civilFromDays,
  daysFromCivil,
  daysInMonth,
  floorDivide,
  MICROS_PER_DAY,
} from './types/calendar.ts';
export { type Converter, canCast, castError, converter, toJson } from './types/cast.ts';
export {
  BIGINT,
  BLOB,
  BOOLEAN,
  compareScalars,
  DATE,
  type DataType,
  type DecimalType,
  DOUBLE,
  decimal,
  type EnumType,
  enumOf,
  FLOAT,
  greater,
  INTEGER,
  INTERVAL,
  inZone,
  isFloating,
  isInteger,
  isNumeric,
  isTemporal,
  isTimestamp,
  itemType,
  JSON_TYPE,
  type ListType,
  lesser,
  listOf,
  MAX_PRECISION,
  type Scalar,
  type ScalarType,
  SMALLINT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  type TimestampType,
  UUID,
  VARCHAR,
  type Value,
  zoneOf,
} from './types/data-type.ts';
export {
  compareValues,
  encodingOf,
  exactRange,
  formatValue,
  hasComparisonKey,
  isBig,
  isBytes,
  isWide,
  type Layout,
  layoutOf,
  parserOf,
  rangeChecker,
  sameType,
  typeKey,
  typeName,
} from './types/definitions.ts';
export {
  DAYS_PER_MONTH,
  type IntervalParts,
  intervalLength,
  packInterval,
  TIME_UNITS,
  type TimeUnit,
  timeUnitNamed,
  unpackInterval,
} from './types/interval.ts';
export { type JsonStep, type PathStep, parseJsonPath } from './types/json-path.ts';
export { isJsonText, jsonChildren, parseJson, stringifyJson, unquoteJson } from './types/json-text.ts';
export { parseBoolean, parseDecimal, parseDouble, shiftDecimal, shortestFloat } from './types/number-text.ts';
export { formatOffset, parseDateTime } from './types/time-text.ts';
export { type TimeZone, timeZone, timeZoneName, toInstantMicros, toLocalMicros, zoneNamed } from './types/time-zone.ts';
export {
  followJsonPath,
  invalidJson,
  type JsonMember,
  jsonChildrenOf,
  jsonMembers,
  jsonTexts,
  jsonValues,
} from './vector/json.ts';
export {
  among,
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
  concatLists,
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
export { isPlainTimestamp, parsePlainTexts } from './vector/plain-texts.ts';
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
