import { BIGINT, itemType, listOf, SMALLINT, VARCHAR } from '@ordinaldb/columns';
import { searchAnalyzerOf, withFilters } from '@ordinaldb/index';
import {
  type ColumnDefinition,
  type ColumnSchema,
  ID_COLUMN,
  SOURCE_COLUMN,
  type TableSchema,
} from '@ordinaldb/storage';
import { type Analysis, analysisOf } from '../analysis/settings.ts';
import { type DateFormat, parseFormat } from '../dates/format.ts';
import { Json } from '../request/json.ts';
import type { DeclaredField, FieldDefinition, IndexMeta, ObjectDefinition } from './definitions.ts';
import {
  definitionOfColumn,
  ENCODED_TYPES,
  encodedColumn,
  isText,
  NO_META,
  nestedAround,
  ownersColumn,
} from './definitions.ts';

export const ID = ID_COLUMN;
export const SOURCE = SOURCE_COLUMN;
export const VERSION = '_version';
export const SEQUENCE = '_seq_no';

/** The hidden columns that say something of a whole document. An index gains the last four when it needs them. */
export const METADATA = {
  [ID]: { type: VARCHAR },
  [SOURCE]: { type: VARCHAR, encoding: 'paged' },
  [VERSION]: { type: BIGINT },
  [SEQUENCE]: { type: BIGINT },
  /** The shard that OpenSearch would put the document in. NULL if its routing is not known, which then can be any. */
  _shard: { type: SMALLINT },
  _routing: { type: VARCHAR, encoding: 'dictionary' },
  /** The fields that had a malformed value. */
  _ignored: { type: listOf(VARCHAR), encoding: 'dictionary' },
  /** Sorts as the index's `sort` settings say. */
  _sort: { type: VARCHAR, encoding: 'plain' },
} as const satisfies Record<string, Omit<ColumnDefinition, 'name'>>;

export type MetadataName = keyof typeof METADATA;

export interface StoredField extends DeclaredField {
  /** The column that is searched. */
  readonly schema: ColumnSchema;
  readonly format?: DateFormat;
  /** Of a field whose words can be searched. A VARCHAR that no mapping declares is a keyword that has them too. */
  readonly analyzers?: { readonly index: string; readonly search: string };
  /** The path of the innermost nested object around it. */
  readonly nested?: string;
  /** Of such a field: for each value, the number of its object among the document's objects of that path. */
  readonly owners?: ColumnSchema;
}

const indices = new WeakMap<TableSchema, Index>();

/**
 * A table as the search API sees it. Every column that SQL sees is a field, as its mapping declares it or else as its
 * type suggests, so the two front ends can change a table in turns.
 */
export class Index {
  readonly table: TableSchema;
  readonly meta: IndexMeta;
  /** A field alias is here as a sub-field of the field that it stands for. */
  readonly fields = new Map<string, StoredField>();
  /** The fields of the meta, and one for each column that has none there. */
  readonly declared: readonly DeclaredField[];
  /** By path. The column has an item for each object: the number of the nested object around it, or 0 with none. */
  readonly nested = new Map<string, ColumnSchema>();
  /** A primary key of one column. */
  readonly id: ColumnSchema | undefined;
  /** Only a table that was made as an index has these. */
  readonly source: ColumnSchema | undefined;
  readonly version: ColumnSchema | undefined;
  /** Where this is absent or NULL, as in format 1, a document's sequence number is its version less one. */
  readonly seqNo: ColumnSchema | undefined;
  readonly shard: ColumnSchema | undefined;
  readonly routing: ColumnSchema | undefined;
  readonly ignored: ColumnSchema | undefined;
  readonly #columns: ReadonlyMap<string, ColumnSchema>;

  private constructor(table: TableSchema) {
    this.table = table;
    const columns = new Map(table.columns.map((column) => [column.name, column]));
    this.#columns = columns;
    const stored = (table.meta as IndexMeta | undefined) ?? NO_META;
    // SQL may have dropped or renamed a column, which ends its field and that field's sub-fields and aliases.
    const present = new Set(stored.fields.filter(({ column }) => columns.has(column)).map(({ name }) => name));
    const isPresent = ({ name, parent = name, definition: { path } }: DeclaredField): boolean =>
      path === undefined ? present.has(name) && present.has(parent) : present.has(path) || columns.has(path);
    this.meta = { ...stored, fields: stored.fields.filter(isPresent) };
    this.source = this.metadata(SOURCE);
    this.version = this.metadata(VERSION);
    this.seqNo = this.metadata(SEQUENCE);
    this.shard = this.metadata('_shard');
    this.routing = this.metadata('_routing');
    this.ignored = this.metadata('_ignored');
    this.id = table.primaryKey?.length === 1 ? table.columns.find(({ id }) => id === table.primaryKey?.[0]) : undefined;
    for (const { name, column } of stored.objects)
      if (column) this.nested.set(name, columns.get(column) as ColumnSchema);

    const taken = new Set(this.meta.fields.map(({ column }) => column));
    const undeclared = table.columns
      .filter((schema) => !schema.hidden && !taken.has(schema.name) && !(this.source && schema === this.id))
      .map(({ name, type, eager }) => ({
        name,
        column: name,
        definition: { ...definitionOfColumn(itemType(type)), ...(eager && { eager_global_ordinals: true }) },
      }));
    this.declared = [...undeclared, ...this.meta.fields];
    for (const field of undeclared) {
      const schema = columns.get(field.column) as ColumnSchema;
      const analyzers =
        itemType(schema.type).kind === 'varchar' ? { index: 'standard', search: 'standard' } : undefined;
      this.fields.set(field.name, { ...field, schema, analyzers });
    }
    for (const field of this.meta.fields) if (field.column) this.fields.set(field.name, this.#stored(field));
    for (const { name, definition } of this.meta.fields) {
      const target = definition.path === undefined ? undefined : this.fields.get(definition.path);
      if (target) this.fields.set(name, { ...target, name, parent: target.name });
    }
  }

  static of(table: TableSchema): Index {
    if (!indices.has(table)) indices.set(table, new Index(table));
    return indices.get(table) as Index;
  }

  get name(): string {
    return this.table.name;
  }

  /** The options of the document as a whole. */
  get root(): ObjectDefinition {
    return this.meta.objects.find(({ name }) => name === '')?.definition ?? {};
  }

  /** Whether it was made before indices had sequence numbers of their own, or kept all their fields' options. */
  get isOfFormat1(): boolean {
    return this.setting('uuid') === undefined;
  }

  get analysis(): Analysis {
    return analysisOf(this.meta.settings);
  }

  /** By its dotted name, without `index.`. A list has commas between its items. */
  setting(name: string): string | undefined {
    return Object.hasOwn(this.meta.settings, name) ? String(this.meta.settings[name]) : undefined;
  }

  /** A column of format 1 may have the name, and then the metadata has another. */
  metadata(name: MetadataName): ColumnSchema | undefined {
    return [this.#columns.get(name), this.#columns.get(`${name} (metadata)`)].find((column) => column?.hidden);
  }

  field(name: string): StoredField | undefined {
    const exact = this.fields.get(name);
    if (exact || !name.endsWith('.keyword')) return exact;
    // Elasticsearch gives each string that it maps by itself such a sub-field, so many bodies name it.
    const parent = this.fields.get(name.slice(0, -'.keyword'.length));
    return parent?.analyzers && parent.definition.type === 'keyword'
      ? { ...parent, name, analyzers: undefined }
      : undefined;
  }

  #stored(field: DeclaredField): StoredField {
    const { name, column, definition } = field;
    const nested = nestedAround(name, (path) => this.nested.has(path));
    return {
      ...field,
      schema: this.#columns.get(ENCODED_TYPES.has(definition.type) ? encodedColumn(column) : column) as ColumnSchema,
      format: definition.format === undefined ? undefined : parseFormat(new Json(definition.format)),
      analyzers: isText(definition) ? analyzersOf(definition, this.analysis) : undefined,
      nested,
      owners: nested === undefined ? undefined : this.#columns.get(ownersColumn(column)),
    };
  }
}

export function analyzersOf(
  { analyzer, search_analyzer: searchAnalyzer, index_options: options }: FieldDefinition,
  analysis: Analysis,
): { index: string; search: string } {
  const index = analyzer === undefined ? analysis.defaultAnalyzer : analysis.analyzer(new Json(analyzer));
  const usual = analyzer === undefined ? analysis.defaultSearchAnalyzer : index;
  return {
    index: options === 'docs' ? withFilters(index, [{ type: 'unique' }]) : index,
    search: searchAnalyzerOf(searchAnalyzer === undefined ? usual : analysis.analyzer(new Json(searchAnalyzer))),
  };
}
