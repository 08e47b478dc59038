import type { ColumnDefinition } from '@ordinaldb/storage';
import type { Node } from '../ast.ts';
import { Source, type Span } from '../source.ts';
import type {
  CreateTable,
  Describe,
  DropTable,
  Explain,
  Insert,
  Setting,
  ShowTables,
  Statement,
  StatementBody,
} from '../statement-ast.ts';
import { Cursor, type Features, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { parseColumnNames, parseTableName } from './names.ts';
import { parseQuery, startsQuery } from './query.ts';
import { parseType } from './types.ts';

/** Features that go by the name of their first word. */
const byOwnName = (keys: string, prefix = ''): Features => new Map(keys.split(/\s+/).map((key) => [key, prefix + key]));

const UNSUPPORTED_STATEMENTS = byOwnName(
  `ALTER ANALYZE ATTACH BEGIN CALL CHECKPOINT COMMENT COMMIT COPY DEALLOCATE DELETE DETACH EXECUTE EXPORT GRANT
  IMPORT INSTALL LOAD MERGE PIVOT PRAGMA PREPARE REVOKE ROLLBACK START SUMMARIZE TRUNCATE UNPIVOT UPDATE USE VACUUM`,
);
const OTHER_OBJECTS =
  'DATABASE FUNCTION INDEX MACRO MATERIALIZED SCHEMA SEQUENCE TEMP TEMPORARY TRIGGER TYPE UNIQUE VIEW';
const UNSUPPORTED_CREATES = byOwnName(OTHER_OBJECTS, 'CREATE ');
const UNSUPPORTED_DROPS = byOwnName(OTHER_OBJECTS, 'DROP ');
const CONSTRAINTS = features({
  'A CONSTRAINT': 'CONSTRAINT',
  'A PRIMARY KEY constraint': 'PRIMARY',
  'A FOREIGN KEY constraint': 'FOREIGN REFERENCES',
  'A UNIQUE constraint': 'UNIQUE',
  'A CHECK constraint': 'CHECK',
});
const UNSUPPORTED_IN_COLUMN = features({
  'A DEFAULT value': 'DEFAULT',
  'A generated column': 'GENERATED AS',
  COLLATE: 'COLLATE',
});
const UNSUPPORTED_IN_TABLE = features({
  ENGINE: 'ENGINE',
  'ORDER BY on a table': 'ORDER',
  'PARTITION BY': 'PARTITION',
});
const UNSUPPORTED_IN_INSERT = features({
  'INSERT OR': 'OR',
  'INSERT BY': 'BY',
  'DEFAULT VALUES': 'DEFAULT',
  'ON CONFLICT': 'ON',
  RETURNING: 'RETURNING',
});
const UNSUPPORTED_IN_DROP = features({ CASCADE: 'CASCADE', 'Dropping several tables at once': ',' });

/** The statements of a text, which semicolons part. */
export function parse(text: string): Statement[] {
  const source = new Source(text);
  const cursor = new Cursor(source);
  const statements: Statement[] = [];
  for (let parted = true; cursor.token.kind !== 'end'; ) {
    if (cursor.accept(';')) parted = true;
    else if (!parted) throw cursor.unexpected('the end of the statement');
    else {
      statements.push({ ...parseStatement(cursor), source });
      parted = false;
    }
  }
  return statements;
}

function parseStatement(cursor: Cursor): StatementBody {
  cursor.refuse(UNSUPPORTED_STATEMENTS);
  if (cursor.at('CREATE')) return parseCreate(cursor);
  if (cursor.at('DROP')) return parseDrop(cursor);
  if (cursor.at('INSERT')) return parseInsert(cursor);
  if (cursor.at('EXPLAIN')) return parseExplain(cursor);
  if (cursor.at('DESCRIBE') || cursor.at('DESC')) return parseDescribe(cursor);
  if (cursor.at('SHOW')) return parseShow(cursor);
  if (cursor.at('SET') || cursor.at('RESET')) return parseSetting(cursor);
  if (startsQuery(cursor.token.key)) return parseQuery(cursor);
  throw cursor.unexpected('a statement');
}

function parseExplain(cursor: Cursor): Explain {
  const first = cursor.take();
  const analyze = cursor.accept('ANALYZE');
  const { key } = cursor.token;
  if (UNSUPPORTED_STATEMENTS.has(key) || ['CREATE', 'DROP', 'INSERT'].includes(key))
    throw cursor.unsupported(`EXPLAIN ${key}`);
  return { kind: 'explain', analyze, query: parseQuery(cursor), ...cursor.since(first) };
}

function parseDescribe(cursor: Cursor): Describe {
  const first = cursor.take();
  const isQuery = !cursor.accept('TABLE') && startsQuery(cursor.token.key);
  const subject = isQuery ? parseQuery(cursor) : ({ kind: 'table', name: parseTableName(cursor) } as const);
  return { kind: 'describe', subject, ...cursor.since(first) };
}

function parseShow(cursor: Cursor): ShowTables {
  const first = cursor.take();
  if (!cursor.accept('TABLES')) throw cursor.unsupported('SHOW of anything but TABLES');
  return { kind: 'showTables', ...cursor.since(first) };
}

function parseSetting(cursor: Cursor): Setting {
  const first = cursor.take();
  const name = cursor.name('the name of a setting');
  if (first.key === 'SET' && !cursor.accept('TO')) cursor.expect('=');
  const value = first.key === 'RESET' || cursor.accept('DEFAULT') ? undefined : parseSettingValue(cursor);
  return { kind: 'set', name, value, ...cursor.since(first) };
}

function parseSettingValue(cursor: Cursor): Node {
  return cursor.at('ON') ? { kind: 'boolean', value: true, ...cursor.since(cursor.take()) } : parseExpression(cursor);
}

function parseCreate(cursor: Cursor): CreateTable {
  const first = cursor.take();
  if (cursor.at('OR')) throw cursor.unsupported('CREATE OR REPLACE');
  cursor.refuse(UNSUPPORTED_CREATES);
  cursor.expect('TABLE');
  const ifNotExists = cursor.accept('IF', 'NOT', 'EXISTS');
  const table = parseTableName(cursor);
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  const columns = cursor.at('AS') || cursor.at('WITH') ? [] : cursor.parenthesized(() => cursor.list(parseColumn));
  const options = cursor.accept('WITH') ? cursor.parenthesized(() => cursor.list(parseOption)) : [];
  cursor.refuse(UNSUPPORTED_IN_TABLE);
  if (columns.length > 0 && cursor.at('AS')) throw cursor.unsupported('CREATE TABLE AS with a list of columns');
  if (columns.length === 0) cursor.expect('AS');
  const query = columns.length === 0 ? parseQuery(cursor) : undefined;
  return { kind: 'createTable', table, ifNotExists, columns, options, query, ...cursor.since(first) };
}

function parseColumn(cursor: Cursor): ColumnDefinition & Span {
  cursor.refuse(CONSTRAINTS);
  const name = cursor.name('a column name');
  const { type, lowCardinality } = parseType(cursor);
  const traits = new Set<string>();
  while (cursor.at('PLAIN') || cursor.at('EAGER') || cursor.at('NULL') || cursor.at('NOT')) {
    if (lowCardinality && cursor.at('PLAIN'))
      throw cursor.error('BAD_ARGUMENT', 'A column cannot be both LowCardinality and PLAIN.');
    traits.add(cursor.accept('NOT', 'NULL') ? 'NOT NULL' : cursor.take().key);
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

function parseOption(cursor: Cursor): CreateTable['options'][number] {
  const name = cursor.name('an option');
  cursor.expect('=');
  return { name, value: parseExpression(cursor) };
}

function parseDrop(cursor: Cursor): DropTable {
  const first = cursor.take();
  cursor.refuse(UNSUPPORTED_DROPS);
  cursor.expect('TABLE');
  const ifExists = cursor.accept('IF', 'EXISTS');
  const table = parseTableName(cursor);
  cursor.refuse(UNSUPPORTED_IN_DROP);
  return { kind: 'dropTable', table, ifExists, ...cursor.since(first) };
}

function parseInsert(cursor: Cursor): Insert {
  const first = cursor.take();
  cursor.refuse(UNSUPPORTED_IN_INSERT);
  cursor.expect('INTO');
  const table = parseTableName(cursor);
  const columns = cursor.at('(') && !startsQuery(cursor.peek().key) ? parseColumnNames(cursor) : undefined;
  cursor.refuse(UNSUPPORTED_IN_INSERT);
  const query = parseQuery(cursor);
  cursor.refuse(UNSUPPORTED_IN_INSERT);
  return { kind: 'insert', table, columns, query, ...cursor.since(first) };
}
