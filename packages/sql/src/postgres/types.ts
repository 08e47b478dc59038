/** PostgreSQL's built-in types that ours are shown as, and that a client may send for ours. */

import type { DataType, ScalarType } from '@ordinaldb/columns';
import { decimal, itemType, listOf } from '@ordinaldb/columns';

export interface PostgresType {
  readonly oid: number;
  /** As `pg_type` has it. */
  readonly name: string;
  /** As `format_type` has it. */
  readonly sqlName: string;
  /** In bytes, or -1 if that varies. */
  readonly length: number;
  readonly category: string;
  /** What a value of it is here. */
  readonly type: DataType;
  /** Of a scalar type: its array's. Of an array type: its item's. */
  readonly relatedOid: number;
}

type Row = readonly [
  name: string,
  oid: number,
  arrayOid: number,
  length: number,
  category: string,
  kind: ScalarType['kind'],
  sqlName?: string,
];

const ROWS: readonly Row[] = [
  ['bool', 16, 1000, 1, 'B', 'boolean', 'boolean'],
  ['bytea', 17, 1001, -1, 'U', 'blob'],
  ['char', 18, 1002, 1, 'Z', 'varchar', '"char"'],
  ['name', 19, 1003, 64, 'S', 'varchar'],
  ['int8', 20, 1016, 8, 'N', 'bigint', 'bigint'],
  ['int2', 21, 1005, 2, 'N', 'smallint', 'smallint'],
  ['int4', 23, 1007, 4, 'N', 'integer', 'integer'],
  ['text', 25, 1009, -1, 'S', 'varchar'],
  ['oid', 26, 1028, 4, 'N', 'integer'],
  ['json', 114, 199, -1, 'U', 'json'],
  ['float4', 700, 1021, 4, 'N', 'float', 'real'],
  ['float8', 701, 1022, 8, 'N', 'double', 'double precision'],
  ['bpchar', 1042, 1014, -1, 'S', 'varchar', 'character'],
  ['varchar', 1043, 1015, -1, 'S', 'varchar', 'character varying'],
  ['date', 1082, 1182, 4, 'D', 'date'],
  ['time', 1083, 1183, 8, 'D', 'time', 'time without time zone'],
  ['timestamp', 1114, 1115, 8, 'D', 'timestamp', 'timestamp without time zone'],
  ['timestamptz', 1184, 1185, 8, 'D', 'timestamptz', 'timestamp with time zone'],
  ['interval', 1186, 1187, 16, 'T', 'interval'],
  ['numeric', 1700, 1231, -1, 'N', 'decimal'],
  ['uuid', 2950, 2951, 16, 'U', 'uuid'],
  ['jsonb', 3802, 3807, -1, 'U', 'json'],
];

const SHOWN_AS: Readonly<Record<ScalarType['kind'], string>> = {
  boolean: 'bool',
  tinyint: 'int2',
  smallint: 'int2',
  integer: 'int4',
  bigint: 'int8',
  decimal: 'numeric',
  float: 'float4',
  double: 'float8',
  date: 'date',
  time: 'time',
  timestamp: 'timestamp',
  timestamptz: 'timestamptz',
  interval: 'interval',
  varchar: 'text',
  enum: 'text',
  json: 'json',
  blob: 'bytea',
  uuid: 'uuid',
};

export const POSTGRES_TYPES: readonly PostgresType[] = ROWS.flatMap(
  ([name, oid, arrayOid, length, category, kind, sqlName = name]) => {
    const type = kind === 'decimal' ? decimal(18, 3) : ({ kind } as ScalarType);
    return [
      { oid, name, sqlName, length, category, type, relatedOid: arrayOid },
      {
        oid: arrayOid,
        name: `_${name}`,
        sqlName: `${sqlName}[]`,
        length: -1,
        category: 'A',
        type: listOf(type),
        relatedOid: oid,
      },
    ];
  },
);

const BY_NAME = new Map(POSTGRES_TYPES.map((one) => [one.name, one]));
const BY_OID = new Map(POSTGRES_TYPES.map((one) => [one.oid, one]));

export function postgresTypeOf(type: DataType): PostgresType {
  return BY_NAME.get((type.kind === 'list' ? '_' : '') + SHOWN_AS[itemType(type).kind]) as PostgresType;
}

export const typeOfOid = (oid: number): DataType | undefined => BY_OID.get(oid)?.type;

/** A type's precision and scale in one number, or -1. */
export function typeModifierOf(type: DataType): number {
  const item = itemType(type);
  if (item.kind === 'decimal') return (item.precision << 16) + item.scale + 4;
  return 'precision' in item ? (item.precision ?? -1) : -1;
}

/** As `format_type` writes it: `numeric(10,2)`, `timestamp(3) with time zone[]`. */
export function formatType(type: DataType): string {
  const [item, { sqlName }] = [itemType(type), postgresTypeOf(type)];
  if (typeModifierOf(type) < 0 || !('precision' in item)) return sqlName;
  return sqlName.replace(/^\w+/, `$&(${item.precision}${item.kind === 'decimal' ? `,${item.scale}` : ''})`);
}
