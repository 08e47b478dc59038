import type { Command } from 'commander';
import type { ImportOptions } from '../../index.ts';
import { numeric } from '../input.ts';
import { counted, print, visible, warn } from '../output.ts';
import { type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends Omit<ImportOptions, 'skipLines'> {
  readonly skipLines?: string;
}

const EXAMPLES = `
Examples:
  ordinaldb import ./data flights flights.parquet
  ordinaldb import ./data logs logs/*.ndjson
  ordinaldb import ./data sales sales.csv --delimiter ';' --decimal-mark , --date-order dmy`;

export function addImport(program: Command): void {
  program
    .command('import')
    .summary('read Parquet, CSV or NDJSON files into a table')
    .description('Reads files into a table in one commit. Creates the database and the table if need be.')
    .argument('<db>', 'the database folder')
    .argument('<table>', 'the table to create or append to')
    .argument('<file...>', 'Parquet, CSV or NDJSON files')
    .option('--format <format>', "parquet, csv, tsv or ndjson (default: by each file's name and contents)")
    .option('--delimiter <character>', 'CSV: the character between fields (default: detected)')
    .option('--no-header', 'CSV: the first record is data')
    .option('--skip-lines <count>', 'CSV: the number of lines above the header')
    .option('--null-text <text>', 'CSV: a text that stands for NULL, such as NA')
    .option('--decimal-mark <character>', 'CSV: . or ,')
    .option('--date-order <order>', 'dmy or mdy, for dates such as 01/02/2024')
    .addHelpText('after', EXAMPLES)
    .action((path, table, files, flags) => importFiles(path, table, files, flags, program.opts()));
}

async function importFiles(
  path: string,
  table: string,
  files: readonly string[],
  flags: Flags,
  globalFlags: GlobalFlags,
): Promise<void> {
  const options: ImportOptions = {
    ...flags,
    // The parser makes this true when --no-header is absent, which is no choice of the user's.
    header: flags.header ? undefined : false,
    skipLines: numeric(flags.skipLines),
    onWarning: warn,
  };
  const { rowCount, columns } = await withDatabase(path, 'create', globalFlags, ({ db, signal }) =>
    db.import(table, files, { ...options, signal }),
  );
  const schema = columns.map(({ name, type }) => `${name} ${type}`).join(', ');
  await print([visible(`Imported ${counted(rowCount, 'row')} into ${table} (${schema}).`), '\n']);
}
