/** The columns and constraints of a table, and the options of a sequence. */

import { BIGINT, type DataType, INTEGER, SMALLINT } from '@ordinaldb/columns';
import type { ColumnDefinition } from '@ordinaldb/storage';
import type { Name } from '../ast.ts';
import type { Constraint, SequenceOptions, StoredExpression, WrittenColumn } from '../definition-ast.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression, parseOperand } from './expression.ts';
import { parseColumnNames } from './names.ts';
import { parseType } from './types.ts';

const SERIALS = new Map<string, DataType>(
  Object.entries({
    SMALLSERIAL: SMALLINT,
    SERIAL2: SMALLINT,
    SERIAL: INTEGER,
    SERIAL4: INTEGER,
    BIGSERIAL: BIGINT,
    SERIAL8: BIGINT,
  }),
);
const UNSUPPORTED_CONSTRAINTS = features({
  'A FOREIGN KEY constraint': 'FOREIGN REFERENCES',
  'A deferred constraint': 'DEFERRABLE INITIALLY',
  'NULLS NOT DISTINCT': 'NULLS',
});
const UNSUPPORTED_IN_COLUMN = features({ 'A generated column': 'AS', COLLATE: 'COLLATE' });

export const atConstraint = (cursor: Cursor): boolean =>
  ['CONSTRAINT', 'PRIMARY', 'UNIQUE', 'CHECK', 'FOREIGN'].includes(cursor.token.key);

export function parseConstraint(cursor: Cursor): Constraint {
  const name = cursor.accept('CONSTRAINT') ? cursor.name('a name for the constraint') : undefined;
  const constraint = parseConstraintBody(cursor, name, () => parseColumnNames(cursor));
  if (!constraint) throw cursor.unexpected('PRIMARY KEY, UNIQUE or CHECK');
  cursor.refuse(UNSUPPORTED_CONSTRAINTS);
  return constraint;
}

function parseConstraintBody(cursor: Cursor, name: Name | undefined, columns: () => Name[]): Constraint | undefined {
  cursor.refuse(UNSUPPORTED_CONSTRAINTS);
  const first = cursor.token;
  if (cursor.accept('CHECK'))
    return { kind: 'check', name, test: cursor.parenthesized(() => parseStored(cursor)), ...cursor.since(first) };
  const kind = cursor.accept('PRIMARY', 'KEY') ? 'primaryKey' : cursor.accept('UNIQUE') ? 'unique' : undefined;
  cursor.refuse(UNSUPPORTED_CONSTRAINTS);
  return kind && { kind, name, columns: columns(), ...cursor.since(first) };
}

export function parseStored(cursor: Cursor, parse = parseExpression): StoredExpression {
  const first = cursor.token;
  return { node: parse(cursor), ...cursor.since(first) };
}

/** Adds the constraints that are written with it to `constraints`. */
export function parseColumn(cursor: Cursor, constraints: Constraint[]): WrittenColumn {
  const name = cursor.name('a column name');
  if (cursor.at('AS')) throw cursor.unsupported('A generated column');
  const serial = SERIALS.get(cursor.token.key);
  if (serial) cursor.take();
  const { type, lowCardinality } = serial ? { type: serial, lowCardinality: false } : parseType(cursor);
  let column: ColumnDefinition = { name: name.text, type, encoding: lowCardinality ? 'dictionary' : 'auto' };
  let filling: Pick<WrittenColumn, 'default' | 'sequence'> | undefined = serial && { sequence: {} };
  for (;;) {
    const label = cursor.accept('CONSTRAINT') ? cursor.name('a name for the constraint') : undefined;
    if (lowCardinality && cursor.at('PLAIN'))
      throw cursor.error('BAD_ARGUMENT', 'A column cannot be both LowCardinality and PLAIN.');
    if (filling && (cursor.at('DEFAULT') || cursor.at('GENERATED')))
      throw cursor.error('SYNTAX', `Column "${name.text}" has a default already.`);
    const constraint = parseConstraintBody(cursor, label, () => [name]);
    if (constraint) constraints.push(constraint);
    else if (cursor.accept('PLAIN')) column = { ...column, encoding: 'plain' };
    else if (cursor.accept('EAGER')) column = { ...column, eager: true };
    else if (cursor.accept('NOT', 'NULL')) column = { ...column, notNull: true };
    // It stops before NOT, so that `DEFAULT 0 NOT NULL` is not read as a test.
    else if (cursor.accept('DEFAULT')) filling = { default: parseStored(cursor, parseOperand) };
    else if (cursor.accept('GENERATED')) {
      column = { ...column, identity: parseIdentity(cursor) };
      filling = { sequence: cursor.at('(') ? cursor.parenthesized(parseSequenceOptions) : {} };
    } else if (!cursor.accept('NULL')) {
      if (label) throw cursor.unexpected('a constraint');
      cursor.refuse(UNSUPPORTED_IN_COLUMN);
      return { column, ...filling, ...cursor.since(name) };
    }
  }
}

function parseIdentity(cursor: Cursor): ColumnDefinition['identity'] {
  const isByDefault = cursor.accept('BY', 'DEFAULT');
  if (!isByDefault) cursor.expect('ALWAYS');
  cursor.expect('AS');
  if (!cursor.accept('IDENTITY')) throw cursor.unsupported('A generated column');
  return isByDefault ? 'byDefault' : 'always';
}

export function parseSequenceOptions(cursor: Cursor): SequenceOptions {
  const options: Record<string, unknown> = {};
  for (;;) {
    const first = cursor.token;
    const [key, value] = parseSequenceOption(cursor) ?? [];
    if (!key) return options;
    if (key in options) throw cursor.source.error(first, 'SYNTAX', 'This option of the sequence is given twice.');
    options[key] = value;
  }
}

/** CACHE is a hint, which nothing here needs. */
function parseSequenceOption(cursor: Cursor): [keyof SequenceOptions | 'cache', unknown] | undefined {
  const integer = (filler?: string): bigint => {
    if (filler) cursor.accept(filler);
    const sign = cursor.accept('-') ? -1n : 1n;
    if (cursor.token.kind !== 'number' || !/^\d+$/.test(cursor.token.text)) throw cursor.unexpected('a whole number');
    return sign * BigInt(cursor.take().text);
  };
  if (cursor.at('OWNED')) throw cursor.unsupported('OWNED BY');
  if (cursor.accept('AS')) return ['type', parseType(cursor).type];
  if (cursor.accept('START')) return ['start', integer('WITH')];
  if (cursor.accept('INCREMENT')) return ['increment', integer('BY')];
  if (cursor.accept('CACHE')) return ['cache', integer()];
  const isNegated = cursor.accept('NO');
  if (cursor.accept('MINVALUE')) return ['min', isNegated ? undefined : integer()];
  if (cursor.accept('MAXVALUE')) return ['max', isNegated ? undefined : integer()];
  if (cursor.accept('CYCLE')) return ['cycles', !isNegated];
  if (isNegated) throw cursor.unexpected('MINVALUE, MAXVALUE or CYCLE');
  return undefined;
}
