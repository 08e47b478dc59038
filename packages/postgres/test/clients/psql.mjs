import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SCHEMA = `
  CREATE TABLE trips (id SERIAL PRIMARY KEY, city TEXT NOT NULL, fare NUMERIC(6,2), stops INTEGER DEFAULT 0, code UUID UNIQUE, tags TEXT[]);
  CREATE INDEX trips_by_city ON trips (city);
  CREATE VIEW cities AS SELECT city, count(*) AS trips FROM trips GROUP BY city;`;

export function psql(url, { psqlPath, folder }) {
  const [source, copy] = [join(folder, 'trips.csv'), join(folder, 'copy.csv')];
  writeFileSync(source, 'city,fare,tags\nOslo,12.5,"{a,""b c""}"\n"Lima, ""PE""",,\n');
  const script = `${SCHEMA}
    \\dt
    \\dv
    \\di
    \\d trips
    \\d cities
    \\copy trips (city, fare, tags) FROM '${source}' CSV HEADER
    \\copy (SELECT id, city, fare, stops, tags FROM trips ORDER BY id) TO '${copy}' WITH (FORMAT csv, HEADER)
    COPY trips (id, city) FROM STDIN;\n7\tBe\\\\rn\n\\.
    SELECT count(*), max(fare), 1 + 1, 'a'::text, lower(min(city)) FROM trips;
    \\set VERBOSITY sqlstate
    BEGIN; INSERT INTO trips (id, city) VALUES (7, 'again'); SELECT 1; COMMIT;
    SELECT id, city FROM trips WHERE id = $1 \\bind 7 \\g
    DROP VIEW cities; DROP TABLE trips;`;
  const { stdout, stderr } = spawnSync(psqlPath, ['-X', url], { input: script, encoding: 'utf8' });
  return { output: stdout.split('\n'), errors: stderr, copy: readFileSync(copy, 'utf8') };
}
