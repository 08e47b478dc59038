import { visible } from '@ordinaldb/io';

export interface Heading {
  readonly name: string;
  /** Numbers line up on the right, and are never cut. */
  readonly isNumeric: boolean;
}

export interface Grid {
  /** The first page has the headings above it. A later page may widen a column, but never narrows one. */
  draw(rows: readonly string[][]): Promise<string>;
  /** The columns at the right for which there was no room. */
  readonly hiddenCount: number;
}

interface Cell {
  readonly text: string;
  readonly width: number;
}

/** A longer cell is shown whole, but its neighbours above and below are not padded to match. */
const MAX_WIDTH = 100;
/** Text is not cut shorter than this to make room for more columns. */
const MIN_CUT_WIDTH = 12;
/** Measuring text is quadratic, and this much of it is wider than any screen. */
const MEASURED_LENGTH = 1000;
const RULE = ' | ';

/**
 * Draws rows in aligned columns, a page at a time. Given a screen's width, it cuts the longest texts to fit.
 *
 *   city   | flights
 *   -------+--------
 *   北京   |      12
 */
export function openGrid(headings: readonly Heading[], screenWidth?: number): Grid {
  let stringWidth = (text: string): number => text.length;
  const wanted = headings.map(() => 0);
  let widths = wanted;
  let isFirstPage = true;

  function measure(value: string, column: number): Cell {
    const text = visible(value);
    const width = stringWidth(text.slice(0, MEASURED_LENGTH));
    wanted[column] = Math.min(screenWidth ?? MAX_WIDTH, Math.max(wanted[column], width));
    return { text, width };
  }

  function cut({ text }: Cell, room: number): Cell {
    let [kept, width] = ['', 1];
    for (const { segment } of new Intl.Segmenter().segment(text.slice(0, MEASURED_LENGTH))) {
      if (width + stringWidth(segment) > room) break;
      [kept, width] = [kept + segment, width + stringWidth(segment)];
    }
    return { text: `${kept}…`, width };
  }

  function place(cell: Cell, column: number): string {
    const { isNumeric } = headings[column];
    const { text, width } = screenWidth && !isNumeric && cell.width > widths[column] ? cut(cell, widths[column]) : cell;
    const gap = ' '.repeat(Math.max(0, widths[column] - width));
    if (isNumeric) return gap + text;
    return column === widths.length - 1 ? text : text + gap;
  }

  return {
    async draw(rows) {
      const texts = isFirstPage ? [headings.map(({ name }) => name), ...rows] : rows;
      // Its patterns take longer to load than most queries to run, and ASCII needs none of them.
      if (texts.some((row) => /[^ -~]/.test(row.join('')))) stringWidth = (await import('string-width')).default;
      const page = texts.map((row) => row.map(measure));
      if (screenWidth) widths = fitted(wanted.slice(0, widths.length), headings, screenWidth);
      const lines = page.map((cells) => `${cells.slice(0, widths.length).map(place).join(RULE)}\n`);
      if (isFirstPage) lines.splice(1, 0, `${widths.map((width) => '-'.repeat(width)).join('-+-')}\n`);
      isFirstPage = false;
      return lines.join('');
    },
    get hiddenCount() {
      return headings.length - widths.length;
    },
  };
}

/** The widths of as many columns as there is room for, with texts cut as little as may be. */
function fitted(wanted: readonly number[], headings: readonly Heading[], room: number): number[] {
  const cutTo = (limit: number): number[] =>
    wanted.map((width, column) => (headings[column].isNumeric ? width : Math.min(width, limit)));
  const fits = (widths: readonly number[]): boolean =>
    widths.reduce((sum, width) => sum + width + RULE.length, -RULE.length) <= room;
  const narrowest = cutTo(MIN_CUT_WIDTH);
  let count = 1;
  while (count < wanted.length && fits(narrowest.slice(0, count + 1))) count++;
  let limit = room;
  while (limit > MIN_CUT_WIDTH && !fits(cutTo(limit).slice(0, count))) limit--;
  return cutTo(limit).slice(0, count);
}
