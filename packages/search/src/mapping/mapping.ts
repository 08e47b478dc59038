import {
  type Catalog,
  type Column,
  type ColumnId,
  columnsOf,
  constant,
  type Expression,
  newColumn,
  type RowSet,
  type Scan,
} from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import { type ColumnSchema, itemType, type ScalarType, type TableSchema } from '@ordinaldb/storage';
import { type Json, quote } from '../request/json.ts';
import { type FieldType, fieldTypeOf } from './field-type.ts';

export interface Field {
  readonly name: string;
  readonly type: FieldType;
  /** A row's value, or the list of its values. */
  readonly value: Expression;
  /** At least as many as the field has distinct values. */
  distinctBound(): number;
}

/** Stands in for a field that the table lacks: no row has a value. */
export function emptyField(name: string, type: ScalarType): Field {
  return { name, type: fieldTypeOf(type), value: constant(null, type), distinctBound: () => 0 };
}

/** A table's columns as the fields of one search, and the scans that read them. Names match in their exact case. */
export class Mapping {
  readonly table: TableSchema;
  readonly #catalog: Catalog;
  readonly #warn: (message: string) => void;
  readonly #fields = new Map<ColumnSchema, Field>();
  readonly #sources = new Map<ColumnId, number>();
  readonly #warned = new Set<string>();

  constructor(catalog: Catalog, table: string, warn: (message: string) => void) {
    this.table = catalog.table(table);
    this.#catalog = catalog;
    this.#warn = warn;
  }

  /** An unknown name is no error, as in Elasticsearch, but it is likely a mistake, so it gets a warning. */
  field(name: string, place: Json): Field | undefined {
    const schema = this.#column(name);
    if (schema) return this.#fieldOf(schema);
    this.#warnOfUnknown(name, place);
    return undefined;
  }

  /** The field of this name, or else all those that it stands for as an object or with its `*`s. */
  fieldsUnder(name: string, place: Json): Field[] {
    const exact = this.#column(name);
    const [itself, inside] = [name, `${name}.*`].map((pattern) => pattern.split(/\*+/));
    const schemas = exact
      ? [exact]
      : this.table.columns.filter((column) => fits(column.name, itself) || fits(column.name, inside));
    if (schemas.length === 0) this.#warnOfUnknown(name, place);
    return schemas.map((schema) => this.#fieldOf(schema));
  }

  /** A scan of the columns that its filter and the other expressions read. */
  scan(reads: readonly Expression[], filter: Expression, within?: RowSet): Scan {
    const columns = columnsOf([...reads, filter]).flatMap((column) => {
      const source = this.#sources.get(column.id);
      return source === undefined ? [] : [{ column, source }];
    });
    const passesAll = filter.kind === 'constant' && filter.value === true;
    return { kind: 'scan', table: this.table.name, columns, filter: passesAll ? undefined : filter, within };
  }

  #column(name: string): ColumnSchema | undefined {
    const { columns } = this.table;
    const exact = columns.find((column) => column.name === name);
    if (exact || !name.endsWith('.keyword')) return exact;
    // Elasticsearch gives each string that it maps by itself such a sub-field, so many bodies name it.
    const parent = name.slice(0, -'.keyword'.length);
    return columns.find((column) => column.name === parent && itemType(column.type).kind === 'varchar');
  }

  #fieldOf(schema: ColumnSchema): Field {
    const known = this.#fields.get(schema);
    if (known) return known;
    const column: Column = newColumn(schema.name, schema.type);
    const field: Field = {
      name: schema.name,
      type: fieldTypeOf(itemType(schema.type)),
      value: column,
      distinctBound: () => this.#catalog.distinctBound(this.table.name, schema.id),
    };
    this.#sources.set(column.id, schema.id);
    this.#fields.set(schema, field);
    return field;
  }

  #warnOfUnknown(name: string, place: Json): void {
    if (this.#warned.has(name)) return;
    this.#warned.add(name);
    const near = suggest(
      name,
      this.table.columns.map((column) => column.name),
    );
    this.#warn(
      place.remark(`table ${quote(this.table.name)} has no field ${quote(name)}, so no row has a value for it.${near}`),
    );
  }
}

/** Whether a name is these pieces in order, with anything between them. */
function fits(name: string, pieces: readonly string[]): boolean {
  const last = pieces[pieces.length - 1];
  if (pieces.length === 1) return name === last;
  if (!name.startsWith(pieces[0])) return false;
  let end = pieces[0].length;
  for (let index = 1; index < pieces.length - 1; index++) {
    const start = name.indexOf(pieces[index], end);
    if (start < 0) return false;
    end = start + pieces[index].length;
  }
  return name.endsWith(last) && end <= name.length - last.length;
}
