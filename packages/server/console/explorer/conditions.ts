/** A view's filters and text query as SQL. */

import type { Table } from '../catalog.ts';
import { type Column, isList } from '../result.ts';
import { identifier, isNumberFor, literal, textLiteral } from '../sql-text.ts';
import type { Filter, View } from './view.ts';

/** term := ["-"] [name operator] text, where a name or a text may be in double quotes. */
const TERM = /(-(?=[^\s\d]))?((?:("[^"]*"|[^\s":<>=]+)(:|[<>]=?|=))?("[^"]*"?|\S+))/g;

const unquoted = (text: string): string => text.replace(/^"([^"]*)"?$/, '$1');
const isText = ({ type }: Column): boolean => /^(VARCHAR|JSON|UUID|ENUM.*)(\[\])?$/.test(type);
const findColumn = ({ columns }: Table, name: string): Column | undefined =>
  columns.find((column) => column.name.toLowerCase() === name.toLowerCase());

/** `FROM` and `WHERE`, for the rows that a view leaves. */
export function sourceOf(table: Table, { search, filters }: View): string {
  const conditions = [...filters.map((filter) => filterCondition(table, filter)), ...searchConditions(table, search)];
  return `FROM ${identifier(table.name)}${conditions.length > 0 ? `\nWHERE ${conditions.join('\n  AND ')}` : ''}`;
}

function filterCondition(table: Table, filter: Filter): string {
  const column = findColumn(table, filter.column);
  if (!column) throw new Error(`"${table.name}" has no column "${filter.column}".`);
  const name = identifier(column.name);
  if (filter.kind === 'range')
    return `${name} >= ${literal(filter.from, column)} AND ${name} < ${literal(filter.to, column)}`;
  if (filter.value === null) return `${name} IS ${filter.kind === 'not' ? 'NOT ' : ''}NULL`;
  const condition = equals(column, filter.value);
  return filter.kind === 'not' ? negated(condition) : condition;
}

/** Leaving out a value keeps the rows with NULL. */
const negated = (condition: string): string => `(${condition}) IS NOT TRUE`;

function equals(column: Column, text: string): string {
  const name = identifier(column.name);
  if (!isList(column)) return `${name} = ${literal(text, column)}`;
  return `list_contains(${name}, CAST(${textLiteral(text)} AS ${column.type.slice(0, -2)}))`;
}

function contains(column: Column, text: string): string {
  const name = identifier(column.name);
  const asText = column.type === 'VARCHAR' ? name : `CAST(${name} AS VARCHAR)`;
  const escaped = text.replace(/[%_\\]/g, '\\$&');
  const pattern = `${textLiteral(`%${escaped}%`)}${escaped === text ? '' : " ESCAPE '\\'"}`;
  return `${isList(column) ? `array_to_string(${name}, ' ')` : asText} ILIKE ${pattern}`;
}

function searchConditions(table: Table, search: string): string[] {
  return [...search.matchAll(TERM)].map(([, minus, whole, name, operator, text]) => {
    const column = name && findColumn(table, unquoted(name));
    // What names no column is plain text, as 12:30 and http://host are.
    const condition = column ? comparison(column, operator, unquoted(text)) : anywhere(table, unquoted(whole));
    return minus ? negated(condition) : condition;
  });
}

function comparison(column: Column, operator: string, text: string): string {
  if (operator === ':' && isText(column)) return contains(column, text);
  if (operator === ':' || operator === '=') return equals(column, text);
  return `${identifier(column.name)} ${operator} ${literal(text, column)}`;
}

function anywhere({ columns }: Table, text: string): string {
  const tests = columns.flatMap((column) => {
    if (isText(column)) return [contains(column, text)];
    return isNumberFor(text, column) ? [equals(column, text)] : [];
  });
  return `(${tests.join(' OR ') || 'FALSE'})`;
}
