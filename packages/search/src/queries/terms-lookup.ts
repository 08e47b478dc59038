import { isIn, newColumn } from '@ordinaldb/exec';
import { forEachRow } from '../aggregations/rows.ts';
import { valuesAtPath } from '../hits/source.ts';
import { resolveIndices } from '../indices/names.ts';
import { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { parseJson } from '../request/json-text.ts';

/** Reads the values at a path of another document, in the search's own snapshot. A document that is absent has none. */
export function termsLookup(json: Json, { query, warn }: Context): () => Promise<unknown[]> {
  const members = json.members(['index', 'id', 'path', 'routing']);
  const [name, id, path] = (['index', 'id', 'path'] as const).map((key) => json.required(key, members[key]).text());
  const names = [...resolveIndices(query.schemas, name).keys()].map((index) => index.name);
  if (names.length !== 1) throw json.refuse(`"index" must name one index, not ${names.length}.`, 'BAD_VALUE');
  return async () => {
    const { tables, mapping } = new Context(query, names, warn);
    // A table that SQL made has no source, and its values are those of the field.
    const read = tables.indices[0].source ? mapping.metadata('_source') : mapping.field(path, json)?.stored;
    if (!read) return [];
    const values: unknown[][] = [];
    const column = newColumn(path, read.type);
    const input = tables.scan([read], isIn(mapping.metadata('_id'), [id]));
    await forEachRow(query, { kind: 'project', input, assignments: [{ column, value: read }] }, (row) => {
      const value = row(column);
      values.push(tables.indices[0].source ? valuesAtPath(parseJson((value as string) || '{}'), path) : [value].flat());
    });
    return values.flat().filter((value) => value !== null);
  };
}
