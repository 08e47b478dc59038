import { encodeRows, loadFiles, visible, type WriteOptions } from '@ordinaldb/io';
import { checkOptions, WRITE_RULES } from '@ordinaldb/session';
import { parse, type Statement } from '@ordinaldb/sql';
import { findNamed } from '@ordinaldb/storage';
import type { Command } from 'commander';
import { OrdinalError } from '../../index.ts';
import { delimiter } from '../input.ts';
import { counted, print, warn } from '../output.ts';
import { type GlobalFlags, withDatabase } from '../session.ts';

const QUERIES: readonly Statement['kind'][] = [
  'select',
  'with',
  'setOperation',
  'values',
  'describe',
  'summarize',
  'showTables',
];

const EXAMPLES = `
Examples:
  ordinaldb export ./data flights flights.parquet
  ordinaldb export ./data "SELECT * FROM flights WHERE delay > 60" late.csv --spreadsheet-safe
  ordinaldb export :memory: "FROM 'old/*.orc'" new.parquet`;

export function addExport(program: Command): void {
  program
    .command('export')
    .summary('write a table or a query to a file')
    .description('Writes rows to a file, which appears only when it is whole. A name that ends in .gz asks for gzip.')
    .argument('<db>', 'the database folder, or :memory:')
    .argument('<table-or-query>', 'what to write')
    .argument('<file>', 'the file to make or replace, or - for standard output')
    .option('--format <format>', "csv, tsv, json, ndjson, parquet, arrow, arrows or xlsx (default: by the file's name)")
    .option('--compression <name>', 'Parquet: snappy (the default), zstd, gzip, brotli, lz4 or none')
    .option('--partition-by <columns>', 'write a folder, with one below it for each value', (names) => names.split(','))
    .option('--sheet <name>', 'Excel: the name of the sheet')
    .option('--delimiter <character>', 'CSV: the character between fields', delimiter)
    .option('--header', 'CSV: the first record names the columns (the default)')
    .option('--no-header', 'CSV: write no header')
    .option('--spreadsheet-safe', "CSV: put a ' before every text that starts like a formula, such as +47 123")
    .option('--no-spreadsheet-safe', 'CSV: write the exact text, even if a spreadsheet would run it')
    .addHelpText('after', EXAMPLES)
    .action((path, source, file, flags) => exportRows(path, source, file, flags, program.opts()));
}

async function exportRows(
  path: string,
  source: string,
  file: string,
  written: WriteOptions,
  flags: GlobalFlags,
): Promise<void> {
  checkOptions('export', written, WRITE_RULES);
  const options = { ...written, onWarning: warn };
  await withDatabase(path, 'read', flags, async ({ db, signal }) => {
    const isName = !/\s/.test(source) || findNamed(await db.schemas(), source);
    const query = onlyQuery(parse(isName ? `SELECT * FROM "${source.replaceAll('"', '""')}"` : source));
    const { exportFile } = await loadFiles();
    for await (const output of db.session.execute([query], [], signal)) {
      output.warnings?.forEach(warn);
      const rows = { ...output, runtime: db.session.engine.runtime };
      if (file === '-') await print(encodeRows(options.format ?? 'csv', rows, options));
      else
        await print([visible(`Exported ${counted(await exportFile(file, rows, options), 'row')} to ${file}.`), '\n']);
    }
  });
}

function onlyQuery(statements: readonly Statement[]): Statement {
  if (statements.length === 1 && QUERIES.includes(statements[0].kind)) return statements[0];
  throw new OrdinalError('BAD_ARGUMENT', 'What to export must be the name of a table, or one query.');
}
