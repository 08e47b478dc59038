/** Columns that have one value for a whole file: its own path, and Hive's partitions, which are folders named `key=value`. */

import { dirname } from 'node:path';
import { unescape as unescapePercents } from 'node:querystring';
import { DOUBLE, type FlatFrameColumn, type FrameColumn, formatValue, repeat, toVector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { InputBatch, LayoutColumn, Place, Refuse, SourceColumn } from '../batch.ts';
import { readTerms, surveyTerms } from '../csv/terms.ts';
import { allNull, takeRows } from '../frame-columns.ts';
import { Seen } from '../infer/evidence.ts';
import type { FileConstant, Located } from './located.ts';

const SPELLING = { delimiter: ',' };
export const HIVE_NULL = '__HIVE_DEFAULT_PARTITION__';

function partitionOf(name: string): FileConstant[] {
  const pairs = dirname(name)
    .split(/[\\/]/)
    .flatMap((folder) => {
      const [, key, value] = /^([^=]+)=([^=]*)$/.exec(folder) ?? [];
      return key ? [[unescapePercents(key), unescapePercents(value)] as const] : [];
    });
  return [...new Map(pairs)].map(([key, value]) => ({
    name: key,
    value: value === HIVE_NULL ? null : value,
  }));
}

/** Each file's. A value is a name, so a key stays text unless its numbers would be written back as they are, all apart. */
export function partitionsOf(files: readonly Located[]): (readonly FileConstant[])[] {
  const partitions = files.map(({ name, partition }) => partition ?? partitionOf(name));
  const spellings = new Map<string, string>();
  const textKeys = new Set<string>();
  for (const { name, value } of partitions.flat()) {
    if (value === null) continue;
    const [number, isWhole] = [Number(value || Number.NaN), /^-?\d+$/.test(value)];
    const isNumber = !Number.isNaN(number);
    const key = `${name}=${isNumber ? number : value.toLowerCase()}`;
    const other = spellings.get(key) ?? value;
    spellings.set(key, value);
    // Long integers may differ and still round to one double.
    const isTaken = other !== value && !(isWhole && /^-?\d+$/.test(other));
    if (isTaken || value === '-0' || (isNumber && !isWhole && value !== formatValue(number, DOUBLE)))
      textKeys.add(name);
  }
  return partitions.map((partition) => partition.map((one) => ({ ...one, isText: textKeys.has(one.name) })));
}

/** Values are read as fields of CSV are. */
export function readConstant(
  { name, value }: FileConstant,
  target: LayoutColumn,
  place: Place,
  refuse: Refuse,
): FrameColumn {
  return value === null
    ? allNull(1, target.type)
    : readTerms([value], { name, place, spelling: SPELLING }, target, refuse);
}

function constantColumn(space: Workspace, constant: FileConstant, { rowCount, place }: InputBatch): SourceColumn {
  const { name, value, isText } = constant;
  const one = (target: LayoutColumn, refuse: Refuse): FrameColumn =>
    readConstant(constant, target, place, (_, problem) => {
      for (let row = 0; row < rowCount; row++) refuse(row, problem);
    });
  return {
    name,
    origin: `The folder ${name}=${value}`,
    evidence() {
      const { seen, ...rest } = surveyTerms(value === null ? [] : [value], SPELLING, place);
      // A folder named `region=NA` was not named for a missing value.
      return isText || (value && seen === 0) ? { seen: Seen.TEXT | Seen.PROSE } : { seen, ...rest };
    },
    read(target, refuse) {
      const [terms, codes] = [one(target, refuse), new Int32Array(rowCount)];
      return terms.form === 'list' ? takeRows(terms, codes) : { form: 'coded', codes, terms: terms as FlatFrameColumn };
    },
    vectors(target, refuse) {
      const column = one(target, refuse);
      return { read: (_, length) => repeat(space, toVector(space, column), length), close() {} };
    },
  };
}

/** A column of the file's own wins over a folder's. */
export function withConstants(space: Workspace, batch: InputBatch, constants: readonly FileConstant[]): InputBatch {
  if (constants.length === 0) return batch;
  const own = new Set(batch.columns.map(({ name }) => foldName(name)));
  const added = constants
    .filter(({ name }) => !own.has(foldName(name)))
    .map((one) => constantColumn(space, one, batch));
  return { ...batch, columns: [...batch.columns, ...added] };
}
