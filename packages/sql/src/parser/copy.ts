/** copy := COPY (table [( columns )] | ( query )) (TO | FROM) (path | STDIN | STDOUT) [[WITH] ( name [value], ... )] */

import type { Name, Option, Query, Select } from '../ast.ts';
import type { Span } from '../source.ts';
import type { CopyFrom, CopyIn, CopyOut, CopyTo, Statement } from '../statement-ast.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { parseOptionValue } from './file-options.ts';
import { parseColumnNames, parseTableName } from './names.ts';
import { parseQuery, selectAll } from './query.ts';

/** The options that PostgreSQL also takes with no parentheses around them. */
const BARE_OPTIONS = ['DELIMITER', 'NULL', 'QUOTE', 'ESCAPE', 'ENCODING'];

export function parseCopy(cursor: Cursor): CopyFrom | CopyTo | CopyIn | CopyOut {
  const first = cursor.take();
  const subject = cursor.at('(') ? cursor.parenthesized(parseQuery) : parseTableName(cursor);
  const table = 'text' in subject ? subject : undefined;
  const columns = table && cursor.at('(') ? parseColumnNames(cursor) : undefined;
  const query = table ? selectColumns(table, columns, cursor.since(first)) : (subject as Query);
  const reads = table && cursor.accept('FROM');
  if (!reads) cursor.expect('TO');
  if (cursor.accept(reads ? 'STDIN' : 'STDOUT')) {
    const options = parseClientOptions(cursor);
    if (reads) return { kind: 'copyIn', table, columns, options, ...cursor.since(first) };
    return { kind: 'copyOut', query, options, ...cursor.since(first) };
  }
  if (reads && columns) throw cursor.unsupported('COPY from a file with a list of columns');
  const path = parseExpression(cursor);
  cursor.accept('WITH');
  const options = cursor.at('(')
    ? cursor.parenthesized(() => cursor.list(parseOption).flat())
    : parseBareOptions(cursor);
  if (reads) return { kind: 'copyFrom', table, path, options, ...cursor.since(first) };
  return { kind: 'copyTo', query, path, options, ...cursor.since(first) };
}

function selectColumns(table: Name, columns: readonly Name[] | undefined, span: Span): Select {
  const all = selectAll({ kind: 'table', name: table }, span);
  const items = columns?.map((name) => ({ ...name, kind: 'item', value: { ...name, kind: 'column', name } }) as const);
  return items ? { ...all, items } : all;
}

function parseOption(cursor: Cursor): Option[] {
  const name = cursor.label('an option');
  const isBare = cursor.at(',') || cursor.at(')');
  return isBare
    ? [{ name, value: { kind: 'boolean', value: true, ...cursor.since(name) } }]
    : parseOptionValue(cursor, name);
}

/** `CSV HEADER DELIMITER ';'`, as options of a file. */
function parseBareOptions(cursor: Cursor): Option[] {
  const { start, end } = cursor.token;
  return Object.entries(parseClientOptions(cursor)).map(([name, text]) => ({
    name: { text: name, start, end },
    value: name === 'header' ? { kind: 'boolean', value: true, start, end } : { kind: 'string', text, start, end },
  }));
}

function parseClientOptions(cursor: Cursor): Record<string, string> {
  const options: [string, string][] = [];
  const parseValue = (): string => {
    if (!['string', 'word', 'number', 'quotedName'].includes(cursor.token.kind)) throw cursor.unexpected('a value');
    return cursor.take().text;
  };
  const parsePair = (): void => {
    const name = cursor.label('an option').text.toLowerCase();
    options.push([name, cursor.at(',') || cursor.at(')') ? 'true' : parseValue()]);
  };
  cursor.accept('WITH');
  if (cursor.at('(')) cursor.parenthesized(() => cursor.list(parsePair));
  for (let { key } = cursor.token; ; { key } = cursor.token) {
    if (cursor.accept('CSV') || cursor.accept('BINARY')) options.push(['format', key]);
    else if (cursor.accept('HEADER')) options.push(['header', 'true']);
    else if (BARE_OPTIONS.includes(key) && cursor.accept(key)) {
      cursor.accept('AS');
      options.push([key.toLowerCase(), parseValue()]);
    } else return Object.fromEntries(options);
  }
}

/** `target` selects the columns that are copied, and `insert` fills them from the one table of an attached source. */
export function copyInAsInsert(copy: Statement & CopyIn, attached: string): { target: Statement; insert: Statement } {
  const { table, columns, start, end, source } = copy;
  const span = { start, end };
  const query = selectAll(
    { kind: 'table', name: { text: 'stdin', schema: { text: attached, ...span }, ...span } },
    span,
  );
  return {
    target: { ...selectColumns(table, columns, span), source },
    insert: { kind: 'insert', table, columns, query, overrides: true, source, ...span },
  };
}
