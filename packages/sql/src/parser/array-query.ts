import type { Name, Node, Ordering, Query, SelectItem } from '../ast.ts';
import type { Span } from '../source.ts';
import { callNode } from './call.ts';

/**
 * `ARRAY(query)` is the aggregate `list` over the query's one column, in the query's order.
 *
 *   ARRAY(SELECT a FROM t ORDER BY b)   =>   (SELECT coalesce(list(c1 ORDER BY c2), []) FROM (SELECT a, b ...) AS q(c1, c2))
 */
export function arrayOfQuery(query: Query, span: Span): Node {
  const named = (index: number): Name => ({ text: `array column ${index + 1}`, ...span });
  const column = (index: number): Node => ({ kind: 'column', name: named(index), ...span });
  const item = (value: Node): SelectItem => ({ kind: 'item', value, ...span });
  const keys: Node[] = [];
  let orderBy: Ordering[] | undefined;
  const withKeys = (inner: Query): Query => {
    if (inner.kind === 'with') return { ...inner, query: withKeys(inner.query) };
    if (inner.kind !== 'select') return inner;
    const [only] = inner.items;
    const isOwn = (key: Node): boolean =>
      key.kind === 'number' ||
      (key.kind === 'column' && only.kind === 'item' && key.name.text.toLowerCase() === only.alias?.text.toLowerCase());
    orderBy = inner.orderBy?.map(({ key, ...direction }) => ({
      key: key === 'all' || inner.distinct || isOwn(key) ? column(0) : column(keys.push(key)),
      ...direction,
    }));
    return { ...inner, items: [...inner.items, ...keys.map(item)] };
  };
  const from = { kind: 'subquery', query: withKeys(query), alias: { text: 'array rows', ...span } } as const;
  const columnAliases = [undefined, ...keys].map((_, index) => named(index));
  const list = { ...callNode('list', [column(0)], span), orderBy };
  const whole = callNode('coalesce', [list, { kind: 'array', items: [], ...span }], span);
  return {
    kind: 'subquery',
    query: {
      kind: 'select',
      items: [item(whole)],
      from: { ...from, columnAliases, width: columnAliases.length },
      ...span,
    },
    ...span,
  };
}
