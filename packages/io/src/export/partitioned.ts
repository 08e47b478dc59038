/** Rows as Hive's partitions: a folder named `key=value` for each value of some columns, which the files in it then lack. */

import { randomBytes } from 'node:crypto';
import { rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Frame, formatValue, frameBytes, frameColumnValues } from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { asIoError, findNamed } from '@ordinaldb/storage';
import type { FileSystem } from '../file-system/file-system.ts';
import { joinPath, schemeOf } from '../file-system/paths.ts';
import { takeRows } from '../frame-columns.ts';
import { HIVE_NULL } from '../import/partitions.ts';
import type { OutputField, OutputRows } from './output.ts';

/** Rows wait until there are this many bytes of them. The largest partitions then get a file each, and may get more later. */
const WAITING_BYTES = 128 * 2 ** 20;
/** What a frame costs beside its values, for each column. */
const COLUMN_OVERHEAD_BYTES = 400;
const MAX_PARTITIONS = 10_000;

interface Partition {
  frames: Frame[];
  byteCount: number;
  fileCount: number;
}

/** `write` makes a file, at a path that lacks its ending. On this machine the folder appears only once it is whole. */
export async function writePartitioned(
  files: FileSystem,
  folder: string,
  rows: OutputRows,
  keyNames: readonly string[],
  write: (path: string, rows: OutputRows) => Promise<unknown>,
): Promise<number> {
  const keys = keyNames.map((name) => keyField(rows.fields, name));
  if (new Set(keys).size < keys.length || keys.length === rows.fields.length) {
    throw new OrdinalError(
      'BAD_ARGUMENT',
      'The option partitionBy must name each column at most once, and leave one for the files.',
    );
  }
  if ((await files.list(folder)).length > 0)
    throw new OrdinalError('ALREADY_EXISTS', `Cannot write partitions to ${folder}, which is not empty.`);
  const temporary = schemeOf(folder)
    ? folder
    : join(dirname(folder), `.${basename(folder).slice(0, 64)}.${randomBytes(6).toString('hex')}`);
  try {
    await files.makeFolder(temporary);
    const rowCount = await fill(rows, keys, async (name, number, part) => {
      await files.makeFolder(joinPath(temporary, name));
      await write(joinPath(temporary, name, `data_${number}`), part);
    });
    if (temporary !== folder) await rename(temporary, folder);
    return rowCount;
  } catch (error) {
    await (temporary === folder
      ? files.removeFolder(temporary)
      : rm(temporary, { recursive: true, force: true })
    ).catch(() => {});
    throw asIoError(error, `write ${folder}`);
  }
}

function keyField(fields: readonly OutputField[], name: string): OutputField {
  const field = findNamed(fields, name);
  if (field && field.type.kind !== 'list') return field;
  const problem = field
    ? 'which is an array.'
    : `but there is no such column.${suggest(
        name,
        fields.map((one) => one.name),
      )}`;
  throw new OrdinalError('BAD_ARGUMENT', `The option partitionBy names "${name}", ${problem}`);
}

async function fill(
  rows: OutputRows,
  keys: readonly OutputField[],
  write: (folder: string, number: number, rows: OutputRows) => Promise<void>,
): Promise<number> {
  const isKept = rows.fields.map((field) => !keys.includes(field));
  const fields = rows.fields.filter((_, index) => isKept[index]);
  const partitions = new Map<string, Partition>();
  let [rowCount, waitingBytes] = [0, 0];
  const flushDownTo = async (mostBytes: number): Promise<void> => {
    for (const [name, partition] of [...partitions].sort(([, left], [, right]) => right.byteCount - left.byteCount)) {
      if (waitingBytes <= mostBytes) return;
      await write(name, partition.fileCount++, { ...rows, fields, frames: partition.frames });
      waitingBytes -= partition.byteCount;
      [partition.frames, partition.byteCount] = [[], 0];
    }
  };
  for await (const frame of rows.frames) {
    rowCount += frame.rowCount;
    for (const [name, members] of rowsByFolder(frame, rows.fields, keys)) {
      const columns = frame.columns.flatMap((column, index) =>
        isKept[index] ? takeRows(column, Int32Array.from(members)) : [],
      );
      const part = { rowCount: members.length, columns };
      const partition = partitions.get(name) ?? { frames: [], byteCount: 0, fileCount: 0 };
      const byteCount = frameBytes(part) + COLUMN_OVERHEAD_BYTES * columns.length;
      partitions.set(name, partition);
      if (partitions.size > MAX_PARTITIONS)
        throw new OrdinalError('LIMIT_EXCEEDED', `The rows have more than the limit of ${MAX_PARTITIONS} partitions.`);
      partition.frames.push(part);
      partition.byteCount += byteCount;
      waitingBytes += byteCount;
    }
    if (waitingBytes > WAITING_BYTES) await flushDownTo(WAITING_BYTES / 2);
  }
  await flushDownTo(0);
  return rowCount;
}

function rowsByFolder(
  frame: Frame,
  fields: readonly OutputField[],
  keys: readonly OutputField[],
): Map<string, number[]> {
  // A name that starts with a dot would hide its folder.
  const names = keys.map((key) =>
    frameColumnValues(frame.columns[fields.indexOf(key)], key.type).map(
      (value) =>
        `${encodeURIComponent(key.name).replace(/^\./, '%2E')}=${value === null ? HIVE_NULL : encodeURIComponent(formatValue(value, key.type))}`,
    ),
  );
  const folders = new Map<string, number[]>();
  for (let row = 0; row < frame.rowCount; row++) {
    const folder = names.map((column) => column[row]).join('/');
    const members = folders.get(folder) ?? [];
    if (members.push(row) === 1) folders.set(folder, members);
  }
  return folders;
}
