/** What the API says of an index. */

import { analyze } from '@ordinaldb/index';
import { GAP_POSITIONS } from '@ordinaldb/storage';
import { Declarations } from '../mapping/declare.ts';
import { isText } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { Json } from '../request/json.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { readAnalyzer } from '../text/match.ts';

export const mappingOf = (index: Index): object => Declarations.of(index).render();

export const aliasesOf = ({ meta }: Index, isWanted = (_: string) => true): object =>
  Object.fromEntries(
    meta.aliases.filter(({ name }) => isWanted(name)).map(({ name, definition }) => [name, definition]),
  );

export function settingsOf({ name, table, meta }: Index): object {
  return {
    index: {
      number_of_replicas: '0',
      ...meta.settings,
      number_of_shards: String(table.shardCount),
      provided_name: name,
    },
  };
}

export function fieldCapabilities(indices: readonly Index[], patterns: readonly string[]): object {
  const isWanted = anyWildcard(patterns);
  const owners = new Map<string, Map<string, Set<string>>>();
  for (const index of indices) {
    const add = (field: string, type: string): void => {
      const types = owners.get(field) ?? new Map<string, Set<string>>();
      owners.set(field, types.set(type, (types.get(type) ?? new Set<string>()).add(index.name)));
    };
    for (const { name, definition } of index.fields.values()) {
      if (!isWanted(name)) continue;
      // Grafana takes neither of the small integers for a number, so a column that SQL made passes for a wider one.
      add(name, !index.source && ['short', 'byte'].includes(definition.type) ? 'integer' : definition.type);
      const steps = name.split('.');
      const above = steps.slice(1).map((_, end) => steps.slice(0, end + 1).join('.'));
      for (const object of above) if (!index.fields.has(object)) add(object, 'object');
    }
  }
  const fields = [...owners].map(([field, types]) => {
    const capabilities = [...types].map(([type, names]) => [
      type,
      {
        type,
        searchable: type !== 'object',
        aggregatable: type !== 'object' && !isText({ type }),
        ...(types.size > 1 && { indices: [...names] }),
      },
    ]);
    return [field, Object.fromEntries(capabilities)];
  });
  return { indices: indices.map(({ name }) => name), fields: Object.fromEntries(fields) };
}

const MOST_TOKENS = 10_000;

export function analyzeText(body: unknown, index: Index | undefined): object {
  const json = new Json(body, { name: 'Request', errorType: 'illegal_argument_exception' });
  const { analyzer, field, text } = json.members(['analyzer', 'field', 'text']);
  const declared = field && index?.field(field.string());
  const name = analyzer ? readAnalyzer(analyzer) : declared ? (declared.analyzers?.index ?? 'keyword') : 'standard';
  const tokens: object[] = [];
  let [offset, first] = [0, 0];
  for (const value of json.required('text', text).strings(MOST_TOKENS)) {
    const found = analyze(name, value.slice(0, 256 * MOST_TOKENS));
    if (tokens.length + found.length > MOST_TOKENS)
      throw json.refuse(`the text has more than the limit of ${MOST_TOKENS} tokens.`, 'LIMIT_EXCEEDED');
    for (const { term, start, end, type, position } of found)
      tokens.push({
        token: term,
        start_offset: offset + start,
        end_offset: offset + end,
        type,
        position: first + position,
      });
    offset += value.length + 1;
    first += (found.at(-1)?.position ?? -1) + 1 + (declared ? GAP_POSITIONS : 0);
  }
  return { tokens };
}
