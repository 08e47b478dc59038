import { type DataType, formatValue, isBytes, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { OutputRows, WriteOptions } from '../export/output.ts';
import { pagesOf } from '../export/pages.ts';
import { jsonCell } from '../json/write.ts';
import { FormulaMarker } from './formulas.ts';

/** What needs quotes. A reader that must guess the delimiter could take any of the usual ones, and so could a spreadsheet. */
const SPECIAL = /^\s*$|^\ufeff|^#\s|[",;|\t\r\n]/;

const isText = (type: DataType): boolean => isBytes(type) || type.kind === 'enum';

/** A record for each row. NULL is by default an empty field, the empty string is `""`, and an array is its JSON. */
export async function* writeCsv(
  rows: OutputRows,
  options: WriteOptions & { delimiter: string },
): AsyncIterable<string> {
  const { delimiter, header = true, nullText = '', dateFormat, spreadsheetSafe, onWarning } = options;
  if (/["\r\n]/.test(nullText) || nullText.includes(delimiter))
    throw new OrdinalError('BAD_ARGUMENT', 'The text for NULL cannot have the delimiter, a quote or a line end in it.');
  const formulas = new FormulaMarker(spreadsheetSafe);
  const quoted = (text: string): string =>
    SPECIAL.test(text) || text.includes(delimiter) || text === nullText ? `"${text.replaceAll('"', '""')}"` : text;
  const field = (value: Value, type: DataType): string => {
    if (value === null) return nullText;
    if (dateFormat && type.kind === 'date') return quoted(dateFormat(value));
    if (type.kind === 'list') return quoted(jsonCell(value, type));
    return quoted(
      isText(type) && type.kind !== 'json' ? formulas.mark(formatValue(value, type)) : formatValue(value, type),
    );
  };
  // A line of nothing but delimiters is read as a blank one. Outside a column of text, `""` is NULL too.
  const blank = delimiter.repeat(Math.max(0, rows.fields.length - 1));
  const typed = rows.fields.length > 1 ? rows.fields.findIndex(({ type }) => !isText(type)) : -1;
  const allNull = rows.fields.map((_, index) => (index === typed ? '""' : '')).join(delimiter);
  const record = (fields: readonly string[]): string => {
    const line = fields.join(delimiter);
    return `${line === blank ? allNull : line}\n`;
  };

  let above = header ? record(rows.fields.map(({ name }) => quoted(formulas.mark(name)))) : '';
  for await (const page of pagesOf(rows, field)) {
    yield above + page.map(record).join('');
    above = '';
  }
  if (formulas.warning) onWarning?.(formulas.warning);
}
