/** SUMMARIZE is a query over its subject, with a row for each column. Its columns have DuckDB's names, but are exact. */

import { isNumeric, typeName } from '@ordinaldb/columns';
import { newCte, outputOf, readCte } from '@ordinaldb/exec';
import type { Query } from '../ast.ts';
import { parse } from '../parser/statement.ts';
import type { Statement } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { bindQuery } from './query.ts';
import type { Relation } from './relation.ts';
import { projected, relationOver } from './relation.ts';

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export function summarize(subject: Relation, context: Context): Relation {
  const outputs = subject.outputs.filter(({ hidden }) => !hidden);
  const selects = outputs.map(({ name, value: { type } }, index) => {
    const ofNumbers = (call: string): string => `CAST(${isNumeric(type) ? call : 'NULL'} AS DOUBLE)`;
    const x = `c${index}`;
    return `SELECT ${index} AS place, ${quoted(name)} AS column_name, ${quoted(typeName(type))} AS column_type,
      min(${x})::VARCHAR AS min, max(${x})::VARCHAR AS max, count(DISTINCT ${x}) AS approx_unique,
      ${ofNumbers(`avg(${x})`)} AS avg, ${ofNumbers(`stddev(${x})`)} AS std,
      ${[25, 50, 75].map((percent) => `${ofNumbers(`quantile_cont(${x}::DOUBLE, 0.${percent})`)} AS q${percent}`)},
      count(*) AS count, round(100 * (count(*) - count(${x})) / nullif(count(*), 0), 2) AS null_percentage FROM subject`;
  });
  const [query] = parse(`SELECT * EXCLUDE place FROM (${selects.join(' UNION ALL ')}) ORDER BY place`) as (Statement &
    Query)[];
  const cte = newCte('subject');
  const definition = projected(subject.plan, outputs);
  const numbered = outputs.map((output, index) => ({ ...output, name: `c${index}` }));
  const read = (): Relation => relationOver(readCte(cte, outputOf(definition)), numbered);
  const summary = bindQuery(query, context.ofText(query.source).defining('subject', read));
  return { ...summary, plan: { kind: 'with', cte, definition, input: summary.plan } };
}
