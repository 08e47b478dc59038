/**
 * Routing. Rows are placed by their ids, whatever their routing. Beside each row is the shard that OpenSearch would have
 * chosen, so that a search with a routing reads the documents that it would read there.
 */

import type { Alias } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import type { Target } from '../search.ts';
import { checkAllowed } from './blocks.ts';
import { badArgument, type Destination, type Resolved } from './names.ts';

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));
const scramble = (word: number): number => Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);

/** MurmurHash3 (x86, 32 bits, seed 0) of a text's UTF-16 code units. */
function murmur3(text: string): number {
  let [hash, at] = [0, 0];
  for (; at + 1 < text.length; at += 2)
    hash =
      (Math.imul(rotate(hash ^ scramble(text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16)), 13), 5) + 0xe6546b64) |
      0;
  hash ^= (at < text.length ? scramble(text.charCodeAt(at)) : 0) ^ (2 * text.length);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** The hash picks one of up to 1,024 slots, which the shards divide among them in order. */
export function shardOf(index: Index, routing: string): number {
  const { shardCount } = index.table;
  const usual = shardCount << (10 - Math.ceil(Math.log2(shardCount)));
  const slots = Number(index.setting('number_of_routing_shards') ?? usual);
  return Math.floor((((murmur3(routing) % slots) + slots) % slots) / (slots / shardCount));
}

/** The routing of a request for one document, which its alias may decide. */
export function routingOf(
  { index, alias }: Destination,
  given: string | undefined,
  id: string | undefined,
): string | undefined {
  const fixed = alias?.definition.index_routing;
  if (fixed !== undefined && given && given !== fixed)
    throw badArgument(`The alias [${alias?.name}] has the routing [${fixed}], and the request another: [${given}].`);
  const routing = fixed ?? (given || undefined);
  if (routing === undefined && index.root._routing?.required)
    throw new RequestError('routing_missing_exception', `routing is required for [${index.name}]/[${id ?? null}]`);
  return routing;
}

const unroutedTargets = new WeakMap<Resolved, Target>();

/** What a search of some indices reads, given their aliases and its own routings, with commas between. */
export function targetOf(resolved: Resolved, routing?: string): Target {
  if (routing) return newTarget(resolved, routing);
  if (!unroutedTargets.has(resolved)) unroutedTargets.set(resolved, newTarget(resolved, undefined));
  return unroutedTargets.get(resolved) as Target;
}

function newTarget(resolved: Resolved, routing: string | undefined): Target {
  const tables = [...resolved.keys()].map(({ name }) => name);
  const filters = [...resolved].map(([index, aliases]) => {
    checkAllowed(index, 'read');
    const queries = aliases.map(({ definition }) => definition.filter);
    const isFiltered = queries.length > 0 && !queries.includes(undefined);
    return [...(isFiltered ? [{ bool: { should: queries } }] : []), ...routed(index, aliases, routing)];
  });
  if (filters.every(({ length }) => length === 0)) return { tables };
  const should = filters.map((own, at) => ({ bool: { filter: [{ term: { _index: tables[at] } }, ...own] } }));
  return { tables, filter: { bool: { should } } };
}

function routed(index: Index, aliases: readonly Alias[], routing: string | undefined): object[] {
  const asked = routing ? routing.split(',') : undefined;
  const allowed = aliases.map(({ definition }) => definition.search_routing?.split(','));
  const isBound = allowed.length > 0 && !allowed.includes(undefined);
  const routings = isBound ? (allowed.flat() as string[]).filter((one) => asked?.includes(one) ?? true) : asked;
  // With no routing that both the alias and the request have, OpenSearch reads every shard.
  if (!routings?.length || !index.shard) return [];
  const shards = routings.map((one) => shardOf(index, one));
  return [
    { bool: { should: [{ terms: { _shard: shards } }, { bool: { must_not: { exists: { field: '_shard' } } } }] } },
  ];
}
