import { anyItem, FALSE } from '@ordinaldb/exec';
import { dateNotation } from '../dates/notation.ts';
import { COMMON_KEYS, inSpan, type QueryCompiler, requireKeyword } from './clause.ts';
import { anyCasePattern, matchesPattern } from './pattern.ts';

export const term: QueryCompiler = (body, { mapping, now }) => {
  const [name, options] = body.only('field');
  const members = options.isObject
    ? options.members(['value', 'case_insensitive', ...COMMON_KEYS])
    : { value: options };
  const wanted = options.required('value', members.value);
  const ignoresCase = members.case_insensitive?.boolean();
  const field = mapping.field(name, options);
  if (!field) return FALSE;
  if (ignoresCase) {
    requireKeyword(field, options, 'case_insensitive');
    return anyItem(field.value, (value) => matchesPattern(value, anyCasePattern(wanted)));
  }
  return anyItem(field.value, (value) => inSpan(value, field.type.span(wanted, dateNotation(now))));
};
