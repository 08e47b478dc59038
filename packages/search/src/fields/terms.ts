import { listOf, VARCHAR } from '@ordinaldb/columns';
import { call, constant, type Expression, isIn, not, wordsOf } from '@ordinaldb/exec';
import { GAP_MARK, STACK_MARK } from '@ordinaldb/storage';
import type { Index } from '../mapping/stored-index.ts';
import type { Field } from './field.ts';
import type { Tables } from './tables.ts';

/** A row's terms: its stored tokens if it has those, among which are marks, or else those of its text. */
export function termsOf({ name, words, value, isNested }: Field, tables: Tables): Expression {
  if (!words) return value.type.kind === 'list' ? value : call('list_value', [value]);
  const tokensIn = (index: Index) => {
    const source = words.columnIn(index);
    return index.table.columns.find(
      ({ tokensOf }) => tokensOf && tokensOf.column === source?.id && tokensOf.analyzer === source.analyzer,
    );
  };
  if (isNested || !tables.indices.every((index) => tokensIn(index) || !words.columnIn(index)))
    return wordsOf(value, words.analyzer);
  return tables.stored(name, listOf(VARCHAR), tokensIn, () => constant(null, listOf(VARCHAR)));
}

export const isNoMark = (term: Expression): Expression => not(isIn(term, [GAP_MARK, STACK_MARK]));
