/** What the names, patterns and aliases of a request stand for. A name is only ever looked up, and never becomes a path. */

import { compareScalars } from '@ordinaldb/columns';
import type { TableSchema } from '@ordinaldb/storage';
import { foldName } from '@ordinaldb/storage';
import { remembered } from '../fields/remembered.ts';
import type { Alias, StreamPart } from '../mapping/definitions.ts';
import { Index } from '../mapping/stored-index.ts';
import type { ErrorType } from '../request/errors.ts';
import { RequestError } from '../request/errors.ts';
import { quote } from '../request/json.ts';
import { wildcard } from '../request/wildcards.ts';
import { withDates } from './date-names.ts';

export const missingIndex = (name: string): RequestError =>
  new RequestError('index_not_found_exception', `no such index [${name}]`, 'UNKNOWN_TABLE');

export const badArgument = (reason: string): RequestError => new RequestError('illegal_argument_exception', reason);

/** An alias may have capitals. */
export function checkName(name: string, type: ErrorType = 'invalid_index_name_exception'): void {
  const isCased = type !== 'invalid_alias_name_exception' && /\p{Lu}/u.test(name);
  const isValid =
    /^[^-_+]/.test(name) && !/[\\/*?"<>|\s,#:\p{Cc}]|^\.\.?$/u.test(name) && Buffer.byteLength(name) <= 255;
  if (isValid && !isCased) return;
  throw new RequestError(
    type,
    `${quote(name)} cannot be a name. It must be in lower case, of at most 255 bytes, start with none of - _ + and have no space nor any of \\ / * ? " < > | , # :`,
  );
}

/** By name. */
export const indicesOf = (schemas: readonly TableSchema[]): Index[] =>
  schemas
    .filter(({ hidden }) => !hidden)
    .map(Index.of)
    .sort((a, b) => compareScalars(a.name, b.name));

/** The indices of a data stream, oldest first. */
export const backingIndices = (indices: readonly Index[], stream: string): Index[] =>
  indices
    .filter(({ meta }) => meta.stream?.name === stream)
    .sort((a, b) => (a.meta.stream as StreamPart).generation - (b.meta.stream as StreamPart).generation);

/** How names are resolved. The first three are Elasticsearch's URL parameters. */
export interface Selection {
  /** The states that a pattern reaches: `open`, `closed` and `hidden`. */
  readonly expand?: readonly string[];
  readonly ignoresUnavailable?: boolean;
  readonly allowsNone?: boolean;
  /** Whether a closed index is as good as an open one. */
  readonly takesClosed?: boolean;
  /** Whether a table that SQL made must be named in its own letter case, as an index always must. */
  readonly isExact?: boolean;
  /** Whether aliases and data streams stand for nothing. */
  readonly isConcrete?: boolean;
}

/** Each index, with the aliases that it was reached by. It has none if it was also reached without one. */
export type Resolved = ReadonlyMap<Index, readonly Alias[]>;

/** One name that an expression has come to, and one index behind it. */
interface Reach {
  /** What an exclusion must say to take it away. */
  readonly name: string;
  readonly index: Index;
  readonly alias?: Alias;
}

/** `expression` is names, aliases and patterns with commas between. After a pattern, one that starts with `-` takes away. */
export function resolveIndices(
  schemas: readonly TableSchema[],
  expression = '_all',
  selection: Selection = {},
): Resolved {
  const resolve = (): Resolved => resolveAnew(schemas, expression, selection);
  // Date math is between angle brackets, and moves with the time.
  return expression.includes('<') ? resolve() : remembered(schemas, JSON.stringify([expression, selection]), resolve);
}

function resolveAnew(schemas: readonly TableSchema[], expression: string, selection: Selection): Resolved {
  const { ignoresUnavailable, allowsNone = true, takesClosed } = selection;
  const indices = indicesOf(schemas);
  let [reaches, hasPattern]: [Reach[], boolean] = [[], false];
  for (const part of (expression === '_all' || expression === '' ? '*' : expression).split(',')) {
    const removes = hasPattern && part.startsWith('-');
    const name = withDates(part.slice(Number(removes)));
    if (name.startsWith('_') && !indices.some((index) => index.name === name)) checkName(name);
    const isPattern = name.includes('*');
    hasPattern ||= isPattern;
    const found = isPattern ? matching(indices, name, selection) : named(indices, name, selection);
    if (found.length === 0 && !removes && !(isPattern ? allowsNone : ignoresUnavailable)) throw missingIndex(name);
    const removed = new Set(isPattern ? found.map((reach) => reach.name) : [name]);
    reaches = removes ? reaches.filter((reach) => !removed.has(reach.name)) : [...reaches, ...found];
  }
  const resolved = new Map<Index, Alias[]>();
  for (const { index, alias } of reaches) {
    if (index.meta.isClosed && !takesClosed) {
      if (ignoresUnavailable) continue;
      throw new RequestError('index_closed_exception', `The index [${index.name}] is closed. Open it with _open.`);
    }
    const aliases = resolved.get(index);
    resolved.set(index, alias && aliases?.length !== 0 ? [...(aliases ?? []), alias] : []);
  }
  if (resolved.size === 0 && !allowsNone) throw missingIndex(expression);
  return resolved;
}

function named(
  indices: readonly Index[],
  name: string,
  { isExact, isConcrete, ignoresUnavailable }: Selection,
): Reach[] {
  const own = indices.find((index) =>
    isExact || index.source ? index.name === name : foldName(index.name) === foldName(name),
  );
  if (own) return [{ name, index: own }];
  const aliased = indices.flatMap((index) =>
    index.meta.aliases.filter((alias) => alias.name === name).map((alias) => ({ name, index, alias })),
  );
  if (!isConcrete) return [...aliased, ...backingIndices(indices, name).map((index) => ({ name, index }))];
  if (aliased.length === 0 || ignoresUnavailable) return [];
  throw badArgument(
    `The provided expression [${name}] matches an alias, specify the corresponding concrete indices instead.`,
  );
}

function matching(
  indices: readonly Index[],
  pattern: string,
  { expand = ['open'], isExact, isConcrete }: Selection,
): Reach[] {
  const [matches, matchesFolded] = [wildcard(pattern), wildcard(foldName(pattern))];
  const isShown = (isHidden: boolean | undefined): boolean =>
    !isHidden || expand.includes('hidden') || pattern.startsWith('.');
  return indices.flatMap((index): Reach[] => {
    const { name, meta } = index;
    if (!expand.includes(meta.isClosed ? 'closed' : 'open')) return [];
    const isNamed = isExact || index.source ? matches(name) : matchesFolded(foldName(name));
    if (isNamed && isShown(index.setting('hidden') === 'true')) return [{ name, index }];
    if (isConcrete) return [];
    if (meta.stream && matches(meta.stream.name)) return [{ name, index }];
    const aliases = meta.aliases.filter((alias) => matches(alias.name) && isShown(alias.definition.is_hidden));
    return aliases.map((alias) => ({ name, index, alias }));
  });
}

/** Where a write to a name goes. */
export interface Destination {
  readonly index: Index;
  readonly alias?: Alias;
  readonly isStream?: boolean;
}

/** Gives `undefined` if nothing has the name yet. */
export function destinationOf(schemas: readonly TableSchema[], name: string): Destination | undefined {
  const reaches = named(
    remembered(schemas, 'indices', () => indicesOf(schemas)),
    name,
    { isExact: true },
  );
  const last = reaches.at(-1);
  if (!last?.alias) return last && { index: last.index, isStream: last.index.name !== name };
  const chosen = reaches.find(({ alias }) => alias?.definition.is_write_index ?? reaches.length === 1);
  if (chosen) return chosen;
  throw badArgument(`no write index is defined for alias [${name}]. Give one of its indices "is_write_index".`);
}

/** The one index that a request for a document reads. */
export function soleIndex(schemas: readonly TableSchema[], name: string): Destination {
  const reaches = named(
    remembered(schemas, 'indices', () => indicesOf(schemas)),
    withDates(name),
    {},
  );
  if (reaches.length === 0) throw missingIndex(name);
  const [{ index, alias }] = reaches;
  if (!alias && index.meta.stream?.name === name)
    throw badArgument(`${quote(name)} is a data stream. Name the backing index that has the document.`);
  if (reaches.length === 1) return { index, alias };
  const names = reaches.map((reach) => reach.index.name).join(', ');
  throw badArgument(
    `alias [${name}] has more than one index associated with it [${names}], can't execute a single index op`,
  );
}
