import { type DataType, formatValue, type Value } from '@ordinaldb/columns';
import type { OutputRows, WriteOptions } from '../export/output.ts';
import { pagesOf } from '../export/pages.ts';
import { jsonCell } from '../json/write.ts';
import { FormulaMarker } from './formulas.ts';

/** A record for each row. NULL is an empty field, the empty string is `""`, and an array is its JSON. */
export async function* writeCsv(
  rows: OutputRows,
  options: WriteOptions & { delimiter: string },
): AsyncIterable<string> {
  const { delimiter, header = true, spreadsheetSafe, onWarning } = options;
  const formulas = new FormulaMarker(spreadsheetSafe);
  // A spreadsheet may split at a delimiter other than ours, and so start a cell in the middle of a text.
  const special = spreadsheetSafe ? /^$|[",;\t\r\n]/ : /^$|["\r\n]|[,;\t] *[=+\-@]/;
  const quoted = (text: string): string =>
    special.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
  const textField = (text: string): string => quoted(formulas.mark(text));
  const field = (value: Value, type: DataType): string => {
    if (value === null) return '';
    if (type.kind === 'varchar') return textField(value as string);
    return quoted(type.kind === 'list' ? jsonCell(value, type) : formatValue(value, type));
  };
  const record = (fields: readonly string[]): string => `${fields.join(delimiter)}\n`;

  let above = header ? record(rows.fields.map(({ name }) => textField(name))) : '';
  for await (const page of pagesOf(rows, field)) {
    yield above + page.map(record).join('');
    above = '';
  }
  if (formulas.warning) onWarning?.(formulas.warning);
}
