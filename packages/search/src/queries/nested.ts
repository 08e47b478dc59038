/**
 * `nested`. A plan makes a row of each object, tests those, and sums them up by the document or the object around them.
 *
 *   Aggregate score by document
 *     Filter the inner query
 *       Unnest the objects
 *         Scan
 */

import { type Entry, type Expression, isNull, newColumn, not, type Plan, TRUE } from '@ordinaldb/exec';
import { forEachRow } from '../aggregations/rows.ts';
import { ofObject, unnestLevels } from '../fields/nested.ts';
import { aggregateCall } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { NOTHING, scoreOf } from './clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from './compiler.ts';

export const unknownPath = (path: Json): Error =>
  path.refuse(`${quote(path.string())} is not a nested field here.`, 'BAD_VALUE');

/** For each row of `outer`, a DOUBLE summary of its objects in `inner` that pass a test. NULL if none does. */
export function summaryOfObjects(
  outer: Context,
  inner: Context,
  test: Expression,
  value: Expression,
  mode: 'min' | 'max' | 'sum' | 'avg',
): Expression {
  const { tables, query } = outer;
  const { levels } = inner.mapping;
  const owner = outer.mapping.levels.at(-1)?.object;
  const summary = aggregateCall(mode, value);
  const keys = [tables.document, ...(owner ? [owner] : [])].map((key) => ({
    column: newColumn(key.name, key.type),
    value: key,
  }));
  const found = tables.found(owner !== undefined, async () => {
    const reads = [tables.document, test, value, ...levels.map(({ objects }) => objects)];
    await tables.prepare(reads);
    const objects = unnestLevels(tables.scan(reads, TRUE), levels);
    const plan: Plan = {
      kind: 'aggregate',
      input: { kind: 'filter', input: objects, predicate: test },
      keys,
      calls: [summary],
    };
    const entries: Entry[] = [];
    await forEachRow(query, plan, (row) => {
      const [document, object = 0] = keys.map(({ column }) => Number(row(column)));
      if (row(summary.column) !== null) entries.push([document, object, Number(row(summary.column))]);
    });
    return entries;
  });
  return owner ? ofObject(found, owner) : found;
}

export const nested: QueryCompiler = (body, context, compile) => {
  const members = body.members(['path', 'query', 'score_mode', 'ignore_unmapped', 'inner_hits', ...COMMON_KEYS]);
  const [path, query] = [body.required('path', members.path), body.required('query', members.query)];
  const mode = members.score_mode?.choice(['avg', 'max', 'min', 'sum', 'none']) ?? 'avg';
  const mapping = context.mapping.inside(path.string());
  if (!mapping && members.ignore_unmapped?.boolean()) return finished(NOTHING, members, context);
  if (!mapping) throw unknownPath(path);
  const inner = context.with(mapping);
  const outerCount = context.innerHits.length;
  const { test, score, marks } = compile(query, inner);
  if (members.inner_hits) {
    if (context.innerHits.length > outerCount)
      throw members.inner_hits.refuse(
        'inner_hits inside inner_hits are not supported. Ask for one of them.',
        'UNSUPPORTED',
      );
    const name = (new Map(members.inner_hits.entries()).get('name') ?? path).string();
    if (context.innerHits.some((other) => other.name === name))
      throw members.inner_hits.refuse(
        `two inner_hits have the name ${quote(name)}. Give each its own "name".`,
        'BAD_VALUE',
      );
    inner.main = { test, score, marks };
    context.innerHits.push({ name, options: members.inner_hits, context: inner });
  }
  const found = summaryOfObjects(
    context,
    inner,
    test,
    mode === 'none' ? scoreOf(0) : score,
    mode === 'none' ? 'max' : mode,
  );
  return finished({ test: not(isNull(found)), score: found, marks }, members, context);
};
