/** Queries of the kinds that Grafana's PostgreSQL data source sends: for its editor's lists, and as its macros expand. */
import { withClient } from './drivers.mjs';

const PATH = "string_to_array(current_setting('search_path'), ',')";
const ON_PATH = `quote_ident(table_schema) IN (
  SELECT CASE WHEN trim(parts[n]) = '"$user"' THEN user ELSE trim(parts[n]) END
  FROM generate_series(array_lower(${PATH}, 1), array_upper(${PATH}, 1)) AS n, ${PATH} parts)`;
const WINDOW = "at BETWEEN '2024-01-01T00:00:00Z' AND '2024-01-01T00:10:00.5Z'";

const QUERIES = [
  "SELECT current_setting('server_version_num')::int / 100 >= 1500 AS recent",
  "SELECT extversion FROM pg_extension WHERE extname = 'timescaledb'",
  `SELECT quote_ident(table_name) AS "table" FROM information_schema.tables WHERE ${ON_PATH} ORDER BY CASE WHEN ${ON_PATH} THEN 0 ELSE 1 END, 1`,
  `SELECT quote_ident(column_name) AS "column", data_type AS "type" FROM information_schema.columns
    WHERE array_length(parse_ident('public.readings'), 1) = 2 AND table_name = (parse_ident('public.readings'))[2] AND ${ON_PATH} ORDER BY ordinal_position`,
  `SELECT floor(extract(epoch from at)/300)*300 AS "time", host AS metric, avg(load) FROM readings WHERE ${WINDOW} GROUP BY 1, 2 ORDER BY 1, 2`,
  `SELECT at AS "time", load FROM readings WHERE ${WINDOW} AND host IN ('a','b') ORDER BY 1 LIMIT 50`,
];

export const grafana = (url) =>
  withClient(url, async (client) => {
    await client.query(`CREATE TABLE readings (at TIMESTAMPTZ, host TEXT, load DOUBLE PRECISION, "Rack" INTEGER);
      INSERT INTO readings (at, host, load) VALUES ('2024-01-01 00:01Z', 'a', 1), ('2024-01-01 00:02Z', 'a', 2), ('2024-01-01 00:07Z', 'b', 4), ('2024-01-02 00:00Z', 'b', 8)`);
    const answers = [];
    // Grafana takes a time that is a number in any of its types.
    const plain = (row) => (typeof row.time === 'string' ? { ...row, time: Number(row.time) } : row);
    for (const query of QUERIES) answers.push((await client.query(query)).rows.map(plain));
    await client.query('DROP TABLE readings');
    return answers;
  });
