/** Bytes on disk, and the bytes of global ordinals in memory once a field has been aggregated. */
import { flights } from '../data/flights.mjs';
import { uuids } from '../data/generated.mjs';
import { loaded, using } from '../engines/index.mjs';
import { figure, megabytes, table, targets } from '../support/report.mjs';

export const engines = ['ordinaldb', 'ordinaldb-plain', 'duckdb', 'chdb', 'opensearch'];
export const datasets = async (_engine, scale) => [await flights(scale), uuids(scale)];

export async function measure(engine, { scale, only }, log) {
  const footprints = {};
  for (const dataset of await datasets(engine, scale)) {
    const label = dataset.file ? 'flights' : 'UUIDs';
    if (!only.test(label)) continue;
    footprints[label] = await using(engine.open(await loaded(engine, dataset), dataset), async (session) => {
      await session.ask({ field: dataset.columns.at(-1).name, average: dataset.columns[1].name });
      return { rowCount: dataset.rowCount, ...(await session.footprint()) };
    });
    log(`${label}: ${megabytes(footprints[label].bytes)} MB`);
  }
  return footprints;
}

export function report(results) {
  const labels = ['flights', 'UUIDs'];
  const ratio = (label, key, peer) => results.ordinaldb?.[label]?.[key] / results[peer]?.[label]?.[key];
  const rows = labels.flatMap((label) =>
    Object.entries(results)
      .filter(([, footprints]) => footprints[label])
      .map(([engine, { [label]: footprint }]) => [
        label,
        engine,
        figure(footprint.rowCount),
        figure(footprint.segmentCount),
        ...['bytes', 'derivedBytes', 'mapBytes', 'baseBytes'].map((key) => megabytes(footprint[key])),
      ]),
  );
  const header = [
    'table',
    'engine',
    'rows',
    'segments',
    'data MB',
    'derived files MB',
    'maps in memory MB',
    'base in memory MB',
  ];
  return {
    blocks: [
      targets([
        ...labels.flatMap((label) => [
          [`${label}: segments no larger than DuckDB's file`, ratio(label, 'bytes', 'duckdb'), 'x', (x) => x <= 1],
          [
            `${label}: segments no larger than OpenSearch's index`,
            ratio(label, 'bytes', 'opensearch'),
            'x',
            (x) => x <= 1,
          ],
        ]),
        [
          "UUIDs: maps within 2x of OpenSearch's global ordinals",
          ratio('UUIDs', 'mapBytes', 'opensearch'),
          'x',
          (x) => x <= 2,
        ],
      ]),
      table(header, rows, 2),
    ],
  };
}
