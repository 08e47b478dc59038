import { formatValue, isNumeric } from '@ordinaldb/storage';
import type { Output } from '../../statement.ts';
import { counted, visible } from '../output.ts';
import { pagesOf } from './cells.ts';
import { openGrid } from './grid.ts';

/** Any statement's result, for a person to read. */
export async function* table(output: Output): AsyncIterable<string> {
  const pages = pagesOf(output, formatValue);
  switch (output.kind) {
    case 'query': {
      const draw = await openGrid(output.fields.map(({ name, type }) => ({ name, isNumeric: isNumeric(type) })));
      let rowCount = 0;
      for await (const page of pages) {
        rowCount += page.length;
        yield draw(page);
      }
      return yield `(${counted(rowCount, 'row')})\n`;
    }
    case 'explain':
      for await (const page of pages) yield page.map(([line]) => `${visible(line)}\n`).join('');
      return;
    case 'insert':
      for await (const [[rowCount]] of pages) yield `Inserted ${counted(Number(rowCount), 'row')}.\n`;
      return;
    case 'set':
    case 'createTable':
    case 'dropTable':
      return yield 'OK\n';
  }
}
