/**
 * What the values of a column say about its type.
 *
 * Invariant: evidence adds up in any order and grouping, so the type does not depend on how a file was cut into
 * pieces. The type holds every value that was seen.
 */

import {
  BIGINT,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  exactRange,
  isFloating,
  isInteger,
  isNumeric,
  isTemporal,
  itemType,
  listOf,
  MAX_PRECISION,
  type ScalarType,
  sameType,
  TIMESTAMP,
  TIMESTAMPTZ,
  VARCHAR,
} from '@ordinaldb/columns';

/** `us` writes 1,234.5 and 12/31/2024. `european` writes 1.234,5 and 31/12/2024. */
export type Notation = 'us' | 'european';

/** The bits of `Evidence.seen`. */
export const Seen = {
  BOOLEAN: 1 << 0,
  INTEGER: 1 << 1,
  /** An integer that a DOUBLE would change. */
  INEXACT: 1 << 2,
  /** An integer beyond BIGINT. */
  HUGE: 1 << 3,
  FRACTION: 1 << 4,
  /** `NaN` or `Inf`: a number among numbers, but a word on its own. */
  NOT_FINITE: 1 << 5,
  DATE: 1 << 6,
  TIMESTAMP: 1 << 7,
  TEXT: 1 << 8,
  LIST: 1 << 9,
  /** A list that holds lists or objects. */
  NESTED: 1 << 10,
  /** A value that only one notation can read. */
  US_ONLY: 1 << 11,
  EUROPEAN_ONLY: 1 << 12,
  /** A value that the notations read differently. */
  DOUBT: 1 << 13,
  /** A number that is a fraction in one notation and whole in the other. */
  US_FRACTION: 1 << 14,
  EUROPEAN_FRACTION: 1 << 15,
  SHORT_YEAR: 1 << 16,
  /** Too much text to be a stray. */
  PROSE: 1 << 17,
  /** A time that says which zone it is in. */
  INSTANT: 1 << 18,
  /** A fraction that a DOUBLE would change. */
  LONG_FRACTION: 1 << 19,
  /** An integer with a plus sign: a number among fractions, but a dialling code on its own. */
  PLUS: 1 << 20,
  /** A doubt that goes the US way unless something shows otherwise, as `1.250` between tabs does. */
  LEANS_US: 1 << 21,
  /** A date such as `24/01/15`, whose first part could be its year, and one such as `1/15/24`, whose cannot. */
  MAY_START_WITH_YEAR: 1 << 22,
  ENDS_WITH_YEAR: 1 << 23,
} as const;

export const NUMBERS = Seen.INTEGER | Seen.FRACTION | Seen.NOT_FINITE;
export const TIMES = Seen.DATE | Seen.TIMESTAMP;
export const BOTH_NOTATIONS = Seen.US_ONLY | Seen.EUROPEAN_ONLY;

export interface Evidence {
  readonly seen: number;
  /** The type that a Parquet or Arrow schema gives. */
  readonly declared?: DataType;
  /** The type that a schema gives to a column of nothing but NULLs, which yields to any other. */
  readonly declaredForNulls?: DataType;
  /** The most digits that a number has before its point, and after it. */
  readonly wholeDigits?: number;
  readonly scale?: number;
  /** The first text among values that are not, and its place. */
  readonly stray?: string;
}

export function addEvidence(left: Evidence, right: Evidence): Evidence {
  return {
    seen: left.seen | right.seen,
    declared: coveringType(left.declared, right.declared),
    declaredForNulls: left.declaredForNulls ?? right.declaredForNulls,
    wholeDigits: Math.max(left.wholeDigits ?? 0, right.wholeDigits ?? 0),
    scale: Math.max(left.scale ?? 0, right.scale ?? 0),
    stray: left.stray ?? right.stray,
  };
}

/** The narrowest type that holds every value. A column of nothing but NULLs is VARCHAR. */
export function inferType(evidence: Evidence, notation?: Notation): DataType {
  const { seen, declared, declaredForNulls } = evidence;
  if (seen & Seen.NESTED) return VARCHAR;
  const type = coveringType(declared, seenType(evidence, notation)) ?? declaredForNulls ?? VARCHAR;
  return seen & Seen.LIST ? listOf(itemType(type)) : type;
}

function seenType({ seen, wholeDigits = 0, scale = 0 }: Evidence, notation?: Notation): ScalarType | undefined {
  const families = [Seen.BOOLEAN, NUMBERS, TIMES, Seen.TEXT].filter((family) => seen & family);
  if (families.length === 0) return undefined;
  if (families.length > 1 || seen & Seen.TEXT || (seen & BOTH_NOTATIONS) === BOTH_NOTATIONS) return VARCHAR;
  if (seen & Seen.BOOLEAN) return BOOLEAN;
  if (seen & TIMES) return seen & Seen.INSTANT ? TIMESTAMPTZ : seen & Seen.TIMESTAMP ? TIMESTAMP : DATE;
  if ((seen & NUMBERS) === Seen.NOT_FINITE) return VARCHAR;
  const fractions =
    Seen.FRACTION | Seen.NOT_FINITE | (notation === 'european' ? Seen.EUROPEAN_FRACTION : Seen.US_FRACTION);
  if (seen & Seen.LONG_FRACTION) {
    return seen & Seen.NOT_FINITE || wholeDigits + scale > MAX_PRECISION ? VARCHAR : decimal(MAX_PRECISION, scale);
  }
  if (seen & fractions) return seen & Seen.INEXACT ? VARCHAR : DOUBLE;
  if (seen & Seen.PLUS) return VARCHAR;
  return seen & Seen.HUGE ? decimal(MAX_PRECISION, 0) : BIGINT;
}

function coveringType(left: DataType | undefined, right: DataType | undefined): DataType | undefined {
  if (!left || !right) return left ?? right;
  const item = coveringScalar(itemType(left), itemType(right));
  return left.kind === 'list' || right.kind === 'list' ? listOf(item) : item;
}

function coveringScalar(left: ScalarType, right: ScalarType): ScalarType {
  if (sameType(left, right)) return left;
  if (isTemporal(left) && isTemporal(right))
    return [left.kind, right.kind].includes('timestamptz') ? TIMESTAMPTZ : TIMESTAMP;
  if (!isNumeric(left) || !isNumeric(right)) return VARCHAR;
  if (isFloating(left) || isFloating(right)) return DOUBLE;
  if (isInteger(left) && isInteger(right)) return exactRange(left)[1] > exactRange(right)[1] ? left : right;
  const scale = Math.max(scaleOf(left), scaleOf(right));
  const precision = scale + Math.max(wholeDigitsOf(left), wholeDigitsOf(right));
  return precision > MAX_PRECISION ? VARCHAR : decimal(precision, scale);
}

const scaleOf = (type: ScalarType): number => (type.kind === 'decimal' ? type.scale : 0);
const wholeDigitsOf = (type: ScalarType): number => String(exactRange(type)[1]).length - scaleOf(type);
