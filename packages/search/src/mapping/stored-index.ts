import { itemType } from '@ordinaldb/columns';
import { searchAnalyzerOf } from '@ordinaldb/index';
import { type ColumnSchema, ID_COLUMN, SOURCE_COLUMN, type TableSchema } from '@ordinaldb/storage';
import { type DateFormat, parseFormat } from '../dates/format.ts';
import { Json } from '../request/json.ts';
import { type DeclaredField, definitionOfColumn, type IndexMeta, isText, NO_META } from './definitions.ts';

export const ID = ID_COLUMN;
export const SOURCE = SOURCE_COLUMN;
export const VERSION = '_version';

export interface StoredField extends DeclaredField {
  readonly schema: ColumnSchema;
  readonly format?: DateFormat;
  /** Of a field whose words can be searched. A VARCHAR that no mapping declares is a keyword that has them too. */
  readonly analyzers?: { readonly index: string; readonly search: string };
}

const indices = new WeakMap<TableSchema, Index>();

/**
 * A table as the search API sees it. Every column that SQL sees is a field, as its mapping declares it or else as its
 * type suggests, so the two front ends can change a table in turns.
 */
export class Index {
  readonly table: TableSchema;
  readonly meta: IndexMeta;
  readonly fields = new Map<string, StoredField>();
  /** A primary key of one column. */
  readonly id: ColumnSchema | undefined;
  /** Only a table that was made as an index has these. */
  readonly source: ColumnSchema | undefined;
  readonly version: ColumnSchema | undefined;

  private constructor(table: TableSchema) {
    this.table = table;
    const columns = new Map(table.columns.map((column) => [column.name, column]));
    const { fields: declared, ...meta } = (table.meta as IndexMeta | undefined) ?? NO_META;
    // SQL may have dropped or renamed a column, which ends its field and that field's sub-fields.
    const present = new Set(declared.filter(({ column }) => columns.has(column)).map(({ name }) => name));
    this.meta = {
      ...meta,
      fields: declared.filter(({ name, parent = name }) => present.has(name) && present.has(parent)),
    };
    [this.source, this.version] = [SOURCE, VERSION].map((name) =>
      columns.get(name)?.hidden ? columns.get(name) : undefined,
    );
    this.id = table.primaryKey?.length === 1 ? table.columns.find(({ id }) => id === table.primaryKey?.[0]) : undefined;

    const taken = new Set(this.meta.fields.map(({ column }) => column));
    for (const schema of table.columns) {
      if (schema.hidden || taken.has(schema.name) || (this.source && schema === this.id)) continue;
      const definition = {
        ...definitionOfColumn(itemType(schema.type)),
        ...(schema.eager && { eager_global_ordinals: true }),
      };
      const analyzers = definition.type === 'keyword' ? { index: 'standard', search: 'standard' } : undefined;
      this.fields.set(schema.name, { name: schema.name, column: schema.name, definition, schema, analyzers });
    }
    for (const field of this.meta.fields) {
      const { format, analyzer = 'standard', search_analyzer: search = analyzer } = field.definition;
      this.fields.set(field.name, {
        ...field,
        schema: columns.get(field.column) as ColumnSchema,
        format: format === undefined ? undefined : parseFormat(new Json(format)),
        analyzers: isText(field.definition) ? { index: analyzer, search: searchAnalyzerOf(search) } : undefined,
      });
    }
  }

  static of(table: TableSchema): Index {
    if (!indices.has(table)) indices.set(table, new Index(table));
    return indices.get(table) as Index;
  }

  get name(): string {
    return this.table.name;
  }

  field(name: string): StoredField | undefined {
    const exact = this.fields.get(name);
    if (exact || !name.endsWith('.keyword')) return exact;
    // Elasticsearch gives each string that it maps by itself such a sub-field, so many bodies name it.
    const parent = this.fields.get(name.slice(0, -'.keyword'.length));
    return parent?.analyzers && !isText(parent.definition) ? { ...parent, name, analyzers: undefined } : undefined;
  }
}
