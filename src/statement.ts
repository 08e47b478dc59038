import { type Engine, outputOf, type Query, type Settings } from '@ordinaldb/exec';
import type { OutputField } from '@ordinaldb/io';
import { type ErrorCode, OrdinalError } from '@ordinaldb/runtime';
import type { Command, SqlCatalog } from '@ordinaldb/sql';
import { BIGINT, type DataType, type Frame, seriesOf, VARCHAR, type Value } from '@ordinaldb/storage';

export interface Output {
  readonly kind: Command['kind'];
  readonly fields: readonly OutputField[];
  readonly frames: AsyncIterable<Frame> | Iterable<Frame>;
}

export function catalogOf(query: Query): SqlCatalog {
  return {
    table: (name) => query.table(name),
    distinctBound: (table, column) => query.distinctBound(table, column),
    schemas: query.snapshot.schemas,
  };
}

export async function perform({ store }: Engine, query: Query, command: Command, settings: Settings): Promise<Output> {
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
      return { kind: 'query', fields, frames: query.frames(plan, settings) };
    }
    case 'explain':
      return oneColumn('plan', VARCHAR, await query.explain(command.plan, settings, command.analyze));
    case 'set':
      return nothing;
    case 'insert':
      return oneColumn('count', BIGINT, [await store.append(command.table, query.frames(command.plan, settings))]);
    case 'createTable':
      await store
        .append(command.definition, command.plan ? query.frames(command.plan, settings) : [])
        .catch(forgive('ALREADY_EXISTS', command.ifNotExists));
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
