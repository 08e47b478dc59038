/** Columns of the types that no mapping has, and the paths of JSON columns, as fields. */

import { BOOLEAN, type DataType, DOUBLE, itemType, listOf, VARCHAR } from '@ordinaldb/columns';
import { call, caseOf, cast, compare, constant, type Expression, isNull, jsonPathOf } from '@ordinaldb/exec';
import { JSON_ARRAY, JSON_BOOLEAN, JSON_NULL, JSON_NUMBER } from '@ordinaldb/runtime';

const KEYWORD_KINDS: readonly DataType['kind'][] = ['time', 'interval', 'uuid', 'enum', 'json', 'blob'];

/** Such a column is a keyword with its text. That of a BLOB is base64, as in a `binary` field. */
export function asKeyword(column: Expression): Expression {
  if (!KEYWORD_KINDS.includes(itemType(column.type).kind)) return column;
  if (column.type.kind === 'blob') return call('base64', [column]);
  return cast(column, column.type.kind === 'list' ? listOf(VARCHAR) : VARCHAR);
}

/**
 * A path is a number or a boolean if all its values are, and otherwise a keyword. An array gives it several values.
 * `sorts` are those of its values, where the segments can tell.
 */
export function pathValues(column: Expression, keys: readonly string[], sorts: number | undefined = 0): Expression {
  const at = (name: string, suffix = ''): Expression =>
    call(name, [column, constant(jsonPathOf(keys) + suffix, VARCHAR)]);
  const text = at('json_extract_string');
  const present = sorts & ~JSON_NULL;
  if (present === JSON_NUMBER || present === JSON_BOOLEAN)
    return cast(text, present === JSON_NUMBER ? DOUBLE : BOOLEAN);
  if (!(present & JSON_ARRAY)) return text;
  const items = call('json_extract_string', [text, constant('$[*]', VARCHAR)]);
  if (present === JSON_ARRAY) return items;
  const isArray = compare(at('json_type'), '=', constant('ARRAY', VARCHAR));
  return caseOf(
    [
      [isNull(text), constant(null, items.type)],
      [isArray, items],
    ],
    call('list_value', [text]),
  );
}
