/** A sheet of an Excel workbook is saved as CSV and read as that, so its title, header and types are found in the same way. */

import { readFile, writeFile } from 'node:fs/promises';
import { OrdinalError } from '@ordinaldb/runtime';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { openCsv } from '../csv/open.ts';
import { NULL_ROW_END } from '../csv/records.ts';
import { damaged, type InputFile, openFile, readHead } from '../import/file.ts';
import type { OpenOptions } from '../import/options.ts';
import type { FileReader } from '../import/source.ts';
import { Numeral } from '../objects/json-text.ts';
import { commentsAsMarks, KEPT_NULL, KEPT_TEXT } from './kept-cells.ts';

/** The library holds a workbook whole, outside `memoryLimit`. */
const MAX_UNPACKED_BYTES = 256 * 2 ** 20;

export async function openXlsx(file: InputFile, options: OpenOptions, temporaryPath: string): Promise<FileReader> {
  const { name } = file;
  const sheets = await readSheets(file);
  const list = sheets.map(({ sheet }) => `'${sheet.replaceAll("'", "''")}'`).join(', ');
  const [chosen, other] = sheets.filter(({ sheet, data }) =>
    options.sheet === undefined ? data.length > 0 : sheet.toLowerCase() === options.sheet.toLowerCase(),
  );
  if (other) throw new OrdinalError('BAD_FILE', `${name} has several sheets. Set the option sheet to one of ${list}.`);
  if (!chosen && options.sheet !== undefined) {
    throw new OrdinalError(
      'NOT_FOUND',
      `${name} has no sheet '${options.sheet}'. Set the option sheet to one of ${list}.`,
    );
  }
  const rows = chosen?.data ?? [];
  // A table need not start in column A.
  const margin = rows.reduce(
    (least, row) => Math.min(least, row.findIndex((cell) => cell !== null) >>> 0),
    Number.POSITIVE_INFINITY,
  );
  await writeFile(temporaryPath, rows.map((row) => recordOf(row.slice(margin), options)).join(''));
  const { file: text } = await openFile({ path: temporaryPath, name });
  return openCsv(text, await readHead(text), { ...options, delimiter: ',' });
}

async function readSheets({ path, name, sizeBytes }: InputFile) {
  try {
    const bytes = sizeBytes <= MAX_UNPACKED_BYTES && (await readFile(path));
    if (bytes && unpackedBytes(bytes) <= MAX_UNPACKED_BYTES)
      return await readWorkbook(commentsAsMarks(bytes), { trim: false, parseNumber: (digits) => new Numeral(digits) });
  } catch (error) {
    throw damaged('an Excel workbook', name, error);
  }
  throw new OrdinalError('LIMIT_EXCEEDED', `${name} unpacks to more than the limit of 256 MB. Save it as CSV.`);
}

function unpackedBytes(zip: Buffer): number {
  let total = 0;
  unzipSync(zip, {
    filter({ originalSize }) {
      total += originalSize;
      return false;
    },
  });
  return total;
}

function recordOf(cells: readonly unknown[], { decimalMark = '.' }: OpenOptions): string {
  // The option is meant for numbers that were typed as text, so the true ones must be spelt in the same way.
  const line = cells
    .map((cell) => fieldOf(cell instanceof Numeral ? cell.text.replace('.', decimalMark) : cell))
    .join(',');
  return line + (cells.includes(KEPT_NULL) && /^,+$/.test(line) ? NULL_ROW_END : '\n');
}

function fieldOf(cell: unknown): string {
  if (cell === null || cell === KEPT_NULL) return '';
  if (!(cell instanceof Date)) {
    const text = String(cell);
    const needsQuotes = /[",\r\n]/.test(text) || text.startsWith(KEPT_TEXT);
    return needsQuotes ? `"${text.replace(KEPT_TEXT, '').replaceAll('"', '""')}"` : text;
  }
  // A time is a fraction of a day, which the library rounds down, sometimes to just before its second.
  const time = new Date(+cell + Number(cell.getUTCMilliseconds() === 999));
  const [day, clock] = time
    .toISOString()
    .replace(/(\.000)?Z/, '')
    .split('T');
  if (day === '1899-12-30') return clock;
  return clock === '00:00:00' ? day : `${day} ${clock}`;
}
