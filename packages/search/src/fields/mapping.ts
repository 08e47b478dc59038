import { BIGINT, type DataType, itemType, listOf, type ScalarType, VARCHAR } from '@ordinaldb/columns';
import {
  call,
  cast,
  commonType,
  constant,
  type Expression,
  newColumn,
  type TextColumn,
  unlessLonger,
} from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import type { DateFormat } from '../dates/format.ts';
import { isText } from '../mapping/definitions.ts';
import { ID, type Index, type StoredField } from '../mapping/stored-index.ts';
import { type Json, quote } from '../request/json.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { type FieldType, fieldTypeOf, TEXT } from './field-type.ts';
import type { Tables } from './tables.ts';

export interface Field {
  readonly name: string;
  readonly type: FieldType;
  /** A row's value, or the list of its values. */
  readonly value: Expression;
  /** The same, but with the keywords that are longer than `ignore_above`, which is `longest`. */
  readonly stored: Expression;
  readonly longest?: number;
  readonly format?: DateFormat;
  /** Of a field whose words can be searched. */
  readonly words?: { readonly searchAnalyzer: string; columnIn(index: Index): TextColumn | undefined };
  /** At least as many as the field has distinct values. */
  distinctBound(): number;
}

/** Stands in for a field that the table lacks: no row has a value. */
export function emptyField(name: string, type: ScalarType): Field {
  const value = constant(null, type);
  return { name, type: fieldTypeOf(type), value, stored: value, distinctBound: () => 0 };
}

/** The fields of one search, across its tables. Names match in their exact case. */
export class Mapping {
  readonly #tables: Tables;
  readonly #warn: (message: string) => void;
  readonly #fields = new Map<string, Field | 'conflict' | undefined>();
  readonly #warned = new Set<string>();
  #metadata: Mapping['metadata'] | undefined;

  constructor(tables: Tables, warn: (message: string) => void) {
    this.#tables = tables;
    this.#warn = warn;
  }

  /** An unknown name is no error, as in Elasticsearch, but it is likely a mistake, so it gets a warning. */
  field(name: string, place: Json): Field | undefined {
    const field = this.#find(name);
    if (field === 'conflict') {
      throw place.refuse(`the field ${quote(name)} has different types in these indices.`, 'TYPE_MISMATCH');
    }
    if (!field) this.#warnOfUnknown(name, place);
    return field;
  }

  /** The field of this name, or else all those that it stands for as an object or with its `*`s. */
  fieldsUnder(name: string, place: Json): Field[] {
    if (this.#find(name)) return [this.field(name, place) as Field];
    const fields = this.#names()
      .filter(anyWildcard([name, `${name}.*`]))
      .map((each) => this.#find(each))
      .filter((field) => typeof field === 'object');
    if (fields.length === 0) this.#warnOfUnknown(name, place);
    return fields;
  }

  /** What every row has or may have beside its fields. */
  get metadata(): Readonly<Record<'id' | 'source' | 'version', Expression>> {
    const hidden = (name: 'source' | 'version', type: DataType): Expression =>
      this.#tables.stored(
        name,
        type,
        (index) => index[name],
        () => constant(null, type),
      );
    this.#metadata ??= {
      id: (this.#find(ID) as Field).value,
      source: hidden('source', VARCHAR),
      version: hidden('version', BIGINT),
    };
    return this.#metadata;
  }

  /** The fields that are no sub-fields, so that each value comes once. */
  columnFields(): Field[] {
    const names = this.#tables.indices.flatMap(({ fields }) =>
      [...fields.values()].filter(({ parent }) => !parent).map(({ name }) => name),
    );
    return [...new Set(names)].map((name) => this.#find(name)).filter((field) => typeof field === 'object');
  }

  #names(): string[] {
    return [...new Set(this.#tables.indices.flatMap(({ fields }) => [...fields.keys()]))];
  }

  #find(name: string): Field | 'conflict' | undefined {
    if (!this.#fields.has(name)) this.#fields.set(name, this.#storedField(name) ?? this.#metadataField(name));
    return this.#fields.get(name);
  }

  #storedField(name: string): Field | 'conflict' | undefined {
    const all = this.#tables.indices.flatMap((index) => index.field(name) ?? []);
    if (all.length === 0) return undefined;
    const items = all.map(({ schema }) => itemType(schema.type));
    if (items.some((item) => fieldTypeOf(item).name !== fieldTypeOf(items[0]).name)) return 'conflict';
    const item = (items.length === 1 ? items[0] : commonType(items.map((each) => newColumn(name, each)))) as ScalarType;
    const type: DataType = all.some(({ schema }) => schema.type.kind === 'list') ? listOf(item) : item;
    const schemaIn = (index: Index) => index.field(name)?.schema;
    const stored = this.#tables.stored(name, type, schemaIn, (column) => {
      if (!column) return constant(null, type);
      return cast(type.kind === 'list' && column.type.kind !== 'list' ? call('list_value', [column]) : column, type);
    });
    const [{ definition, format }] = all;
    const longest = definition.ignore_above;
    return {
      name,
      type: all.some((field) => isText(field.definition)) ? TEXT : fieldTypeOf(item),
      value: longest === undefined ? stored : unlessLonger(stored, longest),
      stored,
      longest,
      format,
      words: wordsOf(all),
      distinctBound: () => this.#tables.distinctBound(schemaIn),
    };
  }

  /** A table with no key of one column numbers its rows instead. */
  #metadataField(name: string): Field | undefined {
    const tables = this.#tables;
    if (name !== ID && name !== '_index') return undefined;
    const value =
      name === ID
        ? tables.stored(
            name,
            VARCHAR,
            ({ id }) => id,
            (key, position) => cast(key ?? position, VARCHAR),
          )
        : tables.computed(name, VARCHAR, (index) => constant(index.name, VARCHAR));
    const distinctBound = (): number => (name === ID ? Number.POSITIVE_INFINITY : tables.indices.length);
    return { name, type: fieldTypeOf(VARCHAR), value, stored: value, distinctBound };
  }

  #warnOfUnknown(name: string, place: Json): void {
    if (this.#warned.has(name)) return;
    this.#warned.add(name);
    const tables = quote(this.#tables.indices.map((index) => index.name).join());
    const near = suggest(name, this.#names());
    this.#warn(place.remark(`table ${tables} has no field ${quote(name)}, so no row has a value for it.${near}`));
  }
}

function wordsOf(all: readonly StoredField[]): Field['words'] {
  const { name, analyzers } = all.find((field) => field.analyzers) ?? {};
  if (name === undefined || !analyzers) return undefined;
  return {
    searchAnalyzer: analyzers.search,
    columnIn(index) {
      const field = index.field(name);
      return field && { id: field.schema.id, analyzer: (field.analyzers ?? analyzers).index };
    },
  };
}
