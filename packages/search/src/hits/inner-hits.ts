/** The objects that made a `nested` query match, beside each hit. */

import { newColumn } from '@ordinaldb/exec';
import { Scope } from '../aggregations/scope.ts';
import type { Context } from '../request/context.ts';
import type { Hit } from './fetch.ts';
import { PAGE_KEYS, Page } from './page.ts';

export function innerHits({ name, options, context }: Context['innerHits'][number]) {
  const { name: _name, ignore_unmapped: _, ...members } = options.members(['name', 'ignore_unmapped', ...PAGE_KEYS]);
  const page = new Page(options, members, context, 3);
  const { tables, mapping, main } = context;
  context.need(main.test);
  const key = { value: tables.document, column: newColumn('document', tables.document.type), keepsAll: true };
  return async (documents: readonly number[], hits: readonly Hit[]): Promise<void> => {
    const buckets = documents.map((document) => ({ path: [BigInt(document)], docCount: 1, response: {} }));
    const objects = new Scope(context, tables.rowsOf(documents), [key], buckets).unnested(mapping.levels);
    for (const [index, result] of (await page.results(await objects.narrowed(main.test, () => ({})))).entries())
      hits[index].inner_hits = { ...(hits[index].inner_hits as object), [name]: result };
  };
}
