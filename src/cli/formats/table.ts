import { formatValue, isNumeric } from '@ordinaldb/columns';
import { pagesOf, visible } from '@ordinaldb/io';
import type { Output } from '@ordinaldb/session';
import { counted } from '../output.ts';
import { openGrid } from './grid.ts';

const VERBS: Record<string, string> = { insert: 'Inserted', update: 'Wrote', delete: 'Deleted' };

/** Any statement's result, for a person to read. */
export async function* table(output: Output): AsyncIterable<string> {
  const pages = pagesOf(output, formatValue);
  switch (output.kind) {
    case 'query': {
      const headings = output.fields.map(({ name, type }) => ({ name, isNumeric: isNumeric(type) }));
      const grid = openGrid(headings, process.stdout.columns || undefined);
      let rowCount = 0;
      for await (const page of pages) {
        rowCount += page.length;
        yield grid.draw(page);
      }
      const hidden = grid.hiddenCount > 0 ? `; no room for ${counted(grid.hiddenCount, 'more column')}` : '';
      return yield `(${counted(rowCount, 'row')}${hidden})\n`;
    }
    case 'explain':
      for await (const page of pages) yield page.map(([line]) => `${visible(line)}\n`).join('');
      return;
    default:
      if (output.fields.length === 0) return yield 'OK\n';
      for await (const [[rowCount]] of pages)
        yield `${VERBS[output.kind] ?? 'Copied'} ${counted(Number(rowCount), 'row')}.\n`;
  }
}
