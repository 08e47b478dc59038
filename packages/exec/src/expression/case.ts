/** CASE, which evaluates a result for only the rows that take it, unless nobody could tell. */

import {
  type Coded,
  coded,
  concat,
  EntryDictionary,
  eitherNull,
  type Flat,
  flat,
  flatten,
  gather,
  invert,
  isBytes,
  repeat,
  scatter,
  select,
  sequence,
  unlessEmpty,
  type Vector,
  vectorOf,
} from '@ordinaldb/columns';
import { I32, U8, type Workspace } from '@ordinaldb/runtime';
import type { Case, Constant, Expression } from '../plan/expression.ts';
import type { Evaluator } from './batch.ts';
import { choose } from './choose.ts';
import { truthOf } from './logic.ts';
import { isSimpleTest } from './properties.ts';

/** Up to this many branches, a pass over all rows for each costs less than sorting the rows out. */
const FEW_BRANCHES = 8;
const MOST_CODES = 256;

const isResult = (index: number, { length }: readonly unknown[]): boolean => index % 2 === 1 || index === length - 1;

export function compileCase(space: Workspace, { args, type }: Case, evaluators: readonly Evaluator[]): Evaluator {
  const results = args.filter((_, index) => isResult(index, args));
  // The first test sees every row anyway.
  const cannotFail = args.every(
    (arg, index) => index === 0 || (isResult(index, args) ? isPresent(arg) : isSimpleTest(arg)),
  );
  const suitsPasses = cannotFail && results.length <= FEW_BRANCHES && type.kind !== 'list';
  const branch = (parts: readonly Evaluator[]): Evaluator =>
    suitsPasses ? byPasses(space, parts, results.at(-1) as Expression) : byRows(space, parts);
  if (!isBytes(type) || results.length >= MOST_CODES || results.some(({ kind }) => kind !== 'constant'))
    return branch(evaluators);

  // Constant texts are a dictionary, and the branches choose among its codes.
  const terms = [...new Set([null, ...results.map((result) => (result as Constant).value)])];
  const codeOf = (result: Expression): Evaluator => {
    const code = Uint8Array.of(terms.indexOf((result as Constant).value));
    return (batch) => repeat(space, flat(U8, space.store(code), 1), batch.length);
  };
  const codes = branch(args.map((arg, index) => (isResult(index, args) ? codeOf(arg) : evaluators[index])));
  const mayBeNull = results.some((result) => (result as Constant).value === null);
  let dictionary: EntryDictionary | undefined;
  return (batch): Coded => {
    dictionary ??= new EntryDictionary({ ...(vectorOf(space.arena, terms, type) as Flat), nulls: 0 }, true);
    return coded(codes(batch) as Flat, dictionary, mayBeNull);
  };
}

/** A column of text is not, since it may have to be decoded. */
const isPresent = ({ kind, type }: Expression): boolean => kind === 'constant' || (kind === 'column' && !isBytes(type));

function byPasses(space: Workspace, parts: readonly Evaluator[], otherwise: Expression): Evaluator {
  if (parts.length === 3 && otherwise.kind === 'constant' && otherwise.value === null && !isBytes(otherwise.type)) {
    return (batch) => {
      const failed = invert(space, truthOf(space, parts[0](batch)), batch.length);
      const chosen = flatten(space, parts[1](batch));
      return { ...chosen, nulls: eitherNull(space, chosen.nulls, failed, batch.length) };
    };
  }
  return (batch) => {
    let result = parts[parts.length - 1](batch);
    for (let index = parts.length - 3; index >= 0; index -= 2)
      result = choose(space, truthOf(space, parts[index](batch)), parts[index + 1](batch), result);
    return result;
  };
}

function byRows(space: Workspace, parts: readonly Evaluator[]): Evaluator {
  return (batch) => {
    const results: Vector[] = [];
    const places = flat(I32, space.allocate(batch.length * 4), batch.length);
    let rest = sequence(space, 0, batch.length);
    let remaining = batch;
    const settle = (rows: Flat, result: Evaluator): void => {
      scatter(space, sequence(space, batch.length - rest.length, rows.length), rows, places);
      results.push(result(batch.keep(rows)));
    };
    for (let index = 0; index + 1 < parts.length && rest.length > 0; index += 2) {
      const mask = unlessEmpty(space, truthOf(space, parts[index](remaining)), rest.length);
      if (!mask) continue;
      settle(gather(space, rest, select(space, mask, rest.length)), parts[index + 1]);
      rest = gather(space, rest, select(space, invert(space, mask, rest.length), rest.length));
      remaining = batch.keep(rest);
    }
    if (rest.length > 0 || results.length === 0) settle(rest, parts[parts.length - 1]);
    return results.length === 1 ? results[0] : gather(space, concat(space, results), places);
  };
}
