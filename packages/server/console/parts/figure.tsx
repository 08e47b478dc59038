import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize } from './hooks.ts';

export const PLOT_STYLE = { fontSize: '12px', background: 'none', fontFamily: 'inherit', overflow: 'visible' };

/** Holds a plot, and draws it again when its room or `draw` changes. */
export function Figure({ draw }: { draw(width: number, height: number): Element }) {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(ref);
  useLayoutEffect(() => {
    if (width > 0) ref.current?.replaceChildren(draw(width, height));
  }, [draw, width, height]);
  return <div class="figure" ref={ref} />;
}
