/**
 * Runs generated queries in each join order, with the CTE cache and runtime filters on and off, and compares the answers
 * with one another and with DuckDB's. A query that fails is shrunk, and printed with its tables.
 */
import { isDeepStrictEqual } from 'node:util';
import { program } from 'commander';
import fc from 'fast-check';
import { oracle, ours } from '../test/generator/engines.mjs';
import { queriesOn } from '../test/generator/queries.mjs';
import { statementsOf, tables } from '../test/generator/tables.mjs';

const QUERIES_PER_ROUND = 100;
const SHRINK_MS = 10_000;
/** One round in ten shares even the smallest work among threads, and one spills whatever can. */
const THRESHOLDS = { 2: { inlineRows: 0 }, 4: { operatorBytes: 0 } };

const flags = program
  .option('--queries <n>', 'how many to run', Number, 1500)
  .option(
    '--seed <n>',
    `of the first round; each ${QUERIES_PER_ROUND} queries have the next, and new tables`,
    Number,
    1,
  )
  .parse()
  .opts();

/** One for each order. Between them they have both values of each switch. */
const switches = fc.shuffledSubarray([true, false, true, false], { minLength: 3, maxLength: 3 });
const settings = fc.noShrink(
  fc
    .tuple(switches, switches)
    .map(([cache, filters]) =>
      ['cost', 'greedy', 'written'].map(
        (order, at) =>
          `SET join_order = '${order}'; SET cte_cache = ${cache[at]}; SET runtime_filters = ${filters[at]}`,
      ),
    ),
);

const duckdb = oracle();
const tally = { agreed: 0, unoptimized: 0, refused: 0, withRows: 0 };
const show = (answer) =>
  answer instanceof Error ? answer.stack.split('\n', 4).join('\n') : answer.slice(0, 30).join('\n') || '(no rows)';

/** Throws unless all the answers agree, and says how DuckDB's did. */
async function compare(db, all, sql, allSettings) {
  const answers = [];
  for (const each of allSettings) answers.push(await db.ask(sql, each));
  const odd = answers.findIndex((answer) => answer instanceof Error || !isDeepStrictEqual(answer, answers[0]));
  if (odd >= 0)
    throw new Error([...new Set([0, odd])].map((at) => `-- ${allSettings[at]}\n${show(answers[at])}`).join('\n'));

  const expected = await duckdb.ask(all, sql);
  if (isDeepStrictEqual(answers[0], expected)) return expected.length > 0 ? ['agreed', 'withRows'] : ['agreed'];
  const plain = await duckdb.ask(all, sql, { optimizes: false });
  if (isDeepStrictEqual(answers[0], plain)) return ['unoptimized'];
  if (expected instanceof Error && plain instanceof Error) return ['refused'];
  const theirs = `-- DuckDB\n${show(expected)}${isDeepStrictEqual(plain, expected) ? '' : `\n-- unoptimized\n${show(plain)}`}`;
  throw new Error(`-- ordinaldb\n${show(answers[0])}\n${theirs}`);
}

async function round(seed) {
  const [all] = fc.sample(tables, { seed, numRuns: 1, unbiased: true });
  const db = await ours(all, THRESHOLDS[seed % 10]);
  let failedAt;
  const property = fc.asyncProperty(queriesOn(all), settings, async (sql, allSettings) => {
    if (performance.now() > failedAt + SHRINK_MS) return;
    const outcomes = await compare(db, all, sql, allSettings).catch((error) => {
      failedAt ??= performance.now();
      throw error;
    });
    if (!failedAt) for (const outcome of outcomes) tally[outcome]++;
  });
  const result = await fc.check(property, { seed, numRuns: QUERIES_PER_ROUND, unbiased: true });
  await db.close();
  if (!result.failed) return;
  const [sql] = result.counterexample;
  const used = all.filter(({ name }) => sql.includes(name));
  const statements = [...statementsOf(used, { areOurs: true }), sql];
  console.log(`-- Seed ${seed} fails.\n${statements.join(';\n')};\n${result.errorInstance.message}\n`);
  process.exitCode = 1;
}

for (let done = 0; done < flags.queries; done += QUERIES_PER_ROUND) await round(flags.seed + done / QUERIES_PER_ROUND);
duckdb.close();
console.log(
  `${tally.agreed} answers equal DuckDB's, ${tally.withRows} of them with rows. ${tally.unoptimized} more do once its ` +
    `optimizer is off. It refused ${tally.refused}, on which our settings agree.`,
);
if (tally.agreed < flags.queries / 2) process.exitCode = 1;
