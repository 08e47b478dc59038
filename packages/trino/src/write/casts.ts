import { type DataType, isFloating, isInteger, isTemporal, typeName } from '@ordinaldb/columns';
import { untranslatable, writeType } from './literals.ts';

/** Where Trino's cast gives another result than ours, the value is first brought to one on which they agree. */
export function writeCast(sql: string, from: DataType, to: DataType, orNull: boolean): string {
  const cast = (value: string, type = writeType(to)): string => `${orNull ? 'TRY_CAST' : 'CAST'}(${value} AS ${type})`;
  if (to.kind === 'list' && from.kind === 'list')
    return `transform(${sql}, item -> ${writeCast('item', from.item, to.item, orNull)})`;
  if (from.kind === 'list' || to.kind === 'list' || (isFloating(from) && to.kind === 'varchar')) {
    throw untranslatable(`A cast of ${typeName(from)} to ${typeName(to)}`);
  }
  if (isFloating(from) && isInteger(to)) return cast(`IF(abs(${sql} % 1) = 0.5e0, 2 * round(${sql} / 2), ${sql})`);
  if (from.kind === 'timestamp' && to.kind === 'varchar') return `regexp_replace(${cast(sql)}, '\\.?0*$')`;
  if (from.kind !== 'varchar') return cast(sql);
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
