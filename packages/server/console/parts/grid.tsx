/** A result as a table, of which only the cells in view exist. */

import type { TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { oneLine } from '../format.ts';
import { type Cell, isNumeric, type Result } from '../result.ts';
import { useSize } from './hooks.ts';

const ROW_PIXELS = 28;
const CHARACTER_PIXELS = 7.9;
const PADDING_PIXELS = 26;
const SPARE_ROWS = 10;
const SPARE_PIXELS = 400;
/** How many characters a column opens to. The last one pushes nothing out of view, so it may be wider. */
const [WIDEST, WIDEST_LAST] = [80, 1000];
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60]/g;

/** How the user left a result, for when it is shown again. */
interface Layout {
  top: number;
  left: number;
  readonly widths: number[];
}
const layouts = new WeakMap<Result, Layout>();

const pixelsFor = (characters: number): number => Math.ceil(characters * CHARACTER_PIXELS) + PADDING_PIXELS;

function layoutOf(result: Result): Layout {
  const { columns, rows } = result;
  const widths = columns.map(({ name, type }, index) => {
    let longest = name.length > type.length ? name : type;
    for (const row of rows) if ((row[index] ?? 'NULL').length > longest.length) longest = row[index] ?? 'NULL';
    const shown = longest.slice(0, index === columns.length - 1 ? WIDEST_LAST : WIDEST);
    return pixelsFor(shown.replace(DOUBLE_WIDTH, '  ').length);
  });
  const layout = { top: 0, left: 0, widths };
  layouts.set(result, layout);
  return layout;
}

export function Grid({ result }: { result: Result }) {
  const { columns, rows } = result;
  const ref = useRef<HTMLTableElement>(null);
  const { width, height } = useSize(ref);
  const layout = useMemo(() => layouts.get(result) ?? layoutOf(result), [result]);
  const [, redraw] = useState({});
  const [opened, setOpened] = useState<{ name: string; cell: Cell }>();
  useLayoutEffect(() => ref.current?.scrollTo(layout.left, layout.top), [layout]);

  const gutter = pixelsFor(String(rows.length).length);
  let end = gutter;
  const placed = columns
    .map((column, index) => {
      const style = { left: end, width: layout.widths[index] };
      end += style.width;
      return { ...column, index, style, align: isNumeric(column) ? 'number' : '' };
    })
    .filter(({ style }) => style.left + style.width > layout.left - SPARE_PIXELS)
    .filter(({ style }) => style.left < layout.left + width + SPARE_PIXELS);
  const first = Math.max(0, Math.floor(layout.top / ROW_PIXELS) - SPARE_ROWS);
  const visible = rows.slice(first, first + Math.ceil(height / ROW_PIXELS) + 2 * SPARE_ROWS);

  const onScroll = (): void => {
    Object.assign(layout, { top: ref.current?.scrollTop, left: ref.current?.scrollLeft });
    redraw({});
  };
  const startResize = (index: number, down: TargetedPointerEvent<HTMLElement>): void => {
    const [handle, start] = [down.currentTarget, layout.widths[index] - down.clientX];
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX }) => {
      layout.widths[index] = Math.max(pixelsFor(1), start + clientX);
      redraw({});
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
    };
  };

  return (
    <div class="grid">
      <table ref={ref} onScroll={onScroll} aria-rowcount={rows.length}>
        <thead style={{ width: end }}>
          <tr>
            {placed.map(({ name, type, index, style, align }) => (
              <th key={index} scope="col" class={align} style={style} title={`${name} ${type}`}>
                {name}
                <small>{type}</small>
                <span class="resizer" onPointerDown={(event) => startResize(index, event)} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ width: end, height: rows.length * ROW_PIXELS }}>
          {visible.map((row, offset) => (
            <tr key={first + offset} style={{ top: (first + offset) * ROW_PIXELS }}>
              <th scope="row" class="number" style={{ width: gutter }}>
                {first + offset + 1}
              </th>
              {placed.map(({ name, index, style, align }) => (
                <td
                  key={index}
                  class={row[index] === null ? `${align} absent` : align}
                  style={style}
                  onDblClick={() => setOpened({ name, cell: row[index] })}
                >
                  {oneLine(row[index] ?? 'NULL', WIDEST_LAST)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {opened && (
        <aside class="value">
          <h3>{opened.name}</h3>
          <button type="button" class="plain" aria-label="Close the value" onClick={() => setOpened(undefined)}>
            ✕
          </button>
          <pre>{opened.cell ?? 'NULL'}</pre>
        </aside>
      )}
    </div>
  );
}
