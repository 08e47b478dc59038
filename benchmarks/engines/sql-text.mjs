/** A question as SQL for table `t`, and its rows as an answer. */

/** Up to this many terms, grouping by both fields in one pass beats finding the top terms first. */
const MAX_ONE_PASS_TERMS = 10_000;

/** `dialect` has `unnest(field)`, a source of one row a value; `countDistinct(field)`; and `pairs(key, count)`, a list. */
export function toSql({ field, range, cardinality, size = 10, byKey, average, nested }, { columns }, dialect) {
  const { type, termCount } = columns.find(({ name }) => name === field);
  const table = type.endsWith('[]') ? dialect.unnest(field) : 't';
  const filter = range ? `${range.field} >= ${range.from} AND ${range.field} < ${range.to}` : 'true';
  const source = `FROM ${table} WHERE ${filter}`;
  if (cardinality) return `SELECT ${dialect.countDistinct(field)} ${source}`;

  const top = `GROUP BY ${field} ORDER BY ${byKey ? '' : 'n DESC, '}${field} LIMIT ${size}`;
  const terms = `SELECT ${field}, count(*) AS n${average ? `, avg(${average})` : ''} ${source} ${top}`;
  if (!nested) return terms;

  const among = termCount > MAX_ONE_PASS_TERMS ? `AND ${field} IN (SELECT ${field} FROM (${terms}))` : '';
  const pairs = `SELECT ${field}, ${nested}, count(*) AS m ${source} ${among} GROUP BY ${field}, ${nested}`;
  return `SELECT ${field}, sum(m) AS n, ${dialect.pairs(nested, 'm')} FROM (${pairs}) ${top}`;
}

function toBuckets(pairs) {
  const buckets = pairs.map(Object.values).map(([key, count]) => [key, Number(count)]);
  return buckets.sort(([key, count], [otherKey, otherCount]) => otherCount - count || (key < otherKey ? -1 : 1));
}

export function toAnswer({ cardinality, nested }, rows) {
  if (cardinality) return Number(rows[0][0]);
  return rows.map(([key, count, ...inner]) => [key, Number(count), ...(nested ? inner.map(toBuckets) : inner)]);
}
