import { parse, type Statement } from '@ordinaldb/sql';
import { type Command, Option } from 'commander';
import { OrdinalError } from '../../index.ts';
import { FORMATS, type Format, printOutput } from '../formats/index.ts';
import { readText } from '../input.ts';
import { counted, warn } from '../output.ts';
import { rehearse } from '../rehearsal.ts';
import { type Access, type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends GlobalFlags {
  readonly file?: string;
  readonly format: Format;
}

const EXAMPLES = `
Examples:
  ordinaldb sql ./data
  ordinaldb sql ./data "SELECT origin, avg(delay) FROM flights GROUP BY 1 ORDER BY 2 DESC LIMIT 5"
  ordinaldb sql ./data -f report.sql --format csv > report.csv
  echo "SELECT 1 + 1" | ordinaldb sql :memory:`;

export function addSql(program: Command): void {
  program
    .command('sql')
    .summary('run SQL statements')
    .description('Runs SQL and prints the result of each statement. Each statement that writes is one commit.')
    .argument('<db>', 'the database folder, or :memory:')
    .argument('[statements]', 'SQL, with ; between statements (default: standard input, or at a terminal a shell)')
    .option('-f, --file <file>', 'read the SQL from a file')
    .addOption(new Option('--format <format>', 'how to print rows').choices(FORMATS).default('table'))
    .addHelpText('after', EXAMPLES)
    .action((path, statements, _, command) => runSql(path, statements, command.optsWithGlobals()));
}

/** Puts a space before an argument that starts with a SQL comment, which would be taken for an option. */
export function shieldComment(argument: string): string {
  return /^--(\s|.*[\r\n])/.test(argument) ? ` ${argument}` : argument;
}

async function runSql(path: string, argument: string | undefined, flags: Flags): Promise<void> {
  const text = await readText(argument, flags.file);
  if (flags.format === 'arrow' && process.stdout.isTTY) {
    throw new OrdinalError('BAD_ARGUMENT', 'Arrow is binary. Send it to a file or a pipe, not to a terminal.');
  }
  if (text === undefined) {
    const { runShell } = await import('../shell/shell.ts');
    return withDatabase(path, 'create', flags, (session) => runShell(session, flags.format));
  }
  const statements = parse(text);
  await withDatabase(path, accessFor(statements), flags, async ({ db, signal, isNew }) => {
    if (statements.length > 1) rehearse(statements, await db.schemas());
    let commitCount = 0;
    try {
      for await (const output of db.script(statements, signal)) {
        const isCommit = output.kind !== 'query' && output.kind !== 'explain';
        if (isCommit) commitCount++;
        // A program that reads the output wants rows alone.
        if (!isCommit || flags.format === 'table') await printOutput(output, flags.format);
      }
    } catch (error) {
      if (commitCount > 0 && !isNew) warn(`${counted(commitCount, 'statement')} had already committed.`);
      throw error;
    }
  });
}

function accessFor(statements: readonly Statement[]): Access {
  const kinds = new Set(statements.map(({ kind }) => kind));
  if (kinds.has('createTable')) return 'create';
  return kinds.has('insert') || kinds.has('dropTable') ? 'write' : 'read';
}
