import { runSql } from '../api.ts';
import { counted } from '../format.ts';
import { Failure, Meter } from '../parts/controls.tsx';
import { useLoaded } from '../parts/hooks.ts';
import type { Outcome } from './tab.ts';

/** A line of EXPLAIN ANALYZE. Trino's have no figures of ours, and are shown as they are. */
const LINE = /^( *)(\S*)(.*?)(?: \((\d+) rows?, ([\d.]+) ms\))?$/s;

/** The operators of a script's last query, each with its rows and its share of the time. */
export function Plan({ outcome }: { outcome: Outcome }) {
  const { value, error } = useLoaded(
    (signal) => runSql({ query: outcome.query, last_query: 'plan' }, signal),
    [outcome],
  );
  if (error) return <Failure error={error} />;
  if (!value) return <p class="hint">Running the query again to measure it…</p>;
  const operators = value.rows.map(([line]) => LINE.exec(line ?? '') as RegExpExecArray);
  const longest = Math.max(0.1, ...operators.map(([, , , , , millis = 0]) => Number(millis)));
  return (
    <ol class="plan">
      {operators.map(([, indent, name, detail, rowCount, millis], index) => (
        <li key={index}>
          <span style={{ marginLeft: `${indent.length}ch` }}>
            <b>{name}</b>
            {detail}
          </span>
          {millis && (
            <>
              <span class="number">{counted(Number(rowCount), 'row')}</span>
              <span class="number metered">
                <Meter share={Number(millis) / longest} />
                {millis} ms
              </span>
            </>
          )}
        </li>
      ))}
    </ol>
  );
}
