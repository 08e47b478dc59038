import { visible } from '@ordinaldb/io';
import type { Command } from 'commander';
import type { ImportOptions } from '../../index.ts';
import { delimiter, numeric } from '../input.ts';
import { counted, print, warn } from '../output.ts';
import { importProgress } from '../progress.ts';
import { type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends Omit<ImportOptions, 'skipLines'> {
  readonly skipLines?: string;
}

const EXAMPLES = `
Examples:
  ordinaldb import ./data flights flights.parquet
  ordinaldb import ./data logs 'logs/**/*.ndjson.gz'
  ordinaldb import ./data sales warehouse/sales/
  ordinaldb import ./data sales sales.csv --encoding windows-1252 --date-order dmy --rejects bad.ndjson
  gunzip < events.json.gz | ordinaldb import ./data events -`;

export function addImport(program: Command): void {
  program
    .command('import')
    .summary('read CSV, JSON, Parquet, ORC or Arrow files into a table')
    .description('Reads files into a table in one commit. Creates the database and the table if need be.')
    .argument('<db>', 'the database folder')
    .argument('<table>', 'the table to create or append to')
    .argument('<file...>', 'files, folders, patterns, or - for standard input')
    .option(
      '--format <format>',
      "csv, tsv, json, ndjson, parquet, orc or arrow (default: by each file's contents and name)",
    )
    .option('--encoding <name>', 'CSV and JSON: such as windows-1252, utf-16le or gbk (default: UTF-8)')
    .option('--rejects <file>', 'set bad rows aside in this file, and import the others')
    .option('--no-partitions', 'take no columns from folders named key=value')
    .option('--delimiter <character>', 'CSV: the character between fields (default: detected)', delimiter)
    .option('--header', 'CSV: the first record names the columns, even if it looks like data')
    .option('--no-header', 'CSV: the first record is data')
    .option('--skip-lines <count>', 'CSV: the number of lines above the header')
    .option('--null-text <text>', 'CSV: a text that stands for NULL, such as NA')
    .option('--decimal-mark <character>', 'CSV: . or ,')
    .option('--date-order <order>', 'CSV: dmy or mdy, for dates such as 01/02/2024')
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
  const { onProgress, clear } = await importProgress();
  const onWarning = (message: string): void => {
    clear();
    warn(message);
  };
  const options: ImportOptions = { ...flags, skipLines: numeric(flags.skipLines), onProgress, onWarning };
  const inputs = files.map((file) => (file === '-' ? process.stdin : file));
  const { rowCount, columns } = await withDatabase(path, 'create', globalFlags, ({ db, signal }) =>
    db.import(table, inputs, { ...options, signal }).finally(clear),
  );
  const schema = columns.map(({ name, type }) => `${name} ${type}`).join(', ');
  await print([visible(`Imported ${counted(rowCount, 'row')} into ${table} (${schema}).`), '\n']);
}
