import { Source } from '../source.ts';
import type { Attach, Describe, Explain, Optimize, Statement, StatementBody } from '../statement-ast.ts';
import { parseCopy } from './copy.ts';
import { byOwnName, Cursor } from './cursor.ts';
import { parseAlter, parseCreate, parseDrop } from './definition.ts';
import { parseExpression } from './expression.ts';
import { parseFrom } from './from.ts';
import { parseTableName } from './names.ts';
import { parseQuery, selectAll, startsQuery } from './query.ts';
import {
  parseDeallocate,
  parseDiscard,
  parseReset,
  parseSavepoint,
  parseSet,
  parseShow,
  parseTransactionStep,
} from './session.ts';
import { parseDelete, parseInsert, parseTruncate, parseUpdate } from './writes.ts';

const UNSUPPORTED_STATEMENTS = byOwnName(
  `ANALYZE CALL CHECKPOINT COMMENT EXECUTE EXPORT GRANT IMPORT INSTALL LOAD MERGE PIVOT PRAGMA PREPARE
  REVOKE UNPIVOT USE VACUUM`,
);

/** By their first word. Any other statement is a query. */
const PARSERS = new Map<string, (cursor: Cursor) => StatementBody>(
  Object.entries({
    ABORT: (cursor: Cursor) => parseTransactionStep(cursor, 'rollback'),
    ALTER: parseAlter,
    ATTACH: parseAttach,
    BEGIN: (cursor: Cursor) => parseTransactionStep(cursor, 'begin'),
    COMMIT: (cursor: Cursor) => parseTransactionStep(cursor, 'commit'),
    COPY: parseCopy,
    CREATE: parseCreate,
    DEALLOCATE: parseDeallocate,
    DELETE: parseDelete,
    DESC: parseDescribe,
    DESCRIBE: parseDescribe,
    DETACH: parseAttach,
    DISCARD: parseDiscard,
    DROP: parseDrop,
    END: (cursor: Cursor) => parseTransactionStep(cursor, 'commit'),
    EXPLAIN: parseExplain,
    INSERT: parseInsert,
    OPTIMIZE: parseOptimize,
    RELEASE: parseSavepoint,
    RESET: parseReset,
    ROLLBACK: (cursor: Cursor) => parseTransactionStep(cursor, 'rollback'),
    SAVEPOINT: parseSavepoint,
    SET: parseSet,
    SHOW: parseShow,
    START: (cursor: Cursor) => parseTransactionStep(cursor, 'begin'),
    SUMMARIZE: parseDescribe,
    TRUNCATE: parseTruncate,
    UPDATE: parseUpdate,
  }),
);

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
  const parser = PARSERS.get(cursor.token.key) ?? (startsQuery(cursor.token.key) ? parseQuery : undefined);
  if (!parser) throw cursor.unexpected('a statement');
  return parser(cursor);
}

function parseExplain(cursor: Cursor): Explain {
  const first = cursor.take();
  const analyze = cursor.accept('ANALYZE');
  const { key } = cursor.token;
  if (UNSUPPORTED_STATEMENTS.has(key) || PARSERS.has(key)) throw cursor.unsupported(`EXPLAIN ${key}`);
  return { kind: 'explain', analyze, query: parseQuery(cursor), ...cursor.since(first) };
}

function parseDescribe(cursor: Cursor): Describe {
  const first = cursor.take();
  const isQuery = !cursor.accept('TABLE') && startsQuery(cursor.token.key);
  const isPlainName = !isQuery && cursor.atName() && !['(', '.'].includes(cursor.peek().key);
  const subject: Describe['subject'] = isPlainName
    ? { kind: 'table', name: cursor.take() }
    : isQuery
      ? parseQuery(cursor)
      : selectAll(parseFrom(cursor), cursor.since(first));
  return { kind: first.key === 'SUMMARIZE' ? 'summarize' : 'describe', subject, ...cursor.since(first) };
}

function parseOptimize(cursor: Cursor): Optimize {
  const first = cursor.take();
  cursor.accept('TABLE');
  const table = parseTableName(cursor);
  cursor.accept('FINAL');
  return { kind: 'optimize', table, ...cursor.since(first) };
}

function parseAttach(cursor: Cursor): Attach {
  const first = cursor.take();
  cursor.accept('DATABASE');
  const url = first.key === 'ATTACH' ? parseExpression(cursor) : undefined;
  if (url) cursor.expect('AS');
  return { kind: 'attach', url, name: cursor.name('a name for the source'), ...cursor.since(first) };
}
