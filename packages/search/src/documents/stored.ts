/** Finds documents by their ids. */

import { BIGINT, frameColumnOf, VARCHAR } from '@ordinaldb/columns';
import type { Query } from '@ordinaldb/exec';
import { newColumn } from '@ordinaldb/exec';
import type { WriteTarget } from '@ordinaldb/storage';
import { forEachRow } from '../aggregations/rows.ts';
import type { Hit } from '../hits/fetch.ts';
import { parseSourceFilter } from '../hits/source.ts';
import { checkAllowed } from '../indices/blocks.ts';
import type { Index } from '../mapping/stored-index.ts';
import { Json } from '../request/json.ts';
import { sourceOf, writeJson } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import { Search } from '../search.ts';
import { type Current, isUnderRouting, PRIMARY_TERM } from './operations.ts';

export interface StoredDocument extends Current {
  readonly position: number;
  readonly ignored: readonly string[] | undefined;
}

/** The live documents of an index that have some ids. */
export async function storedDocuments(
  query: Query,
  target: WriteTarget,
  index: Index,
  ids: readonly string[],
  needsText: boolean,
): Promise<Map<string, StoredDocument>> {
  const found = new Map<string, StoredDocument>();
  const keys = { rowCount: ids.length, columns: [frameColumnOf(ids, VARCHAR)] };
  const idAt = new Map<number, string>();
  for (const [at, position] of (await target.findKeys(query.snapshot.table(index.name), keys)).entries())
    if (position >= 0) idAt.set(position, ids[at]);
  if (idAt.size === 0) return found;

  const schemas = [
    index.version,
    index.seqNo,
    index.routing,
    index.shard,
    index.ignored,
    needsText ? index.source : undefined,
  ];
  const read = schemas.map((schema) => newColumn('metadata', schema?.type ?? BIGINT));
  const [version, seqNo, routing, shard, ignored, source] = read;
  const columns = schemas.flatMap((schema, at) => (schema ? [{ column: read[at], source: schema.id }] : []));
  const position = newColumn('position', BIGINT);
  const within = query.rowsAt(index.name, [...idAt.keys()]);
  await forEachRow(query, { kind: 'scan', table: index.name, columns, position, within }, (row) => {
    const exact = (row(version) ?? 1n) as bigint;
    found.set(idAt.get(Number(row(position))) as string, {
      position: Number(row(position)),
      version: exact > Number.MAX_SAFE_INTEGER ? exact : Number(exact),
      seqNo: Number(row(seqNo) ?? exact - 1n),
      routing: (row(routing) ?? undefined) as string | undefined,
      hasAnyRouting: row(shard) === null,
      ignored: (row(ignored) ?? undefined) as string[] | undefined,
      text: (row(source) ?? undefined) as string | undefined,
    });
  });
  // A row that SQL or an import added has no text of its own.
  const bare = needsText ? [...found].filter(([, { text }]) => text === undefined).map(([id]) => id) : [];
  for (const [id, { _source }] of await hitsWithIds(query, index, bare, {}))
    found.set(id, { ...(found.get(id) as StoredDocument), text: writeJson(_source) });
  return found;
}

async function hitsWithIds(
  query: Query,
  index: Index,
  ids: readonly string[],
  fetching: object,
): Promise<Map<string, Hit>> {
  const hits = new Map<string, Hit>();
  const size = Math.min(LIMITS.window, Number(index.setting('max_result_window') ?? LIMITS.window));
  for (let first = 0; first < ids.length; first += size) {
    const body = { ...fetching, size, sort: '_doc', query: { ids: { values: ids.slice(first, first + size) } } };
    const response = await new Search(query, { tables: [index.name] }, body).next();
    for (const hit of response.hits.hits) hits.set(hit._id, hit as unknown as Hit);
  }
  return hits;
}

/** What a get shows of a document, as a search body would ask for it. */
export interface Fetching {
  readonly _source?: unknown;
  readonly stored_fields?: readonly string[];
}

export function shownSource(text: string | undefined, wanted: unknown): { _source?: object } {
  const filter = parseSourceFilter(wanted === undefined ? undefined : new Json(wanted));
  return filter && text
    ? { _source: sourceOf(text, wanted === undefined || wanted === true ? undefined : filter) }
    : {};
}

/** The answer to a GET of each. */
export async function getDocuments(
  query: Query,
  target: WriteTarget,
  index: Index,
  wanted: readonly { readonly id: string; readonly routing?: string }[],
  fetching: Fetching,
): Promise<Hit[]> {
  checkAllowed(index, 'read');
  const ids = [...new Set(wanted.map(({ id }) => id))];
  const needsHits = !index.source || fetching.stored_fields !== undefined;
  const hits = needsHits ? await hitsWithIds(query, index, ids, fetching) : undefined;
  const stored =
    index.source && (await storedDocuments(query, target, index, ids, !hits && fetching._source !== false));
  return wanted.map(({ id, routing }) => {
    const { _source, fields } = hits?.get(id) ?? {};
    const document: Current | undefined = stored
      ? stored.get(id)
      : hits?.has(id)
        ? { version: 1, seqNo: 0, hasAnyRouting: true }
        : undefined;
    const names = { _index: index.name, _id: id };
    if (!document || !isUnderRouting(document, id, routing, index.table.shardCount)) return { ...names, found: false };
    return {
      ...names,
      _version: document.version,
      _seq_no: document.seqNo,
      _primary_term: PRIMARY_TERM,
      ...(document.routing !== undefined && { _routing: document.routing }),
      _ignored: fetching._source === false ? undefined : stored?.get(id)?.ignored,
      found: true,
      ...(hits
        ? { ...(_source !== undefined && { _source }), ...(fields !== undefined && { fields }) }
        : shownSource(document.text, fetching._source)),
    };
  });
}
