import type { Session } from '@ordinaldb/session';
import { isTransactionStep, isWrite, parse, type Statement } from '@ordinaldb/sql';
import { type Command, Option } from 'commander';
import { OrdinalError } from '../../index.ts';
import { FORMATS, type Format, printOutput } from '../formats/index.ts';
import { readText } from '../input.ts';
import { counted, warn } from '../output.ts';
import { type Access, type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends GlobalFlags {
  readonly file?: string;
  readonly format: Format;
  readonly spreadsheetSafe?: boolean;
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
    .description(
      'Runs SQL and prints the result of each statement. A script is one commit, unless it has BEGIN or OPTIMIZE.',
    )
    .argument('<db>', 'the database folder, or :memory:')
    .argument('[statements]', 'SQL, with ; between statements (default: standard input, or at a terminal a shell)')
    .option('-f, --file <file>', 'read the SQL from a file')
    .addOption(new Option('--format <format>', 'how to print rows').choices(FORMATS).default('table'))
    .option('--spreadsheet-safe', "CSV: put a ' before every text that starts like a formula, such as +47 123")
    .option('--no-spreadsheet-safe', 'CSV: write the exact text, even if a spreadsheet would run it')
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
  const access = accessFor(statements);
  await withDatabase(path, access, flags, async ({ db, signal, isNew }) => {
    let commitCount = 0;
    const runAll = async (session: Session): Promise<void> => {
      let next = 0;
      for await (const output of session.execute(statements, [], signal)) {
        const commits = isWrite(statements[next++]) || output.kind === 'commit';
        const hasRows = output.kind === 'query' || output.kind === 'explain';
        if (!session.isInTransaction && commits) commitCount++;
        output.warnings?.forEach(warn);
        // A program that reads the output wants rows alone.
        if (hasRows || flags.format === 'table') await printOutput(output, flags.format, flags.spreadsheetSafe);
      }
      if (session === db.session && session.isInTransaction)
        warn('The script did not COMMIT, so its transaction is rolled back.');
    };
    const isOneCommit =
      statements.length > 1 &&
      !statements.some((one) => isTransactionStep(one) || one.kind === 'optimize' || one.kind === 'vacuum');
    await (isOneCommit ? db.session.transaction(runAll) : runAll(db.session)).catch((error) => {
      if (isOneCommit && access !== 'read') warn('Nothing was committed.');
      else if (commitCount > 0 && !isNew) warn(`The script had already made ${counted(commitCount, 'commit')}.`);
      throw error;
    });
  });
}

function accessFor(statements: readonly Statement[]): Access {
  if (statements.some(({ kind }) => kind.startsWith('create') && kind !== 'createIndex')) return 'create';
  return statements.some(isWrite) ? 'write' : 'read';
}
