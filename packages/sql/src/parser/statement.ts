import type { Describe, QualifiedName } from '../ast.ts';
import { Source } from '../source.ts';
import type { Attach, Explain, Maintenance, Statement, StatementBody, Target } from '../statement-ast.ts';
import { parseAlter } from './alter.ts';
import { parseCopy } from './copy.ts';
import { byOwnName, Cursor } from './cursor.ts';
import { parseCreate, parseDrop } from './definition.ts';
import { parseExpression } from './expression.ts';
import { parseFrom } from './from.ts';
import { parseColumnNames, parseTableName } from './names.ts';
import { atQuery, continueWith, parseQuery, parseWithClause, selectAll, startsQuery } from './query.ts';
import {
  parseDeallocate,
  parseDiscard,
  parseReset,
  parseSavepoint,
  parseSet,
  parseShow,
  parseTransactionStep,
} from './session.ts';
import { parseDelete, parseInsert, parseMerge, parseTruncate, parseUpdate } from './writes.ts';

const UNSUPPORTED_STATEMENTS = byOwnName(
  `CALL COMMENT DECLARE DO EXECUTE EXPORT GRANT IMPORT INSTALL LISTEN LOAD LOCK NOTIFY PRAGMA PREPARE
  REFRESH REINDEX REVOKE UNLISTEN USE`,
);

const WRITES = new Map<string, (cursor: Cursor) => StatementBody & Target>(
  Object.entries({ INSERT: parseInsert, UPDATE: parseUpdate, DELETE: parseDelete, MERGE: parseMerge }),
);

/** By their first word. Any other statement is a query. */
const PARSERS = new Map<string, (cursor: Cursor) => StatementBody>(
  Object.entries({
    ABORT: (cursor: Cursor) => parseTransactionStep(cursor, 'rollback'),
    ALTER: parseAlter,
    ANALYZE: parseVacuum,
    ATTACH: parseAttach,
    BEGIN: (cursor: Cursor) => parseTransactionStep(cursor, 'begin'),
    CHECKPOINT: parseCheckpoint,
    COMMIT: (cursor: Cursor) => parseTransactionStep(cursor, 'commit'),
    COPY: parseCopy,
    CREATE: parseCreate,
    DEALLOCATE: parseDeallocate,
    DESC: parseDescribe,
    DESCRIBE: parseDescribe,
    DETACH: parseAttach,
    DISCARD: parseDiscard,
    DROP: parseDrop,
    END: (cursor: Cursor) => parseTransactionStep(cursor, 'commit'),
    EXPLAIN: parseExplain,
    FORCE: parseCheckpoint,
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
    VACUUM: parseVacuum,
    ...Object.fromEntries(WRITES),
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
  if (cursor.at('WITH')) return parseAfterWith(cursor);
  const parser =
    PARSERS.get(cursor.token.key) ?? (startsQuery(cursor.token.key) || atQuery(cursor) ? parseQuery : undefined);
  if (!parser) throw cursor.unexpected('a statement');
  return parser(cursor);
}

function parseAfterWith(cursor: Cursor): StatementBody {
  const first = cursor.token;
  return cursor.nested(() => {
    const clause = parseWithClause(cursor);
    const write = WRITES.get(cursor.token.key)?.(cursor);
    return write ? { ...write, with: clause, start: first.start } : continueWith(cursor, first, clause);
  });
}

function parseExplain(cursor: Cursor): Explain {
  const first = cursor.take();
  const analyze =
    cursor.accept('ANALYZE') ||
    (cursor.peek().key === 'ANALYZE' && cursor.peek(2).key === ')' && cursor.accept('(', 'ANALYZE', ')'));
  if (cursor.at('(') && /^(ANALYZE|BUFFERS|COSTS|FORMAT|SUMMARY|TIMING|VERBOSE)$/.test(cursor.peek().key))
    throw cursor.unsupported('EXPLAIN with any option but ANALYZE');
  const { key } = cursor.token;
  if (UNSUPPORTED_STATEMENTS.has(key) || PARSERS.has(key)) throw cursor.unsupported(`EXPLAIN ${key}`);
  return { kind: 'explain', analyze, query: parseQuery(cursor), ...cursor.since(first) };
}

export function parseDescribe(cursor: Cursor): Describe {
  const first = cursor.take();
  const isQuery = !cursor.accept('TABLE') && (startsQuery(cursor.token.key) || atQuery(cursor));
  const isPlainName = !isQuery && cursor.atName() && cursor.peek(cursor.peek().key === '.' ? 3 : 1).key !== '(';
  const subject: Describe['subject'] = isPlainName
    ? { kind: 'table', name: parseTableName(cursor) }
    : isQuery
      ? parseQuery(cursor)
      : selectAll(parseFrom(cursor), cursor.since(first));
  return { kind: first.key === 'SUMMARIZE' ? 'summarize' : 'describe', subject, ...cursor.since(first) };
}

function parseOptimize(cursor: Cursor): Maintenance {
  const first = cursor.take();
  cursor.accept('TABLE');
  const table = parseTableName(cursor);
  cursor.accept('FINAL');
  return { kind: 'optimize', tables: [table], ...cursor.since(first) };
}

/** Statistics come from footers and are always current, so ANALYZE and the options of VACUUM have nothing to do. */
function parseVacuum(cursor: Cursor): Maintenance {
  const first = cursor.take();
  const acceptOption = (): boolean => ['FULL', 'FREEZE', 'VERBOSE', 'ANALYZE'].some((key) => cursor.accept(key));
  if (cursor.at('(')) cursor.parenthesized(() => cursor.list(acceptOption));
  while (acceptOption());
  const parseSubject = (): QualifiedName => {
    const table = parseTableName(cursor);
    if (cursor.at('(')) parseColumnNames(cursor);
    return table;
  };
  const tables = cursor.atName() ? cursor.list(parseSubject) : undefined;
  return { kind: first.key === 'VACUUM' ? 'vacuum' : 'analyze', tables, ...cursor.since(first) };
}

function parseCheckpoint(cursor: Cursor): Maintenance {
  const first = cursor.take();
  if (first.key === 'FORCE') cursor.expect('CHECKPOINT');
  return { kind: 'checkpoint', ...cursor.since(first) };
}

function parseAttach(cursor: Cursor): Attach {
  const first = cursor.take();
  cursor.accept('DATABASE');
  const url = first.key === 'ATTACH' ? parseExpression(cursor) : undefined;
  if (url) cursor.expect('AS');
  return { kind: 'attach', url, name: cursor.name('a name for the source'), ...cursor.since(first) };
}
