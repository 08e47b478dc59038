import type { AlterTable, ColumnChange, Constraint, TableChange } from '../definition-ast.ts';
import { atConstraint, parseColumn, parseConstraint, parseStored } from './columns.ts';
import { byOwnName, type Cursor } from './cursor.ts';
import { OTHER_OBJECTS, parseCascade, parseOptions } from './definition.ts';
import { parseExpression } from './expression.ts';
import { parseTableName } from './names.ts';
import { parseType } from './types.ts';

const UNSUPPORTED_ALTERS = byOwnName(`${OTHER_OBJECTS} INDEX SCHEMA SEQUENCE TYPE VIEW`, 'ALTER ');

export function parseAlter(cursor: Cursor): AlterTable {
  const first = cursor.take();
  cursor.refuse(UNSUPPORTED_ALTERS);
  cursor.expect('TABLE');
  const mayBeMissing = cursor.accept('IF', 'EXISTS');
  if (cursor.at('ONLY') && !['ADD', 'DROP', 'RENAME', 'ALTER', 'SET', '.'].includes(cursor.peek().key)) cursor.take();
  const table = parseTableName(cursor);
  const changes = cursor.list(parseChanges).flat();
  return { kind: 'alterTable', table, mayBeMissing, changes, ...cursor.since(first) };
}

/** A new column's constraints are changes of their own. */
function parseChanges(cursor: Cursor): TableChange[] {
  const first = cursor.token;
  const verb = first.key;
  if (!['ADD', 'DROP', 'RENAME', 'ALTER', 'SET'].includes(verb))
    throw cursor.unexpected('ADD, DROP, RENAME, ALTER or SET');
  cursor.take();
  if (verb === 'SET') return [{ kind: 'setOptions', options: parseOptions(cursor), ...cursor.since(first) }];
  if (verb === 'RENAME' && cursor.accept('TO'))
    return [{ kind: 'renameTable', to: parseTableName(cursor), ...cursor.since(first) }];
  if (verb === 'ADD' && atConstraint(cursor))
    return [{ kind: 'addConstraint', constraint: parseConstraint(cursor), ...cursor.since(first) }];
  if (verb !== 'DROP' && cursor.at('CONSTRAINT')) throw cursor.unsupported(`${verb} CONSTRAINT`);
  if (cursor.at('PRIMARY')) throw cursor.unsupported(`${verb} PRIMARY KEY (drop the constraint by its name)`);
  const isConstraint = cursor.accept('CONSTRAINT');
  if (!isConstraint) cursor.accept('COLUMN');
  if (verb === 'ADD') {
    const optional = cursor.accept('IF', 'NOT', 'EXISTS');
    const constraints: Constraint[] = [];
    const added = parseColumn(cursor, constraints);
    const span = cursor.since(first);
    return [
      { kind: 'addColumn', added, optional, ...span },
      ...constraints.map((constraint) => ({ kind: 'addConstraint', constraint, ...span }) as const),
    ];
  }
  const optional = verb === 'DROP' && cursor.accept('IF', 'EXISTS');
  const name = cursor.name(isConstraint ? 'the name of a constraint' : 'a column name');
  if (verb === 'DROP') parseCascade(cursor);
  if (isConstraint) return [{ kind: 'dropConstraint', constraint: name, optional, ...cursor.since(first) }];
  return [{ column: name, ...parseColumnChange(cursor, verb), optional, ...cursor.since(first) }];
}

function parseColumnChange(cursor: Cursor, verb: string): ColumnChange {
  if (verb === 'DROP') return { kind: 'dropColumn' };
  if (verb === 'RENAME') {
    cursor.expect('TO');
    return { kind: 'renameColumn', to: cursor.name('a column name') };
  }
  const isSet = cursor.accept('SET');
  if (isSet ? cursor.accept('DATA', 'TYPE') : cursor.accept('TYPE')) {
    const { type } = parseType(cursor);
    return { kind: 'setType', type, using: cursor.accept('USING') ? parseExpression(cursor) : undefined };
  }
  if (isSet && (cursor.at('EAGER') || cursor.at('LAZY')))
    return { kind: 'setEager', eager: cursor.take().key === 'EAGER' };
  if (isSet || cursor.accept('DROP')) {
    if (cursor.accept('NOT', 'NULL')) return { kind: 'setNotNull', notNull: isSet };
    if (cursor.accept('DEFAULT')) return { kind: 'setDefault', default: isSet ? parseStored(cursor) : undefined };
  }
  throw cursor.unsupported('ALTER COLUMN, other than of TYPE, DEFAULT, NOT NULL, EAGER and LAZY,');
}
