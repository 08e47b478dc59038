/** Expressions to functions of a batch. What depends only on the expression is decided here, once. */

import type { Vector } from '@ordinaldb/columns';
import { compact, flat, invert, isBytes, type ListVector, nullsOf, repeat, vectorOf } from '@ordinaldb/columns';
import { U8, type Workspace } from '@ordinaldb/runtime';
import type { VectorFunction } from '../functions/scalar/function.ts';
import { type Column, columnsOf, type Expression, fingerprint, type Lambda } from '../plan/expression.ts';
import { Batch, type Evaluator } from './batch.ts';
import { compileCall, compileCast } from './calls.ts';
import { compileCase } from './case.ts';
import { needsKey, testOfKeys } from './comparison-keys.ts';
import { compileCompare, compileIn } from './comparisons.ts';
import { booleansOf, compileLogic, truthOf } from './logic.ts';
import { perList } from './per-list.ts';
import { isCountable, perTerm } from './per-term.ts';
import { listsPerTerm } from './per-term-list.ts';
import { isArithmetic, isSimpleTest, isVolatile, touchesText } from './properties.ts';

export function compile(space: Workspace, expression: Expression): Evaluator {
  return compileWith(space, expression, compile);
}

/** Gives a `compile` for expressions that are evaluated on the same batches, so that a call which they share runs once. */
export function sharingCompiler(space: Workspace): (expression: Expression) => Evaluator {
  const known = new Map<string, Evaluator>();
  const share = (_: Workspace, expression: Expression): Evaluator => {
    if (expression.args.length === 0 || isVolatile(expression)) return compile(space, expression);
    const key = fingerprint(expression);
    if (!known.has(key)) {
      // Other nodes evaluate their operands for some of the rows, or in scopes of their own.
      const isStrict = expression.kind === 'call' || expression.kind === 'cast';
      const evaluate = compileWith(space, expression, isStrict ? share : compile);
      let last: { batch: Batch; vector: Vector } | undefined;
      known.set(key, (batch) => {
        if (last?.batch !== batch) last = { batch, vector: evaluate(batch) };
        return last.vector;
      });
    }
    return known.get(key) as Evaluator;
  };
  return (expression) => share(space, expression);
}

/** Combinations of more columns than this are hardly ever few. */
const MOST_COMBINED_COLUMNS = 4;

/** Several columns are combined only for work on texts. AND and OR keep reading theirs for only the rows that need them. */
function suitsTerms(expression: Expression, columns: readonly Column[]): boolean {
  if (columns.length === 0 || [expression, ...columns].some(({ type }) => type.kind === 'list')) return false;
  if (columns.length > 1) {
    const isLogic = expression.kind === 'and' || expression.kind === 'or';
    const suits = ({ type }: Column): boolean => isBytes(type) || isCountable(type);
    if (isLogic || columns.length > MOST_COMBINED_COLUMNS || !columns.every(suits) || !touchesText(expression))
      return false;
  }
  return !isSimpleTest(expression) && !isVolatile(expression);
}

function compileWith(space: Workspace, expression: Expression, compileArg: typeof compile): Evaluator {
  const columns = columnsOf([expression]);
  const isOfOneList = columns.length === 1 && columns[0].type.kind === 'list';
  if (isOfOneList && !isSimpleTest(expression) && !isVolatile(expression))
    return perList(space, columns[0], compileNode(space, expression, compileArg));
  if (columns.length === 1 && isBytes(columns[0].type) && expression.type.kind === 'list' && !isVolatile(expression))
    return listsPerTerm(space, columns[0], compileNode(space, expression, compileArg));
  if (!suitsTerms(expression, columns)) return compileNode(space, expression, compileArg);
  const ofTerms = onFirstUse(() => compileRows(space, expression));
  const ofRows = columns.length === 1 ? ofTerms : onFirstUse(() => compileNode(space, expression, compileArg));
  return perTerm(space, columns, expression.type, ofTerms, ofRows, !isArithmetic(expression));
}

function onFirstUse(make: () => Evaluator): Evaluator {
  let evaluate: Evaluator | undefined;
  return (batch) => {
    evaluate ??= make();
    return evaluate(batch);
  };
}

function compileRows(space: Workspace, expression: Expression): Evaluator {
  return compileNode(space, expression, compileRows);
}

function compileLambda(space: Workspace, { parameters, body }: Lambda): VectorFunction {
  const evaluate = compile(space, body);
  return (_, vectors, length) => evaluate(Batch.of(space, length, parameters, (index) => vectors[index]));
}

function compileNode(space: Workspace, expression: Expression, compileArg: typeof compile): Evaluator {
  // The optimizer has not seen a lambda's body, a check or a constant.
  if ((expression.kind === 'compare' || expression.kind === 'in') && needsKey(expression.args[0]))
    return compileNode(space, testOfKeys(expression), compileArg);
  const args = expression.args.map((arg) => compileArg(space, arg));
  switch (expression.kind) {
    case 'column':
      return (batch) => batch.column(expression.id);
    case 'constant': {
      let value: ReturnType<typeof vectorOf> | undefined;
      return (batch) => {
        value ??= vectorOf(space.arena, [expression.value], expression.type);
        return repeat(space, value, batch.length);
      };
    }
    case 'call':
      return compileCall(space, expression, args, expression.lambda && compileLambda(space, expression.lambda));
    case 'cast':
      return compileCast(space, expression, args[0]);
    case 'compare':
      return compileCompare(space, expression, args);
    case 'in':
      return compileIn(space, expression, args[0]);
    case 'and':
    case 'or':
      return compileLogic(space, expression, args);
    case 'case':
      return compileCase(space, expression, args);
    case 'not':
      return (batch) => {
        const { address, length, nulls } = booleansOf(space, args[0](batch));
        return flat(U8, invert(space, address, length), length, nulls);
      };
    case 'isNull':
      return (batch) => flat(U8, nullsOf(space, args[0](batch)) || space.zeroed(batch.length), batch.length);
    case 'isTrue':
      return (batch) => flat(U8, truthOf(space, args[0](batch)), batch.length);
    case 'parameter':
    case 'subquery':
      throw new Error(`A ${expression.kind} outlived the optimizer.`);
    case 'any': {
      const test = args[1];
      return (batch) => {
        const { spans, items } = compact(space, args[0](batch) as ListVector);
        const passed = truthOf(space, test(new Batch(space, items.length, () => items)));
        const mask = space.allocate(batch.length);
        space.kernels.anyItem(spans.address, batch.length, passed, mask);
        return flat(U8, mask, batch.length);
      };
    }
  }
}
