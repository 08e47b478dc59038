/** A field's values, for those who sort, group or compute with them. */

import { DOUBLE, type Scalar } from '@ordinaldb/columns';
import { call, caseOf, compare, constant, type Expression, hashFraction, isNull } from '@ordinaldb/exec';
import { normalize } from '@ordinaldb/index';
import { type Json, quote } from '../request/json.ts';
import type { Field } from './field.ts';

/** Names a keyword that has the same values as a text in all its indices, if there is one. */
function keywordHint({ name, indices }: Field): string {
  const [first = [], ...others] = indices.map(({ fields }) => {
    const root = fields.get(name)?.parent ?? name;
    return [...fields.values()]
      .filter((field) => (field.parent ?? field.name) === root)
      .filter(({ definition }) => definition.type === 'keyword' && definition.doc_values !== false)
      .map((field) => field.name);
  });
  const keyword = first.find((each) => others.every((names) => names.includes(each)));
  return keyword === undefined ? '' : `, such as ${quote(keyword)}`;
}

/** Refuses a field that has no values to read. A text has only words, unless its mapping has `fielddata`. */
export function withValues(field: Field, place: Json): Field {
  const { name, type, definition } = field;
  const problem =
    type.name === 'text' && !field.aggregated
      ? `is a text field. Group and sort by a keyword field${keywordHint(field)}`
      : type.name === 'completion'
        ? 'is a completion field, which only a suggester reads'
        : (definition.doc_values ?? type.name !== 'binary')
          ? undefined
          : 'is mapped with no doc_values, so it cannot be grouped or sorted';
  if (problem) throw place.refuse(`${quote(name)} ${problem}.`, 'TYPE_MISMATCH');
  return field.aggregated?.() ?? field;
}

export function requireType(
  { name, type }: Field,
  wanted: readonly Field['type']['name'][],
  place: Json,
  feature: string,
): void {
  if (wanted.includes(type.name)) return;
  throw place.refuse(
    `${feature} needs a ${wanted.join(', ').replace(/, (?!.*,)/, ' or ')} field, but ${quote(name)} is ${type.name === 'ip' ? 'an' : 'a'} ${type.name}.`,
    'TYPE_MISMATCH',
  );
}

export function orElse(value: Expression, fallback: Scalar): Expression {
  return caseOf([[isNull(value), constant(fallback, value.type)]], value);
}

/** A value of the body, as the field's normalizer would have stored it. */
export const normalized = ({ normalizer }: Field, value: Json): Json =>
  normalizer ? value.holding(normalize(normalizer, value.text())) : value;

/** Whether a text's hash puts it in one of so many parts, which are numbered from 0. */
export const inPart = (text: Expression, part: number, count: number): Expression =>
  compare(
    call('floor', [call('multiply', [hashFraction(text, 0), constant(count, DOUBLE)])]),
    '=',
    constant(part, DOUBLE),
  );
