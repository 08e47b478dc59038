import { changesRows, givesRows, type Statement } from '@ordinaldb/sql';

/** What CommandComplete says of a statement that has changed or sent so many rows. */
export function commandTag(statement: Statement, count: number): string {
  const { kind, source, start } = statement;
  const word = /^\w*/.exec(source.text.slice(start, start + 16))?.[0].toUpperCase();
  if (word === 'TRUNCATE') return 'TRUNCATE TABLE';
  if (kind === 'insert') return `INSERT 0 ${count}`;
  if (changesRows(statement) || kind === 'copyIn' || kind === 'copyOut')
    return `${kind.replace(/[A-Z].*/, '').toUpperCase()} ${count}`;
  if (word === 'SET' || word === 'RESET' || word === 'SHOW' || word === 'EXPLAIN' || word === 'RELEASE') return word;
  if (givesRows(statement)) return `SELECT ${count}`;
  if (kind === 'savepoint') return statement.step === 'set' ? 'SAVEPOINT' : 'ROLLBACK';
  if (kind === 'deallocate' || kind === 'discard')
    return `${word}${kind === 'deallocate' && statement.name ? '' : ' ALL'}`;
  return kind.replace(/[A-Z]/g, ' $&').toUpperCase();
}
