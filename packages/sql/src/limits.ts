/** How large SQL may be. Within these limits no pass over it overflows the stack or runs away. */

import { OrdinalError } from '@ordinaldb/runtime';

export const MAX_CHARACTERS = 2 ** 26;
export const MAX_TOKENS = 10_000_000;
/** Of expressions and subqueries together. A run of ANDs or of ORs is one level. */
export const MAX_DEPTH = 500;
export const MAX_ARGUMENTS = 10_000;
/** Joins, subqueries in expressions, WITH queries, windows, INTERSECTs and EXCEPTs. Each makes a plan taller. */
export const MAX_PARTS = 1000;
export const MAX_GROUPING_SETS = 4096;
/** In a statement with each alias written out. A longer text may have one for each of its characters. */
export const MAX_OPERATIONS = 500_000;

export function tooDeep(): OrdinalError {
  return new OrdinalError('LIMIT_EXCEEDED', `The statement is nested past the limit of ${MAX_DEPTH} levels.`);
}
