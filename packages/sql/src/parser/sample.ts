/** sample := (size [( method [, seed] )] | [method] ( size )) [REPEATABLE ( seed )]      size := number [% | PERCENT | ROWS] */

import type { Sample, TableReference } from '../ast.ts';
import type { Cursor } from './cursor.ts';

const METHODS = ['RESERVOIR', 'BERNOULLI', 'SYSTEM'];

/** Comes after TABLESAMPLE or USING SAMPLE. */
export function parseSample(cursor: Cursor, from: TableReference): Sample {
  const first = cursor.token;
  const parseMethod = (): string | undefined => METHODS.find((key) => cursor.accept(key));
  const parseNumber = (): number => {
    if (cursor.token.kind !== 'number') throw cursor.unexpected('a number');
    return Number(cursor.take().text.replaceAll('_', ''));
  };
  const parseSize = (): [number, string | undefined] => [
    parseNumber(),
    ['%', 'PERCENT', 'ROWS'].find((key) => cursor.accept(key)),
  ];
  let [method, seed]: [string | undefined, number | undefined] = [parseMethod(), undefined];
  const [size, unit] = cursor.at('(') ? cursor.parenthesized(parseSize) : parseSize();
  if (!method && cursor.accept('(')) {
    method = parseMethod();
    if (!method) throw cursor.unexpected('reservoir, bernoulli or system');
    if (cursor.accept(',')) seed = parseNumber();
    cursor.expect(')');
  }
  if (cursor.accept('REPEATABLE')) seed = cursor.parenthesized(parseNumber);
  // As in PostgreSQL, a method that draws each row by itself takes a percentage.
  const isDrawn = method === 'BERNOULLI' || method === 'SYSTEM';
  const isShare = unit ? unit !== 'ROWS' : isDrawn;
  const refuse = (problem: string): never => {
    throw cursor.source.error(first, 'BAD_ARGUMENT', problem);
  };
  if (isShare && size > 100) refuse('A sample cannot be more than 100%.');
  if (!isShare && isDrawn) refuse(`${method} takes a percentage. For a number of rows, use reservoir.`);
  if (!isShare && !Number.isSafeInteger(size)) refuse('A sample needs a whole number of rows.');
  const form = !isShare ? 'rows' : method === 'RESERVOIR' ? 'share' : 'chance';
  return { kind: 'sample', from, form, size: isShare ? size / 100 : size, seed, ...cursor.since(first) };
}
