import { anyItem, call, constant, FALSE } from '@ordinaldb/exec';
import { VARCHAR } from '@ordinaldb/storage';
import { COMMON_KEYS, type QueryCompiler, requireKeyword } from './clause.ts';
import { anyCasePattern, matchesPattern } from './pattern.ts';

export const prefix: QueryCompiler = (body, { mapping }) => {
  const [name, options] = body.only('field');
  const members = options.isObject
    ? options.members(['value', 'case_insensitive', 'rewrite', ...COMMON_KEYS])
    : { value: options };
  const start = options.required('value', members.value);
  const ignoresCase = members.case_insensitive?.boolean();
  const field = mapping.field(name, options);
  if (!field) return FALSE;
  requireKeyword(field, options, 'prefix');
  return anyItem(field.value, (value) =>
    ignoresCase
      ? matchesPattern(value, `${anyCasePattern(start)}.*`)
      : call('starts_with', [value, constant(start.text(), VARCHAR)]),
  );
};
