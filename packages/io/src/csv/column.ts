/** A column of CSV fields. Kernels read the plain numbers and times. Of the other fields, each distinct text is read once. */

import {
  between,
  type DataType,
  type Flat,
  flat,
  flatten,
  gather,
  Interner,
  isFloating,
  isPlainTimestamp,
  isTemporal,
  itemType,
  laneOfType,
  parsePlainTexts,
  type ScalarType,
  scatter,
  slice,
  toFrameColumn,
  toVector,
  unlessEmpty,
  VARCHAR,
  type Vector,
  valuesOf,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { F64, I32, I64, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { LayoutColumn, Refuse, SourceColumn } from '../batch.ts';
import { addEvidence, type Evidence, Seen, TIMES } from '../infer/evidence.ts';
import { mayBeEuropean, type Spelling } from './field.ts';
import { readTerms, surveyTerms, type TextSource } from './terms.ts';

/** The first fields that are not plain nearly always show that a column is text, which spares a look at the others. */
const TRIAL_ROWS = 32;
/** What the words of `classifyFields`' summary stand for. */
const SUMMARY = [Seen.INTEGER, Seen.INEXACT, Seen.FRACTION | Seen.US_ONLY, Seen.DATE, Seen.TIMESTAMP, Seen.INSTANT];

interface Surveyed {
  readonly evidence: Evidence;
  /** If every field is plain: the address of their integers or times. */
  readonly values?: number;
}

/** `fields` have no mask: a NULL is the span 0. */
export function csvColumn(
  space: Workspace,
  source: TextSource & { readonly origin: string },
  fields: Flat,
): SourceColumn {
  const { name, origin, place, spelling } = source;
  if (spelling.nullText) {
    const text = Buffer.from(spelling.nullText);
    space.kernels.clearFields(fields.address, fields.length, space.store(text), text.length);
  }
  let surveyed: Surveyed | undefined;
  const vector = (target: LayoutColumn, refuse: Refuse, first: number, length: number): Vector => {
    if (surveyed?.values && isReadAsSurveyed(target.type, surveyed.evidence.seen)) {
      const empty = space.allocate(length);
      space.kernels.markEmptyFields(fields.address + 8 * first, length, empty);
      return flat(I64, surveyed.values + 8 * first, length, unlessEmpty(space, empty, length));
    }
    const part = { ...source, place: (row: number) => place(first + row) };
    return readFields(space, part, slice(fields, first, length), target, (row, problem) =>
      refuse(first + row, problem),
    );
  };
  return {
    name,
    origin,
    evidence() {
      surveyed ??= survey(space, source, fields);
      return surveyed.evidence;
    },
    read: (target, refuse) => space.scope(() => toFrameColumn(space, vector(target, refuse, 0, fields.length))),
    vectors: (target, refuse) => ({ read: (first, length) => vector(target, refuse, first, length), close() {} }),
  };
}

const hasFormat = ({ dateFormat, timestampFormat }: Spelling): boolean => Boolean(dateFormat ?? timestampFormat);
const dotsOf = (spelling: Spelling): number => (spelling.decimalMark === ',' ? 2 : Number(mayBeEuropean(spelling)));

function everyRow(space: Workspace, count: number, rows: number): number {
  space.kernels.sequence(0, 1, count, rows);
  return count;
}

/** The distinct texts of some rows, the term of each of those rows, and the first row of each term. */
function distinct(space: Workspace, fields: Flat, rows: Flat) {
  const interner = new Interner(space, VARCHAR);
  const codes = widen(space, interner.codesOf(gather(space, fields, rows)), I32);
  const [termOf, rowOf] = [codes, rows].map(
    ({ address, length }) => new Int32Array(space.heap.buffer, address, length),
  );
  for (let index = 0; index < termOf.length; index++) termOf[index]--;
  const terms = valuesOf(space, slice(interner.entries, 1, interner.termCount), VARCHAR) as string[];
  return { terms, codes, termOf, rowOf, firstRow: (term: number): number => rowOf[termOf.indexOf(term)] };
}

function survey(space: Workspace, { spelling, place }: TextSource, fields: Flat): Surveyed {
  const surveyFirst = (count: number): Surveyed => {
    const values = space.allocate(8 * count);
    using _ = space.openScope();
    const [rows, summary] = [space.allocate(4 * count), space.zeroed(48)];
    const otherCount = hasFormat(spelling)
      ? everyRow(space, count, rows)
      : space.kernels.classifyFields(fields.address, count, dotsOf(spelling), rows, summary, values);
    const words = space.heap.u32.subarray(summary >>> 2);
    const plain = {
      seen: SUMMARY.reduce((all, bits, index) => (words[index] ? all | bits : all), 0),
      wholeDigits: words[6],
      scale: words[7],
    };
    if (otherCount === 0) return { evidence: plain, values };
    const { terms, firstRow } = distinct(space, fields, flat(I32, rows, otherCount));
    return {
      evidence: addEvidence(
        plain,
        surveyTerms(terms, spelling, (term) => place(firstRow(term)), plain.seen ? count - otherCount : 0),
      ),
    };
  };
  const trial = fields.length > TRIAL_ROWS ? surveyFirst(TRIAL_ROWS) : undefined;
  return trial && trial.evidence.seen & Seen.PROSE ? trial : surveyFirst(fields.length);
}

/** An import surveys each piece before it converts it, and need not parse the commonest columns twice. */
function isReadAsSurveyed(type: DataType, seen: number): boolean {
  if (type.kind === 'bigint') return (seen & ~(Seen.INTEGER | Seen.INEXACT)) === 0;
  return isPlainTimestamp(type) && (seen & ~(TIMES | Seen.INSTANT)) === 0;
}

function readFields(space: Workspace, source: TextSource, fields: Flat, target: LayoutColumn, refuse: Refuse): Vector {
  const { type } = target;
  const { length } = fields;
  const absent = between(space, flat(I64, fields.address, length), 0n, 0n);
  if (type.kind === 'varchar') return flat(SPAN, fields.address, length, unlessEmpty(space, absent, length));

  const [rows, address] = [space.allocate(4 * length), space.allocate(8 * length)];
  const isByFormat = isTemporal(type) && hasFormat(source.spelling);
  const otherCount = isByFormat
    ? undefined
    : parsePlainTexts(space, fields, type, dotsOf(source.spelling), rows, address);
  const readOthers = (others: Flat): Vector => {
    const { terms, codes, termOf, rowOf, firstRow } = distinct(space, fields, others);
    const problems = new Map<number, string>();
    const ofTerms = { ...source, place: (term: number) => source.place(firstRow(term)) };
    const column = readTerms(terms, ofTerms, target, (term, problem) => problems.set(term, problem));
    for (let index = 0; problems.size > 0 && index < termOf.length; index++) {
      if (problems.has(termOf[index])) refuse(rowOf[index], problems.get(termOf[index]) as string);
    }
    return gather(space, toVector(space, column), codes);
  };
  if (otherCount === undefined) {
    const values = readOthers(flat(I32, rows, everyRow(space, length, rows)));
    // An empty text is a value of a BLOB or an ENUM, so the absent fields are told apart here.
    return values.form === 'list' || !['blob', 'enum'].includes(type.kind) ? values : withNulls(space, values, absent);
  }
  space.kernels.markEmptyFields(fields.address, length, absent);
  const values = flat(isFloating(type) ? F64 : I64, address, length, absent);
  if (otherCount > 0)
    scatter(space, flatten(space, readOthers(flat(I32, rows, otherCount))), flat(I32, rows, otherCount), values);
  return widen(
    space,
    { ...values, nulls: unlessEmpty(space, absent, length) },
    laneOfType(itemType(type) as ScalarType),
  );
}
