import type { Command } from 'commander';
import { counted, print } from '../output.ts';
import { withDatabase } from '../session.ts';

export function addPublish(program: Command): void {
  program
    .command('publish')
    .summary('make a table readable through Trino')
    .description(
      'Writes a snapshot of a table as Parquet and registers it with a Hive catalog. Run again, it writes only what changed.',
    )
    .argument('<db>', 'the database folder')
    .argument('<table>', 'the table')
    .requiredOption('--to <folder>', "a folder that Trino's nodes see at the same path")
    .requiredOption('--trino <url>', 'trino://user@host:port/catalog/schema')
    .option('--store <name>', "the name of this database's partition (default: made from the machine and the folder)")
    .addHelpText(
      'after',
      '\nExamples:\n  ordinaldb publish ./data flights --to /lake --trino trino://me@localhost:8080/hive/travel',
    )
    .action(async (path, table, options) => {
      const { rowCount, filesWritten, filesKept } = await withDatabase(
        path,
        'read',
        { ...program.opts(), readOnly: true },
        ({ db, signal }) => db.publish(table, { ...options, signal }),
      );
      await print([
        `Published ${counted(rowCount, 'row')}: wrote ${counted(filesWritten, 'file')} and kept ${filesKept}.\n`,
      ]);
    });
}
