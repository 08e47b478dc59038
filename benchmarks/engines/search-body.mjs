/** A question as an Elasticsearch request, and the response as an answer. */

export function toBody({ field, range, cardinality, size = 10, byKey, average, nested, hint }) {
  const terms = { field, size, ...(byKey && { order: { _key: 'asc' } }), ...(hint && { execution_hint: hint }) };
  const inner = average ? { avg: { field: average } } : nested && { terms: { field: nested } };
  return {
    size: 0,
    track_total_hits: false,
    ...(range && { query: { range: { [range.field]: { gte: range.from, lt: range.to } } } }),
    aggs: { outer: cardinality ? { cardinality: { field } } : { terms, ...(inner && { aggs: { inner } }) } },
  };
}

function read({ buckets, value }) {
  return buckets?.map(({ key, doc_count, inner }) => [key, doc_count, ...(inner ? [read(inner)] : [])]) ?? value;
}

export function toAnswer(response) {
  return read(response.aggregations.outer);
}
