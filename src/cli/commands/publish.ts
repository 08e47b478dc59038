import type { Command } from 'commander';
import { numeric } from '../input.ts';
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
    .requiredOption('--to <folder>', "s3://bucket/prefix, or a folder that Trino's nodes see at the same path")
    .requiredOption('--trino <url>', 'trino://user@host:port/catalog/schema')
    .option('--store <name>', "the name of this database's partition (default: made from the machine and the folder)")
    .option('--grace <milliseconds>', 'the least time for which replaced files stay, for queries (default: 3000)')
    .addHelpText(
      'after',
      '\nExamples:\n  ordinaldb publish ./data flights --to /lake --trino trino://me@localhost:8080/hive/travel',
    )
    .action(async (path, table, options) => {
      const { rowCount, filesWritten, filesKept, store } = await withDatabase(
        path,
        'read',
        { ...program.opts(), readOnly: true },
        ({ db, signal }) => db.publish(table, { ...options, grace: numeric(options.grace), signal }),
      );
      await print([
        `Published ${counted(rowCount, 'row')} as store ${store}: wrote ${counted(filesWritten, 'file')} and kept ${filesKept}.\n`,
      ]);
    });
}
