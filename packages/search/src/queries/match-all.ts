import { type Expression, FALSE, TRUE } from '@ordinaldb/exec';
import { unscored } from './clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from './compiler.ts';

function always(answer: Expression): QueryCompiler {
  return (body, context) => finished(unscored(answer), body.members(COMMON_KEYS), context);
}

export const matchAll = always(TRUE);
export const matchNone = always(FALSE);
