/** What a hit shows beside its rank. It is read last, for the winners alone. */

import type { Value } from '@ordinaldb/columns';
import { type Column, type Expression, newColumn, TRUE } from '@ordinaldb/exec';
import { forEachRow } from '../aggregations/rows.ts';
import type { Field } from '../fields/field.ts';
import { unnestLevels } from '../fields/nested.ts';
import { TABLE_POSITIONS } from '../fields/tables.ts';
import type { Index } from '../mapping/stored-index.ts';
import type { Context } from '../request/context.ts';
import type { Json, Members } from '../request/json.ts';
import { parseJson, sourceOf } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import { type Highlighter, parseHighlight } from './highlight.ts';
import { differsFromSource, type ListedField, listedFields, scriptFields } from './listed-fields.ts';
import { nestedObject, parseSourceFilter, type SourceFilter, sourceOfRow, valuesAtPath, WHOLE } from './source.ts';

export const FETCH_KEYS = [
  '_source',
  'fields',
  'docvalue_fields',
  'stored_fields',
  'script_fields',
  'highlight',
  'version',
  'seq_no_primary_term',
  'explain',
] as const;

export type Hit = Record<string, unknown>;

/** A document, and with it the number of a nested object if the hit is one. */
export type Address = readonly [document: number, object?: number];

type Row = (read: Expression) => Value;

export class Fetcher {
  readonly #context: Context;
  readonly #filter: SourceFilter | undefined;
  readonly #fields: readonly ListedField[];
  readonly #highlighters: readonly (Highlighter & { readonly isSourced: boolean })[];
  /** The metadata to show, by name. */
  readonly #metadata: readonly (readonly [string, Expression])[];

  constructor(members: Members<typeof FETCH_KEYS>, context: Context) {
    if (members.explain?.boolean()) throw members.explain.refuse('explain is not supported.', 'UNSUPPORTED');
    const stored = members.stored_fields?.strings(LIMITS.listedFields);
    const isBare = stored?.includes('_none_');
    // The source is left out when other things are listed in its place.
    const isReplaced = stored ? !stored.includes('_source') : Boolean(members.script_fields?.entries().length);
    this.#context = context;
    this.#filter = isReplaced && !members._source ? undefined : parseSourceFilter(members._source);
    if (isBare && (this.#filter || members.fields))
      throw (members.stored_fields as Json).refuse('"_none_" cannot go with "_source" or "fields".', 'BAD_VALUE');
    this.#fields = [
      ...listedFields(members.stored_fields, 'stored_fields', context),
      ...listedFields(members.docvalue_fields, 'docvalue_fields', context),
      ...listedFields(members.fields, 'fields', context),
      ...scriptFields(members.script_fields, context),
    ];
    this.#highlighters = (members.highlight ? parseHighlight(members.highlight, context) : []).map((each) => ({
      ...each,
      isSourced: differsFromSource(each.field) && !each.field.definition.store,
    }));
    const { indices } = context.tables;
    const shown = [
      ['_id', !isBare],
      ['_version', members.version?.boolean()],
      ['_seq_no', members.seq_no_primary_term?.boolean()],
      ['_routing', !isBare && indices.some(({ routing }) => routing)],
      ['_ignored', !isBare && indices.some(({ ignored }) => ignored)],
    ] as const;
    this.#metadata = shown.filter(([, isShown]) => isShown).map(([name]) => [name, context.mapping.metadata(name)]);
  }

  /** By document. */
  async fetch(documents: readonly number[]): Promise<Map<number, Hit>> {
    const hits = await this.fetchAt(documents.map((document) => [document]));
    return new Map(documents.flatMap((document, index) => (hits[index] ? [[document, hits[index]]] : [])));
  }

  /** In the order of the addresses. */
  async fetchAt(addresses: readonly Address[]): Promise<Hit[]> {
    if (addresses.length === 0) return [];
    const { tables, mapping, named } = this.#context;
    const source = mapping.metadata('_source');
    const needsSource =
      this.#filter ||
      mapping.levels.length > 0 ||
      this.#fields.some(({ sourced }) => sourced) ||
      this.#highlighters.some(({ isSourced }) => isSourced);
    const reads = [
      ...(needsSource ? [source] : []),
      ...this.#metadata.map(([, read]) => read),
      ...this.#fields.map(({ read }) => read),
      ...this.#highlighters.map(({ field }) => field.stored),
      ...named.values(),
    ];
    await tables.prepare(reads);
    const hits = new Map<string, Hit>();
    const unsourced: Address[] = [];
    await this.#forEach(addresses, reads, (address, index, row) => {
      if (this.#filter && row(source) === null) unsourced.push(address);
      hits.set(address.join(), this.#hit(address, index, row(source) as string | null, row));
    });
    const fields = unsourced.length > 0 ? mapping.flattened().columnFields() : [];
    await this.#forEach(
      unsourced,
      fields.map(({ stored }) => stored),
      (address, _, row) => {
        (hits.get(address.join()) as Hit)._source = this.#filter?.(sourceOfRow(fields, ({ stored }) => row(stored)));
      },
    );
    return addresses.map((address) => hits.get(address.join()) as Hit);
  }

  /** `text` is NULL for a row that SQL wrote, and empty where the mapping keeps no source. */
  #hit([, object]: Address, index: Index, text: string | null, row: Row): Hit {
    const { mapping, named } = this.#context;
    const hit: Hit = { _index: index.name };
    for (const [name, read] of this.#metadata) {
      const value = row(read);
      if (value !== null && !(Array.isArray(value) && value.length === 0))
        hit[name] = typeof value === 'bigint' ? Number(value) : value;
    }
    if ('_seq_no' in hit) hit._primary_term = 1;
    const paths = mapping.levels.map(({ path }) => path);
    const part = object === undefined ? undefined : nestedObject(text, paths, object);
    if (part) hit._nested = part.identity;
    if (this.#filter && text)
      hit._source = part
        ? part.filtered(this.#filter)
        : sourceOf(text, this.#filter === WHOLE ? undefined : this.#filter);

    const inSource = (field: Field): unknown => {
      if (!text || !field.indices.includes(index)) return row(field.stored);
      return valuesAtPath(
        part?.source ?? parseJson(text),
        index.fields.get(field.name)?.parent ?? field.name,
        field.type.name === 'geo_point',
      );
    };
    const fields = this.#fields.map(
      ({ name, read, sourced, show }) => [name, show(sourced ? inSource(sourced) : row(read))] as const,
    );
    const highlight = this.#highlighters.map(
      ({ field, isSourced, fragments }) =>
        [field.name, fragments((isSourced ? inSource(field) : row(field.stored)) as Value)] as const,
    );
    const matched = [...named].filter(([, test]) => row(test)).map(([name]) => name);
    return Object.assign(
      hit,
      unlessEmpty('fields', fields),
      unlessEmpty('highlight', highlight),
      matched.length > 0 && { matched_queries: matched },
    );
  }

  async #forEach(
    addresses: readonly Address[],
    reads: readonly Expression[],
    visit: (address: Address, index: Index, row: Row) => void,
  ): Promise<void> {
    if (addresses.length === 0) return;
    const { tables, query, mapping } = this.#context;
    const keys = [tables.document, ...mapping.levels.slice(-1).map(({ object }) => object)];
    const columns = new Map([...keys, ...reads].map((value) => [value, newColumn('value', value.type)]));
    const rows = tables.rowsOf([...new Set(addresses.map(([document]) => document))]);
    const scan = tables.scan([...columns.keys(), ...mapping.levels.map(({ objects }) => objects)], TRUE, rows);
    const assignments = [...columns].map(([value, column]) => ({ column, value }));
    const wanted = new Set(addresses.map(String));
    await forEachRow(query, { kind: 'project', input: unnestLevels(scan, mapping.levels), assignments }, (row) => {
      const read: Row = (value) => (columns.has(value) ? row(columns.get(value) as Column) : null);
      const address = keys.map((key) => Number(read(key))) as unknown as Address;
      if (wanted.has(address.join())) visit(address, tables.indices[Math.floor(address[0] / TABLE_POSITIONS)], read);
    });
  }
}

function unlessEmpty(key: string, entries: readonly (readonly [string, readonly unknown[]])[]): object | false {
  const filled = entries.filter(([, values]) => values.length > 0);
  return filled.length > 0 && { [key]: Object.fromEntries(filled) };
}
