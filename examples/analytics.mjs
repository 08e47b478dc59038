// The core of a product-analytics service: events whose properties change, sessions, a funnel, retention, and days in
// the viewer's time zone. Usage: node examples/analytics.mjs [time zone]
import { open } from 'ordinaldb';

const [MINUTE, DAY] = [60_000, 86_400_000];
const START = Date.UTC(2024, 2, 4, 2);

const db = await open(':memory:');
await db.sql(`
  CREATE TABLE events (
    id      BIGSERIAL,
    user_id VARCHAR NOT NULL,
    name    VARCHAR NOT NULL CHECK (name <> ''),
    at      TIMESTAMPTZ DEFAULT now(),
    props   JSON
  ) ORDER BY (at);
  CREATE INDEX ON events (user_id)`);

/** Everybody looks, every second visitor signs up, every fourth pays, and every third comes back a week later. */
function* visit(visitor) {
  const at = START + (visitor % 14) * DAY;
  const event = (name, after, props) => ({ user_id: `u${visitor}`, name, at: new Date(at + after), props });
  const plan = visitor % 8 === 0 ? 'team' : 'pro';
  yield event('pageview', 0, { path: '/', geo: { country: visitor % 5 ? 'US' : 'DE' } });
  if (visitor % 2 === 0) yield event('signup', 4 * MINUTE, { plan });
  // A later version of the app also sends the seats, and nothing has to be migrated for that.
  if (visitor % 4 === 0)
    yield event('purchase', 90 * MINUTE, { plan, price: 19.5, ...(visitor >= 100 && { seats: 3 }) });
  if (visitor % 3 === 0) yield event('pageview', 7 * DAY, { path: '/app' });
}
await db.table('events').insert(Array.from({ length: 200 }, (_, visitor) => [...visit(visitor)]).flat());

// Each viewer has a connection, and so a time zone, of their own.
const viewer = await db.connect();
await viewer.sql(`SELECT set_config('TimeZone', $zone, false)`, { zone: process.argv[2] ?? 'America/New_York' });

async function report(title, sql) {
  console.log(`\n${title}`);
  console.table((await viewer.sql(sql)).rows());
}

await report(
  'Revenue by a property',
  `SELECT props->>'plan' AS plan, sum(props.price::DOUBLE) AS revenue, count(props.seats) AS with_seats
   FROM events WHERE name = 'purchase' GROUP BY ALL ORDER BY ALL`,
);

await report(
  'Sessions, which end after 30 quiet minutes',
  `WITH gaps AS (
     SELECT user_id, at, at - lag(at) OVER (PARTITION BY user_id ORDER BY at) AS gap FROM events
   ), numbered AS (
     SELECT *, count(*) FILTER (gap > INTERVAL 30 MINUTE) OVER (PARTITION BY user_id ORDER BY at) AS session FROM gaps
   ), sessions AS (
     SELECT max(at) - min(at) AS length FROM numbered GROUP BY user_id, session
   )
   SELECT count(*) AS sessions, avg(length) AS mean, max(length) AS longest FROM sessions`,
);

await report(
  'A funnel, in which each step comes within a day of the one before',
  `WITH firsts AS (
     PIVOT events ON name IN ('pageview', 'signup', 'purchase') USING min(at) GROUP BY user_id
   ), steps AS (
     SELECT pageview IS NOT NULL AS looked,
            signup BETWEEN pageview AND pageview + INTERVAL 1 DAY AS joined,
            joined AND purchase BETWEEN signup AND signup + INTERVAL 1 DAY AS paid
     FROM firsts
   )
   UNPIVOT (SELECT count_if(COLUMNS(*))::INTEGER FROM steps) ON * INTO NAME step VALUE users ORDER BY users DESC`,
);

await report(
  'Retention: the users of each cohort who were active so many weeks later',
  `WITH weeks AS (
     SELECT DISTINCT user_id, date_trunc('week', at)::DATE AS week FROM events
   ), ages AS (
     SELECT min(week) OVER (PARTITION BY user_id) AS first, (week - first) // 7 AS age FROM weeks
   )
   PIVOT (SELECT first::VARCHAR AS cohort, 'week ' || age AS age FROM ages) ON age USING count(*) ORDER BY cohort`,
);

await report(
  "Visitors on the first of the viewer's days",
  'SELECT at::DATE::VARCHAR AS day, count(DISTINCT user_id) AS visitors FROM events GROUP BY day ORDER BY day LIMIT 3',
);

// A user asks to be forgotten.
await db.sql('DELETE FROM events WHERE user_id = $user; VACUUM events', { user: 'u0' });
await db.close();
