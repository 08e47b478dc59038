/** What a hit shows beside its rank. It is read last, for the winners alone. */

import type { Scalar, Value } from '@ordinaldb/columns';
import { compareScalars, isTemporal, itemType } from '@ordinaldb/columns';
import type { Column, Expression } from '@ordinaldb/exec';
import { newColumn, TRUE } from '@ordinaldb/exec';
import { withValues } from '../aggregations/field-options.ts';
import { forEachRow } from '../aggregations/rows.ts';
import { printInstant } from '../buckets/intervals.ts';
import { dateNotation } from '../dates/notation.ts';
import { termOf } from '../fields/field-type.ts';
import type { Field } from '../fields/mapping.ts';
import { TABLE_POSITIONS } from '../fields/tables.ts';
import type { Members } from '../queries/clause.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { parseJson } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import type { Highlighter } from './highlight.ts';
import { parseHighlight } from './highlight.ts';
import type { SourceFilter } from './source.ts';
import { parseSourceFilter, showValue, sourceOfRow } from './source.ts';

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

interface ListedField {
  readonly field: Field;
  show(value: Value): unknown[];
}

export class Fetcher {
  readonly #context: Context;
  readonly #filter: SourceFilter | undefined;
  readonly #fields: ListedField[];
  readonly #highlighters: readonly Highlighter[];
  readonly #showsVersion: boolean;
  readonly #showsSequence: boolean;

  constructor(members: Members<typeof FETCH_KEYS>, context: Context) {
    if (members.script_fields?.entries().length)
      throw members.script_fields.refuse('script_fields are not supported.', 'UNSUPPORTED');
    if (members.explain?.boolean()) throw members.explain.refuse('explain is not supported.', 'UNSUPPORTED');
    // No field is stored apart from the source, which is left out when stored fields are listed without it.
    const isUnlisted = members.stored_fields?.strings(LIMITS.listedFields).includes('_source') === false;
    this.#context = context;
    this.#filter = isUnlisted && !members._source ? undefined : parseSourceFilter(members._source);
    this.#fields = [
      ...listedFields(members.docvalue_fields, true, context),
      ...listedFields(members.fields, false, context),
    ];
    this.#highlighters = members.highlight ? parseHighlight(members.highlight, context) : [];
    this.#showsVersion = members.version?.boolean() ?? false;
    this.#showsSequence = members.seq_no_primary_term?.boolean() ?? false;
  }

  /** By document. */
  async fetch(documents: readonly number[]): Promise<Map<number, Hit>> {
    const hits = new Map<number, Hit>();
    if (documents.length === 0) return hits;
    const { tables, mapping, named } = this.#context;
    const { id, source, version } = mapping.metadata;
    const tests = [...named.values()];
    await tables.prepare(tests);
    const reads = [
      id,
      ...(this.#filter ? [source] : []),
      ...(this.#showsVersion || this.#showsSequence ? [version] : []),
      ...[...this.#fields, ...this.#highlighters].map(({ field }) => field.stored),
      ...tests,
    ];
    const unsourced: number[] = [];
    await this.#forEach(documents, reads, (document, row) => {
      const json = row(source) as string | null;
      if (this.#filter && json === null) unsourced.push(document);
      const fields = this.#fields.map(({ field, show }) => [field.name, show(row(field.stored))] as const);
      const highlight = this.#highlighters.map(
        ({ field, fragments }) => [field.name, fragments(row(field.stored))] as const,
      );
      const matched = [...named].filter(([, test]) => row(test)).map(([name]) => name);
      const number = Number(row(version) ?? 1);
      hits.set(document, {
        _index: tables.indices[Math.floor(document / TABLE_POSITIONS)].name,
        _id: row(id),
        ...(this.#showsVersion && { _version: number }),
        ...(this.#showsSequence && sequenceOf(number)),
        ...(this.#filter && { _source: json === null ? {} : this.#filter(parseJson(json) as Hit) }),
        ...unlessEmpty('fields', fields),
        ...unlessEmpty('highlight', highlight),
        ...(matched.length > 0 && { matched_queries: matched }),
      });
    });
    if (unsourced.length === 0) return hits;
    const fields = mapping.columnFields();
    await this.#forEach(
      unsourced,
      fields.map(({ stored }) => stored),
      (document, row) => {
        (hits.get(document) as Hit)._source = this.#filter?.(sourceOfRow(fields, ({ stored }) => row(stored)));
      },
    );
    return hits;
  }

  #forEach(
    documents: readonly number[],
    reads: readonly Expression[],
    visit: (document: number, row: (read: Expression) => Value) => void,
  ): Promise<void> {
    const { tables, query } = this.#context;
    const columns = new Map([tables.document, ...reads].map((value) => [value, newColumn('value', value.type)]));
    const input = tables.scan([...columns.keys()], TRUE, tables.rowsOf(documents));
    const assignments = [...columns].map(([value, column]) => ({ column, value }));
    return forEachRow(query, { kind: 'project', input, assignments }, (row) => {
      const read = (value: Expression): Value => (columns.has(value) ? row(columns.get(value) as Column) : null);
      visit(Number(read(tables.document)), read);
    });
  }
}

/** A document's sequence number follows from its version, so it rises with each change to that document. */
export const sequenceOf = (version: number): object => ({ _seq_no: version - 1, _primary_term: 1 });

function unlessEmpty(key: string, entries: readonly (readonly [string, readonly unknown[]])[]): object | false {
  const filled = entries.filter(([, values]) => values.length > 0);
  return filled.length > 0 && { [key]: Object.fromEntries(filled) };
}

/** Doc values come sorted, and keywords once each. */
function listedFields(json: Json | undefined, isDocValues: boolean, { mapping, now }: Context): ListedField[] {
  return (json?.oneOrMany(LIMITS.listedFields) ?? []).flatMap((item) => {
    const members = item.isObject ? item.members(['field', 'format']) : { field: item };
    const pattern = item.required('field', members.field).string();
    const found = mapping
      .fieldsUnder(pattern, item)
      .filter((field) => !(isDocValues && pattern.includes('*') && field.type.name === 'text'));
    return found.map((field) => {
      if (isDocValues) withValues(field, item);
      const type = itemType(field.stored.type);
      const dates = isTemporal(type) && dateNotation(now, field, members);
      const show = (value: Value): unknown[] => {
        let values = [value]
          .flat()
          .filter(
            (each) => each !== null && !(typeof each === 'string' && each.length > (field.longest ?? Infinity)),
          ) as Scalar[];
        if (isDocValues) values = (type.kind === 'varchar' ? [...new Set(values)] : values).sort(compareScalars);
        return values.map((each) =>
          dates
            ? printInstant(Number(termOf(each, type)), dates)
            : isDocValues && type.kind === 'float'
              ? each
              : showValue(each, type),
        );
      };
      return { field, show };
    });
  });
}
