/** The tables of `_cat`: the choice and order of columns and rows, sizes in units, and text or JSON. */

import { compareScalars } from '@ordinaldb/columns';
import { BYTE_UNITS, quote, wildcard } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument } from '../call.ts';

type Cell = string | number | boolean | undefined;

export interface CatColumn<Row> {
  /** Its name and then its short names, with spaces between. */
  readonly names: string;
  read(row: Row): Cell;
  readonly isSize?: boolean;
  /** Whether it is shown only if `h` asks for it. */
  readonly isExtra?: boolean;
}

function sizeText(bytes: number, unit: string | undefined): string {
  if (unit) return String(Math.floor(bytes / 1024 ** BYTE_UNITS.findIndex((name) => name.startsWith(unit))));
  const power = Math.max(0, Math.floor(Math.log2(bytes) / 10));
  return `${Math.floor((10 * bytes) / 1024 ** power) / 10}${BYTE_UNITS[power]}`;
}

function render<Row>(call: Call, all: readonly CatColumn<Row>[], rows: Row[]): unknown {
  const nameOf = ({ names }: CatColumn<Row>): string => names.split(' ')[0];
  const named = (name: string): CatColumn<Row> => {
    const column = all.find(({ names }) => names.split(' ').includes(name));
    if (!column)
      throw badArgument(`The column ${quote(name)} is not supported here. Use ${all.map(nameOf).join(', ')}.`);
    return column;
  };
  const { h: chosen, s: sort } = call.parameters;
  const headers =
    chosen?.split(',').flatMap((name) => (name.includes('*') ? all.map(nameOf).filter(wildcard(name)) : name)) ??
    all.filter(({ isExtra }) => !isExtra).map(nameOf);
  for (const key of sort?.split(',').reverse() ?? []) {
    const [{ read }, sign] = [named(key.replace(/:(asc|desc)$/, '')), key.endsWith(':desc') ? -1 : 1];
    rows.sort((a, b) => sign * compareScalars(read(a) ?? '', read(b) ?? ''));
  }
  const unit = call.parameter('bytes')?.choice([...BYTE_UNITS, 'k', 'm', 'g', 't', 'p']);
  const columns = headers.map(named);
  const cells = rows.map((row) =>
    columns.map(({ read, isSize }) => {
      const cell = read(row);
      return cell === undefined ? null : isSize ? sizeText(cell as number, unit) : String(cell);
    }),
  );
  if (call.parameter('format')?.choice(['text', 'txt', 'json']) === 'json')
    return cells.map((row) => Object.fromEntries(row.map((cell, at) => [headers[at], cell])));
  const lines = call.flag('help')
    ? all.map(({ names }) => names.split(/ (.*)/, 2))
    : call.flag('v')
      ? [headers, ...cells]
      : cells;
  const widths = lines[0]?.map((_, at) => lines.reduce((most, line) => Math.max(most, line[at]?.length ?? 0), 0));
  const text = lines.map(
    (line) =>
      `${line
        .map((cell, at) => (cell ?? '').padEnd(widths[at] ?? 0))
        .join(' ')
        .trimEnd()}\n`,
  );
  return new Answer(200, text.join(''), 'text/plain; charset=utf-8');
}

export function catRoute<Row>(
  path: string,
  parameters: string,
  rowsOf: (call: Call) => Promise<Row[]> | Row[],
  columns: readonly CatColumn<NoInfer<Row>>[],
): Route {
  return {
    methods: 'GET',
    paths: `/_cat/${path}`,
    parameters: `format h v s help bytes local ${parameters}`,
    handle: async (call) => render(call, columns, await rowsOf(call)),
  };
}
