/** A file into a new database on disk: the time it takes, and the peak memory at two sizes of file. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { flights, flightsFile } from '../data/flights.mjs';
import { using } from '../engines/index.mjs';
import { inScratch } from '../support/cache.mjs';
import { sameAnswer, timed, warmMedian } from '../support/measure.mjs';
import { figure, megabytes, table, targets } from '../support/report.mjs';

const FORMATS = ['parquet', 'csv'];
const LARGER = 4;
/** What "does not grow" allows for: a garbage collector's peak varies from run to run. */
const MEMORY_TOLERANCE = 1.25;

export const engines = ['duckdb', 'ordinaldb'];
export const datasets = () => [];

function peakBytes(engine, dataset) {
  const script = join(import.meta.dirname, '../support/peak-memory.mjs');
  return inScratch((folder) =>
    Number(execFileSync(process.execPath, [script, engine.name, folder, JSON.stringify(dataset)])),
  );
}

/** Every airport's flights and their average delay and distance, as imported. */
function readBack(engine, dataset) {
  return inScratch(async (folder) => {
    await engine.load(folder, dataset);
    return using(engine.open(folder, dataset), async (session) => [
      await session.ask({ field: 'origin', size: 1000, average: 'delay' }),
      await session.ask({ field: 'destination', size: 1000, average: 'distance' }),
      await session.ask({ field: 'date', cardinality: true }),
    ]);
  });
}

export async function measure(engine, { scale, only, seconds }, log) {
  const formats = {};
  for (const format of FORMATS.filter((format) => only.test(format))) {
    const dataset = await flights(scale, format);
    const run = () => inScratch((folder) => timed(() => engine.load(folder, dataset)));
    const { ms, runCount } = await warmMedian(run, 5 * seconds);
    log(`${format}: ${figure(ms)} ms, median of ${runCount}`);
    const peaks = [];
    for (const copies of [1, LARGER]) peaks.push(await peakBytes(engine, await flightsFile(scale * copies, format)));
    formats[format] = { rowCount: dataset.rowCount, ms, peaks, answer: await readBack(engine, dataset) };
  }
  return formats;
}

export function report(results) {
  const pairs = FORMATS.map((format) => ({
    format,
    ours: results.ordinaldb?.[format],
    peer: results.duckdb?.[format],
  }));
  const compared = pairs.filter(({ ours, peer }) => ours && peer);
  const wrongCount = compared.filter(({ ours, peer }) => !sameAnswer(peer.answer, ours.answer)).length;
  const rows = Object.entries(results).flatMap(([engine, formats]) =>
    Object.entries(formats).map(([format, { rowCount, ms, peaks }]) => [
      engine,
      format,
      figure(rowCount),
      figure(ms),
      ...peaks.map(megabytes),
    ]),
  );
  return {
    isWrong: wrongCount > 0,
    blocks: [
      targets([
        ...pairs.flatMap(({ format, ours, peer }) => [
          [`${format}: as fast as DuckDB`, ours?.ms / peer?.ms, 'x', (x) => x <= 1],
          [
            `${format}: peak memory does not grow with ${LARGER} times the rows (within ${MEMORY_TOLERANCE}x)`,
            ours?.peaks[1] / ours?.peaks[0],
            'x',
            (x) => x <= MEMORY_TOLERANCE,
          ],
        ]),
        [
          "Our tables answer as DuckDB's do",
          compared.length > 0 ? wrongCount : undefined,
          ' differ',
          (count) => count === 0,
        ],
      ]),
      table(['engine', 'format', 'rows', 'ms', 'peak MB', `peak MB, ${LARGER} times the rows`], rows, 2),
    ],
  };
}
