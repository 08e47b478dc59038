/** CREATE and DROP. */

import type { Name, Option } from '../ast.ts';
import type {
  Constraint,
  Create,
  CreateIndex,
  CreateTable,
  CreateView,
  DefinitionStatement,
  Drop,
  IfExists,
  WrittenColumn,
} from '../definition-ast.ts';
import { atConstraint, parseColumn, parseConstraint, parseSequenceOptions } from './columns.ts';
import { byOwnName, type Cursor, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { parseDirection } from './modifiers.ts';
import { parseColumnNames, parseTableName } from './names.ts';
import { parseQuery } from './query.ts';
import { parseType } from './types.ts';

export const OTHER_OBJECTS = 'DATABASE EXTENSION FUNCTION MACRO MATERIALIZED ROLE TRIGGER';
const UNSUPPORTED_CREATES = byOwnName(OTHER_OBJECTS, 'CREATE ');
const UNSUPPORTED_DROPS = byOwnName(OTHER_OBJECTS, 'DROP ');
const UNSUPPORTED_IN_TABLE = features({ ENGINE: 'ENGINE', 'PARTITION BY': 'PARTITION' });
const UNSUPPORTED_IN_INDEX = features({
  'A partial index': 'WHERE',
  'INCLUDE in an index': 'INCLUDE',
  'An option of an index': 'WITH',
  'NULLS NOT DISTINCT': 'NULLS',
});
const DROPS = new Map<string, Drop['kind']>([
  ['TABLE', 'dropTable'],
  ['VIEW', 'dropView'],
  ['TYPE', 'dropType'],
  ['SCHEMA', 'dropSchema'],
  ['SEQUENCE', 'dropSequence'],
  ['INDEX', 'dropIndex'],
]);

export function parseCreate(cursor: Cursor): DefinitionStatement {
  const first = cursor.take();
  const replaces = cursor.accept('OR', 'REPLACE');
  if (!cursor.accept('LOCAL')) cursor.accept('GLOBAL');
  const isTemporary = cursor.accept('TEMP') || cursor.accept('TEMPORARY');
  cursor.refuse(UNSUPPORTED_CREATES);
  if (!replaces && !isTemporary && (cursor.at('UNIQUE') || cursor.at('INDEX')))
    return { ...parseIndex(cursor), ...cursor.since(first) };
  const what = ['VIEW', 'TYPE', 'SCHEMA', 'SEQUENCE'].find((key) => cursor.accept(key));
  if (!what) cursor.expect('TABLE');
  if (isTemporary && (what === 'TYPE' || what === 'SCHEMA')) throw cursor.unsupported(`A temporary ${what}`);
  const ifExists: IfExists = replaces ? 'replace' : parseIfNotExists(cursor);
  const create = { name: parseTableName(cursor), ifExists, isTemporary };
  switch (what) {
    case 'TYPE':
      cursor.expect('AS');
      if (cursor.at('(')) throw cursor.unsupported('A composite type');
      return { kind: 'createType', ...create, type: parseType(cursor).type, ...cursor.since(first) };
    case 'SCHEMA':
      return { kind: 'createSchema', ...create, ...cursor.since(first) };
    case 'SEQUENCE':
      return { kind: 'createSequence', ...create, options: parseSequenceOptions(cursor), ...cursor.since(first) };
    case 'VIEW':
      return { kind: 'createView', ...create, ...parseView(cursor), ...cursor.since(first) };
    default:
      return { kind: 'createTable', ...create, ...parseTable(cursor), ...cursor.since(first) };
  }
}

const parseIfNotExists = (cursor: Cursor): IfExists => (cursor.accept('IF', 'NOT', 'EXISTS') ? 'ignore' : 'error');

function parseView(cursor: Cursor): Pick<CreateView, 'columns' | 'query' | 'text'> {
  const columns = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  cursor.expect('AS');
  const first = cursor.token;
  const query = parseQuery(cursor);
  return { columns, query, text: cursor.source.text.slice(first.start, cursor.since(first).end) };
}

function parseTable(cursor: Cursor): Omit<CreateTable, 'kind' | keyof Create> {
  const [columns, constraints]: [WrittenColumn[], Constraint[]] = [[], []];
  const parseItem = (): void => {
    if (atConstraint(cursor)) constraints.push(parseConstraint(cursor));
    else columns.push(parseColumn(cursor, constraints));
  };
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  const hasOnlyNames = cursor.at('(') && [',', ')'].includes(cursor.peek(2).key);
  const columnNames = hasOnlyNames ? parseColumnNames(cursor) : undefined;
  if (!hasOnlyNames && !['AS', 'WITH', 'ORDER'].includes(cursor.token.key))
    cursor.parenthesized(() => cursor.list(parseItem));
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  const sortKey = cursor.accept('ORDER', 'BY') ? parseSortKey(cursor) : undefined;
  const options = cursor.accept('WITH') ? parseOptions(cursor) : [];
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  if (cursor.accept('ON', 'COMMIT') && !cursor.accept('PRESERVE', 'ROWS'))
    throw cursor.unsupported('ON COMMIT, other than PRESERVE ROWS,');
  if (columns.length > 0 && cursor.at('AS')) throw cursor.unsupported('CREATE TABLE AS with the types of its columns');
  if (columnNames && !cursor.at('AS'))
    throw cursor.source.error(columnNames[0], 'SYNTAX', `Column "${columnNames[0].text}" needs a type.`);
  if (columns.length === 0) cursor.expect('AS');
  const query = columns.length === 0 ? parseQuery(cursor) : undefined;
  if (query && cursor.accept('WITH') && !cursor.accept('DATA'))
    throw cursor.unsupported('WITH NO DATA, in place of LIMIT 0,');
  return { columns, constraints, sortKey, options, query, columnNames };
}

function parseSortKey(cursor: Cursor): Name[] {
  return cursor.at('(') ? parseColumnNames(cursor) : cursor.list(() => cursor.name('a column name'));
}

export function parseOptions(cursor: Cursor): Option[] {
  return cursor.parenthesized(() => cursor.list(parseOption));
}

export function parseOption(cursor: Cursor): Option {
  const name = cursor.name('a name');
  cursor.expect('=');
  return { name, value: parseExpression(cursor) };
}

/** An index finds rows and does not order them, so the directions of its columns change nothing. */
function parseIndex(cursor: Cursor): Omit<CreateIndex, 'start' | 'end'> {
  const unique = cursor.accept('UNIQUE');
  cursor.expect('INDEX');
  cursor.accept('CONCURRENTLY');
  const ifExists = parseIfNotExists(cursor);
  const name = cursor.at('ON') ? undefined : cursor.name('a name for the index');
  cursor.expect('ON');
  const table = parseTableName(cursor);
  if (cursor.accept('USING')) {
    if (!/^(btree|hash|art)$/i.test(cursor.token.text)) throw cursor.unsupported(`An index USING ${cursor.token.text}`);
    cursor.take();
  }
  const parseKey = (): Name => {
    const { key } = parseDirection(cursor, parseExpression(cursor));
    if (key.kind === 'column' && !key.table) return key.name;
    throw cursor.source.error(key, 'UNSUPPORTED', 'An index of an expression is not supported.');
  };
  const columns = cursor.parenthesized(() => cursor.list(parseKey));
  cursor.refuse(UNSUPPORTED_IN_INDEX);
  return { kind: 'createIndex', name, ifExists, table, columns, unique };
}

export function parseDrop(cursor: Cursor): Drop {
  const first = cursor.take();
  cursor.refuse(UNSUPPORTED_DROPS);
  const kind = DROPS.get(cursor.token.key);
  if (!kind) throw cursor.unexpected('TABLE');
  cursor.take();
  if (kind === 'dropIndex') cursor.accept('CONCURRENTLY');
  const mayBeMissing = cursor.accept('IF', 'EXISTS');
  const names = cursor.list(parseTableName);
  return { kind, names, mayBeMissing, cascades: parseCascade(cursor), ...cursor.since(first) };
}

export function parseCascade(cursor: Cursor): boolean {
  return !cursor.accept('RESTRICT') && cursor.accept('CASCADE');
}
