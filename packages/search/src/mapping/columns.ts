/** The columns that an index's fields need, and the changes that give a table those. */

import type { ScalarType } from '@ordinaldb/columns';
import { BIGINT, listOf, VARCHAR } from '@ordinaldb/columns';
import type { Alteration, ColumnDefinition, TableDefinition } from '@ordinaldb/storage';
import { writeJson } from '../request/json-text.ts';
import type { Declarations } from './declare.ts';
import type { DeclaredField, FieldDefinition, IndexMeta } from './definitions.ts';
import { COLUMN_TYPES, isText } from './definitions.ts';
import type { Index } from './stored-index.ts';
import { ID, SOURCE, VERSION } from './stored-index.ts';

const METADATA: readonly ColumnDefinition[] = [
  { name: ID, type: VARCHAR, hidden: true },
  { name: SOURCE, type: VARCHAR, hidden: true, encoding: 'paged' },
  { name: VERSION, type: BIGINT, hidden: true },
];

/** An index with no fields yet. */
export function emptyIndex(name: string, shardCount: number, meta: IndexMeta): TableDefinition {
  return { name, columns: METADATA, primaryKey: [ID], shardCount, meta };
}

/** `arrays` names the columns that have met several values in one document. */
export function alterationsFor(
  { table, meta }: Index,
  { fields, objects }: Declarations,
  arrays: ReadonlySet<string> = new Set(),
): Alteration[] {
  const alterations: Alteration[] = [];
  const byColumn = new Map<string, FieldDefinition[]>();
  for (const { column, definition } of fields.values())
    byColumn.set(column, [...(byColumn.get(column) ?? []), definition]);
  const stored = new Map(table.columns.map((column) => [column.name, column]));
  for (const [name, definitions] of byColumn) {
    const old = stored.get(name);
    const type = COLUMN_TYPES.get(definitions[0].type) as ScalarType;
    const isKeyword = type === VARCHAR && !definitions.every(isText);
    const eager = isKeyword && definitions.some((definition) => definition.eager_global_ordinals);
    if (!old) {
      const encoding =
        type !== VARCHAR || definitions.some(isText)
          ? type === VARCHAR && !isKeyword
            ? 'paged'
            : 'auto'
          : 'dictionary';
      alterations.push({
        kind: 'addColumn',
        column: { name, type, encoding, eager, postings: encoding === 'dictionary' },
      });
    } else if (old.eager !== eager && old.encoding !== 'paged') alterations.push({ kind: 'setEager', name, eager });
    if (arrays.has(name) && old?.type.kind !== 'list') alterations.push({ kind: 'widenColumn', name });

    for (const analyzer of new Set(definitions.filter(isText).map((definition) => definition.analyzer ?? 'standard'))) {
      if (old && table.columns.some(({ tokensOf }) => tokensOf?.column === old.id && tokensOf.analyzer === analyzer))
        continue;
      const tokensOf = { column: name, analyzer };
      const column = {
        name: `${name} (${analyzer} tokens)`,
        type: listOf(VARCHAR),
        encoding: 'dictionary',
        hidden: true,
        tokensOf,
      } as const;
      alterations.push({ kind: 'addColumn', column });
    }
  }
  // A VARCHAR that SQL made stays undeclared, since it is both a keyword and a text.
  const isDeclared = ({ name, column }: DeclaredField): boolean =>
    !stored.has(column) || meta.fields.some((field) => field.name === name) || (byColumn.get(column)?.length ?? 0) > 1;
  const next = { ...meta, fields: [...fields.values()].filter(isDeclared), objects: [...objects.values()] };
  return writeJson(next) === writeJson(meta) ? alterations : [...alterations, { kind: 'setMeta', meta: next }];
}
