/** A view's filters and text query as SQL. */

import type { Table } from '../catalog.ts';
import { type Column, isList, isTemporal } from '../result.ts';
import { identifier, isNumberFor, literal, textLiteral } from '../sql-text.ts';
import { parseTextQuery, type TextQuery, type TextTerm } from './text-query.ts';
import type { Filter, View } from './view.ts';

const DAY = /^\d{4}-\d\d-\d\d$/;

const isText = ({ type }: Column): boolean => /^(VARCHAR|JSON|UUID|ENUM.*)(\[\])?$/.test(type);
const findColumn = ({ columns }: Table, name: string): Column | undefined =>
  columns.find((column) => column.name.toLowerCase() === name.toLowerCase());

/** `FROM` and `WHERE`, for the rows that a view leaves. */
export function sourceOf(table: Table, { search, filters }: View): string {
  const query = parseTextQuery(search, (name) => findColumn(table, name));
  const conditions = [
    ...filters.map((filter) => filterCondition(table, filter)),
    ...(query.kind === 'and' ? query.parts : [query]).map((part) => searchCondition(table, part)),
  ];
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

function contains(column: Column, { text, isQuoted }: TextTerm): string {
  const name = identifier(column.name);
  const asText = column.type === 'VARCHAR' ? name : `CAST(${name} AS VARCHAR)`;
  const escaped = text.replace(/[%_\\]/g, '\\$&');
  const inner = isQuoted ? escaped : escaped.replaceAll('*', '%');
  const pattern = `${textLiteral(`%${inner}%`)}${escaped === text ? '' : " ESCAPE '\\'"}`;
  return `${isList(column) ? `array_to_string(${name}, ' ')` : asText} ILIKE ${pattern}`;
}

function searchCondition(table: Table, query: TextQuery): string {
  if (query.kind === 'not') return negated(searchCondition(table, query.part));
  if (query.kind === 'text')
    return query.target ? comparison(query.target.column, query.target.operator, query) : anywhere(table, query);
  const parts = query.parts.map((part) => searchCondition(table, part));
  return parts.length === 1 ? parts[0] : `(${parts.join(` ${query.kind.toUpperCase()} `)})`;
}

function comparison(column: Column, operator: string, term: TextTerm): string {
  if (operator === '!=') return negated(comparison(column, '=', term));
  const { text, isQuoted } = term;
  const name = identifier(column.name);
  const isMatch = operator === ':' || operator === '=';
  if (!isQuoted && isMatch && text === 'NULL') return `${name} IS NULL`;
  if (!isQuoted && operator === ':' && text === '*') return `${name} IS NOT NULL`;
  if (operator === ':' && isText(column)) return contains(column, term);
  if (isTemporal(column) && column.type !== 'DATE' && DAY.test(text)) {
    // Beside a timestamp, a date stands for its whole day rather than for its midnight.
    const nextDay = `DATE ${textLiteral(text)} + INTERVAL 1 DAY`;
    if (isMatch) return `${name} >= ${textLiteral(text)} AND ${name} < ${nextDay}`;
    if (operator === '<=') return `${name} < ${nextDay}`;
    if (operator === '>') return `${name} >= ${nextDay}`;
  }
  return isMatch ? equals(column, text) : `${name} ${operator} ${literal(text, column)}`;
}

function anywhere({ columns }: Table, term: TextTerm): string {
  const tests = columns.flatMap((column) => {
    if (isText(column)) return [contains(column, term)];
    return isNumberFor(term.text, column) ? [equals(column, term.text)] : [];
  });
  return `(${tests.join(' OR ') || 'FALSE'})`;
}
