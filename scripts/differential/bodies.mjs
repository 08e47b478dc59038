// Random search bodies for the indices of worlds.mjs. Each asks for an order that leaves the engines no choice.

import { WORDS } from './worlds.mjs';

const KEYWORDS = ['tag', 'kind', 'text.raw'];
const TEXTS = ['text', 'title'];
const NUMBERS = ['count', 'price'];
const ZONES = ['Europe/Berlin', '+05:30', 'America/New_York'];
const MINIMUMS = [1, 2, -1, '50%', '2<75%'];
/** So that OpenSearch's counts are exact too. */
const EXACT = { shard_size: 1000 };

export function bodyMaker({ below, pick, chance, some, options, values }, isScored) {
  const valueFor = (field) => (TEXTS.includes(field) ? pick(WORDS) : (values[field] ?? values.title)());
  const one = (makers) => {
    const [kind, make] = pick(Object.entries(makers));
    return { [kind]: make() };
  };
  const on = (fields, make) => {
    const field = pick(fields);
    return { [field]: make(field) };
  };
  const date = () => pick([values.at(), values.at().slice(0, 10), `${values.at()}||${pick(['/d', '-1h/h', '+1M/M'])}`]);
  const bounds = (field) =>
    options(
      Object.fromEntries(
        [pick(['gt', 'gte']), pick(['lt', 'lte'])].map((key) => [key, field === 'at' ? date : () => valueFor(field)]),
      ),
      0.7,
    );
  const fields = () =>
    [...new Set(some(1, 3, () => pick([...TEXTS, ...KEYWORDS])))].map((name) => (chance(0.2) ? `${name}^2` : name));
  const operator = ['and', 'or'];

  const classic = (depth = 0) =>
    some(1, 3, (_, index) => {
      const word = pick(WORDS);
      const operand = pick([
        word,
        word,
        word,
        `"${values.title()}"`,
        `${word.slice(0, 2)}*`,
        `${word}~1`,
        `text:${word}`,
        `tag:${pick(['a', 'AB', 'a*', '?b'])}`,
        `count:[${values.count()} TO *]`,
        `price:<${below(20)}`,
        '_exists_:tag',
        depth < 1 ? `${pick(['', 'title:'])}(${depth < 1 ? simpleWords() : ''})` : word,
      ]);
      return `${index > 0 ? pick(['', '', 'AND ', 'OR ']) : ''}${pick(['', '', '', '', '+', '-', 'NOT '])}${operand}`;
    }).join(' ');
  const simpleWords = () => some(1, 3, () => pick(WORDS)).join(pick([' ', ' OR ', ' AND ']));
  const simple = () =>
    some(
      1,
      6,
      () => pick([pick(WORDS), pick(WORDS), 'qu*', 'fax~1', '"', '+', '|', '-', '(', ')']) + pick([' ', ' ', '']),
    ).join('');

  const leaves = {
    term: () => on([...KEYWORDS, ...TEXTS, ...NUMBERS, 'at', 'done', 'host'], valueFor),
    terms: () => on([...KEYWORDS, ...TEXTS, ...NUMBERS, 'host'], (field) => some(0, 4, () => valueFor(field))),
    range: () =>
      on(['tag', ...NUMBERS, 'at', 'host'], (field) => ({
        ...bounds(field),
        ...(field === 'at' && options({ time_zone: ZONES })),
      })),
    exists: () => ({ field: pick([...KEYWORDS, ...TEXTS, ...NUMBERS, 'at', 'none']) }),
    ids: () => ({ values: some(1, 5, () => `${below(40)}`) }),
    prefix: () =>
      on([...KEYWORDS, ...TEXTS], (field) => ({
        value: valueFor(field).slice(0, 1 + below(3)) || 'a',
        ...options({ case_insensitive: [true] }),
      })),
    wildcard: () => on([...KEYWORDS, ...TEXTS], () => pick(['*o*', 'a?', 'A*', 'Qu*k', '?'])),
    regexp: () => on([...KEYWORDS, ...TEXTS], () => pick(['a.*', '[a-f]+o.', 'r(ed|uns)', '.{2}'])),
    fuzzy: () =>
      on(TEXTS, () => ({
        value: pick(['fax', 'quikc', 'rnus', 'browns']),
        ...options({ fuzziness: [1, 2], prefix_length: [1] }),
      })),
    match: () =>
      on([...TEXTS, ...TEXTS, 'tag'], () => ({
        query: values.title(),
        ...options({ operator, minimum_should_match: MINIMUMS, zero_terms_query: ['all'], boost: [2] }, 0.2),
      })),
    script: () => ({ script: `doc['serial'].value % ${2 + below(3)} == 1 || doc['count'].size() > 1` }),
    match_phrase: () => on(TEXTS, () => ({ query: values.title(), ...options({ slop: [1, 2] }) })),
    match_phrase_prefix: () => on(TEXTS, () => `${pick(WORDS)} ${pick(['qu', 'f', 'r'])}`),
    match_bool_prefix: () =>
      on(TEXTS, () => ({ query: `${pick(WORDS)} ${pick(['qu', 'f', 'r'])}`, ...options({ operator }) })),
    multi_match: () => ({
      query: values.title(),
      fields: fields(),
      type: pick(['best_fields', 'most_fields', 'phrase', ...(isScored ? [] : ['cross_fields'])]),
      ...options({ operator, tie_breaker: [0.3], minimum_should_match: MINIMUMS }),
    }),
    query_string: () => ({
      query: classic(),
      fields: fields(),
      ...options({ default_operator: operator, minimum_should_match: MINIMUMS, analyze_wildcard: [true] }, 0.2),
    }),
    simple_query_string: () => ({
      query: simple(),
      fields: fields(),
      ...options({ default_operator: operator, minimum_should_match: MINIMUMS }, 0.2),
    }),
    nested: () => ({
      path: 'parts',
      query: { bool: clauses(partQuery) },
      ...options({ score_mode: ['sum', 'max', 'min', 'none'] }),
    }),
  };
  const partQuery = () =>
    one({
      term: () => on(['parts.name', 'parts.size'], valueFor),
      range: () => on(['parts.size'], bounds),
      exists: () => ({ field: 'parts.name' }),
    });
  const clauses = (make) => ({
    ...options(
      Object.fromEntries(
        ['must', 'filter', 'should', 'must_not'].map((key) => [key, () => some(1, key === 'should' ? 3 : 2, make)]),
      ),
      0.4,
    ),
    ...options({ minimum_should_match: MINIMUMS }, 0.15),
  });
  const scoreFunction = () => ({
    weight: 1 + below(3),
    ...options({ filter: () => query(2) }, 0.5),
    ...(chance(0.6) &&
      one({
        field_value_factor: () => ({ field: 'count', missing: 1, modifier: 'square' }),
        [pick(['gauss', 'exp', 'linear'])]: () =>
          pick([{ price: { origin: 5, scale: 9 } }, { at: { origin: values.at(), scale: '50d' } }]),
      })),
  });
  function query(depth = 0) {
    if (depth >= 2 || chance(0.6)) return one(leaves);
    const inner = () => query(depth + 1);
    if (chance(0.6)) return { bool: clauses(inner) };
    return one({
      dis_max: () => ({ queries: some(1, 3, inner), ...options({ tie_breaker: [0.5] }) }),
      constant_score: () => ({ filter: inner(), boost: 3 }),
      boosting: () => ({ positive: inner(), negative: inner(), negative_boost: 0.25 }),
      function_score: () => ({
        query: inner(),
        functions: some(1, 3, scoreFunction),
        ...options(
          {
            score_mode: ['sum', 'avg', 'first', 'max', 'min'],
            boost_mode: ['replace', 'sum', 'avg', 'max', 'min'],
            max_boost: [2],
          },
          0.5,
        ),
      }),
    });
  }

  const ofField = (names) => {
    const field = pick(names);
    return { field, ...options({ missing: () => valueFor(field) }, 0.15) };
  };
  const metric = (numbers, keywords) =>
    one({
      [pick(['min', 'max', 'sum', 'avg'])]: () => ofField(numbers),
      [pick(['stats', 'extended_stats'])]: () => ofField(numbers),
      [pick(['value_count', 'cardinality'])]: () => ofField([...numbers, ...keywords]),
    });
  const dateInterval = () => ({
    field: 'at',
    ...pick([{ calendar_interval: pick(['1h', '1d', '1w', '1M', '1q']) }, { fixed_interval: pick(['90m', '36h']) }]),
    ...options({ time_zone: ZONES }, 0.5),
  });
  const direction = ['asc', 'desc'];
  const bucketing = (depth) =>
    one({
      terms: () => ({
        ...ofField([...KEYWORDS, ...NUMBERS, 'done', 'host', 'at']),
        ...EXACT,
        ...options({ size: [1, 3], order: () => ({ [pick(['_key', '_count'])]: pick(direction) }) }, 0.4),
      }),
      multi_terms: () => ({ terms: [{ field: 'kind' }, ofField(['tag', 'count', 'done'])], ...EXACT, size: 4 }),
      // Below other buckets, OpenSearch mixes up the sub-aggregations of rare terms.
      ...(isScored && depth === 0 && { rare_terms: () => ({ field: pick(['tag', 'text.raw']), max_doc_count: 2 }) }),
      histogram: () => ({
        ...ofField(NUMBERS),
        interval: pick([2.5, 5, 8]),
        ...options({ offset: [1], min_doc_count: [1, 2], extended_bounds: [{ min: -10, max: 30 }], keyed: [true] }),
      }),
      date_histogram: () => ({
        ...dateInterval(),
        min_doc_count: 1,
        ...options({ offset: ['+2h'], format: ['yyyy-MM-dd HH:mm'] }),
      }),
      range: () => ({
        ...ofField(NUMBERS),
        ranges: some(1, 3, () => options({ from: () => below(8), to: () => 8 + below(8) }, 0.7)),
      }),
      date_range: () => ({ field: 'at', ranges: [{ to: date() }, { from: date() }], ...options({ time_zone: ZONES }) }),
      filter: () => query(2),
      filters: () => ({ filters: { p: query(2), q: query(2) }, ...options({ other_bucket: [true] }) }),
      missing: () => ({ field: pick([...KEYWORDS, ...NUMBERS]) }),
      // In an empty bucket, OpenSearch lists no ranges of addresses.
      ...(depth === 0 && {
        ip_range: () => ({ field: 'host', ranges: [{ mask: '10.0.0.0/24' }, { from: values.host() }] }),
      }),
      adjacency_matrix: () => ({ filters: { p: query(2), q: query(2) } }),
    });
  // OpenSearch counts a document twice if two of its numbers have one key in a source, so these fields have one number.
  const source = () => {
    const [[kind, body]] = Object.entries(
      one({
        terms: () => ({ field: pick(['tag', 'kind', 'serial', 'host']) }),
        histogram: () => ({ field: 'serial', interval: 5 }),
        date_histogram: () => ({ ...dateInterval(), field: 'sent' }),
      }),
    );
    return { [kind]: { ...body, ...options({ order: direction, missing_bucket: [true] }) } };
  };
  const pipelines = () => ({
    histogram: { field: 'count', interval: 4 },
    aggs: {
      m: { [pick(['sum', 'avg', 'max'])]: { field: 'price' } },
      p: one({
        [pick(['derivative', 'serial_diff'])]: () => ({
          buckets_path: pick(['m', '_count']),
          ...options({ gap_policy: ['insert_zeros'] }),
        }),
        cumulative_sum: () => ({ buckets_path: 'm' }),
        moving_fn: () => ({
          buckets_path: 'm',
          window: 2,
          script: `MovingFunctions.${pick(['max', 'sum', 'unweightedAvg'])}(values)`,
          ...options({ shift: [1], gap_policy: ['insert_zeros'] }),
        }),
        bucket_script: () => ({ buckets_path: { m: 'm', n: '_count' }, script: 'params.m * 2 + params.n' }),
        bucket_selector: () => ({ buckets_path: { m: 'm' }, script: 'params.m > 6' }),
      }),
    },
  });
  const byMetric = () => ({
    terms: {
      field: pick(KEYWORDS),
      size: 3,
      ...EXACT,
      order: { [pick(['m.max', 'm.sum', 'm.count'])]: pick(direction) },
    },
    aggs: {
      m: { stats: { field: 'serial' } },
      top: { top_hits: { size: 2, sort: [sortKey(), 'serial'], _source: ['kind'] } },
    },
  });
  const days = () => ({
    date_histogram: {
      field: 'at',
      calendar_interval: pick(['1d', '1w']),
      ...options({
        time_zone: ZONES,
        order: [{ _count: 'desc' }],
        hard_bounds: [{ min: '2024-10-27', max: '2024-11-02' }],
      }),
    },
  });
  const ofParts = () => ({
    nested: { path: 'parts' },
    aggs: {
      n: {
        terms: { field: 'parts.name', ...EXACT },
        aggs: {
          m: metric(['parts.size'], ['parts.name']),
          up: { reverse_nested: {}, aggs: { m: metric(NUMBERS, KEYWORDS) } },
        },
      },
    },
  });
  function aggregation(depth = 0) {
    if (depth >= 2 || chance(0.25 + 0.3 * depth)) return metric(NUMBERS, KEYWORDS);
    if (chance(0.3)) return pick([pipelines, ofParts, byMetric, days])();
    const own =
      depth === 0 && chance(0.12)
        ? { composite: { size: 6, sources: some(1, 2, (_, index) => ({ [`s${index}`]: source() })) } }
        : bucketing(depth);
    return { ...own, ...options({ aggs: () => ({ inner: aggregation(depth + 1) }) }, 0.5) };
  }

  const sortKey = () =>
    on(['tag', 'kind', 'count', 'at', 'done', 'host'], (field) => ({
      order: pick(direction),
      ...options({ missing: ['_first'], mode: ['min', 'max'] }),
      ...(field === 'count' && { numeric_type: 'long' }),
    }));
  return () => {
    const base = { query: chance(0.85) ? query() : undefined, _source: false };
    if (chance(0.05))
      return {
        query: { [pick(['match', 'match_phrase'])]: { title: values.title() } },
        sort: ['serial'],
        highlight: { fields: { title: options({ number_of_fragments: [0] }, 0.5) } },
      };
    if (chance(0.05))
      return {
        ...base,
        sort: [{ at: pick(direction) }, 'kind', 'serial'],
        search_after: [Date.parse(values.at()), values.kind(), 9],
      };
    if (chance(0.4)) return { ...base, size: 0, aggs: { outer: aggregation() } };
    if (isScored && chance(0.7)) return { ...base, size: 100, sort: ['serial'], track_scores: true };
    return {
      ...base,
      sort: [...some(0, 2, sortKey), 'serial'],
      ...options(
        {
          from: [2],
          size: [3, 30],
          post_filter: () => query(2),
          collapse: [{ field: 'kind' }],
          fields: [['t*', 'at', 'done', 'count', 'host']],
          docvalue_fields: [['tag', 'count', 'at', 'host']],
          _source: [true, ['t*'], { excludes: ['parts.name'] }],
        },
        0.15,
      ),
    };
  };
}
