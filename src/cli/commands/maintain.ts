/** The commands that look after a database. `check` and `backup` only read it, so they work beside its writer. */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Command } from 'commander';
import { complain, counted, print, visibleLines, warn } from '../output.ts';
import type { GlobalFlags } from '../session.ts';
import { withDatabase } from '../session.ts';

export function addCheck(program: Command): void {
  program
    .command('check')
    .summary('verify every checksum')
    .description('Reads every file of a database to its end, and names those that are damaged.')
    .argument('<db>', 'the database folder')
    .addHelpText('after', '\nExamples:\n  ordinaldb check ./data')
    .action((path) => checkDatabase(path, program.opts()));
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .summary('copy a database, even while it is written')
    .description('Copies the latest commit, verified, to a folder that then opens as a database.')
    .argument('<db>', 'the database folder')
    .argument('<folder>', 'a new or empty folder')
    .addHelpText('after', '\nExamples:\n  ordinaldb backup ./data ./backups/monday')
    .action(async (path, folder) => {
      await withDatabase(path, 'read', { ...program.opts(), readOnly: true }, ({ db }) => db.backup(folder));
      await print([visibleLines(`Backed up ${path} to ${folder}.\n`)]);
    });
}

export function addSalvage(program: Command): void {
  program
    .command('salvage')
    .summary('keep what is left of a damaged log')
    .description('Makes a database open again whose log has lost commits. It keeps those before the damage.')
    .argument('<db>', 'the database folder')
    .addHelpText('after', '\nExamples:\n  ordinaldb salvage ./data')
    .action((path) => salvageDatabase(path, program.opts()));
}

async function salvageDatabase(path: string, flags: GlobalFlags): Promise<void> {
  if (flags.readOnly)
    throw new OrdinalError('BAD_ARGUMENT', 'A salvage writes to the database. Leave out --read-only.');
  try {
    await withDatabase(path, 'read', flags, async () => {});
    return await print([visibleLines(`The log of ${path} is whole, so nothing was changed.\n`)]);
  } catch (error) {
    if (!(error instanceof OrdinalError && error.code === 'CORRUPT')) throw error;
  }
  const lines = [
    `Salvaged ${path}. Any commits after the damage are lost. If the log was there, its copy ends in .damaged.`,
  ];
  await withDatabase(path, 'write', { ...flags, salvage: true }, async ({ db }) => {
    for (const name of await db.tables()) {
      const { rowCount } = await db.table(name).inspect();
      lines.push(`Table "${name}" has ${counted(rowCount, 'row')}.`);
    }
  });
  await print([visibleLines(`${lines.join('\n')}\n`)]);
}

async function checkDatabase(path: string, flags: GlobalFlags): Promise<void> {
  const { fileCount, problems } = await withDatabase(path, 'read', { ...flags, readOnly: true }, ({ db }) => {
    db.session.engine.checkStored('A check');
    return db.session.store.check();
  });
  for (const { table, message, derived } of problems) {
    if (derived) warn(`${message} It is derived data, and will be built again.`);
    else complain('error', `Table "${table}": ${message}`);
  }
  if (problems.some(({ derived }) => !derived)) process.exitCode = 1;
  await print([
    `Checked the manifest, the log and ${counted(fileCount, 'other part')}: ${problems.length || 'none'} damaged.\n`,
  ]);
}
