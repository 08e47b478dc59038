/** Compares this checkout with another commit, on every time that a suite takes of ordinaldb. */
import { execFileSync } from 'node:child_process';
import { buildCommit, commitOf } from './build.mjs';
import { geometricMean } from './measure.mjs';
import { figure, table } from './report.mjs';

function* timesIn(results, path = []) {
  if (typeof results?.ms === 'number') yield [path.join(' '), results.ms];
  else if (typeof results === 'object' && results !== null)
    for (const [key, inner] of Object.entries(results)) yield* timesIn(inner, [...path, key]);
}

/** `args` run the suite for ordinaldb alone, and print its results as JSON. Each build has a process of its own. */
export async function compareWith(name, args) {
  const commit = commitOf(name);
  await buildCommit(commit);
  const [before, after] = [commit, ''].map((build) => {
    const env = { ...process.env, ORDINALDB_BENCH_COMMIT: build };
    const json = execFileSync(process.execPath, args, { env, stdio: ['ignore', 'pipe', 2], maxBuffer: 2 ** 30 });
    return new Map(timesIn(JSON.parse(json)));
  });
  const cells = [...after].map(([label, ms]) => ({
    label,
    times: [before.get(label), ms],
    ratio: ms / before.get(label),
  }));
  const rows = cells.map(({ label, times, ratio }) => [label, ...times.map((ms) => figure(ms)), figure(ratio, 'x')]);
  const mean = figure(geometricMean(cells.map(({ ratio }) => ratio)), 'x');
  return table(['ms', commit, 'this checkout', `this / ${commit}`], [...rows, ['geometric mean', '', '', mean]]);
}
