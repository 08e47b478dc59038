import { OrdinalError } from '@ordinaldb/runtime';
import { givesRows, isWrite } from './effects.ts';
import type { Statement } from './statement-ast.ts';

const isQuery = (statement: Statement) =>
  statement.kind === 'select' ||
  statement.kind === 'values' ||
  statement.kind === 'setOperation' ||
  statement.kind === 'with';

/**
 * What to run to have a script's last query again, or its measured plan, and repeat none of its writes.
 *
 *   SET a = 1; INSERT ...; SELECT 1; SELECT 2   =>   SET a = 1; [EXPLAIN ANALYZE] SELECT 2
 */
export function lastQueryOf(statements: readonly Statement[], wanted: 'rows' | 'plan'): Statement[] {
  const last = statements.findLast((statement) => givesRows(statement) && !isWrite(statement));
  if (!last) throw new OrdinalError('BAD_ARGUMENT', 'The script has no query, and nothing that writes is run again.');
  const settings = statements.slice(0, statements.indexOf(last)).filter(({ kind }) => kind === 'set');
  if (wanted === 'rows') return [...settings, last];
  if (last.kind === 'explain') return [...settings, { ...last, analyze: true }];
  if (!isQuery(last)) throw last.source.error(last, 'UNSUPPORTED', 'Only a query has a plan.');
  const { start, end, source } = last;
  return [...settings, { kind: 'explain', analyze: true, query: last, start, end, source }];
}
