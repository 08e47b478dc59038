/** The types of other people's tables as ours. What we have no type for is text, as in an import. */
import {
  BIGINT,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  FLOAT,
  INTEGER,
  itemType,
  listOf,
  type ScalarType,
  SMALLINT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  UUID,
  VARCHAR,
} from '@ordinaldb/columns';
import { quoteText, typed } from './write/literals.ts';

const SCALARS = new Map<string, ScalarType>(
  Object.entries({
    boolean: BOOLEAN,
    tinyint: TINYINT,
    smallint: SMALLINT,
    integer: INTEGER,
    bigint: BIGINT,
    real: FLOAT,
    double: DOUBLE,
    date: DATE,
    time: TIME,
    timestamp: TIMESTAMP,
    uuid: UUID,
    varchar: VARCHAR,
  }),
);
const NESTED = ['array', 'map', 'row'];
/** A name and a type. Some releases quote no name, even one with spaces, and a field need not have one. */
const ROW_FIELD = /^(?:"((?:[^"]|"")*)" |([^(]*?) )??(\w+(?:\(.*\))?(?: with time zone)?|interval \w+ to \w+)$/s;

/** `map(date, row("a,b" bigint))` is `map` with two parameters. */
function split(trinoType: string): { name: string; parameters: string[] } {
  const [, name = '', inner] = /^(\w+)(?:\((.*)\))?/s.exec(trinoType) ?? [];
  const parameters = inner === undefined ? [] : [''];
  let depth = 0;
  for (const [token] of inner?.matchAll(/"[^"]*"|./gs) ?? []) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ',' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += token;
  }
  return { name, parameters: parameters.map((parameter) => parameter.trim()) };
}

/** Our type for a column, and the SQL that reads it as that. */
export function readAs(trinoType: string, column: string): { type: DataType; sql: string } {
  const { name, parameters } = split(trinoType);
  if (name === 'array' && !NESTED.includes(split(parameters[0]).name)) {
    const item = readAs(parameters[0], 'item');
    return { type: listOf(itemType(item.type)), sql: `transform(${column}, item -> ${item.sql})` };
  }
  if (NESTED.includes(name) || name === 'json')
    return { type: VARCHAR, sql: `json_format(${asJson(trinoType, column, 0)})` };
  if (name === 'varbinary') return { type: VARCHAR, sql: `lower(to_hex(${column}))` };
  if (name === 'char') return { type: VARCHAR, sql: `rtrim(${typed(column, VARCHAR)})` };
  const isZoned = trinoType.endsWith('with time zone');
  if (name === 'timestamp' && isZoned)
    return { type: TIMESTAMPTZ, sql: typed(`${column} AT TIME ZONE 'UTC'`, TIMESTAMPTZ) };
  const type =
    name === 'decimal'
      ? decimal(Number(parameters[0]), Number(parameters[1]))
      : (!isZoned && SCALARS.get(name)) || VARCHAR;
  return { type, sql: typed(column, type) };
}

/** Trino's own cast to JSON takes neither bytes nor most times, and no dates as a map's keys. So those become text first. */
function asJson(trinoType: string, value: string, depth: number): string {
  const { name, parameters } = split(trinoType);
  const item = `item${depth}`;
  const each = (array: string, sql: string): string => `transform(${array}, ${item} -> ${sql})`;
  if (name === 'array') return `CAST(${each(value, asJson(parameters[0], item, depth + 1))} AS JSON)`;
  if (name === 'map') {
    const keys = each(`map_keys(${value})`, typed(readAs(parameters[0], item).sql, VARCHAR));
    return `CAST(map(${keys}, ${each(`map_values(${value})`, asJson(parameters[1], item, depth + 1))}) AS JSON)`;
  }
  if (name === 'row') {
    const members = parameters.map((field, index) => {
      const [, quoted, bare, type = field] = ROW_FIELD.exec(field) ?? [];
      const key = JSON.stringify(quoted?.replaceAll('""', '"') ?? bare ?? String(index + 1));
      return `${quoteText(`${index === 0 ? '{' : ','}${key}:`)} || coalesce(json_format(${asJson(type, `${value}[${index + 1}]`, depth)}), 'null')`;
    });
    return `IF(${value} IS NOT NULL, json_parse(${members.join(' || ')} || '}'))`;
  }
  const isJsonLike = /^(json|boolean|\w*int|integer|real|double|decimal|varchar)$/.test(name);
  return `CAST(${isJsonLike ? value : typed(readAs(trinoType, value).sql, VARCHAR)} AS JSON)`;
}
