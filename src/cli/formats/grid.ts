import { visible } from '../output.ts';

export interface Heading {
  readonly name: string;
  /** Numbers line up on the right. */
  readonly isNumeric: boolean;
}

/** A longer cell is shown whole, but its neighbours above and below are not padded to match. */
const MAX_WIDTH = 100;
/** Measuring text is quadratic, and this much of it tells whether it passes `MAX_WIDTH`. */
const MEASURED_LENGTH = 1000;

/**
 * Gives a function that draws rows in aligned columns, a page at a time. The first page has the headings above it.
 * A later page may widen a column, but never narrows one.
 *
 *   city   | flights
 *   -------+--------
 *   北京   |      12
 */
export async function openGrid(headings: readonly Heading[]): Promise<(rows: readonly string[][]) => string> {
  const { default: stringWidth } = await import('string-width');
  const widths = headings.map(() => 0);
  let isFirstPage = true;

  function measure(value: string, column: number): { text: string; width: number } {
    const text = visible(value);
    const width = stringWidth(text.slice(0, MEASURED_LENGTH));
    widths[column] = Math.min(MAX_WIDTH, Math.max(widths[column], width));
    return { text, width };
  }

  function pad({ text, width }: { text: string; width: number }, column: number): string {
    const gap = ' '.repeat(Math.max(0, widths[column] - width));
    if (headings[column].isNumeric) return gap + text;
    return column === headings.length - 1 ? text : text + gap;
  }

  return (rows) => {
    const page = isFirstPage ? [headings.map(({ name }) => name), ...rows] : rows;
    const lines = page.map((row) => row.map(measure)).map((cells) => `${cells.map(pad).join(' | ')}\n`);
    if (isFirstPage) lines.splice(1, 0, `${widths.map((width) => '-'.repeat(width)).join('-+-')}\n`);
    isFirstPage = false;
    return lines.join('');
  };
}
