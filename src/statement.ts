/** Runs parsed SQL. Each statement sees one snapshot, and one that writes is one commit. */

import { type Engine, outputOf, type Query } from '@ordinaldb/exec';
import type { OutputField } from '@ordinaldb/io';
import { type ErrorCode, OrdinalError } from '@ordinaldb/runtime';
import { bind, type Command, type Statement } from '@ordinaldb/sql';
import { BIGINT, type DataType, type Frame, seriesOf, VARCHAR, type Value } from '@ordinaldb/storage';

export interface Output {
  readonly kind: Command['kind'];
  readonly fields: readonly OutputField[];
  readonly frames: AsyncIterable<Frame> | Iterable<Frame>;
}

/** Yields each statement's output in turn. Its snapshot is held until the caller moves on or leaves its loop. */
export async function* execute(
  engine: Engine,
  statements: readonly Statement[],
  parameters: readonly unknown[],
  signal?: AbortSignal,
): AsyncGenerator<Output> {
  for (const statement of statements) {
    const query = await engine.begin(signal);
    try {
      yield await perform(engine, query, bind(statement, query, parameters));
    } finally {
      await query.end();
    }
  }
}

async function perform({ store }: Engine, query: Query, command: Command): Promise<Output> {
  const nothing = { kind: command.kind, fields: [], frames: [] };
  const oneColumn = (name: string, type: DataType, values: readonly Value[]): Output => ({
    kind: command.kind,
    fields: [{ name, type, isDictionary: false }],
    frames: [{ rowCount: values.length, columns: [seriesOf(values, type)] }],
  });
  switch (command.kind) {
    case 'query': {
      const { plan, names } = command;
      const fields = outputOf(plan).map((column, index) => ({
        name: names[index],
        type: column.type,
        isDictionary: query.isDictionary(plan, column),
      }));
      return { kind: 'query', fields, frames: query.frames(plan) };
    }
    case 'explain':
      return oneColumn('plan', VARCHAR, await query.explain(command.plan));
    case 'insert':
      return oneColumn('count', BIGINT, [await store.append(command.table, query.frames(command.plan))]);
    case 'createTable':
      await store.createTable(command.definition).catch(forgive('ALREADY_EXISTS', command.ifNotExists));
      return nothing;
    case 'dropTable':
      await store.dropTable(command.name).catch(forgive('UNKNOWN_TABLE', command.ifExists));
      return nothing;
  }
}

function forgive(code: ErrorCode, isForgiven: boolean): (error: unknown) => void {
  return (error) => {
    if (!(isForgiven && error instanceof OrdinalError && error.code === code)) throw error;
  };
}
