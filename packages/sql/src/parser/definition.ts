/** CREATE, ALTER and DROP. */

import type { Alteration, ColumnDefinition } from '@ordinaldb/storage';
import type { Name, Option } from '../ast.ts';
import type { Span } from '../source.ts';
import type { AlterTable, CreateTable, CreateType, CreateView, Drop, IfExists } from '../statement-ast.ts';
import type { Cursor } from './cursor.ts';
import { byOwnName, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { parseColumnNames, parseTableName } from './names.ts';
import { parseQuery } from './query.ts';
import { parseType } from './types.ts';

const OTHER_OBJECTS = 'DATABASE FUNCTION INDEX MACRO MATERIALIZED SCHEMA SEQUENCE TEMP TEMPORARY TRIGGER UNIQUE';
const UNSUPPORTED_CREATES = byOwnName(OTHER_OBJECTS, 'CREATE ');
const UNSUPPORTED_DROPS = byOwnName(OTHER_OBJECTS, 'DROP ');
const UNSUPPORTED_ALTERS = byOwnName(`${OTHER_OBJECTS} TYPE VIEW`, 'ALTER ');
const CONSTRAINTS = features({
  'A named CONSTRAINT': 'CONSTRAINT',
  'A FOREIGN KEY constraint': 'FOREIGN REFERENCES',
  'A UNIQUE constraint': 'UNIQUE',
  'A CHECK constraint': 'CHECK',
});
const UNSUPPORTED_IN_COLUMN = features({
  'A DEFAULT value': 'DEFAULT',
  'A generated column': 'GENERATED AS',
  COLLATE: 'COLLATE',
});
const UNSUPPORTED_IN_TABLE = features({ ENGINE: 'ENGINE', 'PARTITION BY': 'PARTITION' });
const UNSUPPORTED_IN_DROP = features({ CASCADE: 'CASCADE', 'Dropping several tables at once': ',' });
const TRAITS = ['PLAIN', 'EAGER', 'NULL', 'NOT', 'PRIMARY'];

export function parseCreate(cursor: Cursor): CreateTable | CreateView | CreateType {
  const first = cursor.take();
  const replaces = cursor.accept('OR', 'REPLACE');
  cursor.refuse(UNSUPPORTED_CREATES);
  const [isView, isType] = [cursor.accept('VIEW'), cursor.accept('TYPE')];
  if (!isView && !isType) cursor.expect('TABLE');
  const ifExists: IfExists = replaces ? 'replace' : cursor.accept('IF', 'NOT', 'EXISTS') ? 'ignore' : 'error';
  const name = parseTableName(cursor);
  if (isType) {
    cursor.expect('AS');
    if (cursor.at('(')) throw cursor.unsupported('A composite type');
    return { kind: 'createType', name, ifExists, type: parseType(cursor).type, ...cursor.since(first) };
  }
  return isView
    ? { kind: 'createView', name, ifExists, ...parseView(cursor), ...cursor.since(first) }
    : { kind: 'createTable', table: name, ifExists, ...parseTable(cursor), ...cursor.since(first) };
}

function parseView(cursor: Cursor): Pick<CreateView, 'columns' | 'query' | 'text'> {
  const columns = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  cursor.expect('AS');
  const first = cursor.token;
  const query = parseQuery(cursor);
  return { columns, query, text: cursor.source.text.slice(first.start, cursor.since(first).end) };
}

function parseTable(cursor: Cursor): Pick<CreateTable, 'columns' | 'primaryKey' | 'sortKey' | 'options' | 'query'> {
  const columns: (ColumnDefinition & Span)[] = [];
  let primaryKey: Name[] | undefined;
  const setKey = (names: Name[]): void => {
    if (primaryKey)
      throw cursor.source.error(names[0], 'SYNTAX', 'A table has one PRIMARY KEY. List its columns there.');
    primaryKey = names;
  };
  const parseItem = (): void => {
    if (cursor.accept('PRIMARY', 'KEY')) setKey(parseColumnNames(cursor));
    else columns.push(parseColumn(cursor, setKey));
  };
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  if (!['AS', 'WITH', 'ORDER'].includes(cursor.token.key)) cursor.parenthesized(() => cursor.list(parseItem));
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  const sortKey = cursor.accept('ORDER', 'BY') ? parseSortKey(cursor) : undefined;
  const options = cursor.accept('WITH') ? cursor.parenthesized(() => cursor.list(parseOption)) : [];
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  if (columns.length > 0 && cursor.at('AS')) throw cursor.unsupported('CREATE TABLE AS with a list of columns');
  if (columns.length === 0) cursor.expect('AS');
  return { columns, primaryKey, sortKey, options, query: columns.length === 0 ? parseQuery(cursor) : undefined };
}

function parseSortKey(cursor: Cursor): Name[] {
  return cursor.at('(') ? parseColumnNames(cursor) : cursor.list(() => cursor.name('a column name'));
}

function parseColumn(cursor: Cursor, setKey?: (names: Name[]) => void): ColumnDefinition & Span {
  cursor.refuse(CONSTRAINTS);
  const name = cursor.name('a column name');
  const { type, lowCardinality } = parseType(cursor);
  const traits = new Set<string>();
  while (TRAITS.includes(cursor.token.key)) {
    if (lowCardinality && cursor.at('PLAIN'))
      throw cursor.error('BAD_ARGUMENT', 'A column cannot be both LowCardinality and PLAIN.');
    if (!setKey && cursor.at('PRIMARY')) throw cursor.unsupported('Adding a PRIMARY KEY');
    if (cursor.accept('PRIMARY', 'KEY')) setKey?.([name]);
    else traits.add(cursor.accept('NOT', 'NULL') ? 'NOT NULL' : cursor.take().key);
  }
  cursor.refuse(CONSTRAINTS);
  cursor.refuse(UNSUPPORTED_IN_COLUMN);
  const encoding = lowCardinality ? 'dictionary' : traits.has('PLAIN') ? 'plain' : 'auto';
  return {
    name: name.text,
    type,
    encoding,
    eager: traits.has('EAGER'),
    notNull: traits.has('NOT NULL'),
    ...cursor.since(name),
  };
}

export function parseOption(cursor: Cursor): Option {
  const name = cursor.name('a name');
  cursor.expect('=');
  return { name, value: parseExpression(cursor) };
}

export function parseDrop(cursor: Cursor): Drop {
  const first = cursor.take();
  cursor.refuse(UNSUPPORTED_DROPS);
  const kind = cursor.accept('VIEW') ? 'dropView' : cursor.accept('TYPE') ? 'dropType' : 'dropTable';
  if (kind === 'dropTable') cursor.expect('TABLE');
  const mayBeMissing = cursor.accept('IF', 'EXISTS');
  const name = parseTableName(cursor);
  cursor.refuse(UNSUPPORTED_IN_DROP);
  return { kind, name, mayBeMissing, ...cursor.since(first) };
}

export function parseAlter(cursor: Cursor): AlterTable {
  const first = cursor.take();
  cursor.refuse(UNSUPPORTED_ALTERS);
  cursor.expect('TABLE');
  const table = parseTableName(cursor);
  const changes = cursor.list(() => {
    const { token } = cursor;
    return { ...parseAlteration(cursor), ...cursor.since(token) };
  });
  return { kind: 'alterTable', table, changes, ...cursor.since(first) };
}

function parseAlteration(cursor: Cursor): { alteration: Alteration; optional?: boolean } {
  const verb = cursor.token.key;
  if (!['ADD', 'DROP', 'RENAME', 'ALTER'].includes(verb)) throw cursor.unexpected('ADD, DROP, RENAME or ALTER');
  cursor.take();
  if (verb === 'RENAME' && cursor.accept('TO'))
    return { alteration: { kind: 'renameTable', to: parseTableName(cursor).text } };
  if (cursor.at('PRIMARY')) throw cursor.unsupported('Changing the PRIMARY KEY');
  cursor.accept('COLUMN');
  if (verb === 'ADD') {
    const optional = cursor.accept('IF', 'NOT', 'EXISTS');
    const { start: _start, end: _end, ...column } = parseColumn(cursor);
    return { alteration: { kind: 'addColumn', column }, optional };
  }
  const optional = verb === 'DROP' && cursor.accept('IF', 'EXISTS');
  const name = cursor.name('a column name').text;
  if (verb === 'DROP') return { alteration: { kind: 'dropColumn', name }, optional };
  if (verb === 'RENAME') {
    cursor.expect('TO');
    return { alteration: { kind: 'renameColumn', name, to: cursor.name('a column name').text } };
  }
  if (!cursor.accept('SET') || !(cursor.at('EAGER') || cursor.at('LAZY')))
    throw cursor.unsupported('ALTER COLUMN, other than SET EAGER and SET LAZY,');
  return { alteration: { kind: 'setEager', name, eager: cursor.take().key === 'EAGER' } };
}
