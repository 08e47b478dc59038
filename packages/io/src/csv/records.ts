/** CSV text as records of fields. */

import Papa from 'papaparse';

export interface Syntax {
  /** One character, or one and a space. */
  readonly delimiter: string;
  /** With `\n`, a line may end in `\r\n` as well. */
  readonly newline: '\n' | '\r';
}

export interface Records {
  /** An empty line is a record of one empty field. */
  readonly records: string[][];
  /** The first record whose quotes are wrong. */
  readonly flaw?: { readonly index: number; readonly problem: string };
}

export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;

/** Where a space follows each delimiter, people often leave it out before a quote. */
function withSpacesBeforeQuotes(text: string, delimiter: string): string {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const quotedField = new RegExp(`(^|[\\r\\n]|${mark} ?)("[^"]*(?:""[^"]*)*")`, 'g');
  return text.replace(quotedField, (_, before, field) => (before === delimiter[0] ? delimiter : before) + field);
}

export function parseRecords(given: string, { delimiter, newline }: Syntax, most = 0): Records {
  const text = delimiter.length > 1 ? withSpacesBeforeQuotes(given, delimiter) : given;
  const { data: records, errors } = Papa.parse<string[]>(text, { delimiter, newline, preview: most });
  if (newline === '\n' && text.includes('\r')) {
    for (const fields of records) {
      const last = fields.length - 1;
      if (fields[last].endsWith('\r')) fields[last] = fields[last].replace(/\r\r?$/, '');
    }
  }
  if (errors.length === 0) return { records };
  const problem =
    errors[0].code === 'MissingQuotes'
      ? 'a quote is opened and never closed'
      : 'a quoted field is left open, or has a quote inside that is not doubled';
  return { records, flaw: { index: errors[0].row ?? 0, problem } };
}

export function isBlank(fields: readonly string[]): boolean {
  return fields.every((field) => /^[ \t\r\n]*$/.test(field));
}

/** The number of lines that the first `count` records take. */
export function lineCount(records: readonly string[][], count: number, { newline }: Syntax): number {
  let lines = count;
  for (let index = 0; index < count; index++)
    for (const field of records[index]) if (field.includes(newline)) lines += field.split(newline).length - 1;
  return lines;
}

/** The length of the whole records that the bytes start with. As in the parser, only a field's first byte can open a quote. */
export function wholeLength(bytes: Buffer, syntax: Syntax): number {
  const delimiter = syntax.delimiter.charCodeAt(0);
  const isSpaced = syntax.delimiter.length > 1;
  const newline = syntax.newline.charCodeAt(0);
  if (!bytes.includes(QUOTE)) return bytes.lastIndexOf(newline) + 1;
  let length = 0;
  let canOpen = true;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE && canOpen) {
      // A doubled quote closes the field and opens it again.
      do at++;
      while (at < bytes.length && bytes[at] !== QUOTE);
    } else {
      canOpen = byte === newline || byte === delimiter || (isSpaced && byte === SPACE && bytes[at - 1] === delimiter);
      if (byte === newline) length = at + 1;
    }
  }
  return length;
}
