import type { ScalarType } from '@ordinaldb/columns';
import { constant, type Expression, type TextColumn } from '@ordinaldb/exec';
import type { DateFormat } from '../dates/format.ts';
import { definitionOfColumn, type FieldDefinition } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { type FieldType, fieldTypeOf } from './field-type.ts';

/** A field as some of a search's indices have it. In the others, it has no values and no words. */
export interface Field {
  readonly name: string;
  readonly type: FieldType;
  readonly indices: readonly Index[];
  /** In the first of them. */
  readonly definition: FieldDefinition;
  /** A row's value, or the list of its values. */
  readonly value: Expression;
  /** The same, but with the keywords that are longer than `ignore_above`, which is `longest`. */
  readonly stored: Expression;
  readonly longest?: number;
  /** Whether its values are the texts of a JSON column, which a source has as objects. */
  readonly isJson?: boolean;
  readonly format?: DateFormat;
  /** Of a field whose words can be searched. */
  readonly words?: Words;
  /** Of a keyword whose values have passed through an analyzer of one token. */
  readonly normalizer?: string;
  /** Whether a row is a nested object, and so has only some of its document's values. */
  readonly isNested?: boolean;
  /** What aggregations read in its place: the words of a text, or the milliseconds of a `date_nanos`. */
  aggregated?(): Field;
  /** At least as many as the field has distinct values. */
  distinctBound(): number;
}

export interface Words {
  readonly analyzer: string;
  readonly searchAnalyzer: string;
  columnIn(index: Index): TextColumn | undefined;
}

/** A field that no index stores. */
export function computedField(name: string, value: Expression, bound = Number.POSITIVE_INFINITY): Field {
  const item = (value.type.kind === 'list' ? value.type.item : value.type) as ScalarType;
  const definition = definitionOfColumn(item);
  return { name, type: fieldTypeOf(item), indices: [], definition, value, stored: value, distinctBound: () => bound };
}

/** Stands in for a field that the table lacks: no row has a value. */
export const emptyField = (name: string, type: ScalarType): Field => computedField(name, constant(null, type), 0);
