import { frameColumnOf, VARCHAR } from '@ordinaldb/columns';
import type { Query } from '@ordinaldb/exec';
import { isIn } from '@ordinaldb/exec';
import type { WriteTarget } from '@ordinaldb/storage';
import { forEachRow } from '../aggregations/rows.ts';
import type { Hit } from '../hits/fetch.ts';
import { FETCH_KEYS, Fetcher } from '../hits/fetch.ts';
import { Context } from '../request/context.ts';
import { Json } from '../request/json.ts';

/** The live documents that have some ids, with their positions, as `fetching` shows them. */
export async function documentsWithIds(
  query: Query,
  editor: WriteTarget,
  table: string,
  ids: readonly string[],
  fetching: object,
): Promise<Map<string, { readonly position: number; readonly hit: Hit }>> {
  const context = new Context(query, [table], () => {});
  const [index] = context.tables.indices;
  let positions: number[] = [];
  if (index.source) {
    const keys = { rowCount: ids.length, columns: [frameColumnOf(ids, VARCHAR)] };
    positions = [...(await editor.findKeys(query.snapshot.table(table), keys))].filter((position) => position >= 0);
  } else {
    const { tables, mapping } = context;
    await forEachRow(query, tables.scan([tables.document], isIn(mapping.metadata.id, ids)), (row) =>
      positions.push(Number(row(tables.document))),
    );
  }
  const fetcher = new Fetcher(new Json({ ...fetching, version: true }).members(FETCH_KEYS), context);
  const hits = await fetcher.fetch([...new Set(positions)]);
  return new Map([...hits].map(([position, hit]) => [hit._id as string, { position, hit }]));
}
