/**
 * Runs one benchmark. A suite exports:
 *
 *   engines, optionalEngines?          who takes part, in the order of running
 *   datasets(engine, scale)            what that engine keeps loaded
 *   loaded?(engine, dataset, options)  how, if a data set is not one table
 *   measure(engine, options, log)      that engine's results, as JSON
 *   report(resultsByEngine, options)   { blocks of Markdown, isWrong, plot?: { title, speedups } }
 *
 * Engines run one after another, so that none is timed beside another's background work.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { Argument, program } from 'commander';
import { ENGINES, loaded } from './engines/index.mjs';
import { compareWith } from './support/against.mjs';
import { CACHE } from './support/cache.mjs';
import { writePlot, writeReport } from './support/report.mjs';

const SUITES = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.mjs', ''));

program
  .name('pnpm bench')
  .addArgument(new Argument('<name>').choices(SUITES))
  .option('--scale <n>', 'so many times the data', Number, 1)
  .option('--quick', 'a tenth of the data')
  .option('--against <commit>', 'compare this checkout with another commit, and run no peer')
  .option('--json', "print the engines' results rather than a report")
  .option('--engines <a,b>', 'run only these engines', (list) => list.split(',').filter(Boolean))
  .option('--only <regex>', 'run only the cells whose label matches')
  .option('--reuse', 'show the other engines as they were last measured')
  .option('--seconds <n>', 'stop repeating a query after this long', Number, 1)
  .option('--reload', "load the engines' data again")
  .option('--load-only', 'load the data and measure nothing')
  .option('--write', 'put the report in docs/benchmarks/')
  .parse();

const [name] = program.args;
const flags = program.opts();
const suite = await import(`./suites/${name}.mjs`);
const known = [...suite.engines, ...(suite.optionalEngines ?? [])];
const chosen = flags.engines ?? suite.engines;
const scale = flags.quick ? 0.1 : flags.scale;
const options = { scale, only: new RegExp(flags.only ?? '', 'i'), seconds: flags.seconds };

const unknown = chosen.find((engine) => !known.includes(engine));
if (unknown !== undefined) program.error(`error: ${name} has no engine "${unknown}". It has ${known.join(', ')}.`);
if (!(flags.seconds >= 0)) program.error('error: --seconds takes a number.');
if (!(scale > 0)) program.error('error: --scale takes a number above 0.');
if (flags.write && flags.only) program.error('error: --write needs every cell, so it cannot go with --only.');

// Exiting, rather than dying of the signal, stops a server that was started.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const title = scale === 1 ? name : `${name} --scale ${scale}`;
const fileOf = (engine) => join(CACHE, 'results', `${name}-${scale}`, `${engine}.json`);

async function run(engine) {
  const version = await engine.version();
  const results = await suite.measure(engine, options, (line) => console.error(`${engine.name}  ${line}`));
  const record = { version, time: new Date().toISOString().slice(0, 16).replace('T', ' '), results };
  if (!flags.only && !flags.json) {
    mkdirSync(dirname(fileOf(engine.name)), { recursive: true });
    writeFileSync(fileOf(engine.name), JSON.stringify(record));
  }
  return record;
}

function describe(records) {
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const versions = new Map(Object.values(records).map(({ version, time }) => [version, `${version} at ${time} UTC`]));
  return `\`pnpm bench ${process.argv
    .slice(2)
    .filter((flag) => flag !== '--write')
    .join(' ')}\` on ${machine}, Node ${process.versions.node}. Measured: ${[...versions.values()].join('; ')}.`;
}

async function runAll() {
  for (const engine of chosen.map((engine) => ENGINES.get(engine))) {
    for (const dataset of await suite.datasets(engine, scale))
      await (suite.loaded ?? loaded)(engine, dataset, { again: flags.reload });
  }
  if (flags.loadOnly) return;
  const records = {};
  for (const engine of known) {
    if (chosen.includes(engine)) records[engine] = await run(ENGINES.get(engine));
    else if (flags.reuse && existsSync(fileOf(engine)))
      records[engine] = JSON.parse(readFileSync(fileOf(engine), 'utf8'));
  }
  const results = Object.fromEntries(Object.entries(records).map(([engine, record]) => [engine, record.results]));
  if (flags.json) return console.log(JSON.stringify(results));
  const { blocks, isWrong, plot } = suite.report(results, options);
  const file = scale === 1 ? name : `${name}-${scale}`;
  if (flags.write && plot) blocks.splice(1, 0, writePlot(file, plot));
  const markdown = [describe(records), ...blocks].join('\n\n');
  console.log(`\n${markdown}`);
  if (flags.write) writeReport(file, `# ${title}\n\n[The method](../benchmarks.md#${name}). ${markdown}`);
  if (isWrong) process.exitCode = 1;
}

if (flags.against) {
  const shared = ['--scale', scale, '--seconds', flags.seconds, '--only', flags.only ?? ''];
  console.log(await compareWith(flags.against, [process.argv[1], name, '--engines', 'ordinaldb', '--json', ...shared]));
} else await runAll();
