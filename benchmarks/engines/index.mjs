/**
 * Every engine has the same adapter, over one table named `t`:
 *
 *   name, version()
 *   load(folder, dataset)       fills an empty folder
 *   open(folder, dataset)       gives a session:
 *     ask(question)               an answer
 *     run(sql)                    rows of values (not in OpenSearch)
 *     footprint()                 { bytes, segmentCount?, mapBytes?, ... }
 *     prepareCommit(dataset, range)   a function that commits those rows and makes them visible (not in SQL peers)
 *     close()
 *
 *   question := { field, range?: { field, from, to }, cardinality?, size?, byKey?, average?, nested?, hint? }
 *   answer   := a number | [key, count, answer?][]
 *   dataset  := { name, rowCount, columns, jsonLines(range, prefix) } and either arrow(range) or file and format
 */
import { storageOf } from '../support/build.mjs';
import { kept } from '../support/cache.mjs';
import { chdb } from './chdb.mjs';
import { duckdb } from './duckdb.mjs';
import { opensearch, opensearchSerial } from './opensearch.mjs';
import { ordinaldb, ordinaldbEager, ordinaldbPlain } from './ordinaldb.mjs';
import { postgres } from './postgres.mjs';

const ON_FILES = ['parquet', 'orc'].map((format) => ({ name: `ordinaldb-${format}`, version: ordinaldb.version }));
const ALL = [
  { name: 'duckdb-parquet', version: duckdb.version },
  ...ON_FILES,
  ordinaldb,
  ordinaldbPlain,
  ordinaldbEager,
  duckdb,
  chdb,
  opensearch,
  opensearchSerial,
  postgres,
];

export const ENGINES = new Map(ALL.map((engine) => [engine.name, engine]));

/** The folder in which `engine` keeps `dataset`, loaded if need be. Engines with the same `storage` share it. */
export function loaded(engine, dataset, { again } = {}) {
  const name = `data/${storageOf(engine)}/${dataset.name}-${dataset.rowCount}`;
  return kept(name, (folder) => engine.load(folder, dataset), { again });
}

/** Calls `use` with a session, and closes it however that ends. */
export async function using(opening, use) {
  const session = await opening;
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}
