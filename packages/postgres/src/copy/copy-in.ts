/** COPY FROM STDIN. It is an INSERT from a table whose rows the client sends, so it is one commit, with an INSERT's rules. */

import type { ExternalTable, Field, Frame } from '@ordinaldb/columns';
import { cancellation, type Heap, OrdinalError } from '@ordinaldb/runtime';
import type { Session } from '@ordinaldb/session';
import { copyInAsInsert, type Statement } from '@ordinaldb/sql';
import type { Channel } from '../channel.ts';
import { PostgresError, violation } from '../errors.ts';
import { POSTGRES_LIMITS } from '../options.ts';
import type { Portal } from '../portal.ts';
import { ByteSink } from '../wire/byte-sink.ts';
import { columnOf } from './convert.ts';
import { announceCopy } from './copy-out.ts';
import { type CopyOptions, copyOptionsOf } from './options.ts';
import { Fields, Splitter } from './split.ts';

/** Few enough to convert without holding up the event loop. */
const PIECE_BYTES = 2 ** 18;
/** The planner is told so, since the client does not say. */
const SUPPOSED_ROWS = 1_000_000;
const SOURCE = 'pg_client';

export async function copyIn(
  channel: Channel,
  session: Session,
  portal: Portal,
  statement: Statement & { kind: 'copyIn' },
): Promise<number> {
  const options = copyOptionsOf(statement);
  const { target, insert } = copyInAsInsert(statement, SOURCE);
  const { fields } = await session.describe(target);
  let isRead = false;
  const table: ExternalTable = {
    name: 'STDIN',
    fields,
    rowCount: SUPPOSED_ROWS,
    bounds: () => undefined,
    async *frames(wanted) {
      if (isRead)
        throw new OrdinalError('CONFLICT', 'The table was changed during the COPY. Nothing was written. Try again.');
      isRead = true;
      announceCopy(channel.outbox, 'G', options, fields.length);
      await channel.outbox.flush();
      for await (const { rowCount, columns } of framesOf(
        session.engine.runtime.heap,
        dataOf(channel, portal.signal),
        fields,
        options,
      ))
        yield { rowCount, columns: wanted.map((field) => columns[field]) };
    },
  };
  session.environment.attach(SOURCE, { table: async () => table });
  await portal.open(session, insert).finally(() => session.environment.detach(SOURCE));
  return portal.count();
}

async function* dataOf({ inbox, socket }: Channel, signal: AbortSignal): AsyncIterable<Buffer> {
  let timer: NodeJS.Timeout | undefined;
  // A client that sends nothing more could not be told of the end in any other way.
  const cut = (): void => {
    timer = setTimeout(() => socket.destroy(), POSTGRES_LIMITS.stallMillis);
  };
  signal.addEventListener('abort', cut);
  try {
    for (;;) {
      const message = await inbox.next();
      if (signal.aborted) throw cancellation(signal.reason);
      if (!message) throw violation('The connection ended during a COPY.');
      if (message.type === 'c') return;
      if (message.type === 'f') throw new PostgresError('57014', `The client gave up the COPY: ${message.text()}`);
      if (message.type === 'd') yield message.rest();
      else if (message.type !== 'H' && message.type !== 'S')
        throw violation('A COPY takes only its data until it has ended.');
    }
  } finally {
    signal.removeEventListener('abort', cut);
    clearTimeout(timer);
  }
}

export async function* framesOf(
  heap: Heap,
  data: AsyncIterable<Buffer> | Iterable<Buffer>,
  fields: readonly Field[],
  options: CopyOptions,
): AsyncIterable<Frame> {
  const [splitter, pending] = [new Splitter(options), new ByteSink(2 * PIECE_BYTES)];
  function* take(isLast: boolean): Iterable<Frame> {
    const columns = fields.map(() => new Fields());
    const used = splitter.split(pending.written, columns, isLast);
    pending.length = pending.buffer.copy(pending.buffer, 0, used, pending.length);
    const rowCount = columns[0].ends.length;
    if (rowCount === 0) return;
    const firstLine = splitter.lineCount - rowCount + 1;
    const converted = fields.map(({ name, type }, index) =>
      columnOf(heap, columns[index], type, options.format === 'binary', (row, problem) => {
        throw new OrdinalError('BAD_VALUE', `COPY, line ${firstLine + row}, column "${name}": ${problem}.`);
      }),
    );
    yield { rowCount, columns: converted };
  }
  let wanted = PIECE_BYTES;
  for await (const bytes of data) {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      pending.bytes(bytes.subarray(at, at + PIECE_BYTES));
      if (pending.length < wanted) continue;
      yield* take(false);
      if (pending.length > POSTGRES_LIMITS.messageBytes) {
        const limit = `the limit of ${POSTGRES_LIMITS.messageBytes / 2 ** 20} MB`;
        throw new OrdinalError(
          'LIMIT_EXCEEDED',
          `COPY, line ${splitter.lineCount + 1}: the row is longer than ${limit}.`,
        );
      }
      // A long row is looked at again only once it has doubled.
      wanted = Math.max(PIECE_BYTES, 2 * pending.length);
    }
  }
  yield* take(true);
}
