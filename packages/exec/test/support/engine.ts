/** Tables from arrays, and plans run as they are written, with no optimizer between a test and its operator. */

import { frameColumnOf, frameColumnValues } from '@ordinaldb/columns';
import { DEFAULT_SETTINGS, Engine, newColumn, outputOf } from '@ordinaldb/exec';

const workerUrl = new URL('../../../../dist/worker.js', import.meta.url);

/**
 * With `parallel`, even the smallest pipeline is shared among threads; with `spills`, a few rows are too many to keep in
 * memory. Each commit stays a segment.
 */
export async function withEngine({ parallel = false, spills = false, memoryBytes = 2 ** 28 }, work) {
  const tuning = {
    inlineRows: parallel ? 0 : 100_000,
    operatorBytes: spills ? 100 : Number.POSITIVE_INFINITY,
    logRows: 0,
    mergeFactor: Number.POSITIVE_INFINITY,
  };
  const engine = await Engine.open(undefined, { workerUrl, threads: 2, memoryBytes, readOnly: false, tuning });
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}

/** Creates a table with a segment for each array of rows, and gives a scan of it. */
export async function createTable(engine, name, columns, segments) {
  await engine.store.createTable({ name, columns });
  const schema = (await engine.store.tables()).find((table) => table.name === name);
  for (const rows of segments.filter(({ length }) => length > 0)) {
    const series = columns.map(({ type }, index) =>
      frameColumnOf(
        rows.map((row) => row[index]),
        type,
      ),
    );
    await engine.store.append(schema, [{ rowCount: rows.length, columns: series }]);
  }
  const scanned = schema.columns.map((column) => ({ column: newColumn(column.name, column.type), source: column.id }));
  return { kind: 'scan', table: name, columns: scanned };
}

async function withExecution(engine, { settings, signal }, work) {
  const query = await engine.begin(signal);
  try {
    return await work(query.execution({ ...DEFAULT_SETTINGS, ...settings }));
  } finally {
    await query.end();
  }
}

export function rowsOf(engine, plan, options = {}) {
  return withExecution(engine, options, async (execution) => {
    const rows = [];
    const types = outputOf(plan).map(({ type }) => type);
    for await (const { rowCount, columns } of execution.frames(plan)) {
      const values = columns.map((series, index) => frameColumnValues(series, types[index]));
      for (let row = 0; row < rowCount; row++) rows.push(values.map((column) => column[row]));
    }
    return rows;
  });
}

/** How many rows each of some nodes of a plan emits. */
export function rowCountsOf(engine, plan, nodes, options = {}) {
  return withExecution(engine, options, async (execution) => {
    const noteOn = await execution.analyze(plan);
    return nodes.map((node) => Number.parseInt(noteOn(node), 10));
  });
}

export const show = (value) =>
  JSON.stringify(value, (_, part) => (/^(bigint|number)$/.test(typeof part) ? `#${part}` : part));

/** For comparing rows whatever their order. */
export const bag = (rows) => rows.map(show).sort();
