/** PIVOT, UNPIVOT, COLUMNS and samples, each over a query whose columns are c0, c1, ... */
import fc from 'fast-check';
import { columnsOf, index, kind, named, pick, shape, words } from './scope.mjs';
import { LITERALS } from './tables.mjs';

const summary = words('count(*)', 'sum(c2)', 'max(c2)', 'count(c2)');

/** Relations. They read no outer column, which DuckDB does not bind inside a PIVOT or an UNPIVOT. */
export function reshaped(tie) {
  /** `write` gives the SQL and the kinds of its columns, and gets a way to make its input. */
  const over = (parts, write) =>
    shape([tie('query'), ...parts], (scope, query, ...values) => {
      const input = (...all) => `(${query({ ...scope, outer: [] }, all)}) ${scope.newName()}`;
      const [sql, all] = write(input, ...values);
      return named(scope, `(${sql})`, columnsOf(all), `(${all.map((_, at) => `c${at}`)})`);
    });
  return fc.oneof(
    over([kind, words('integer', 'text', 'boolean'), index, summary], (input, key, on, at, call) => {
      const [first, second] = [at, at + 1].map((each) => pick(LITERALS[on], each).replace(/[()]/g, ''));
      const pivot = `PIVOT (${call} FOR c1 IN (${first} AS p, ${second} AS q) GROUP BY c0)`;
      return [`FROM ${input(key, on, 'integer')} ${pivot}`, [key, 'integer', 'integer']];
    }),
    over([kind, words('', 'INCLUDE NULLS ')], (input, of, nulls) => [
      `FROM ${input('integer', of, of)} UNPIVOT ${nulls}(v FOR n IN (c1, c2))`,
      ['integer', 'text', of],
    ]),
    over([kind], (input, of) => [
      `UNPIVOT ${input('integer', of, of)} ON COLUMNS(* EXCLUDE c0) INTO NAME n VALUE v`,
      ['integer', 'text', of],
    ]),
    over([kind, words('min', 'max')], (input, of, name) => [
      `SELECT c0, ${name}(COLUMNS('c[12]')) FROM ${input('integer', of, 'text')} GROUP BY c0`,
      ['integer', of, 'text'],
    ]),
    over([kind, words('*', '* EXCLUDE (c1)', "['c0', 'c2']", "lambda n: n > 'c0'")], (input, of, picked) => [
      `SELECT c0, coalesce(*COLUMNS('c[12]')) FROM ${input('integer', of, of)} WHERE COLUMNS(${picked}) IS NOT NULL`,
      ['integer', of],
    ]),
    // Which rows a sample has is open, but not how many.
    over([words('2 ROWS', '0 ROWS', 'reservoir(5 ROWS) REPEATABLE (7)')], (input, size) => [
      `SELECT count(*) FROM ${input('integer')} USING SAMPLE ${size}`,
      ['integer'],
    ]),
  );
}

/** A whole statement, since its columns follow the data. */
export const pivotOnValues = (tie) =>
  shape([tie('query'), kind, words('integer', 'boolean', 'date', 'uuid'), summary], (scope, query, key, on, call) => {
    const input = `(${query(scope, [key, on, 'integer'])}) ${scope.newName()}`;
    return `PIVOT ${input} ON c1 USING ${call} GROUP BY c0`;
  });
