/** From the declarations of a name in some indices to the expressions that read it. */

import { type DataType, itemType, listOf, type ScalarType, typeKey } from '@ordinaldb/columns';
import {
  call,
  cast,
  commonType,
  constant,
  type Expression,
  flatValues,
  newColumn,
  ownedItems,
  unlessLonger,
  wordsOf,
} from '@ordinaldb/exec';
import type { ColumnSchema } from '@ordinaldb/storage';
import { definitionOfColumn, isText } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { Json } from '../request/json.ts';
import type { IndexField } from './derived-fields.ts';
import { computedField, type Field } from './field.ts';
import { declaredTypeOf, fieldTypeOf, TEXT } from './field-type.ts';
import { asKeyword, pathValues } from './json-fields.ts';
import { type NestedLevel, OBJECT_NUMBERS } from './nested.ts';
import { remembered } from './remembered.ts';
import type { Tables } from './tables.ts';

export type Declared = ReadonlyMap<Index, IndexField>;

/** What a row is. */
export interface View {
  readonly tables: Tables;
  /** Absent for a document. */
  readonly level: NestedLevel | undefined;
  /** Whether a document has the values of its nested objects, as its source does. */
  readonly isFlat: boolean;
}

/** Whether the rows have the field's values, which may instead be those of the objects in them or around them. */
export const isIn = ({ level, isFlat }: View, { nested }: IndexField): boolean => isFlat || nested === level?.path;

const indicesByDeclared = new WeakMap<Declared, readonly Index[]>();

/** To merge is to read what SQL sees of a `date_nanos`, and to drop each index's own overlong keywords. */
export function fieldOf(view: View, name: string, declared: Declared, merges = false): Field {
  const [[index, first]] = declared;
  const { format, analyzers, flatPath, jsonKeys } = first;
  const { tables, level } = view;
  const isVisible = isIn(view, first);
  const schemaIn = (each: Index): ColumnSchema | undefined => {
    const field = declared.get(each);
    const isTwin = merges && field?.definition.type === 'date_nanos';
    return isTwin ? each.table.columns.find((column) => column.name === field.column) : field?.schema;
  };
  const indices = indicesByDeclared.get(declared) ?? [...declared.keys()];
  indicesByDeclared.set(declared, indices);
  const types = remembered(indices, `types ${merges}`, () => [
    ...new Map(
      indices.map((each) => (schemaIn(each) as ColumnSchema).type).map((type) => [typeKey(type), type]),
    ).values(),
  ]);
  const items = merges ? types.map((type) => newColumn(name, itemType(type))) : [];
  const columnItem = (commonType(items.length > 1 ? items : [newColumn(name, itemType(types[0]))]) ??
    itemType(types[0])) as ScalarType;
  const type = level || types.some(({ kind }) => kind === 'list') ? listOf(columnItem) : columnItem;

  const limits = merges ? new Set([...declared.values()].map((field) => field.definition.ignore_above)) : undefined;
  const longestIn =
    limits && limits.size > 1 ? (each: Index) => declared.get(each)?.definition.ignore_above : undefined;
  let stored = isVisible ? columnOf(tables, name, type, schemaIn, longestIn) : constant(null, type);
  if (level && isVisible)
    stored = ownedItems(
      stored,
      columnOf(tables, name, OBJECT_NUMBERS, (each) => declared.get(each)?.owners),
      level.object,
    );
  if (flatPath !== undefined) stored = flatValues(stored, flatPath);
  const path = jsonKeys && tables.jsonPath(schemaIn, jsonKeys);
  stored = jsonKeys ? pathValues(stored, jsonKeys, path?.sorts) : asKeyword(stored);
  const item = itemType(stored.type);
  const definition = path ? definitionOfColumn(item) : first.definition;
  const longest = longestIn ? undefined : definition.ignore_above;
  const isMixed = merges && [...declared.values()].some((field) => field.definition.type !== definition.type);
  const field: Field = {
    name,
    type: isText(definition)
      ? TEXT
      : isMixed || (merges && definition.type === 'date_nanos')
        ? fieldTypeOf(item)
        : declaredTypeOf(definition, item),
    indices,
    definition,
    value: longest === undefined ? stored : unlessLonger(stored, longest),
    stored,
    longest,
    format,
    words: analyzers && {
      analyzer: analyzers.index,
      searchAnalyzer: analyzers.search,
      columnIn: (each) =>
        isVisible && declared.has(each)
          ? {
              id: (schemaIn(each) as ColumnSchema).id,
              analyzer: analyzers.index,
              owners: level && declared.get(each)?.owners?.id,
            }
          : undefined,
    },
    normalizer: normalizerOf(index, first),
    isNested: level !== undefined,
    isJson: columnItem.kind === 'json' && !path,
    distinctBound: () => (path ? path.distinctBound() : tables.distinctBound(schemaIn)),
  };
  if (definition.type === 'date_nanos' && !merges)
    return { ...field, aggregated: () => fieldOf(view, name, declared, true) };
  if (!definition.fielddata || !analyzers) return field;
  return { ...field, aggregated: () => computedField(name, wordsOf(stored, analyzers.index)) };
}

/** One column of the type, from one in each index that may be narrower, or no list. */
export function columnOf(
  tables: Tables,
  name: string,
  type: DataType,
  schemaIn: (index: Index) => ColumnSchema | undefined,
  longestIn?: (index: Index) => number | undefined,
): Expression {
  const convert = (column: Expression | undefined, index: Index): Expression => {
    if (!column) return constant(null, type);
    const longest = longestIn?.(index);
    const kept = longest === undefined ? column : unlessLonger(column, longest);
    return cast(type.kind === 'list' && column.type.kind !== 'list' ? call('list_value', [kept]) : kept, type);
  };
  return tables.stored(name, type, schemaIn, convert, longestIn !== undefined);
}

export function normalizerOf({ analysis }: Index, { definition }: IndexField): string | undefined {
  return definition.normalizer === undefined
    ? undefined
    : analysis.normalizingAnalyzer(new Json(definition.normalizer));
}
