import {
  type DataType,
  type EnumType,
  isFloating,
  isInteger,
  isNumeric,
  isTemporal,
  isTimestamp,
  TIMESTAMP,
  typeName,
  VARCHAR,
  zoneOf,
} from '@ordinaldb/columns';
import { quoteText, typed, untranslatable, writeType } from './literals.ts';

/** Where Trino's cast gives another result than ours, the value is first brought to one on which they agree. */
export function writeCast(sql: string, from: DataType, to: DataType, orNull: boolean): string {
  const cast = (value: string, type = writeType(to)): string => `${orNull ? 'TRY_CAST' : 'CAST'}(${value} AS ${type})`;
  if (to.kind === 'list' && from.kind === 'list')
    return `transform(${sql}, item -> ${writeCast('item', from.item, to.item, orNull)})`;
  if (!isTranslatable(from, to)) throw untranslatable(`A cast of ${typeName(from)} to ${typeName(to)}`);
  if (from.kind === 'json' && to.kind !== 'varchar') {
    const text = `coalesce(json_extract_scalar(${sql}, '$'), nullif(trim(${sql}), 'null'))`;
    return writeCast(
      isNumeric(to) ? `CASE ${sql} WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE ${text} END` : text,
      VARCHAR,
      to,
      orNull,
    );
  }
  const zone = from.kind !== to.kind && (zoneOf(from) ?? zoneOf(to));
  if (zone && from.kind === 'timestamptz') return cast(`at_timezone(${sql}, ${quoteText(zone)})`);
  if (zone) return `at_timezone(with_timezone(${typed(sql, TIMESTAMP)}, ${quoteText(zone)}), 'UTC')`;
  if (from.kind === 'enum') return writeCast(`element_at(${labelsOf(from)}, ${sql} + 1)`, VARCHAR, to, orNull);
  if (to.kind === 'enum') {
    const index = `nullif(array_position(${labelsOf(to)}, ${sql}), 0) - 1`;
    // Where there is no such label, the cast of a text that is no number fails.
    return typed(orNull ? index : `coalesce(${index}, CAST('label ' || ${sql} AS INTEGER))`, to);
  }
  if (from.kind === 'timestamptz' && to.kind === 'varchar')
    return `${writeCast(typed(sql, TIMESTAMP), TIMESTAMP, to, orNull)} || '+00'`;
  if (isFloating(from) && isInteger(to)) return cast(`IF(abs(${sql} % 1) = 0.5e0, 2 * round(${sql} / 2), ${sql})`);
  if ((from.kind === 'timestamp' || from.kind === 'time') && to.kind === 'varchar')
    return `regexp_replace(${cast(sql)}, '\\.?0*$')`;
  if (from.kind !== 'varchar' || to.kind === 'varchar') return cast(sql);
  const text = `trim(${sql})`;
  if (isInteger(to)) return cast(cast(text, 'DECIMAL(38,18)'));
  if (isTemporal(to)) {
    const zoned = cast(`regexp_replace(${text}, '(?<=\\d)T', ' ')`, 'TIMESTAMP(6) WITH TIME ZONE');
    return cast(to.kind === 'date' ? zoned : `${zoned} AT TIME ZONE 'UTC'`);
  }
  if (to.kind === 'boolean')
    return cast(
      `CASE lower(${text}) WHEN 'yes' THEN 't' WHEN 'y' THEN 't' WHEN 'no' THEN 'f' WHEN 'n' THEN 'f' ELSE ${text} END`,
    );
  return cast(
    isFloating(to)
      ? `replace(replace(regexp_replace(lower(${text}), 'inf(inity)?', 'Infinity'), 'nan', 'NaN'), '_')`
      : text,
  );
}

const labelsOf = ({ labels }: EnumType): string => `ARRAY[${labels.map(quoteText)}]`;

function isTranslatable(from: DataType, to: DataType): boolean {
  if (from.kind === 'json') return to.kind === 'varchar' || (to.kind !== 'list' && isTranslatable(VARCHAR, to));
  if (to.kind === 'enum') return from.kind === 'varchar' || from.kind === 'enum';
  if ((isFloating(from) && to.kind === 'varchar') || (isTimestamp(to) && to.precision !== undefined)) return false;
  if ((zoneOf(from) || zoneOf(to)) && [from, to].some(({ kind }) => kind === 'varchar')) return false;
  return [from, to].every(({ kind }) => !['list', 'interval', 'blob', 'json'].includes(kind));
}
