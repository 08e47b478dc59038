import { type Expression, FALSE, TRUE } from '@ordinaldb/exec';
import { COMMON_KEYS, type QueryCompiler } from './clause.ts';

function always(answer: Expression): QueryCompiler {
  return (body) => {
    body.members(COMMON_KEYS);
    return answer;
  };
}

export const matchAll = always(TRUE);
export const matchNone = always(FALSE);
