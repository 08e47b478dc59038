import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import { badCell, type InputBatch, type Place, type SourceColumn } from '../batch.ts';
import { classifyNumber, classifyTime } from '../infer/classify.ts';
import { Seen } from '../infer/evidence.ts';
import { tooManyColumns } from '../infer/survey.ts';
import { isRecord, MAX_DEPTH, Numeral } from './json-text.ts';
import { cannotStore, readValues } from './values.ts';

interface Gathered {
  readonly name: string;
  readonly firstRow: number;
  /** Ends at the last row that has the field. */
  readonly values: unknown[];
}

/** A key that some object had, under the keys of the objects around it. */
interface Path {
  readonly name: string;
  readonly children: Map<string, Path>;
  column?: Gathered;
}

/** Turns objects into columns, with a dotted name for each field of a nested object. */
export class ObjectColumns {
  rowCount = 0;
  readonly #place: Place;
  readonly #isJson: boolean;
  readonly #root: Path = { name: '', children: new Map() };
  readonly #columns = new Map<string, Gathered>();

  /** JSON has no dates, so its strings are searched for them. Nor has it a schema, so a list may go in as text. */
  constructor(place: Place, source: 'json' | 'objects') {
    this.#place = place;
    this.#isJson = source === 'json';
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
      columns: [...this.#columns.values()].map((column) => this.#source(column)),
    };
  }

  #gather(object: Record<string, unknown>, parent: Path, depth: number): void {
    if (depth === MAX_DEPTH) {
      const problem = `objects are nested deeper than the limit of ${MAX_DEPTH} levels`;
      throw new OrdinalError('LIMIT_EXCEEDED', `${this.#place(this.rowCount)}: ${problem}.`);
    }
    for (const key of Object.keys(object)) {
      const value = object[key];
      if (value === undefined) continue;
      let path = parent.children.get(key);
      if (!path) {
        path = { name: depth === 0 ? key : `${parent.name}.${key}`, children: new Map() };
        parent.children.set(key, path);
      }
      if (typeof value === 'object' && isRecord(value)) this.#gather(value, path, depth + 1);
      else this.#set(path, value);
    }
  }

  #set(path: Path, value: unknown): void {
    path.column ??= this.#columnNamed(path.name);
    const { values, name } = path.column;
    if (values.length > this.rowCount) {
      throw badCell(this.#place(this.rowCount), name, 'the row gives it twice (names match in any letter case)');
    }
    while (values.length < this.rowCount) values.push(null);
    values.push(value);
  }

  #columnNamed(name: string): Gathered {
    const column = this.#columns.get(foldName(name)) ?? { name, firstRow: this.rowCount, values: [] };
    this.#columns.set(foldName(name), column);
    if (this.#columns.size > MAX_COLUMNS) throw tooManyColumns(`${this.#place(this.rowCount)}: the data`);
    return column;
  }

  #source({ name, firstRow, values }: Gathered): SourceColumn {
    while (values.length < this.rowCount) values.push(null);
    return {
      name,
      origin: this.#place(firstRow),
      evidence: () => ({ seen: classifyAll(values, this.#isJson) }),
      read: (type, refuse) => {
        if (type.kind === 'varchar' && !this.#isJson) {
          const row = values.findIndex((value) => Array.isArray(value) && value.length > 0);
          if (row >= 0 && !(classifyAll(values, false) & Seen.NESTED))
            throw badCell(this.#place(row), name, cannotStore(values[row], type));
        }
        return readValues(values, type, refuse);
      },
    };
  }
}

function kindOf(value: unknown): string {
  return value instanceof Numeral
    ? 'number'
    : typeof value === 'object'
      ? (value as object).constructor.name
      : typeof value;
}

function classifyAll(values: readonly unknown[], findsDates: boolean): number {
  let seen = 0;
  const see = (value: unknown): void => {
    seen |= classify(value, findsDates && !(seen & Seen.TEXT));
  };
  for (const value of values) {
    if (Array.isArray(value)) {
      seen |= Seen.LIST;
      value.forEach(see);
    } else see(value);
  }
  return seen;
}

function classify(value: unknown, findsDates: boolean): number {
  if (value === null || value === undefined) return 0;
  if (typeof value === 'string') return findsDates && value[4] === '-' ? classifyTime(value) : Seen.TEXT;
  if (typeof value === 'number') return Number.isSafeInteger(value) ? Seen.INTEGER : Seen.FRACTION;
  if (typeof value === 'boolean') return Seen.BOOLEAN;
  if (typeof value === 'bigint') return classifyNumber(String(value));
  if (value instanceof Numeral) return classifyNumber(value.text);
  if (value instanceof Date) return Seen.TIMESTAMP;
  return value instanceof Uint8Array ? Seen.TEXT : Seen.NESTED;
}
