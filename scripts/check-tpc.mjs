/** Checks that the 99 queries of TPC-DS and the 22 of TPC-H give DuckDB's answers. Generating the data needs micromamba. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { inScratch, kept } from '../benchmarks/support/cache.mjs';
import { timed } from '../benchmarks/support/measure.mjs';
import { difference } from '../benchmarks/tpc/answers.mjs';
import { generated } from '../benchmarks/tpc/data.mjs';
import { CONNECT, load, loaded } from '../benchmarks/tpc/databases.mjs';

const flags = program
  .option('--scale <n>', 'the scale factor', Number, 0.1)
  .option('--only <regex>', 'check only the queries that match, such as "tpcds q72"', (text) => new RegExp(text), /./)
  .option('--set <setting...>', 'such as "join_order = \'greedy\'"', [])
  .option('--memory-limit <size>', 'such as 256MB')
  .option('--from <format>', 'query parquet or orc files where they lie')
  .option('--keep', 'use the tables that the benchmarks keep loaded')
  .option('--verbose', 'show each query with its time')
  .parse()
  .opts();

async function expectedAnswers(dataset) {
  const folder = await kept(`${dataset.name}-answers`, (answers) =>
    inScratch(async (scratch) => {
      await load('duckdb', scratch, dataset);
      const db = await CONNECT.duckdb(scratch);
      for (const { name, sql } of dataset.queries)
        writeFileSync(join(answers, `${name}.json`), JSON.stringify(await db.run(sql)));
      db.close();
    }),
  );
  return (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'));
}

async function withTables(dataset, use) {
  const name = flags.from ? `ordinaldb-${flags.from}` : 'ordinaldb';
  if (flags.keep) return use(await loaded({ name }, dataset));
  return inScratch((folder) => load(name, folder, dataset).then(() => use(folder)));
}

let [checkedCount, wrongCount] = [0, 0];
for (const suite of ['tpcds', 'tpch']) {
  const dataset = generated(suite, flags.scale);
  const queries = dataset.queries.filter(({ name }) => flags.only.test(`${suite} ${name}`));
  if (queries.length === 0) continue;
  const expected = await expectedAnswers(dataset);
  await withTables(dataset, async (folder) => {
    const db = await CONNECT.ordinaldb(folder, { memoryLimit: flags.memoryLimit, readOnly: true });
    for (const setting of flags.set) await db.run(`SET ${setting}`);
    for (const { name, sql } of queries) {
      const { ms, answer: fault } = await timed(() =>
        db.run(sql).then((rows) => difference(rows, expected(name)), String),
      );
      checkedCount++;
      if (fault) wrongCount++;
      if (fault || flags.verbose) console.log(`${suite} ${name}  ${Math.round(ms)} ms  ${fault ?? 'right'}`);
    }
    await db.close();
  });
}
console.log(`${checkedCount - wrongCount} of ${checkedCount} answers equal DuckDB's at scale ${flags.scale}.`);
if (wrongCount > 0 || checkedCount === 0) process.exitCode = 1;
