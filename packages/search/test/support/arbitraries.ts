/** Random rows and search bodies over one table. Values come from small pools, so that they collide and tie. */

import fc from 'fast-check';

const text = fc.oneof(
  { weight: 2, arbitrary: fc.constantFrom('', 'a', 'ab', 'b', 'B', 'é', '～', '😀') },
  { weight: 1, arbitrary: fc.string({ unit: fc.constantFrom('a', 'b', '0', '\0', '～', '😀'), maxLength: 4 }) },
);
const integer = fc.oneof(fc.integer({ min: -2, max: 5 }), fc.constantFrom(-(2 ** 31), 300, 70_000, 2 ** 31 - 1));

/**
 * Each column's type and values. A `rough` column's sums or averages are rounded, so nothing is ordered by them:
 * two buckets that nearly tie could fall either way.
 */
export const COLUMNS = {
  word: { type: 'VARCHAR', value: text },
  uuid: {
    type: 'VARCHAR',
    value: fc.nat(40).map((n) => `${(n * 0x6000001).toString(16).padStart(8, '0')}-0000-4000-8000-00000000000a`),
  },
  tags: { type: 'VARCHAR', isArray: true, value: text },
  num: { type: 'INTEGER', value: integer },
  nums: { type: 'INTEGER', isArray: true, value: integer },
  big: {
    type: 'BIGINT',
    rough: true,
    value: fc.constantFrom(0n, 7n, 2n ** 53n, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 40n)),
  },
  real: { type: 'DOUBLE', rough: true, value: fc.integer({ min: -5, max: 20 }).map((tenths) => tenths / 10) },
  flag: { type: 'BOOLEAN', value: fc.boolean() },
  at: { type: 'TIMESTAMP', value: fc.constantFrom(-1, 0, 1, 86_400_000, 1_709_164_800_000).map((ms) => new Date(ms)) },
};

const names = Object.keys(COLUMNS);
const isText = (name) => COLUMNS[name].type === 'VARCHAR';
const forField = (fields, make) => fc.oneof(...fields.map((field) => make(field, COLUMNS[field].value)));
const rarely = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, arbitrary);
const orNull = (arbitrary) => fc.option(arbitrary, { freq: 6 });
const few = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength });

export const row = fc.record(
  Object.fromEntries(
    Object.entries(COLUMNS).map(([name, { value, isArray }]) => [
      name,
      orNull(isArray ? few(orNull(value), 4) : value),
    ]),
  ),
  { noNullPrototype: true },
);

const leaf = fc.oneof(
  forField(names, (field, value) => value.map((wanted) => ({ term: { [field]: wanted } }))),
  forField(names, (field, value) => few(value, 6).map((wanted) => ({ terms: { [field]: wanted } }))),
  forField(names, (field, value) =>
    fc
      .tuple(fc.constantFrom(['gt'], ['lte'], ['gte', 'lt'], ['gt', 'lte']), value, value)
      .map(([bounds, ...limits]) => ({
        range: { [field]: Object.fromEntries(bounds.map((bound, end) => [bound, limits[end]])) },
      })),
  ),
  forField(names.filter(isText), (field) => text.map((start) => ({ prefix: { [field]: start } }))),
  fc.constantFrom(...names).map((field) => ({ exists: { field } })),
);

function query(depth) {
  if (depth === 0) return leaf;
  const inner = query(depth - 1);
  const clauses = { filter: few(inner, 1), should: few(inner, 3), must_not: few(inner, 1) };
  return fc.oneof(
    leaf,
    fc.record({ bool: fc.record({ ...clauses, minimum_should_match: fc.constantFrom(0, 0, 1, 2) }) }),
  );
}

const metric = forField(names, (field, value) => {
  const kinds = ['value_count', 'cardinality', ...(isText(field) ? [] : ['min', 'max', 'sum', 'avg', 'stats'])];
  if (['num', 'nums', 'real'].includes(field)) kinds.push('percentiles');
  return fc.tuple(fc.constantFrom(...kinds), rarely(value)).map(([kind, missing]) => ({ [kind]: { field, missing } }));
});

/** The paths by which buckets with these sub-aggregations can be ordered. */
function orderPaths(aggs) {
  const paths = Object.entries(aggs).flatMap(([name, { aggs: _, ...definition }]) => {
    const [[kind, { field }]] = Object.entries(definition);
    const isExact = (statistic) => !(COLUMNS[field].rough && ['sum', 'avg'].includes(statistic));
    if (kind === 'stats') return ['count', 'min', 'max', 'sum', 'avg'].filter(isExact).map((part) => `${name}.${part}`);
    return !['terms', 'percentiles'].includes(kind) && isExact(kind) ? [name] : [];
  });
  return ['_count', '_key', ...paths];
}

const termsOptions = forField([...names, 'word', 'tags'], (field, value) => {
  const listed = isText(field)
    ? fc.oneof(few(value, 8), fc.constantFrom('a.*', '.', '[^a]*', '(a|b)+|😀'))
    : few(value, 8);
  return fc.record({
    field: fc.constant(field),
    size: fc.constantFrom(1, 2, 3, 100),
    missing: rarely(value),
    min_doc_count: rarely(fc.constantFrom(0, 0, 2, 3)),
    include: rarely(listed),
    exclude: rarely(listed),
  });
});

const criteria = few(fc.tuple(fc.nat(), fc.constantFrom('asc', 'desc')), 2);

function terms(depth) {
  const inner = depth === 0 ? metric : fc.oneof(metric, terms(depth - 1));
  return fc.tuple(termsOptions, few(inner, 3).map(named), criteria).map(([options, aggs, picks]) => {
    const paths = orderPaths(aggs);
    const order = picks.map(([pick, direction]) => ({ [paths[pick % paths.length]]: direction }));
    return { terms: { ...options, order: order.length > 0 ? order : undefined }, aggs };
  });
}

function named(aggregations) {
  return Object.fromEntries(aggregations.map((aggregation, index) => [`a${index}`, aggregation]));
}

export const body = fc.record({
  size: fc.constant(0),
  query: fc.oneof(fc.constant({ match_all: {} }), query(2)),
  aggs: fc.tuple(terms(2), few(metric, 2)).map((aggregations) => named(aggregations.flat())),
});
