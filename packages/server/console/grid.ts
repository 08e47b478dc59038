/** A result as a table of which only the rows in view exist. */

import { isNumeric, type Result } from './api.ts';
import { box, element } from './dom.ts';

const ROW_PIXELS = 28;
const SPARE_ROWS = 10;
const MEASURED_ROWS = 200;

const textOf = (cell: unknown): string =>
  cell === null ? 'NULL' : Array.isArray(cell) ? `[${cell.map(textOf).join(', ')}]` : String(cell);

export function grid({ columns, rows }: Result): HTMLElement {
  const widths = columns.map(({ name, type }, index) => {
    const longest = Math.max(
      name.length,
      type.length,
      ...rows.slice(0, MEASURED_ROWS).map((row) => textOf(row[index]).length),
    );
    return `${Math.min(60, longest) + 4}ch`;
  });
  const classes = columns.map((column) => (isNumeric(column) ? 'number' : ''));
  const line = (className: string, number: string, cells: HTMLElement[]): HTMLElement =>
    element('div', { className, role: 'row' }, box('number faint', number), ...cells);
  const head = line(
    'line head',
    '',
    columns.map(({ name, type }, index) => box(classes[index], name, element('small', {}, type))),
  );
  const body = box('body');
  const view = element('div', { className: 'grid', role: 'table', tabIndex: 0 }, head, body);
  view.style.setProperty('--columns', `${String(rows.length).length + 4}ch ${widths.join(' ')}`);
  body.style.height = `${rows.length * ROW_PIXELS}px`;

  const draw = (): void => {
    const first = Math.max(0, Math.floor(view.scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const shown = rows.slice(first, first + Math.ceil(window.innerHeight / ROW_PIXELS) + 2 * SPARE_ROWS);
    const cell = (value: unknown, index: number): HTMLElement =>
      element(
        'div',
        {
          className: `${classes[index]} ${value === null ? 'faint' : ''}`,
          role: 'cell',
          title: textOf(value).slice(0, 2000),
        },
        textOf(value).slice(0, 500),
      );
    body.style.paddingTop = `${first * ROW_PIXELS}px`;
    body.replaceChildren(...shown.map((row, index) => line('line', String(first + index + 1), row.map(cell))));
  };
  view.onscroll = draw;
  draw();
  return view;
}
