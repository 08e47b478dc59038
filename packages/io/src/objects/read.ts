import { BLOB, type FrameColumn, itemType } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS, type WrittenColumn } from '@ordinaldb/storage';
import { badCell, type InputBatch, type Place, type SourceColumn } from '../batch.ts';
import { spread } from '../frame-columns.ts';
import { classifyNumber, classifyTime } from '../infer/classify.ts';
import { DigitCounter } from '../infer/digits.ts';
import { type Evidence, NUMBERS, Seen } from '../infer/evidence.ts';
import { tooManyColumns } from '../infer/survey.ts';
import { asWritten } from '../json/parse.ts';
import { isRecord, MAX_DEPTH, Numeral, OrderedObject } from './json-text.ts';
import { cannotStore, readValues } from './values.ts';

/** Only the rows that have the field cost anything, so objects with varied keys stay as small as they came. */
interface Gathered {
  readonly name: string;
  readonly rows: number[];
  readonly values: unknown[];
}

const WEIGHED_LEVELS = 3;

/** A key that some object had, under the keys of the objects around it. */
interface Path {
  readonly name: string;
  readonly children: Map<string, Path>;
  /** Whether an object here is one value, for a JSON column. */
  readonly isWhole?: boolean;
  column?: Gathered;
  weight: number;
}

export interface ObjectOptions {
  /** JSON has no dates, so its strings are searched for them. Nor has it a schema, so a list may go in as text. */
  readonly isJson?: boolean;
  /** The table's JSON columns, by folded name. */
  readonly jsonColumns?: readonly string[];
  /** Other names for fields that differ from another only in letter case. */
  readonly renames?: ReadonlyMap<string, string>;
}

/** Turns objects into columns, with a dotted name for each field of a nested object. */
export class ObjectColumns {
  rowCount = 0;
  /** The most work that converting one column will be, in short values. */
  greatestWeight = 0;
  readonly #place: Place;
  readonly #options: ObjectOptions;
  readonly #root: Path = { name: '', weight: 0, children: new Map() };
  readonly #columns = new Map<string, Gathered>();

  constructor(place: Place, options: ObjectOptions = {}) {
    this.#place = place;
    this.#options = options;
  }

  /** What the rows take as a frame, in which every row has every column. */
  get cellCount(): number {
    return this.rowCount * this.#columns.size;
  }

  add(row: unknown): void {
    if (!isRecord(row)) {
      const kind = row === null || row === undefined ? row : Array.isArray(row) ? 'an array' : `a ${kindOf(row)}`;
      throw new OrdinalError('BAD_VALUE', `${this.#place(this.rowCount)}: a row must be an object, not ${kind}.`);
    }
    this.#gather(row, this.#root, 0);
    this.rowCount++;
  }

  batch(): InputBatch {
    return {
      rowCount: this.rowCount,
      place: this.#place,
      columns: [...this.#columns.values()].map((column) =>
        sourceColumn(column, this.rowCount, this.#place, this.#options.isJson),
      ),
    };
  }

  #gather(object: Record<string, unknown> | OrderedObject, parent: Path, depth: number): void {
    if (depth === MAX_DEPTH) {
      const problem = `objects are nested deeper than the limit of ${MAX_DEPTH} levels`;
      throw new OrdinalError('LIMIT_EXCEEDED', `${this.#place(this.rowCount)}: ${problem}.`);
    }
    const isOrdered = object instanceof OrderedObject;
    for (const key of isOrdered ? object.keys() : Object.keys(object)) {
      const value = isOrdered ? object.get(key) : object[key];
      if (value === undefined) continue;
      let path = parent.children.get(key);
      if (!path) {
        const name = depth === 0 ? key : `${parent.name}.${key}`;
        path = { name, weight: 0, children: new Map(), isWhole: this.#options.jsonColumns?.includes(foldName(name)) };
        parent.children.set(key, path);
      }
      if (typeof value === 'object' && isRecord(value) && !path.isWhole) this.#gather(value, path, depth + 1);
      else this.#set(path, value);
    }
  }

  #set(path: Path, value: unknown): void {
    path.column ??= this.#columnNamed(this.#options.renames?.get(path.name) ?? path.name);
    const { rows, values, name } = path.column;
    if (rows[rows.length - 1] === this.rowCount) {
      throw badCell(this.#place(this.rowCount), name, 'the row gives it twice (names match in any letter case)');
    }
    rows.push(this.rowCount);
    values.push(value);
    path.weight += weightOf(value);
    if (path.weight > this.greatestWeight) this.greatestWeight = path.weight;
  }

  #columnNamed(name: string): Gathered {
    const column = this.#columns.get(foldName(name)) ?? { name, rows: [], values: [] };
    this.#columns.set(foldName(name), column);
    if (this.#columns.size > MAX_COLUMNS) throw tooManyColumns(`${this.#place(this.rowCount)}: the data`);
    return column;
  }
}

/** A guess from the first levels of a value, and from an array's first item. */
function weightOf(value: unknown, depth = 0): number {
  if (typeof value === 'string') return 1 + (value.length >> 5);
  if (typeof value !== 'object' || value === null || depth === WEIGHED_LEVELS) return 1;
  if (ArrayBuffer.isView(value)) return 1 + (value.byteLength >> 5);
  if (Array.isArray(value)) return 1 + value.length * weightOf(value[0], depth + 1);
  let weight = 1;
  for (const key in value) weight += 1 + weightOf((value as Record<string, unknown>)[key], depth + 1);
  return weight;
}

/** The values that some ascending rows have. `isJson` is as in `ObjectOptions`. */
export function sourceColumn(
  { name, rows, values }: Omit<Gathered, 'rows'> & { readonly rows: ArrayLike<number> },
  rowCount: number,
  place: Place,
  isJson = false,
): SourceColumn {
  return {
    name,
    origin: place(rows[0]),
    evidence: () => evidenceOf(values, isJson),
    read: ({ type, isExact }, refuse) => {
      if (type.kind === 'varchar' && !isJson) {
        const index = values.findIndex((value) => Array.isArray(value) && value.length > 0);
        if (index >= 0 && !(evidenceOf(values, false).seen & Seen.NESTED))
          throw badCell(place(rows[index]), name, cannotStore(values[index], type));
      }
      const isWritten = isJson && itemType(type).kind === 'json';
      return spreadOver(
        readValues(
          isWritten ? values.map((value) => asWritten(value, type)) : values,
          type,
          (index, problem) => refuse(rows[index], problem),
          isExact,
        ),
        rows,
        rowCount,
      );
    },
  };
}

/** Puts values at their rows, and NULL in the others, which have left the column out. */
export function spreadOver(present: FrameColumn, rows: ArrayLike<number>, rowCount: number): WrittenColumn {
  if (rows.length === rowCount) return present;
  const absent = new Uint8Array(rowCount).fill(1);
  for (let index = 0; index < rows.length; index++) absent[rows[index]] = 0;
  return { ...spread(present, absent), omitted: absent };
}

function kindOf(value: unknown): string {
  return value instanceof Numeral
    ? 'number'
    : typeof value === 'object'
      ? (value as object).constructor.name
      : typeof value;
}

function evidenceOf(values: readonly unknown[], isJson: boolean): Evidence {
  let seen = 0;
  let hasBytes = false;
  const digits = new DigitCounter();
  const see = (value: unknown): void => {
    hasBytes ||= value instanceof Uint8Array;
    const kind = classify(value, isJson && !(seen & Seen.TEXT));
    if (isJson && kind & NUMBERS) digits.add(value instanceof Numeral ? value.text : (value as number));
    seen |= kind;
  };
  for (const value of values) {
    if (Array.isArray(value)) {
      seen |= Seen.LIST;
      value.forEach(see);
    } else see(value);
  }
  return { seen, ...digits.counts, ...(hasBytes ? { declared: BLOB } : {}) };
}

/** JSON has no dates, no NaN and no infinity, so strings stand for them. */
export function classifyString(text: string): number {
  if (text[4] === '-') return classifyTime(text);
  return text === 'NaN' || text === 'Infinity' || text === '-Infinity' ? Seen.NOT_FINITE : Seen.TEXT;
}

function classify(value: unknown, readsStrings: boolean): number {
  if (value === null || value === undefined) return 0;
  if (typeof value === 'string') return readsStrings ? classifyString(value) : Seen.TEXT;
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) ? Seen.INTEGER : Seen.FRACTION | (Number.isFinite(value) ? 0 : Seen.NOT_FINITE);
  }
  if (typeof value === 'boolean') return Seen.BOOLEAN;
  if (typeof value === 'bigint') return classifyNumber(String(value));
  if (value instanceof Numeral) return classifyNumber(value.text);
  if (value instanceof Date) return Seen.TIMESTAMP | Seen.INSTANT;
  return value instanceof Uint8Array ? 0 : Seen.NESTED;
}
