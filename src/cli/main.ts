import { readFileSync } from 'node:fs';
import { debuglog } from 'node:util';
import { Command } from 'commander';
import { addExport } from './commands/export.ts';
import { addImport } from './commands/import.ts';
import { addInspect } from './commands/inspect.ts';
import { addBackup, addCheck, addSalvage } from './commands/maintain.ts';
import { addPublish } from './commands/publish.ts';
import { addSearch } from './commands/search.ts';
import { addServe } from './commands/serve.ts';
import { addSql, shieldComment } from './commands/sql.ts';
import { complain, visibleLines } from './output.ts';

const EXAMPLES = `
Examples:
  ordinaldb import ./data flights flights.parquet
  ordinaldb sql ./data "SELECT origin, count(*) FROM flights GROUP BY 1 ORDER BY 2 DESC LIMIT 5"
  ordinaldb search ./data flights '{"size": 0, "aggs": {"busiest": {"terms": {"field": "origin"}}}}'
  ordinaldb inspect ./data flights`;

// This module runs from dist/.
const { version, description } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const program = new Command('ordinaldb')
  .description(description)
  .version(version)
  .option('--threads <count>', 'worker threads (default: one for each core)')
  .option('--memory-limit <size>', 'from 32MB to 4GB (default: up to half of the memory)')
  .option('--read-only', 'write nothing, and leave the lock to other processes')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (message, write) => write(visibleLines(message)) })
  .showHelpAfterError('Add --help for usage and examples.')
  .addHelpText('after', EXAMPLES);
for (const add of [
  addImport,
  addExport,
  addSql,
  addSearch,
  addServe,
  addInspect,
  addCheck,
  addSalvage,
  addBackup,
  addPublish,
])
  add(program);

program.parseAsync(process.argv.map(shieldComment)).catch((error) => {
  debuglog('ordinaldb')('%O', error);
  complain('error', (error as Error).message);
  process.exitCode ??= 1;
});
