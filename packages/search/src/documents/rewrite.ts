/**
 * `_update_by_query`, `_reindex`, and a `_delete_by_query` that is bounded or paced: a write for each match of a search.
 * The search reads one snapshot, and each page of it is one commit. What was written before a failure stays.
 */

import { setTimeout } from 'node:timers/promises';
import type { Engine, Query } from '@ordinaldb/exec';
import type { Hit } from '../hits/fetch.ts';
import { badArgument } from '../indices/names.ts';
import { failureOf } from '../request/errors.ts';
import { parseNumerals, writeJson } from '../request/json-text.ts';
import { Search, type Target } from '../search.ts';
import { PRIMARY_TERM, type Version } from './operations.ts';
import { scripted, type UpdateScript } from './update.ts';
import type { DocumentWriter, Write } from './writer.ts';

/** As responses and tasks have it. */
export class Progress {
  total = 0;
  updated = 0;
  created = 0;
  deleted = 0;
  batches = 0;
  version_conflicts = 0;
  noops = 0;
  readonly retries = { bulk: 0, search: 0 };
  throttled_millis = 0;
  /** It may be changed while the work goes on. -1 is no limit. */
  requests_per_second = -1;
  readonly throttled_until_millis = 0;
  readonly failures: { readonly status: number }[] = [];
}

export interface Rewrite {
  readonly target: Target;
  /** A search body. Its `size` is that of a page. */
  readonly body: object;
  readonly maxDocuments: number;
  /** Whether it goes on past a version conflict. */
  readonly proceeds: boolean;
  /** Gives `undefined` to leave a match alone. */
  writeFor(hit: Hit): Write | undefined;
}

export const searchFor = (query: Query, { target, body }: Rewrite): Search =>
  new Search(query, target, { sort: '_doc', ...body, version: true, seq_no_primary_term: true });

export async function rewriteMatches(
  engine: Engine,
  writer: DocumentWriter,
  rewrite: Rewrite,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  await using query = await engine.begin(signal);
  const search = searchFor(query, rewrite);
  for (let room = rewrite.maxDocuments; room > 0 && progress.failures.length === 0; ) {
    const started = performance.now();
    const { hits, total } = (await search.next()).hits;
    progress.total = Math.min(total?.value ?? 0, rewrite.maxDocuments);
    const page = hits.slice(0, room) as unknown as Hit[];
    if (page.length === 0) break;
    const writes = page.flatMap((hit) => rewrite.writeFor(hit) ?? []);
    const outcomes = await writer.write(writes);
    room -= page.length;
    progress.batches++;
    progress.noops += page.length - writes.length;
    for (const [at, { index, change }] of outcomes.entries()) {
      if (!(change instanceof Error))
        progress[change.result === 'not_found' || change.result === 'noop' ? 'noops' : change.result]++;
      else {
        const { status, error: cause } = failureOf(change);
        progress.version_conflicts += Number(status === 409);
        const failure = { index, id: writes[at].id, cause, status };
        if (status !== 409 || !rewrite.proceeds) progress.failures.push(failure);
      }
    }
    if (
      progress.updated + progress.created + progress.deleted + progress.noops + progress.version_conflicts <
      progress.total
    )
      await pace(progress, page.length, started, signal);
  }
}

/** Waits in short steps, so that a new rate takes hold at once. */
async function pace(progress: Progress, count: number, started: number, signal: AbortSignal): Promise<void> {
  const remaining = (): number => started + (1000 * count) / progress.requests_per_second - performance.now();
  while (!signal.aborted && remaining() > 0) {
    const millis = Math.ceil(Math.min(remaining(), 100));
    await setTimeout(millis);
    progress.throttled_millis += millis;
  }
}

/** A write to the very document that was read, which fails if another has come between. */
export const inPlace = (hit: Hit, action: Write['action'], text?: string): Write => ({
  action,
  index: hit._index as string,
  id: hit._id as string,
  routing: hit._routing as string | undefined,
  ifSeqNo: hit._seq_no as number,
  ifPrimaryTerm: PRIMARY_TERM,
  text,
});

type Names = { _index: unknown; _id: unknown; _routing: unknown; _version: unknown };

/** What a script, if there is one, makes of a hit. It may change `names`. */
function rewritten(hit: Hit, names: Names, script: UpdateScript | undefined): ReturnType<typeof scripted> {
  if (hit._source === undefined) throw badArgument(`[${hit._index}][${hit._id}]: the index keeps no _source to copy.`);
  const text = writeJson(hit._source);
  return script ? scripted(script, Object.assign(names, { op: 'index' }), parseNumerals(text)) : { op: 'index', text };
}

const namesOf = ({ _index, _id, _routing = null, _version }: Hit): Names => ({ _index, _id, _routing, _version });

export const updating =
  (script: UpdateScript | undefined, pipeline: string | undefined): Rewrite['writeFor'] =>
  (hit) => {
    const names = namesOf(hit);
    const { op, text } = rewritten(hit, names, script);
    const changed = Object.entries(namesOf(hit)).find(([key, value]) => names[key as keyof Names] !== value);
    if (changed) throw badArgument(`The script of _update_by_query cannot change ${changed[0]}. Use _reindex.`);
    return op === 'noop' ? undefined : { ...inPlace(hit, op, op === 'index' ? text : undefined), pipeline };
  };

/** The `dest` of `_reindex`. */
export interface Copy extends Pick<Write, 'index' | 'pipeline' | 'requiresAlias'> {
  readonly action: 'index' | 'create';
  /** `keep`, `discard`, or `=` and a routing. */
  readonly routing: string;
  readonly versionType: string;
}

export const copying =
  ({ routing, versionType, ...dest }: Copy, script: UpdateScript | undefined): Rewrite['writeFor'] =>
  (hit) => {
    const names = namesOf(hit);
    const { op, text } = rewritten(hit, names, script);
    if (op === 'noop') return undefined;
    const isRerouted = routing === 'keep' || names._routing !== (hit._routing ?? null);
    const isExternal = versionType !== 'internal' && names._version !== null;
    return {
      ...dest,
      ...(op === 'delete' ? { action: op } : { text }),
      index: names._index === hit._index ? dest.index : String(names._index),
      id: names._id?.toString(),
      routing: isRerouted ? names._routing?.toString() : routing === 'discard' ? undefined : routing.slice(1),
      external: isExternal
        ? { version: names._version as Version, orEqual: versionType === 'external_gte' }
        : undefined,
    };
  };
