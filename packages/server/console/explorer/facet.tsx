import { useState } from 'preact/hooks';
import { counted, grouped, labelOf, oneLine } from '../format.ts';
import { Failure, Meter } from '../parts/controls.tsx';
import type { Facet } from './overview.ts';
import type { Filter } from './view.ts';

interface Props {
  readonly facet: Facet;
  onFilter(filter: Filter): void;
}

/** One column's commonest terms, or its histogram. */
export function FacetCard({ facet, onFilter }: Props) {
  const { terms, histogram, otherCount, error } = facet;
  const column = facet.column.name;
  const most = Math.max(...terms.map(({ count }) => count), ...(histogram?.counts ?? []));
  return (
    <section class="card" aria-label={column}>
      <h3 title={column}>{column}</h3>
      {error && <Failure error={error} />}
      {histogram && <Histogram {...histogram} onPick={(from, to) => onFilter({ kind: 'range', column, from, to })} />}
      {terms.map(({ value, count }) => (
        <div key={JSON.stringify(value)} class="term">
          <button
            type="button"
            class="plain metered"
            title={labelOf(value)}
            onClick={() => onFilter({ kind: 'is', column, value })}
          >
            <Meter share={count / most} />
            <span class={value ? '' : 'absent'}>{oneLine(labelOf(value), 200)}</span>
            <span class="number">{grouped(count)}</span>
          </button>
          <button
            type="button"
            class="plain"
            title="Exclude"
            aria-label={`Exclude ${labelOf(value)}`}
            onClick={() => onFilter({ kind: 'not', column, value })}
          >
            −
          </button>
        </div>
      ))}
      {otherCount > 0 && (
        <small>
          {counted(otherCount, 'row')} {histogram ? 'with no finite number' : 'with other values'}
        </small>
      )}
    </section>
  );
}

function Histogram({
  edges,
  counts,
  onPick,
}: NonNullable<Facet['histogram']> & { onPick(from: string, to: string): void }) {
  const [pointed, setPointed] = useState<string>();
  const most = Math.max(...counts);
  return (
    <>
      <div class="histogram" onPointerLeave={() => setPointed(undefined)}>
        {counts.map((count, index) => {
          const [from, to] = edges.slice(index);
          const label = `${from} to ${to}: ${counted(count, 'row')}`;
          return (
            <button
              key={from}
              type="button"
              class="plain"
              aria-label={label}
              onPointerEnter={() => setPointed(label)}
              onClick={() => onPick(from, to)}
            >
              {count > 0 && <span style={{ height: `${(100 * count) / most}%` }} />}
            </button>
          );
        })}
      </div>
      <div class="ends">
        <small>{pointed ?? edges[0]}</small>
        <small>{!pointed && edges[edges.length - 1]}</small>
      </div>
    </>
  );
}
