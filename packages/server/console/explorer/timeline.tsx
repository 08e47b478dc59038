import * as Plot from '@observablehq/plot';
import type { TargetedPointerEvent } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { counted, tickLabel } from '../format.ts';
import { Figure, PLOT_STYLE } from '../parts/figure.tsx';
import { fromMillis } from '../result.ts';
import type { Timeline } from './overview.ts';

const MARGINS = { marginLeft: 52, marginRight: 20, marginTop: 10, marginBottom: 36 };

interface Props {
  readonly timeline: Timeline;
  onRange(from: number, to: number): void;
}

/** Rows over time. A click picks a bar, and a drag the bars that it crosses. */
export function TimelinePlot({ timeline, onRange }: Props) {
  const { edges, counts } = timeline;
  const [start, end] = [edges[0], edges[edges.length - 1]];
  // Times rather than bars, since a live refresh may change the bars in the middle of a drag.
  const [[pressed, pointed], setPointer] = useState<[pressed?: number, pointed?: number]>([]);
  const draw = useCallback((width: number, height: number) => drawBars(timeline, width, height), [timeline]);

  const timeAt = ({ clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return start + ((clientX - left) / width) * (end - start);
  };
  const barAt = (time: number): number =>
    Math.min(
      counts.length - 1,
      Math.max(
        0,
        edges.findLastIndex((edge) => edge <= time),
      ),
    );
  const barsBetween = (a: number, b: number) => {
    const [first, last] = [barAt(Math.min(a, b)), barAt(Math.max(a, b))];
    return {
      from: edges[first],
      to: edges[last + 1],
      count: counts.slice(first, last + 1).reduce((sum, each) => sum + each),
    };
  };
  const picked = pointed === undefined ? undefined : barsBetween(pressed ?? pointed, pointed);
  const share = (millis: number): string => `${(100 * millis) / (end - start)}%`;

  const press = (event: TargetedPointerEvent<HTMLElement>): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setPointer([timeAt(event), timeAt(event)]);
  };
  const release = (event: TargetedPointerEvent<HTMLElement>): void => {
    setPointer([]);
    if (pressed === undefined) return;
    const { from, to } = barsBetween(pressed, timeAt(event));
    onRange(from, to);
  };
  const { marginTop, marginRight, marginBottom, marginLeft } = MARGINS;
  const width = timeline.count === 1 ? timeline.unit : counted(timeline.count, timeline.unit);
  return (
    <>
      <small class="caption">
        {picked
          ? `${fromMillis(picked.from)} to ${fromMillis(picked.to)}: ${counted(picked.count, 'row')}`
          : `Rows per ${width}, in UTC${timeline.nullCount > 0 ? `; ${counted(timeline.nullCount, 'row')} with NULL` : ''}. Drag to pick a range.`}
      </small>
      <div class="timeline">
        <Figure draw={draw} />
        <div
          class="brush"
          style={{ top: marginTop, right: marginRight, bottom: marginBottom, left: marginLeft }}
          onPointerDown={press}
          onPointerMove={(event) => {
            const time = timeAt(event);
            setPointer(([origin]) => [origin, time]);
          }}
          onPointerUp={release}
          onPointerLeave={() => setPointer([])}
        >
          {picked && <span style={{ left: share(picked.from - start), width: share(picked.to - picked.from) }} />}
        </div>
      </div>
    </>
  );
}

function drawBars({ edges, counts }: Timeline, width: number, height: number): Element {
  const times = edges.map((edge) => new Date(edge));
  const insetRight = width / counts.length > 4 ? 1 : 0;
  return Plot.plot({
    ...MARGINS,
    width,
    height,
    style: PLOT_STYLE,
    x: { type: 'utc', domain: [times[0], times[times.length - 1]] },
    y: { label: null, grid: true, ticks: Math.min(4, Math.max(...counts)), tickFormat: tickLabel },
    marks: [
      Plot.rectY(counts, { x1: times, x2: times.slice(1), y1: 0, y2: counts, fill: 'var(--accent)', insetRight }),
    ],
  });
}
