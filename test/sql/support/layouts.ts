/** The ways of storing a test's tables. No answer may depend on which it is. */

const TYPE =
  /\b(?:VARCHAR|TINYINT|SMALLINT|INTEGER|BIGINT|FLOAT|DOUBLE|DATE|TIME|TIMESTAMP|TIMESTAMPTZ|INTERVAL|UUID|BLOB|JSON|DECIMAL\([^)]*\))(?:\[\])?(?=[,)])/g;
const UNDECLARED_TABLE = /^CREATE TABLE \w+ \((?!.*(?:LowCardinality|PLAIN|PRIMARY KEY))/s;

const declaring = (declaration) => (sql) => (UNDECLARED_TABLE.test(sql) ? sql.replace(TYPE, declaration) : sql);

/** Each commit is a segment that is never merged. */
const SEGMENTS = { logRows: 0, mergeFactor: Number.POSITIVE_INFINITY };

export const LAYOUTS = {
  'as written': { options: { threads: 1 }, rewrite: (sql) => sql },
  'dictionary segments, on workers': {
    options: { threads: 2, tuning: { ...SEGMENTS, inlineRows: 0 } },
    rewrite: declaring('LowCardinality($&)'),
  },
  'plain segments': { options: { threads: 1, tuning: SEGMENTS }, rewrite: declaring('$& PLAIN') },
};
