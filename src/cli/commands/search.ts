import type { Command } from 'commander';
import { OrdinalError, type SearchBody } from '../../index.ts';
import { readText } from '../input.ts';
import { print, visibleLines, warn } from '../output.ts';
import { type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends GlobalFlags {
  readonly file?: string;
}

const EXAMPLES = `
Examples:
  ordinaldb search ./data flights '{"size": 0, "aggs": {"busiest": {"terms": {"field": "origin"}}}}'
  ordinaldb search ./data flights '{"size": 0, "query": {"range": {"delay": {"gt": 60}}}}'
  ordinaldb search ./data flights -f body.json`;

export function addSearch(program: Command): void {
  program
    .command('search')
    .summary('answer an Elasticsearch request body')
    .description("Answers an Elasticsearch request body with Elasticsearch's response.")
    .argument('<db>', 'the database folder')
    .argument('<table>', 'the table to search')
    .argument('[json]', 'the body (default: standard input)')
    .option('-f, --file <file>', 'read the body from a file')
    .addHelpText('after', EXAMPLES)
    .action((path, table, body, _, command) => search(path, table, body, command.optsWithGlobals()));
}

async function search(path: string, table: string, argument: string | undefined, flags: Flags): Promise<void> {
  const text = await readText(argument, flags.file);
  if (text === undefined) {
    throw new OrdinalError('BAD_ARGUMENT', 'Give a search body as an argument, with --file or on standard input.');
  }
  const { stringify } = await import('lossless-json');
  const body = await parseBody(text);
  const response = await withDatabase(path, 'read', flags, ({ db, signal }) =>
    db.table(table).search(body, { signal, onWarning: warn }),
  );
  await print([visibleLines(`${stringify(response, null, 2)}\n`)]);
}

async function parseBody(text: string): Promise<SearchBody> {
  const { isInteger, isSafeNumber, parse } = await import('lossless-json');
  /** A decimal with more digits than a double has stays text, which every numeric field reads in its own precision. */
  const exactNumber = (digits: string): number | bigint | string => {
    if (isInteger(digits)) return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
    return isSafeNumber(digits) ? Number(digits) : digits;
  };
  try {
    return parse(text, null, exactNumber) as SearchBody;
  } catch (error) {
    if (error instanceof RangeError) throw new OrdinalError('LIMIT_EXCEEDED', 'The search body is nested too deeply.');
    const [, cause, offset] = /^(.*) at position (\d+)$/s.exec((error as Error).message) as RegExpExecArray;
    const lines = text.slice(0, Number(offset)).split('\n');
    const place = `line ${lines.length}, column ${[...lines[lines.length - 1]].length + 1}`;
    throw new OrdinalError('SYNTAX', `The search body is not valid JSON at ${place}: ${cause}.`);
  }
}
