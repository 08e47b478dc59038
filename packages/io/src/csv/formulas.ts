/** Keeps a spreadsheet from running the texts of a CSV file: a `'` in front makes a cell text. */

/** What a spreadsheet takes for the start of a formula, in ASCII and in full width. */
const ANY_FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const EQUALS = /^\s*[=＝]/;
/**
 * What lets a formula do more than arithmetic: a function's name and its parenthesis, the bar of a DDE link, or a
 * reference into another sheet or file. `+1 (555) 0100` has a parenthesis, but no name before it.
 */
const CALL_OR_LINK = /\p{L}[\p{N}._]*\s*[(（]|[|｜[［]|[!！]\s*[\p{L}\p{N}$_'\\]|'#/u;

export class FormulaMarker {
  #markedCount = 0;
  readonly #spreadsheetSafe: boolean | undefined;

  /** `true` marks whatever starts like a formula, and `false` nothing. By default, `+47 123` and `@name` stay as they are. */
  constructor(spreadsheetSafe?: boolean) {
    this.#spreadsheetSafe = spreadsheetSafe;
  }

  mark(text: string): string {
    if (this.#spreadsheetSafe === false || !ANY_FORMULA.test(text)) return text;
    if (!this.#spreadsheetSafe && !EQUALS.test(text) && !CALL_OR_LINK.test(text)) return text;
    this.#markedCount++;
    return `'${text}`;
  }

  /** Nothing for a caller who asked for the marks. */
  get warning(): string | undefined {
    const count = this.#markedCount;
    if (count === 0 || this.#spreadsheetSafe) return undefined;
    const marked = `Marked ${count} ${count === 1 ? 'text' : 'texts'} with a leading '`;
    return `${marked}, so that a spreadsheet runs no formula. Set spreadsheet_safe to false to write the exact text.`;
  }
}
