/** One of Trino's tables in a local query. Its columns, the tests that Trino can make, and a limit are sent there. */
import { and, conjunctsOf, type Expression, type ExternalSource } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, tableNamed, visiblePart } from '@ordinaldb/storage';
import { remoteTables } from './catalog.ts';
import type { Client } from './client.ts';
import { forTransport, remoteFrames } from './values.ts';
import { writeExpression } from './write/expressions.ts';
import { select } from './write/plans.ts';

/** Of a table with no statistics. It is large, so that the local side of a join builds and sends its keys' range. */
const ASSUMED_ROWS = 1e9;

export async function attachedTable(client: Client, name: string, signal?: AbortSignal): Promise<ExternalSource> {
  const [table] = await remoteTables(client, signal, foldName(name));
  const schema = visiblePart(
    table?.schema ??
      tableNamed(
        (await remoteTables(client, signal)).map(({ schema }) => schema),
        name,
      ),
  );
  const read = (field: number): string => table.columns.get(schema.columns[field].id) as string;
  const frames = (fields: readonly number[], rest = ''): ReturnType<typeof remoteFrames> => {
    const types = fields.map((field) => schema.columns[field].type);
    return remoteFrames(
      client,
      select(
        fields.map((field, index) => forTransport(read(field), types[index])),
        table.from,
      ) + rest,
      types,
      signal,
    );
  };
  const estimate = async (): Promise<unknown> =>
    (await client.rows(`SHOW STATS FOR ${table.from}`, signal)).at(-1)?.[4];
  return {
    name: `${client.catalog}.${client.schema}.${schema.name} on Trino`,
    fields: schema.columns,
    rowCount: table.rowCount ?? Number((await estimate()) ?? ASSUMED_ROWS),
    bounds: () => undefined,
    frames: (fields) => frames(fields),
    select({ columns, filter }, rowLimit) {
      const names = new Map(columns.map(({ column, source }) => [column.id, read(source)]));
      const [sent, kept]: [string[], Expression[]] = [['true'], []];
      for (const test of conjunctsOf(filter)) {
        try {
          sent.push(writeExpression(test, names));
        } catch (error) {
          if (!(error instanceof OrdinalError)) throw error;
          kept.push(test);
        }
      }
      const limit = kept.length === 0 && Number.isFinite(rowLimit) ? ` LIMIT ${rowLimit}` : '';
      return {
        frames: frames(
          columns.map(({ source }) => source),
          ` WHERE ${sent.join(' AND ')}${limit}`,
        ),
        rest: kept.length > 0 ? and(kept) : undefined,
      };
    },
  };
}
