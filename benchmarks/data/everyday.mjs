/** The tables and questions of the db-benchmark (H2O.ai, DuckDB Labs), made anew, and the events of a product with questions about them. */
import { pick, skewed, uniform } from '../support/sql-tables.mjs';

const ROW_COUNT = 5_000_000;
const START = "TIMESTAMP '2024-03-01 00:00:00'";
const DAYS = 60;

const label = (number, width) => `'id' || lpad((${number})::VARCHAR, ${width}, '0')`;
const measure = (seed) => `${uniform(seed, 100_000_000)} / 1000000`;

function groupTable(rowCount) {
  const many = Math.ceil(rowCount / 100);
  return {
    from: `range(${rowCount}) r(i)`,
    columns: [
      ['id1', 'VARCHAR', label(uniform(1, 100), 3)],
      ['id2', 'VARCHAR', label(uniform(2, 100), 3)],
      ['id3', 'VARCHAR', label(uniform(3, many), 10)],
      ['id4', 'INTEGER', `1 + ${uniform(4, 100)}`],
      ['id5', 'INTEGER', `1 + ${uniform(5, 100)}`],
      ['id6', 'INTEGER', `1 + ${uniform(6, many)}`],
      ['v1', 'INTEGER', `1 + ${uniform(7, 5)}`],
      ['v2', 'INTEGER', `1 + ${uniform(8, 15)}`],
      ['v3', 'DOUBLE', measure(9)],
    ],
  };
}

/** A tenth of each side's keys have no match. The last key of `small`, `medium` and `big` is unique. */
function joinTables(rowCount) {
  const sizes = [10, Math.ceil(rowCount / 1000), rowCount];
  const keysOf = (keys) => [
    ...keys.map((key, level) => [`id${level + 1}`, 'INTEGER', key]),
    ...keys.map((key, level) => [`id${level + 4}`, 'VARCHAR', `'id' || (${key})::VARCHAR`]),
  ];
  const shuffled = (level, step) => `(i * ${step} % ${sizes[level]})`;
  const right = (level) => ({
    from: `range(${sizes[level]}) r(i)`,
    columns: [
      ...keysOf([
        ...sizes.slice(0, level).map((size, seed) => uniform(seed + 20, size)),
        `${shuffled(level, 7919)} + ${Math.floor(sizes[level] / 10)}`,
      ]),
      ['v2', 'DOUBLE', measure(23)],
    ],
  });
  return {
    x: {
      from: `range(${rowCount}) r(i)`,
      columns: [
        ...keysOf([uniform(10, sizes[0]), uniform(11, sizes[1]), shuffled(2, 104729)]),
        ['v1', 'DOUBLE', measure(12)],
      ],
    },
    small: right(0),
    medium: right(1),
    big: right(2),
  };
}

const COUNTRIES = 'US DE GB FR IN BR JP CA AU NL ES IT SE PL MX KR CH NO DK FI'.split(' ');
const EVENTS = ['view', 'click', 'search', 'signup', 'cart', 'checkout', 'purchase', 'share'];

function productTables(rowCount) {
  const userCount = Math.ceil(rowCount / 50);
  const page = skewed(31, Math.ceil(rowCount / 25));
  const plan = (seed) => pick(['free', 'pro', 'team', 'enterprise'], skewed(seed, 4));
  return {
    events: {
      from: `(SELECT i, ${page} AS page, ${uniform(30, userCount)} AS visitor FROM range(${rowCount}) r(i))`,
      columns: [
        ['id', 'BIGINT', 'i'],
        ['ts', 'TIMESTAMP', `${START} + to_milliseconds(i * ${DAYS * 86_400_000} // ${rowCount})`],
        ['user_id', 'INTEGER', 'visitor'],
        ['event', 'VARCHAR', pick(EVENTS, skewed(32, EVENTS.length))],
        ['country', 'VARCHAR', pick(COUNTRIES, '(hash(visitor) % 1000)::BIGINT')],
        ['device', 'VARCHAR', pick(['desktop', 'phone', 'tablet'], skewed(33, 3))],
        [
          'url',
          'VARCHAR',
          `'https://www' || page % 20 || '.Example.com/' || ${pick(['blog', 'docs', 'shop', 'help'], 'page')} || '/' || left(md5(page::VARCHAR), 12) || '?utm_source=' || ${pick(['mail', 'ads', 'social%20media'], 'page')}`,
        ],
        [
          'query',
          'VARCHAR',
          `' ' || left(md5(${uniform(34, rowCount)}::VARCHAR), 6) || ' Shoes ' || ${uniform(35, 50)}`,
        ],
        [
          'props',
          'VARCHAR',
          `'{"plan":"' || ${plan(36)} || '","seats":' || ${uniform(37, 50)} || ',"trace":"' || left(md5(i::VARCHAR), 8) || '","geo":{"city":"c' || ${uniform(38, 300)} || '"}}'`,
        ],
        ['tags', 'VARCHAR[]', `list_transform(range(${uniform(39, 4)}), lambda n: 'tag' || hash(i + n) % 30)`],
        ['price', 'DECIMAL(10,2)', `${skewed(40, 50_000)} / 100`],
        ['latency', 'DOUBLE', `1 + ${skewed(41, 5_000_000)} / 1000`],
        ['lat', 'DOUBLE', `${uniform(42, 1_200_000)} / 10000 - 60`],
        ['lon', 'DOUBLE', `${uniform(43, 3_600_000)} / 10000 - 180`],
      ],
    },
    users: {
      from: `range(${userCount}) r(i)`,
      columns: [
        ['user_id', 'INTEGER', 'i'],
        ['signed_up', 'DATE', `DATE '2024-01-01' + ${uniform(44, 90)}::INTEGER`],
        ['plan', 'VARCHAR', plan(45)],
        ['email', 'VARCHAR', `'User.' || i || '@' || ${pick(['mail.test', 'Corp.test', 'uni.test'], uniform(46, 3))}`],
      ],
    },
    bands: {
      from: 'range(2000) r(i)',
      columns: [
        ['band', 'INTEGER', 'i'],
        ['low', 'DOUBLE', 'i * 2.5'],
        ['high', 'DOUBLE', 'i * 2.5 + 2.5'],
      ],
    },
  };
}

export function everyday(scale) {
  const rowCount = Math.round(ROW_COUNT * scale);
  return {
    name: 'everyday',
    rowCount,
    tables: { g: groupTable(rowCount), ...joinTables(rowCount), ...productTables(rowCount) },
  };
}

/** Large results are summed up, so that fetching them is not what is timed. */
const summed = (measures, query) =>
  `SELECT count(*), ${measures.split(' ').map((name) => `sum(${name})`)} FROM (${query})`;
const top = (key, measures = 'count(*)', where = 'true') =>
  `SELECT ${key} AS k, ${measures} FROM events WHERE ${where} GROUP BY k ORDER BY 2 DESC, k LIMIT 20`;
const joined = (join) => summed('v1 v2', `SELECT v1, v2 FROM x ${join}`);

const SESSION_STARTS = `SELECT user_id, ts, CASE WHEN ts - lag(ts) OVER (PARTITION BY user_id ORDER BY ts) < INTERVAL 12 HOUR THEN 0 ELSE 1 END AS starts FROM events`;
const firstTime = (event) => `min(ts) FILTER (WHERE event = '${event}')`;

export const QUERIES = {
  'group: sum by id1': summed('v1', 'SELECT id1, sum(v1) AS v1 FROM g GROUP BY id1'),
  'group: sum by id1, id2': summed('v1', 'SELECT id1, id2, sum(v1) AS v1 FROM g GROUP BY id1, id2'),
  'group: sum and mean by id3': summed('v1 v3', 'SELECT id3, sum(v1) AS v1, avg(v3) AS v3 FROM g GROUP BY id3'),
  'group: means by id4': summed(
    'v1 v2 v3',
    'SELECT id4, avg(v1) AS v1, avg(v2) AS v2, avg(v3) AS v3 FROM g GROUP BY id4',
  ),
  'group: sums by id6': summed(
    'v1 v2 v3',
    'SELECT id6, sum(v1) AS v1, sum(v2) AS v2, sum(v3) AS v3 FROM g GROUP BY id6',
  ),
  'group: median and deviation by id4, id5': summed(
    'm s',
    'SELECT id4, id5, quantile_cont(v3, 0.5) AS m, stddev(v3) AS s FROM g GROUP BY id4, id5',
  ),
  'group: range by id3': summed('r', 'SELECT id3, max(v1) - min(v2) AS r FROM g GROUP BY id3'),
  'group: largest two by id6': summed(
    'v3',
    'SELECT id6, v3 FROM (SELECT id6, v3, row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC) AS n FROM g) WHERE n <= 2',
  ),
  'group: regression by id2, id4': summed('r2', 'SELECT id2, id4, pow(corr(v1, v2), 2) AS r2 FROM g GROUP BY id2, id4'),
  'group: sum and count by all keys': summed(
    'v3 n',
    'SELECT sum(v3) AS v3, count(*) AS n FROM g GROUP BY id1, id2, id3, id4, id5, id6',
  ),
  'join: small on a number': joined('JOIN small USING (id1)'),
  'join: medium on a number': joined('JOIN medium USING (id2)'),
  'join: medium, outer': joined('LEFT JOIN medium USING (id2)'),
  'join: medium on a text': joined('JOIN medium USING (id5)'),
  'join: big on a number': joined('JOIN big USING (id3)'),

  'sessions counted': `SELECT sum(starts) FROM (${SESSION_STARTS})`,
  'session lengths': summed(
    'n seconds',
    `SELECT count(*) AS n, date_diff('second', min(ts), max(ts)) AS seconds FROM (SELECT user_id, ts, sum(starts) OVER (PARTITION BY user_id ORDER BY ts) AS session FROM (${SESSION_STARTS})) GROUP BY user_id, session`,
  ),
  'funnel of three steps': `SELECT count(a), count_if(b > a), count_if(b > a AND c > b) FROM (SELECT ${firstTime('view')} AS a, ${firstTime('cart')} AS b, ${firstTime('purchase')} AS c FROM events GROUP BY user_id)`,
  'funnel within a day': `SELECT count(DISTINCT a.user_id) FROM events a JOIN events b ON a.user_id = b.user_id AND b.ts > a.ts AND b.ts < a.ts + INTERVAL 1 DAY WHERE a.event = 'checkout' AND b.event = 'purchase'`,
  'retention by week of signing up': `SELECT date_trunc('week', signed_up)::DATE::VARCHAR AS cohort, date_diff('day', signed_up, ts::DATE) // 7 AS week, count(DISTINCT user_id) FROM events JOIN users USING (user_id) GROUP BY ALL ORDER BY ALL`,
  'cohorts by first purchase': `WITH firsts AS (SELECT user_id, min(ts)::DATE AS day FROM events WHERE event = 'purchase' GROUP BY user_id) SELECT day::VARCHAR, count(DISTINCT user_id), sum(price) FROM events JOIN firsts USING (user_id) GROUP BY day ORDER BY day`,
  'daily users': 'SELECT ts::DATE::VARCHAR AS day, count(DISTINCT user_id) FROM events GROUP BY ts::DATE ORDER BY day',
  'rolling weekly users': `WITH active AS (SELECT DISTINCT ts::DATE AS day, user_id FROM events WHERE event = 'search'), days AS (SELECT DISTINCT day FROM active) SELECT days.day::VARCHAR, count(DISTINCT user_id) FROM days JOIN active ON active.day BETWEEN days.day - 6 AND days.day GROUP BY days.day ORDER BY 1`,
  'moving average of revenue': summed(
    'm',
    `SELECT avg(revenue) OVER (ORDER BY minute ROWS 59 PRECEDING) AS m FROM (SELECT date_trunc('minute', ts) AS minute, sum(price) AS revenue FROM events GROUP BY minute)`,
  ),
  'running spend of each user': summed(
    'spent',
    'SELECT sum(price) OVER (PARTITION BY user_id ORDER BY id) AS spent FROM events',
  ),
  'last event of each user':
    'SELECT last_event, count(*) FROM (SELECT arg_max(event, id) AS last_event FROM events GROUP BY user_id) GROUP BY ALL ORDER BY ALL',
  'next event after each':
    'SELECT event, following, count(*) FROM (SELECT event, lead(event) OVER (PARTITION BY user_id ORDER BY id) AS following FROM events) GROUP BY ALL ORDER BY ALL',
  'latency percentiles': 'SELECT country, event, quantile_cont(latency, 0.95) FROM events GROUP BY ALL ORDER BY ALL',
  'three percentiles by hour of the day':
    'SELECT hour(ts), quantile_disc(latency, [0.5, 0.9, 0.99]) FROM events GROUP BY 1 ORDER BY 1',
  'histogram of logarithms': top('floor(ln(latency) * 4)'),
  'histogram of prices with tax': top('round(price * 1.19)'),
  'events near a place':
    'SELECT count(*) FROM events WHERE 12742 * asin(sqrt(pow(sin(radians(lat - 52.5) / 2), 2) + cos(radians(lat)) * cos(radians(52.5)) * pow(sin(radians(lon - 13.4) / 2), 2))) < 1000',
  'bands by a range join':
    'SELECT band // 100, count(*) FROM events JOIN bands ON latency >= low AND latency < high GROUP BY 1 ORDER BY 1',
  'gaps filled by a range join': summed(
    'n',
    `SELECT count(id) AS n FROM generate_series(${START}, ${START} + INTERVAL ${DAYS} DAY, INTERVAL 1 HOUR) h(start) LEFT JOIN (SELECT id, ts FROM events WHERE event = 'share') ON ts >= start AND ts < start + INTERVAL 1 HOUR GROUP BY start`,
  ),
  'gaps filled by a bucket': summed(
    'n',
    `SELECT coalesce(n, 0) AS n FROM generate_series(${START}, ${START} + INTERVAL ${DAYS} DAY, INTERVAL 5 MINUTE) h(start) LEFT JOIN (SELECT time_bucket(INTERVAL 5 MINUTE, ts) AS start, count(*) AS n FROM events WHERE price > 400 GROUP BY 1) USING (start)`,
  ),
  'weekdays and hours': top("strftime(ts, '%a %H')"),
  'hosts by a pattern': top("regexp_extract(url, '^https?://([^/]+)', 1)"),
  'sections by splitting': top("split_part(lower(url), '/', 4)", 'count(*), avg(latency)'),
  'campaigns decoded': top("url_decode(regexp_extract(url, 'utm_source=([^&]+)', 1))", 'count(DISTINCT user_id)'),
  'paths without ids': top("regexp_replace(url, '/[0-9a-f]{12}.*', '/:id')"),
  'searches cleaned': top('left(lower(trim(query)), 3)'),
  'searches by a pattern': "SELECT count(*) FROM events WHERE regexp_matches(query, '[a-f]{3}\\d* Shoes [1-3]')",
  'searches ignoring case': "SELECT count(*), sum(price) FROM events WHERE query ILIKE '%a shoes 1%'",
  'labels of three columns': top("country || '/' || device || '/' || event", 'count(*), sum(price)'),
  'tiers by CASE': top(
    "CASE WHEN price > 100 THEN 'high' WHEN price > 10 THEN 'middle' WHEN device = 'phone' THEN 'mobile' ELSE 'low' END",
  ),
  'plans from JSON text': top("props ->> 'plan'"),
  'seats by city from JSON text': top("props ->> '$.geo.city'", "sum((props ->> 'seats')::INTEGER)"),
  'revenue by mail domain':
    "SELECT lower(split_part(email, '@', 2)) AS domain, sum(price) FROM events JOIN users USING (user_id) GROUP BY ALL ORDER BY ALL",
  'tags unnested': 'SELECT tag, count(*) FROM (SELECT unnest(tags) AS tag FROM events) GROUP BY ALL ORDER BY ALL',
  'tags through lambdas':
    "SELECT sum(len(list_filter(list_transform(tags, lambda t: upper(t)), lambda t: t LIKE '%1%'))) FROM events",
  'top three pages of each country': summed(
    'n',
    'SELECT country, count(*) AS n FROM events GROUP BY country, url QUALIFY row_number() OVER (PARTITION BY country ORDER BY n DESC) <= 3',
  ),
};
