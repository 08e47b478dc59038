/** Makes a table of each index in ../cases/data. Objects become dotted columns, and fields of text are left out. */

import { isObject, readCaseFile } from './cases.ts';

function toDate(value) {
  if (typeof value === 'number') return new Date(value);
  const text = value.replaceAll('/', '-');
  return new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
}

/** Each mapping's column type, and how OpenSearch coerces a document's value to it. */
const TYPES = {
  keyword: ['VARCHAR', String],
  short: ['SMALLINT', Number],
  integer: ['INTEGER', Math.trunc],
  long: ['BIGINT', BigInt],
  float: ['FLOAT', Number],
  double: ['DOUBLE', Number],
  boolean: ['BOOLEAN', Boolean],
  date: ['TIMESTAMP', toDate],
};

function fieldsOf(properties, above = []) {
  return Object.entries(properties).flatMap(([name, mapping]) => {
    const path = [...above, name];
    if (mapping.properties) return fieldsOf(mapping.properties, path);
    const kept = mapping.fields?.keyword ?? mapping;
    return kept.type in TYPES ? [{ ...kept, path, name: path.join('.') }] : [];
  });
}

function valueAt(value, path) {
  if (path.length === 0) return value ?? null;
  if (Array.isArray(value)) return value.flatMap((item) => valueAt(item, path));
  return isObject(value) ? valueAt(value[path[0]], path.slice(1)) : null;
}

function cellOf(doc, field) {
  const coerce = (item) => (item === null || item.length > field.ignore_above ? null : TYPES[field.type][1](item));
  const value = valueAt(doc, field.path);
  return field.isArray && value !== null ? [value].flat().map(coerce) : coerce(value);
}

/** Each batch of documents is one commit. */
export async function loadIndex(db, index) {
  const { settings, mappings } = readCaseFile(`data/${index}.json`);
  const lines = readCaseFile(`data/${index}.ndjson`);
  const fields = fieldsOf(mappings.properties).map((field) => ({
    ...field,
    isArray: lines.some(({ doc }) => Array.isArray(valueAt(doc, field.path))),
  }));
  const columns = fields.map(
    ({ name, type, isArray, eager_global_ordinals: isEager }) =>
      `"${name}" ${TYPES[type][0]}${isArray ? '[]' : ''}${isEager ? ' EAGER' : ''}`,
  );
  await db.sql(`CREATE TABLE "${index}" (${columns.join(', ')}) WITH (shards = ${settings.number_of_shards})`);
  for (const batch of new Set(lines.map((line) => line.batch))) {
    const docs = lines.filter((line) => line.batch === batch).map(({ doc }) => doc);
    const rows = docs.map((doc) => Object.fromEntries(fields.map((field) => [field.name, cellOf(doc, field)])));
    await db.table(index).insert(rows);
  }
}
