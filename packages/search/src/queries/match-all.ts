import { type Expression, FALSE, TRUE } from '@ordinaldb/exec';
import { COMMON_KEYS, finished, type QueryCompiler, unscored } from './clause.ts';

function always(answer: Expression): QueryCompiler {
  return (body, context) => finished(unscored(answer), body.members(COMMON_KEYS), context);
}

export const matchAll = always(TRUE);
export const matchNone = always(FALSE);
