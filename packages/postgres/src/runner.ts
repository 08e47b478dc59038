/** Runs a portal's statement, and sends all that comes of it up to CommandComplete. */

import type { Session } from '@ordinaldb/session';
import { changesRows, givesRows, type Statement } from '@ordinaldb/sql';
import type { Channel } from './channel.ts';
import { commandTag } from './command-tag.ts';
import { copyIn } from './copy/copy-in.ts';
import { copyOut } from './copy/copy-out.ts';
import type { Portal } from './portal.ts';
import { expectSameColumns, type PreparedStatements } from './prepared.ts';
import { dataRows, describeRows } from './rows.ts';
import type { TransactionBlock } from './transaction-block.ts';

export interface Conversation {
  readonly channel: Channel;
  readonly session: Session;
  readonly block: TransactionBlock;
  readonly statements: PreparedStatements;
  /** The server's, in milliseconds. */
  readonly timeout: number;
}

/** After `limit` rows the portal is suspended, and the next call goes on from there. */
export async function runPortal(conversation: Conversation, portal: Portal, limit: number): Promise<void> {
  const { channel, session, block, timeout } = conversation;
  const out = channel.outbox;
  out.sendsWarnings = session.settings.clientMinMessages !== 'error';
  if (!portal.statement) return out.start('I').end();
  let [statement, count] = [portal.statement, 0];
  if (portal.hasStarted) block.check(statement);
  else {
    const translated = block.translate(statement, out);
    portal.startClock(Math.min(timeout, session.settings.statementTimeout || timeout));
    if (translated) count = await start(conversation, portal, translated);
    if (translated?.kind === 'rollback') statement = translated;
  }
  if (givesRows(statement)) {
    count = await portal.send(out, dataRows(portal.formatCodes), limit);
    if (count === limit) return out.start('s').end();
  }
  await portal.close();
  out.start('C').text(commandTag(statement, count)).end();
}

/** Gives the number of rows that it has written or copied. */
async function start(
  { channel, session, statements }: Conversation,
  portal: Portal,
  statement: Statement,
): Promise<number> {
  switch (statement.kind) {
    case 'copyIn':
      return copyIn(channel, session, portal, statement);
    case 'copyOut':
      return copyOut(channel.outbox, session, portal, statement);
    case 'deallocate':
      if (!statement.name) statements.clear();
      else if (statements.get(statement.name.text)) statements.delete(statement.name.text);
      return 0;
    case 'discard':
      statements.clear();
      break;
  }
  const { fields, warnings = [] } = await portal.open(session, statement);
  for (const warning of warnings) channel.outbox.warn('01000', warning);
  if (!givesRows(statement)) return changesRows(statement) ? portal.count() : 0;
  if (!portal.described) describeRows(channel.outbox, fields, []);
  else expectSameColumns(portal.described, fields);
  return 0;
}
