import { useCallback, useMemo } from 'preact/hooks';
import { Notice, Select } from '../parts/controls.tsx';
import { Figure } from '../parts/figure.tsx';
import type { Result } from '../result.ts';
import { drawChart } from './draw.ts';
import { chartData } from './points.ts';
import { type ChartSpec, defaultSpec, numericColumns } from './spec.ts';

const KINDS = [
  ['line', 'Lines'],
  ['bar', 'Bars'],
  ['scatter', 'Scatter'],
] as const;

interface Props {
  readonly result: Result;
  /** What the user has set, if anything. */
  readonly chosen: ChartSpec | undefined;
  onChange(spec: ChartSpec): void;
}

export function Chart({ result, chosen, onChange }: Props) {
  const spec = useMemo(() => chosen ?? defaultSpec(result), [result, chosen]);
  if (!spec || result.rows.length === 0) return <p class="hint">A chart needs rows with a column of numbers.</p>;
  const columns = result.columns.map(({ name }, index) => [index, name] as const);
  const numbers = numericColumns(result).map((index) => columns[index]);
  const set = (change: Partial<ChartSpec>): void => onChange({ ...spec, ...change });
  return (
    <div class="chart">
      <div class="fields">
        <Select label="Kind" value={spec.kind} options={KINDS} onChange={(kind) => set({ kind })} />
        <Select
          label="X axis"
          value={spec.x}
          options={[...columns, [undefined, 'Row number']]}
          onChange={(x) => set({ x })}
        />
        <Select<ChartSpec['y']>
          label="Y axis"
          value={spec.y}
          options={[...numbers, ['all', 'Every number']]}
          onChange={(y) => set({ y })}
        />
        <Select
          label="Series"
          value={spec.series}
          options={[[undefined, 'None'], ...columns]}
          onChange={(series) => set({ series })}
        />
      </div>
      <Drawing result={result} spec={spec} />
    </div>
  );
}

function Drawing({ result, spec }: { result: Result; spec: ChartSpec }) {
  const data = useMemo(() => chartData(result, spec), [result, spec]);
  const draw = useCallback((width: number, height: number) => drawChart(spec.kind, data, width, height), [data]);
  return (
    <>
      {data.notices.length > 0 && <Notice>{data.notices.join(' ')}</Notice>}
      {!data.colours.has('') && (
        <ul class="legend" aria-label="Legend">
          {[...data.colours].map(([name, colour]) => (
            <li key={name} title={name}>
              <i style={{ background: colour }} />
              {name}
            </li>
          ))}
        </ul>
      )}
      {data.points.length > 0 && <Figure draw={draw} />}
    </>
  );
}
