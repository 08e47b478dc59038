/** information_schema with PostgreSQL's names for the schema and the types, as its clients see it. */

import type { DataType } from '@ordinaldb/columns';
import { type Constraint, DATABASE, OWNER, type Relation } from './objects.ts';
import type { SystemRow, SystemTable } from './system-table.ts';
import { postgresTypeOf } from './types.ts';

const TABLE = 'table_catalog$ table_schema$ table_name$';
const CONSTRAINT = 'constraint_catalog$ constraint_schema$ constraint_name$';
const CONSTRAINT_TYPES = { p: 'PRIMARY KEY', u: 'UNIQUE', c: 'CHECK' };
const BITS: Partial<Record<DataType['kind'], number>> = {
  tinyint: 16,
  smallint: 16,
  integer: 32,
  bigint: 64,
  float: 24,
  double: 53,
};

const hasRows = ({ kind }: Relation): boolean => kind === 'r' || kind === 'v';
const ofTable = ({ namespace, name }: Relation): SystemRow => ({
  table_catalog: DATABASE,
  table_schema: namespace.name,
  table_name: name,
});
const ofConstraint = ({ table, name }: Constraint): SystemRow => ({
  constraint_catalog: DATABASE,
  constraint_schema: table.namespace.name,
  constraint_name: name,
  ...ofTable(table),
});

function ofType(type: DataType): SystemRow {
  const { name, sqlName, category } = postgresTypeOf(type);
  const isDecimal = type.kind === 'decimal';
  return {
    data_type: category === 'A' ? 'ARRAY' : sqlName,
    character_maximum_length: null,
    numeric_precision: isDecimal ? type.precision : (BITS[type.kind] ?? null),
    numeric_scale: isDecimal ? type.scale : name.startsWith('int') && category === 'N' ? 0 : null,
    datetime_precision:
      type.kind === 'date' ? 0 : 'DT'.includes(category) ? ('precision' in type ? type.precision : 6) : null,
    udt_schema: 'pg_catalog',
    udt_name: name,
  };
}

export const INFORMATION_SCHEMA: ReadonlyMap<string, SystemTable> = new Map(
  Object.entries<SystemTable>({
    schemata: {
      columns: 'catalog_name$ schema_name$ schema_owner$',
      rows: ({ namespaces }) =>
        namespaces.map(({ name }) => ({ catalog_name: DATABASE, schema_name: name, schema_owner: OWNER.name })),
    },
    tables: {
      columns: `${TABLE} table_type$ is_insertable_into$`,
      rows: ({ relations }) =>
        relations.filter(hasRows).map((relation) => ({
          ...ofTable(relation),
          table_type: relation.kind === 'v' ? 'VIEW' : 'BASE TABLE',
          is_insertable_into: relation.kind === 'v' ? 'NO' : 'YES',
        })),
    },
    views: {
      columns: `${TABLE} view_definition$`,
      rows: ({ relations }) =>
        relations
          .filter(({ kind }) => kind === 'v')
          .map((view) => ({ ...ofTable(view), view_definition: view.definition })),
    },
    columns: {
      columns: `${TABLE} column_name$ ordinal_position column_default$ is_nullable$ data_type$ character_maximum_length
        numeric_precision numeric_scale datetime_precision collation_name$ udt_schema$ udt_name$ is_identity$
        identity_generation$        is_generated$ generation_expression$`,
      rows: ({ relations }) =>
        relations.filter(hasRows).flatMap((relation) =>
          relation.attributes.map((attribute, index) => ({
            ...ofTable(relation),
            ...ofType(attribute.type),
            column_name: attribute.name,
            ordinal_position: index + 1,
            column_default: attribute.default,
            is_nullable: attribute.notNull ? 'NO' : 'YES',
            is_identity: attribute.identity ? 'YES' : 'NO',
            identity_generation: attribute.identity && (attribute.identity === 'always' ? 'ALWAYS' : 'BY DEFAULT'),
            is_generated: 'NEVER',
          })),
        ),
    },
    table_constraints: {
      columns: `${CONSTRAINT} ${TABLE} constraint_type$`,
      rows: ({ constraints }) =>
        constraints.map((one) => ({ ...ofConstraint(one), constraint_type: CONSTRAINT_TYPES[one.kind] })),
    },
    key_column_usage: {
      columns: `${CONSTRAINT} ${TABLE} column_name$ ordinal_position`,
      rows: ({ constraints }) =>
        constraints.flatMap((one) =>
          (one.index?.relation.attributes ?? []).map(({ name }, index) => ({
            ...ofConstraint(one),
            column_name: name,
            ordinal_position: index + 1,
          })),
        ),
    },
    check_constraints: {
      columns: `${CONSTRAINT} check_clause$`,
      rows: ({ constraints }) =>
        constraints
          .filter(({ kind }) => kind === 'c')
          .map((one) => ({ ...ofConstraint(one), check_clause: one.definition.slice('CHECK '.length) })),
    },
    sequences: {
      columns:
        'sequence_catalog$ sequence_schema$ sequence_name$ start_value$ minimum_value$ maximum_value$ increment$ cycle_option$',
      rows: ({ relations }) =>
        relations.flatMap(({ namespace, name, sequence }) =>
          sequence
            ? {
                sequence_catalog: DATABASE,
                sequence_schema: namespace.name,
                sequence_name: name,
                start_value: sequence.start,
                minimum_value: sequence.min,
                maximum_value: sequence.max,
                increment: sequence.increment,
                cycle_option: sequence.cycles ? 'YES' : 'NO',
              }
            : [],
        ),
    },
    referential_constraints: {
      columns: `${CONSTRAINT} unique_constraint_schema$ unique_constraint_name$ update_rule$ delete_rule$`,
    },
  }),
);
