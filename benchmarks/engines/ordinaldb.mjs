import { commitsOf, split } from '../data/ranges.mjs';
import { library, version } from '../support/build.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { toAnswer, toBody } from './search-body.mjs';

const BATCH_ROWS = 100_000;

async function connect(folder, tuning, threads = THREADS) {
  return (await library()).open(folder, { threads, memoryLimit: `${MEMORY_GB}GB`, tuning });
}

function* batchesOf(dataset, commit) {
  for (const range of split(commit, BATCH_ROWS)) yield dataset.arrow(range);
}

async function load(folder, dataset, modifierOf) {
  // A generated table keeps a segment for each commit, as it does in OpenSearch.
  const db = await connect(folder, dataset.file ? {} : { mergeFactor: Number.POSITIVE_INFINITY });
  if (!dataset.file || dataset.columns.some(modifierOf)) {
    const columns = dataset.columns.map((column) => `"${column.name}" ${column.type} ${modifierOf(column)}`);
    await db.sql(`CREATE TABLE t (${columns})`);
  }
  if (dataset.file) await db.import('t', dataset.file);
  else for (const commit of commitsOf(dataset)) await db.table('t').insert(batchesOf(dataset, commit));
  await db.settle();
  await db.close();
}

async function open(folder, _dataset, { merges = false, threads } = {}) {
  const db = await connect(folder, merges ? {} : { mergeFactor: Number.POSITIVE_INFINITY }, threads);
  const table = db.table('t');
  return {
    ask: async (question) => toAnswer(await table.search(toBody(question))),
    run: async (sql) => (await db.sql(sql)).tuples(),
    prepareCommit(dataset, range) {
      const rows = dataset.arrow(range);
      return () => table.insert(rows);
    },
    settle: () => db.settle(),
    ordinalsOf: async (field) => (await table.inspect()).columns.find(({ name }) => name === field).ordinals,
    async footprint() {
      await db.settle();
      const { segments, columns } = await table.inspect();
      const total = (key) => columns.reduce((sum, { ordinals }) => sum + (ordinals?.[key] ?? 0), 0);
      return {
        bytes: segments.reduce((sum, { bytes }) => sum + bytes, 0),
        segmentCount: segments.length,
        derivedBytes: total('savedBytes'),
        mapBytes: total('mapBytes'),
        baseBytes: total('baseBytes'),
      };
    },
    close: () => db.close(),
  };
}

/** `modifierOf` gives what follows a column's type in `CREATE TABLE`. */
const variant = (name, modifierOf) => ({
  name,
  version,
  load: (folder, dataset) => load(folder, dataset, modifierOf),
  open,
});

export const ordinaldb = variant('ordinaldb', () => '');
export const ordinaldbPlain = variant('ordinaldb-plain', ({ termCount }) => (termCount ? 'PLAIN' : ''));
export const ordinaldbEager = variant('ordinaldb-eager', ({ name }) => (name === 'uuid' ? 'EAGER' : ''));
