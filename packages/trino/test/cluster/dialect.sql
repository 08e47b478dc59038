CREATE TABLE t (id INTEGER, n BIGINT, x DOUBLE, f FLOAT, d DECIMAL(9,2), s VARCHAR, b BOOLEAN, day DATE, at TIMESTAMP, tags VARCHAR[]);
INSERT INTO t VALUES
  (1, 9223372036854775807, 2.5, 0.1, -1.05, 'it''s "x" \ 😀', true, '2024-02-29', '2024-02-29 23:59:59.999999', ['a', NULL, 'a']),
  (2, -7, 'NaN', 1.5, 10, ' 12 ', false, '1969-12-31', '1969-12-31 00:00:00.0005', []),
  (3, 7, -3.5, NULL, 0.5, '', NULL, '2023-01-01', '2023-01-01 10:00:00', ['b']),
  (4, NULL, NULL, -2, NULL, NULL, true, NULL, NULL, NULL);

FROM t ORDER BY id

SELECT id, id / 2, n // 2, n % 4, d * d, d + id, -d, x / 0, round(d, 1), floor(d), abs(x), sign(x), greatest(n, id), least(x, f) FROM t ORDER BY id

SELECT x, x > 1e300, x = x, x <= 2.5, x IN (2.5, 'NaN') FROM t ORDER BY x DESC

SELECT id FROM t ORDER BY n LIMIT 2 OFFSET 2

SELECT TRY_CAST(x AS INTEGER), d::INTEGER, TRY_CAST(s AS INTEGER), TRY_CAST(s AS DOUBLE), at::VARCHAR, at::DATE, d::VARCHAR, b::INTEGER, at::VARCHAR::TIMESTAMP FROM t ORDER BY id

SELECT upper(s), length(s), substring(s, -3, 2), substring(s, 0, 3), left(s, -1), right(s, 2), trim(s), concat(s, id), s || 'x', replace(s, '', 'y'), split_part(s, ' ', 2), s LIKE '%\%', s ILIKE 'IT%', regexp_extract(s, '\d+'), md5(s), s = 'it''s "x" \ 😀' FROM t ORDER BY id

SELECT year(day), dayofweek(day), week(at), date_trunc('month', at), date_trunc('millisecond', at), day + 3, day - DATE '2020-01-01', at + INTERVAL 1 YEAR, at - INTERVAL 90 MINUTE, date_diff('month', day, DATE '2024-03-01'), epoch_ms(at), epoch_us(at), strftime(at, '%Y-%m-%d %H:%M %A'), time_bucket(INTERVAL 15 MINUTE, at), time_bucket(INTERVAL 5 MONTH, day), at AT TIME ZONE 'Asia/Kolkata' FROM t ORDER BY id

SELECT count(*), count(DISTINCT b), sum(n), avg(d), max(x), min(x), sum(f), stddev(id), median(id), quantile_disc(id, 0.5), string_agg(s, '|' ORDER BY id), arg_max(s, id), list(b ORDER BY id), sum(id) FILTER (WHERE b), bool_and(b) FROM t

SELECT b, day, count(*), grouping(b, day) FROM t GROUP BY ROLLUP (b, day) ORDER BY ALL

SELECT b, count(*), sum(id) FROM t WHERE id < 0 GROUP BY ROLLUP (b)

SELECT id, rank() OVER (ORDER BY b), lag(s) OVER (ORDER BY id), sum(d) OVER (ORDER BY id ROWS 1 PRECEDING), count(*) OVER (ORDER BY d RANGE BETWEEN 2 PRECEDING AND CURRENT ROW) FROM t ORDER BY id

SELECT id, id NOT IN (SELECT n FROM t), id * 7 IN (SELECT n FROM t), (SELECT s FROM t u WHERE u.id = t.id + 1), (SELECT count(*) FROM t u WHERE u.id < t.id) FROM t ORDER BY id

(SELECT b, day FROM t INTERSECT SELECT b, day FROM t WHERE id > 2) EXCEPT ALL SELECT true, NULL

SELECT t.id, u.id FROM t FULL JOIN t u ON t.id = u.id + 2 ORDER BY ALL

SELECT id, unnest(tags) AS tag, list_contains(tags, 'b'), tags[1], len(tags) FROM t ORDER BY ALL

SELECT id, array_to_string(tags, ' '), (s ILIKE '%\\%' ESCAPE '\' OR array_to_string(tags, ' ') ILIKE '%B%') IS NOT TRUE FROM t ORDER BY id

SELECT DISTINCT ON (b) b, id FROM t, generate_series(1, 3) ORDER BY b, id DESC

SELECT count(DISTINCT 'x'), count(DISTINCT one), count(DISTINCT id % 2) FROM (SELECT id, 1 AS one FROM t)

DESCRIBE t

SELECT at - TIMESTAMP '2020-01-01 12:00', epoch(at - day), at + INTERVAL (id) DAY, at - id * INTERVAL '1 month -1 day 1 microsecond', -(at - day) + INTERVAL 1 DAY, at - day >= INTERVAL 0 DAY, hour(day), hour(at) FROM t ORDER BY id

SELECT at AT TIME ZONE 'Asia/Kolkata', at::TIMESTAMPTZ AT TIME ZONE 'Asia/Kolkata', time_bucket(INTERVAL 1 DAY, at::TIMESTAMPTZ, 'Asia/Kolkata'), date_trunc('month', at::TIMESTAMPTZ), at::TIMESTAMPTZ + INTERVAL 1 HOUR FROM t ORDER BY id

SELECT j ->> 'n', j -> 's', j ->> '$.o.a[1]', j ->> 'o', j ->> 'z', json_array_length(j, '$.o.a') FROM (SELECT id, '{"n":' || id || ',"s":"x","z":null,"o":{"a":[1,true]}}' AS j FROM t) ORDER BY id

SELECT day FROM generate_series(DATE '2024-01-31', DATE '2024-04-30', INTERVAL 1 MONTH) days(day) ORDER BY day
