/** A month of a web server's log, which DuckDB writes as Parquet from hashes of the row number, and questions about it. */
import { join } from 'node:path';
import { connect } from '../engines/duckdb.mjs';
import { kept } from '../support/cache.mjs';

const ROW_COUNT = 20_000_000;
const START = "TIMESTAMP '2024-03-01 00:00:00'";

const uniform = (seed, count) => `(hash(i * 64 + ${seed}) % ${count})::BIGINT`;
/** A rank below `count`, by Zipf's law with exponent 1. */
const skewed = (seed, count) => `(floor(pow(${count + 1}, ${uniform(seed, 2 ** 30)} / ${2 ** 30})) - 1)::BIGINT`;
const pick = (words, rank) =>
  `[${words.split(' ').map((word) => `'${word}'`)}][1 + ${rank} % ${words.split(' ').length}]`;
const word = (rank, length) => `left(md5(${rank}::VARCHAR), ${length})`;

function columnsOf(rowCount) {
  const [users, pages, phrases] = [10, 20, 40].map((rowsEach) => Math.ceil(rowCount / rowsEach));
  const ranks = {
    visitor: skewed(1, users),
    page: skewed(2, pages),
    browser: skewed(3, 2000),
    search: skewed(4, phrases),
  };
  const section = pick('news shop video search blog help docs', 'page');
  const browser = pick('Chrome Safari Firefox Edge Googlebot', 'browser');
  const system = pick('Windows Android iPhone Macintosh Linux iPad', 'browser');
  const columns = [
    ['ts', 'TIMESTAMP', `${START} + to_seconds(i * ${30 * 86400} // ${rowCount} + ${uniform(5, 5)})`],
    ['user_id', 'BIGINT', `(hash(visitor) % ${2 ** 52})::BIGINT`],
    ['ip', 'INTEGER', `(hash(visitor * 2 + ${uniform(6, 2)}) % ${2 ** 31})::INTEGER`],
    ['country', 'VARCHAR', `upper(${word(`floor(pow(200, hash(visitor) % 1000 / 1000))`, 3)})`, 200],
    [
      'url',
      'VARCHAR',
      `'https://www' || page % 50 || '.example.com/' || ${section} || '/' || ${word('page', 20)}`,
      pages,
    ],
    ['agent', 'VARCHAR', `'Mozilla/5.0 (' || ${system} || ') ' || ${browser} || '/' || browser || '.0'`, 2000],
    [
      'phrase',
      'VARCHAR',
      `if(${uniform(7, 7)} = 0, ${word('search', 5)} || ' ' || ${word('(-search)', 8)}, '')`,
      phrases,
    ],
    ['method', 'VARCHAR', pick('GET POST PUT DELETE', skewed(8, 4)), 4],
    ['status', 'INTEGER', `if(${uniform(9, 10)} > 0, 200, [404, 301, 304, 500, 503][1 + ${skewed(10, 5)}])`],
    ['bytes', 'INTEGER', `(200 + ${skewed(11, 1_000_000)})::INTEGER`],
    ['latency', 'INTEGER', `(1 + ${skewed(12, 5000)})::INTEGER`],
  ];
  return { ranks, columns: columns.map(([name, type, value, termCount]) => ({ name, type, value, termCount })) };
}

export async function weblog(scale) {
  const rowCount = Math.round(ROW_COUNT * scale);
  const { ranks, columns } = columnsOf(rowCount);
  const folder = await kept(`files/weblog-${rowCount}`, async (out) => {
    const db = await connect(':memory:');
    const drawn = `SELECT i, ${Object.entries(ranks).map(([name, rank]) => `${rank} AS ${name}`)} FROM range(${rowCount}) r(i)`;
    const target = join(out, 'weblog.parquet').replaceAll("'", "''");
    await db.run(
      `COPY (SELECT ${columns.map(({ name, value }) => `${value} AS ${name}`)} FROM (${drawn})) TO '${target}'`,
    );
    db.close();
  });
  return { name: 'weblog', rowCount, columns, file: join(folder, 'weblog.parquet'), format: 'parquet' };
}

/** The ten greatest groups by the first measure, with ties broken by the keys. */
const top = (keys, measures, where = 'true') =>
  `SELECT ${keys}, ${measures} FROM t WHERE ${where} GROUP BY ${keys} ORDER BY ${measures.split(',')[0]} DESC, ${keys} LIMIT 10`;
const WEEK = "ts >= TIMESTAMP '2024-03-08 00:00:00' AND ts < TIMESTAMP '2024-03-15 00:00:00'";

/** Every engine is sent the same text. Each has one right answer, order included. */
export const QUERIES = {
  count: 'SELECT count(*) FROM t',
  'count of errors': 'SELECT count(*) FROM t WHERE status >= 400',
  'sums and averages': 'SELECT sum(bytes), count(*), avg(latency) FROM t',
  'sum of a product': 'SELECT sum(bytes::BIGINT * latency) FROM t WHERE status = 200',
  'first and last time': 'SELECT min(ts), max(ts) FROM t',
  'distinct users': 'SELECT count(DISTINCT user_id) FROM t',
  'distinct phrases': 'SELECT count(DISTINCT phrase) FROM t',
  'distinct URLs of a week': `SELECT count(DISTINCT url) FROM t WHERE ${WEEK}`,
  'errors by status': top('status', 'count(*)', 'status <> 200'),
  'users by country': top('country', 'count(DISTINCT user_id)'),
  'measures by country': top('country', 'count(*), sum(bytes), avg(latency), max(latency), count(DISTINCT user_id)'),
  'users by agent and method': top('agent, method', 'count(DISTINCT user_id)', "agent LIKE '%iPhone%'"),
  'top phrases': top('phrase', 'count(*)', "phrase <> ''"),
  'users by phrase': top('phrase', 'count(DISTINCT user_id)', "phrase <> ''"),
  'phrases by country': top('country, phrase', 'count(*)', "phrase <> ''"),
  'top users': top('user_id', 'count(*)'),
  'top users and phrases': top('user_id, phrase', 'count(*)'),
  'users by minute of the hour': top('user_id, extract(minute FROM ts)', 'count(*)'),
  'one user': 'SELECT count(*), sum(bytes) FROM t WHERE user_id = 2251799813685248',
  'URLs like': "SELECT count(*) FROM t WHERE url LIKE '%video/a%'",
  'URLs like, in two parts': "SELECT count(*), sum(bytes) FROM t WHERE url LIKE '%/shop/%ff'",
  'phrases of URLs like': top('phrase', 'count(*), min(url)', "url LIKE '%search%' AND phrase <> ''"),
  'agents not like': top('agent', 'count(*), avg(latency)', "agent NOT LIKE '%bot%' AND url NOT LIKE '%/help/%'"),
  'first rows like':
    "SELECT ts, url, user_id, bytes FROM t WHERE url LIKE '%/docs/ab%' ORDER BY ts, url, user_id, bytes LIMIT 10",
  'latest phrases': "SELECT ts, phrase FROM t WHERE phrase <> '' ORDER BY ts DESC, phrase LIMIT 10",
  'first phrases in order': "SELECT phrase FROM t WHERE phrase <> '' ORDER BY phrase LIMIT 10",
  'largest responses': 'SELECT bytes, ts, url FROM t ORDER BY bytes DESC, ts, url LIMIT 10',
  'URL length by country': top('country', 'avg(length(url)), count(*)'),
  'bytes by host': top('substring(url, 9, 5)', 'sum(bytes)'),
  'addresses and statuses': top('ip, status', 'count(*), sum(bytes), avg(latency)'),
  'top URLs': top('url', 'count(*)'),
  'bytes by URL': top('url', 'sum(bytes), avg(latency)'),
  'URLs of a week': top('url', 'count(*)', `${WEEK} AND method = 'GET' AND status = 200`),
  'URLs by country': top('url, country', 'count(*)', WEEK),
  'requests by minute': top("date_trunc('minute', ts)", 'count(*)', WEEK),
  'statuses by hour': top("date_trunc('hour', ts), status", 'count(*), avg(latency)'),
  'slow share by method': top('method', 'sum(CASE WHEN latency > 1000 THEN 1 ELSE 0 END), count(*)'),
};
