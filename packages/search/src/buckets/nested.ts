/** `nested` makes a bucket of a document's objects, and `reverse_nested` one of the documents or objects around them. */

import { FALSE } from '@ordinaldb/exec';
import type { AggregationCompiler, Bucketing, Named } from '../aggregations/aggregation.ts';
import { collect } from '../aggregations/collect.ts';
import type { Scope } from '../aggregations/scope.ts';
import { unknownPath } from '../queries/nested.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';

/** The context of the sub-aggregations. */
export function insideNested(body: Json, context: Context): Context {
  const path = body.required('path', body.members(['path']).path);
  const mapping = context.mapping.inside(path.string());
  const isObject = context.tables.indices.some(({ meta }) => meta.objects.some(({ name }) => name === path.string()));
  if (!mapping && isObject) throw unknownPath(path);
  return mapping ? context.with(mapping) : context;
}

export function outsideNested(body: Json, context: Context): Context {
  const { path } = body.members(['path']);
  const { levels } = context.mapping;
  if (levels.length === 0) throw body.refuse('reverse_nested must be inside a nested aggregation.', 'BAD_VALUE');
  const count = path ? levels.findIndex((level) => level.path === path.string()) + 1 : 0;
  if (path && count === 0) throw unknownPath(path);
  return context.with(context.mapping.above(count));
}

function ofOtherRows(reshape: (scope: Scope) => Promise<Scope>, children: readonly Named[]): Bucketing {
  return {
    kind: 'bucketing',
    makes: 'bucket',
    async results(scope) {
      const inner = await reshape(scope);
      await collect(inner, children);
      return inner.buckets.map(({ response }) => response);
    },
  };
}

const responseOf = (count: number): object => ({ doc_count: count });

/** A path that no index has gives no objects. */
export const nested: AggregationCompiler = (_body, outer, children, { mapping }) =>
  ofOtherRows(
    (scope) =>
      mapping === outer.mapping
        ? scope.narrowed(FALSE, responseOf)
        : scope.unnested(mapping.levels.slice(outer.mapping.levels.length)).counted(responseOf),
    children,
  );

export const reverseNested: AggregationCompiler = (_body, { tables }, children, { mapping }) => ({
  ...ofOtherRows(
    (scope) => scope.distinctBy([tables.document, ...mapping.levels.map(({ object }) => object)]).counted(responseOf),
    children,
  ),
  document: mapping.levels.length === 0 ? tables.document : undefined,
});
