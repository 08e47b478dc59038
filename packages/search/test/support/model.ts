/** A search over plain rows, written to be obviously right: it takes one bucket at a time and filters arrays. */

const valuesOf = (row, field) => [row[field]].flat().filter((value) => value !== null);

/** As responses show it. */
function termOf(value) {
  if (typeof value === 'string') return value;
  return typeof value === 'bigint' && !Number.isSafeInteger(Number(value)) ? value : Number(value);
}

function compare(left, right) {
  if (typeof left === 'string') return Buffer.compare(Buffer.from(left), Buffer.from(right));
  return Number(left > right) - Number(left < right);
}

function termsOf(row, { field, missing }) {
  const values = valuesOf(row, field);
  return (values.length === 0 && missing !== undefined ? [missing] : values).map(termOf);
}

const BOUNDS = { gt: [1], gte: [0, 1], lt: [-1], lte: [-1, 0] };

function matches(row, query) {
  const [[kind, body]] = Object.entries(query);
  if (kind === 'match_all') return true;
  if (kind === 'exists') return valuesOf(row, body.field).length > 0;
  if (kind === 'bool') {
    const count = (clauses) => clauses.filter((clause) => matches(row, clause)).length;
    const { filter, should, must_not: mustNot, minimum_should_match: minimum } = body;
    if (filter.length + should.length === 0) return count(mustNot) === 0;
    const needed = Math.max(minimum, filter.length === 0 ? 1 : 0);
    return count(filter) === filter.length && count(mustNot) === 0 && count(should) >= needed;
  }
  const [[field, wanted]] = Object.entries(body);
  return termsOf(row, { field }).some((term) => {
    if (kind === 'prefix') return term.startsWith(wanted);
    if (kind !== 'range') return [wanted].flat().some((value) => compare(term, termOf(value)) === 0);
    return Object.entries(wanted).every(([bound, limit]) => BOUNDS[bound].includes(compare(term, termOf(limit))));
  });
}

function label(name, field, value) {
  if (value === null || !['at', 'flag'].includes(field)) return {};
  return { [`${name}_as_string`]: field === 'at' ? new Date(value).toISOString() : String(value !== 0) };
}

/** The first value that is past that share of them, as OpenSearch gives it. */
function percentiles(sorted) {
  const ofPercent = (percent) => sorted[Math.floor((sorted.length * percent) / 100)] ?? null;
  return Object.fromEntries([1, 5, 25, 50, 75, 95, 99].map((percent) => [`${percent}.0`, ofPercent(percent)]));
}

function metric(kind, options, rows) {
  const once = (terms) => (typeof terms[0] === 'string' ? [...new Set(terms)] : terms);
  const terms = rows.flatMap((row) => once(termsOf(row, options)));
  if (kind === 'value_count') return { value: terms.length };
  if (kind === 'cardinality') return { value: new Set(terms).size };

  const numbers = terms.map(Number);
  if (kind === 'percentiles') return { values: percentiles(numbers.toSorted(compare)) };
  const isWhole = numbers.every(Number.isInteger);
  const sum = Number(isWhole ? terms.reduce((a, b) => a + BigInt(b), 0n) : numbers.reduce((a, b) => a + b, 0));
  const some = (value) => (terms.length > 0 ? value : null);
  const all = { min: some(Math.min(...numbers)), max: some(Math.max(...numbers)), avg: some(sum / terms.length), sum };
  if (kind !== 'stats') return { value: all[kind], ...label('value', options.field, all[kind]) };
  const labels = Object.entries(all).map(([name, value]) => label(name, options.field, some(value)));
  const spelled = labels
    .flatMap(Object.entries)
    .map(([key, text]) => [key, options.field === 'flag' ? text === 'true' : text]);
  return { count: terms.length, ...all, ...Object.fromEntries(spelled) };
}

function compareBuckets(left, right, order, aggs) {
  for (const [path, direction] of [...order, { _key: 'asc' }].flatMap(Object.entries)) {
    const [name, member = 'value'] = path.split('.');
    const rankOf = (bucket) => {
      if (path === '_key' || path === '_count') return path === '_key' ? bucket.key : bucket.doc_count;
      const statistic = member === 'value' ? Object.keys(aggs[name])[0] : member;
      const isLeast = statistic === 'max' || (statistic === 'avg' && direction === 'desc');
      return bucket[name][member] ?? (isLeast ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY);
    };
    const sign = compare(rankOf(left), rankOf(right));
    if (sign !== 0) return direction === 'asc' ? sign : -sign;
  }
  return 0;
}

function isListed(term, list) {
  return typeof list === 'string' ? new RegExp(`^(?:${list})$`, 'su').test(term) : list.map(termOf).includes(term);
}

function terms(options, aggs, rows, table) {
  const { field, missing, include, exclude, size, order = [{ _count: 'desc' }], min_doc_count: least = 1 } = options;
  const known = table.flatMap((row) => termsOf(row, options));
  const buckets = [...new Set(typeof missing === 'string' ? [...known, missing] : known)]
    .filter((key) => (!include || isListed(key, include)) && !(exclude && isListed(key, exclude)))
    .map((key) => ({ key, inside: rows.filter((row) => termsOf(row, options).includes(key)) }))
    .filter(({ inside }) => inside.length >= least)
    .map(({ key, inside }) => ({
      key,
      ...label('key', field, key),
      doc_count: inside.length,
      ...aggregate(aggs, inside, table),
    }))
    .sort((left, right) => compareBuckets(left, right, order, aggs));
  const others = buckets.slice(size).reduce((count, bucket) => count + bucket.doc_count, 0);
  return { doc_count_error_upper_bound: 0, sum_other_doc_count: others, buckets: buckets.slice(0, size) };
}

function aggregate(aggregations, rows, table) {
  const results = Object.entries(aggregations).map(([name, { aggs = {}, ...definition }]) => {
    const [[kind, options]] = Object.entries(definition);
    return [name, kind === 'terms' ? terms(options, aggs, rows, table) : metric(kind, options, rows)];
  });
  return Object.fromEntries(results);
}

/** The field named `at` holds dates, and `flag` booleans. */
export function modelSearch(table, { query, aggs }) {
  const rows = table.filter((row) => matches(row, query));
  return {
    timed_out: false,
    hits: { total: { value: rows.length, relation: 'eq' }, max_score: null, hits: [] },
    aggregations: aggregate(aggs, rows, table),
  };
}
