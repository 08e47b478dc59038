import { type DataType, formatValue, isBytes, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { OutputRows, WriteOptions } from '../export/output.ts';
import { pagesOf } from '../export/pages.ts';
import { jsonCell } from '../json/write.ts';
import { FormulaMarker } from './formulas.ts';
import { LOOKS_LIKE_LAYOUT, NULL_ROW_END } from './records.ts';

/** A reader that must guess the delimiter could take any of the usual ones, and so could a spreadsheet. */
const SPECIAL = /[",;|\t\r\n]/;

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
    SPECIAL.test(text) || LOOKS_LIKE_LAYOUT.test(text) || text.includes(delimiter) || text === nullText
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  const field = (value: Value, type: DataType): string => {
    if (value === null) return nullText;
    if (dateFormat && type.kind === 'date') return quoted(dateFormat(value));
    if (type.kind === 'list') return quoted(jsonCell(value, type));
    return quoted(
      isText(type) && type.kind !== 'json' ? formulas.mark(formatValue(value, type)) : formatValue(value, type),
    );
  };
  const allNull = rows.fields.length > 1 && delimiter.repeat(rows.fields.length - 1);
  const record = (fields: readonly string[]): string => {
    const line = fields.join(delimiter);
    return line + (line === allNull ? NULL_ROW_END : '\n');
  };

  let above = header ? record(rows.fields.map(({ name }) => quoted(formulas.mark(name)))) : '';
  for await (const page of pagesOf(rows, field)) {
    yield above + page.map(record).join('');
    above = '';
  }
  if (formulas.warning) onWarning?.(formulas.warning);
}
