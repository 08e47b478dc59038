import { visible } from '@ordinaldb/io';
import { type Command, InvalidArgumentError } from 'commander';
import type { ImportOptions } from '../../index.ts';
import { delimiter, numeric } from '../input.ts';
import { counted, print, warn } from '../output.ts';
import { importProgress } from '../progress.ts';
import { type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends Omit<ImportOptions, 'skipLines'> {
  readonly skipLines?: string;
  readonly type?: Readonly<Record<string, string>>;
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
    .summary('read CSV, JSON, Parquet, ORC, Arrow or Excel files into a table')
    .description('Reads files into a table in one commit. Creates the database and the table if need be.')
    .argument('<db>', 'the database folder')
    .argument('<table>', 'the table to create or append to')
    .argument('<file...>', 'files, folders, patterns, s3:// or https:// URLs, or - for standard input')
    .option(
      '--format <format>',
      "csv, tsv, json, ndjson, parquet, orc, arrow or xlsx (default: by each file's contents and name)",
    )
    .option('--encoding <name>', 'CSV and JSON: such as windows-1252, utf-16le or gbk (default: UTF-8)')
    .option('--replace', 'make the table anew, in the same commit, if it exists')
    .option('--type <column=type>', "a column's SQL type, such as zip=VARCHAR; may be repeated", addType)
    .option('--all-varchar', 'make text of every other column')
    .option('--filename [column]', "add a column with the path of each row's file")
    .option('--no-union-by-name', 'refuse files that differ in their columns')
    .option('--sheet <name>', 'Excel: the sheet to read')
    .option('--rejects <file>', 'set bad rows aside in this file, and import the others')
    .option('--no-partitions', 'take no columns from folders named key=value')
    .option('--delimiter <character>', 'CSV: the character between fields (default: detected)', delimiter)
    .option('--quote <character>', "CSV: the character around a quoted field, or '' for none")
    .option('--escape <character>', 'CSV: the character before a quote inside a quoted field')
    .option('--names <names>', 'CSV: names for the columns, with commas between', (names) => names.split(','))
    .option('--null-padding', 'CSV: the fields that a short row lacks are NULL')
    .option('--header', 'CSV: the first record names the columns, even if it looks like data')
    .option('--no-header', 'CSV: the first record is data')
    .option('--skip-lines <count>', 'CSV: the number of lines above the header')
    .option('--null-text <text>', 'CSV: a text that stands for NULL, such as NA')
    .option('--decimal-mark <character>', 'CSV: . or ,')
    .option('--date-order <order>', 'CSV: dmy, mdy or ymd, for dates such as 01/02/03')
    .option('--date-format <format>', 'CSV: how dates are written, such as %Y%m%d')
    .option('--timestamp-format <format>', 'CSV: how timestamps are written, such as %d.%m.%Y %H.%M')
    .addHelpText('after', EXAMPLES)
    .action((path, table, files, flags) => importFiles(path, table, files, flags, program.opts()));
}

function addType(pair: string, types: Flags['type']): Flags['type'] {
  const [, column, type] = /^(.+?)=(.+)$/s.exec(pair) ?? [];
  if (!column) throw new InvalidArgumentError('Write a column and its type, such as zip=VARCHAR.');
  return { ...types, [column]: type };
}

async function importFiles(
  path: string,
  table: string,
  files: readonly string[],
  { type: types, ...flags }: Flags,
  globalFlags: GlobalFlags,
): Promise<void> {
  const { onProgress, clear } = await importProgress();
  const onWarning = (message: string): void => {
    clear();
    warn(message);
  };
  const options: ImportOptions = { ...flags, types, skipLines: numeric(flags.skipLines), onProgress, onWarning };
  const inputs = files.map((file) => (file === '-' ? process.stdin : file));
  const { rowCount, columns } = await withDatabase(path, 'create', globalFlags, ({ db, signal }) =>
    db.import(table, inputs, { ...options, signal }).finally(clear),
  );
  const schema = columns.map(({ name, type }) => `${name} ${type}`).join(', ');
  await print([visible(`Imported ${counted(rowCount, 'row')} into ${table} (${schema}).`), '\n']);
}
