/**
 * Compares the answers to generated queries with DuckDB's. Each runs in a random join order, with the CTE cache and runtime
 * filters on or off. A query that fails is shrunk, and printed with its tables.
 */
import { isDeepStrictEqual } from 'node:util';
import { program } from 'commander';
import fc from 'fast-check';
import { oracle, ours } from '../test/generator/engines.mjs';
import { queriesOn } from '../test/generator/queries.mjs';
import { statementsOf, tables } from '../test/generator/tables.mjs';

const QUERIES_PER_SEED = 100;
/** One seed in ten shares even the smallest work among threads, and one spills whatever can. */
const THRESHOLDS = { 2: { inlineRows: 0 }, 4: { operatorBytes: 0 } };
const SETTINGS = ['cost', 'greedy', 'written'].flatMap((order) =>
  [true, false].flatMap((cache) =>
    [true, false].map(
      (filters) => `SET join_order = '${order}'; SET cte_cache = ${cache}; SET runtime_filters = ${filters}`,
    ),
  ),
);

const flags = program
  .option('--seeds <first-last>', `each makes new tables and ${QUERIES_PER_SEED} queries`, '1-15')
  .option('--longest <characters>', 'of a query; its time grows with its length', Number, Number.POSITIVE_INFINITY)
  .option('--shrink <seconds>', 'how long to shrink a query that fails', Number, 10)
  .parse()
  .opts();
const [firstSeed, lastSeed = firstSeed] = flags.seeds.split('-').map(Number);

const duckdb = oracle();
const tally = { agreed: 0, withRows: 0, unoptimized: 0, refused: 0, failed: 0 };
const show = (answer) =>
  answer instanceof Error ? answer.stack.split('\n', 4).join('\n') : answer.slice(0, 30).join('\n') || '(no rows)';

/** Says how the answers agree, or throws. */
async function compare(db, [sql, settings], expected) {
  const answer = await db.ask(sql, settings);
  const differs = (source, other) => new Error(`-- ${settings}\n${show(answer)}\n-- ${source}\n${show(other)}`);
  if (answer instanceof Error) throw differs('DuckDB', expected);
  if (isDeepStrictEqual(answer, expected)) return answer.length > 0 ? ['agreed', 'withRows'] : ['agreed'];
  const [plain] = await duckdb.ask([sql], { optimizes: false });
  if (isDeepStrictEqual(answer, plain)) return ['unoptimized'];
  if (!(expected instanceof Error)) throw differs('DuckDB', expected);
  if (!(plain instanceof Error)) throw differs('DuckDB, unoptimized', plain);
  for (const other of [SETTINGS[0], SETTINGS.at(-1)]) {
    const second = await db.ask(sql, other);
    if (!isDeepStrictEqual(answer, second)) throw differs(other, second);
  }
  return ['refused'];
}

/** The simplest query like the seed's `at`th that still fails, with its error. */
async function shrunk(db, cases, seed, at) {
  const endsAt = performance.now() + 1000 * flags.shrink;
  const property = fc.asyncProperty(cases, async (each) => {
    if (performance.now() < endsAt) await compare(db, each, (await duckdb.ask([each[0]]))[0]);
  });
  const { counterexample, errorInstance } = await fc.check(property, {
    seed,
    path: `${at}`,
    numRuns: 1,
    unbiased: true,
  });
  return counterexample && { sql: counterexample[0][0], error: errorInstance };
}

async function round(seed) {
  const [all] = fc.sample(tables, { seed, numRuns: 1, unbiased: true });
  const queries = queriesOn(all).filter(({ length }) => length <= flags.longest);
  const cases = fc.tuple(queries, fc.noShrink(fc.constantFrom(...SETTINGS)));
  const sample = fc.sample(cases, { seed, numRuns: QUERIES_PER_SEED, unbiased: true });
  duckdb.use(all);
  const expected = await duckdb.ask(sample.map(([sql]) => sql));
  const db = await ours(all, THRESHOLDS[seed % 10]);
  for (const [at, each] of sample.entries()) {
    try {
      for (const outcome of await compare(db, each, expected[at])) tally[outcome]++;
    } catch (first) {
      tally.failed++;
      const { sql, error } = (await shrunk(db, cases, seed, at)) ?? { sql: each[0], error: first };
      const used = all.filter(({ name }) => sql.includes(name));
      const statements = [...statementsOf(used, { areOurs: true }), sql];
      console.log(`-- Query ${at} of seed ${seed} fails.\n${statements.join(';\n')};\n${error.message}\n`);
    }
  }
  await db.close();
}

// While it is open the workers stay, with their compiled code.
const idle = await ours([]);
for (let seed = firstSeed; seed <= lastSeed; seed++) await round(seed);
await idle.close();
duckdb.close();
console.log(
  `${tally.agreed} answers equal DuckDB's, ${tally.withRows} of them with rows. ${tally.unoptimized} more do once its ` +
    `optimizer is off. It refused ${tally.refused}, on which our settings agree. ${tally.failed} differ.`,
);
if (tally.failed > 0 || !(tally.agreed > tally.refused)) process.exitCode = 1;
