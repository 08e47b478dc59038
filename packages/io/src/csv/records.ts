/** CSV text as records of fields. Regular text goes to a kernel instead, so this sees samples, odd rows and errors. */

export interface Syntax {
  /** One character, or one and a space. */
  readonly delimiter: string;
  /** With `\n`, a line may end in `\r\n` as well. */
  readonly newline: '\n' | '\r';
  /** Empty if fields are never quoted. */
  readonly quote: string;
  /** What stands before a quote inside a quoted field. By default it is the quote. */
  readonly escape: string;
}

export interface CsvRecord {
  /** An empty field with no quotes is `null`. An empty line has one such field. */
  readonly fields: (string | null)[];
  /** How many of them are quoted. */
  readonly quotedCount: number;
  /** As it is written, without its line end. */
  readonly text: string;
  readonly endsInCrlf: boolean;
  /** The number of lines above it. */
  readonly line: number;
  /** What is wrong with its quotes. Nobody can then say where the next record starts, so it is the last. */
  readonly flaw?: string;
}

const SPACE = 0x20;
const QUOTE_CURE =
  "If quotes are plain text here, set the option quote to ''. If a \\ stands before one, set the option escape";

export function* parseRecords(text: string, syntax: Syntax): Iterable<CsvRecord> {
  const { newline, quote } = syntax;
  const [delimiter, isSpaced] = [syntax.delimiter[0], syntax.delimiter.length > 1];
  for (let at = 0, line = 0; at < text.length; ) {
    const start = at;
    const fields: (string | null)[] = [];
    let quotedCount = 0;
    let flaw: string | undefined;
    do {
      if (isSpaced && fields.length > 0 && text[at] === ' ') at++;
      if (text[at] === quote) {
        const { value, end } = readQuoted(text, at + 1, syntax);
        fields.push(value);
        quotedCount++;
        for (at = end; text[at] !== delimiter && text[at] !== newline && (text[at] === ' ' || text[at] === '\r'); )
          at++;
        if (end > text.length) flaw = `a quote is opened and never closed. ${QUOTE_CURE}`;
        else if (at < text.length && text[at] !== delimiter && text[at] !== newline) {
          flaw = `a quoted field is left open, or has a quote inside that is not doubled. ${QUOTE_CURE}`;
        }
      } else {
        const first = at;
        while (at < text.length && text[at] !== delimiter && text[at] !== newline) at++;
        let end = at;
        while (text[at] !== delimiter && end > first && text[end - 1] === '\r') end--;
        fields.push(end > first ? text.slice(first, end) : null);
      }
    } while (text[at++] === delimiter && !flaw);
    const endsInCrlf = at - 2 >= start && text[at - 2] === '\r';
    const written = text.slice(start, endsInCrlf ? at - 2 : at - 1);
    yield { fields, quotedCount, text: written, endsInCrlf, line, flaw };
    if (flaw) return;
    line += quotedCount > 0 ? written.split(newline).length : 1;
  }
}

/** `end` is just after the closing quote, or past the end of the text if there is none. */
function readQuoted(text: string, start: number, { quote, escape: mark }: Syntax): { value: string; end: number } {
  let [value, from] = ['', start];
  for (let at = start; at < text.length; at++) {
    if (text[at] === mark && (text[at + 1] === quote || text[at + 1] === mark)) {
      value += text.slice(from, at++);
      from = at;
    } else if (text[at] === quote) return { value: value + text.slice(from, at), end: at + 1 };
  }
  return { value, end: text.length + 1 };
}

/** Without the spaces around it. Unlike `trim`, it keeps a U+FEFF. */
export function trimmed(field: string): string {
  const short = field.trim();
  return short.length === field.length || field.includes('\ufeff') ? field : short;
}

export const isFilled = (field: string | null | undefined): field is string => Boolean(field && trimmed(field));

/** Texts that, with no quotes, could be read as nothing, as padding, or as a line above the table. */
export const LOOKS_LIKE_LAYOUT = /^(?:$|\s|#\s|sep=)/i;

/**
 * A line of nothing but delimiters is what a spreadsheet saves for an empty row, and also the only spelling of a row of
 * NULLs that other programs read rightly. So we tell ours by its line end: CRLF, where the other lines end in LF.
 */
export const NULL_ROW_END = '\r\n';

export const isMarkedAsNulls = ({ fields, endsInCrlf }: CsvRecord): boolean =>
  endsInCrlf && fields.length > 1 && fields.every((field) => field === null);

/** The length of the whole records that the bytes start with. As in the parser, only a field's first byte can open a quote. */
export function wholeLength(bytes: Buffer, syntax: Syntax): number {
  const [delimiter, newline, quote, mark] = [syntax.delimiter, syntax.newline, syntax.quote, syntax.escape].map(
    (text) => text.charCodeAt(0) | 0,
  );
  const isSpaced = syntax.delimiter.length > 1;
  if (syntax.quote === '' || !bytes.includes(quote)) return bytes.lastIndexOf(newline) + 1;
  let length = 0;
  let canOpen = true;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === quote && canOpen) {
      // A doubled quote closes the field and opens it again.
      for (at++; at < bytes.length && bytes[at] !== quote; ) at += bytes[at] === mark ? 2 : 1;
    } else {
      canOpen = byte === newline || byte === delimiter || (isSpaced && byte === SPACE && bytes[at - 1] === delimiter);
      if (byte === newline) length = at + 1;
    }
  }
  return length;
}
