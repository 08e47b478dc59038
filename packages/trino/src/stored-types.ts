/** How a published column lies in Hive, which has fewer types than we do. What it lacks is stored as text, and an instant as UTC's time. */
import {
  DAYS_PER_MONTH,
  type DataType,
  itemType,
  listOf,
  MICROS_PER_DAY,
  type ScalarType,
  TIMESTAMP,
  VARCHAR,
} from '@ordinaldb/columns';
import { writeCast } from './write/casts.ts';
import { typed } from './write/literals.ts';

export function storedType(type: DataType): DataType {
  if (type.kind === 'list') return listOf(storedType(type.item) as ScalarType);
  if (type.kind === 'timestamp' || type.kind === 'timestamptz') return TIMESTAMP;
  return ['time', 'interval', 'uuid', 'enum', 'json'].includes(type.kind) ? VARCHAR : type;
}

/** The SQL that makes a stored column a value of its type. */
export function readStored(column: string, type: DataType): string {
  if (storedType(itemType(type)).kind === itemType(type).kind) return column;
  if (type.kind === 'list') return `transform(${column}, item -> ${readStored('item', type.item)})`;
  if (type.kind === 'timestamptz') return `with_timezone(${column}, 'UTC')`;
  if (type.kind === 'interval') return packedInterval(column);
  return type.kind === 'enum' ? writeCast(column, VARCHAR, type, false) : typed(column, type);
}

/** From text such as `1 year 2 months 3 days -04:05:06.7`. */
function packedInterval(text: string): string {
  const part = (pattern: string, type = 'DECIMAL(38,0)'): string =>
    `coalesce(CAST(regexp_extract(${text}, '${pattern}', 1) AS ${type}), 0)`;
  const months = `(12 * ${part('(-?\\d+) year')} + ${part('(-?\\d+) month')})`;
  const days = part('(-?\\d+) day');
  const clock = `(3600 * ${part('(\\d+):')} + 60 * ${part(':(\\d+):')}) * 1000000 + CAST(1000000 * ${part(':([\\d.]+)$', 'DECIMAL(8,6)')} AS BIGINT)`;
  const length = `(${DAYS_PER_MONTH} * ${months} + ${days}) * ${MICROS_PER_DAY} + IF(regexp_like(${text}, '-\\d+:'), -1, 1) * (${clock})`;
  return `IF(${text} IS NOT NULL, CAST((${length}) * DECIMAL '${2n ** 64n}' + ${months} * ${2 ** 32} + ${days} AS DECIMAL(38,0)))`;
}
