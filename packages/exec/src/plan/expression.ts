/**
 * Typed expressions, as plain data. A front end has inserted every cast, and NULLs follow SQL's three-valued logic.
 * A node's operands are all in `args`, so one function walks them.
 */

import { BOOLEAN, type DataType, type Scalar, sameType, typeKey, type Value } from '@ordinaldb/columns';

export type ColumnId = number & { readonly brand: 'ColumnId' };

export type Expression =
  Column | Constant | Parameter | Call | Cast | Compare | Logic | Test | In | Case | Any | Subquery;

interface Node<Kind> {
  readonly kind: Kind;
  readonly type: DataType;
  readonly args: readonly Expression[];
}

/** A column that some plan node emits. `name` is only for people to read. */
export interface Column extends Node<'column'> {
  readonly id: ColumnId;
  readonly name: string;
}

export interface Constant extends Node<'constant'> {
  readonly value: Value;
}

/** Stands for a constant that is not NULL, in a plan that is run with many. `withParameters` puts that in its place. */
export interface Parameter extends Node<'parameter'> {
  readonly index: number;
}

/** A function of the catalog, with arguments of the types that it asked for. */
export interface Call extends Node<'call'> {
  readonly name: string;
  /** Plain data that an internal function takes besides its arguments. */
  readonly settings?: unknown;
  readonly lambda?: Lambda;
}

/**
 * A function that a call applies to the items of a list. Its body reads only its `parameters`. Those past the ones that
 * were written stand for the call's last `args`, so whatever walks or rewrites `args` need not enter the body.
 */
export interface Lambda {
  readonly parameters: readonly Column[];
  readonly writtenCount: number;
  readonly body: Expression;
}

/** With `orNull`, a value that does not convert gives NULL rather than an error. */
export interface Cast extends Node<'cast'> {
  readonly orNull: boolean;
}

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** Compares two scalars of one type. */
export interface Compare extends Node<'compare'> {
  readonly operator: Comparison;
}

/** An operand that can fail is evaluated only for the rows that those before it left undecided. */
export type Logic = Node<'and' | 'or'>;

/** `isTrue` turns NULL into false. */
export type Test = Node<'not' | 'isNull' | 'isTrue'>;

/** Whether a scalar is one of `values`, which are of its type. NULL for a NULL. */
export interface In extends Node<'in'> {
  readonly values: readonly Scalar[];
}

/** `args` are condition, result, condition, result, ..., otherwise. A result is evaluated only for its own rows. */
export type Case = Node<'case'>;

/** Whether the predicate `args[1]`, which reads only `item`, is true of some item of the list `args[0]`. Never NULL. */
export interface Any extends Node<'any'> {
  readonly item: Column;
}

/**
 * Front ends only: see `scalarSubquery`, `exists` and `anyRow`, which make them.
 * `args` are the values of the `parameters`, which are the outer columns that `plan` reads, then the operands of `any`.
 * So whatever walks or rewrites `args` treats correlated columns rightly without entering the plan.
 */
export interface Subquery extends Node<'subquery'> {
  readonly form: 'scalar' | 'exists' | 'any';
  /** Read it with `planOf`. Plans are made of expressions, so their type is not known here. */
  readonly plan: { readonly kind: string };
  readonly parameters: readonly Column[];
  readonly operator?: Comparison;
}

let lastColumnId = 0;

/** A column unlike any other. */
export function newColumn(name: string, type: DataType): Column {
  return { kind: 'column', type, args: [], id: ++lastColumnId as ColumnId, name };
}

export function constant(value: Value, type: DataType): Constant {
  return { kind: 'constant', type, args: [], value };
}

export const TRUE = constant(true, BOOLEAN);
export const FALSE = constant(false, BOOLEAN);

export function cast(input: Expression, type: DataType, orNull = false): Expression {
  return sameType(input.type, type) ? input : { kind: 'cast', type, args: [input], orNull };
}

export function compare(left: Expression, operator: Comparison, right: Expression): Expression {
  return { kind: 'compare', type: BOOLEAN, args: [left, right], operator };
}

function logic(kind: Logic['kind'], operands: readonly Expression[], ofNone: Expression): Expression {
  const args = operands.flatMap((operand) => (operand.kind === kind ? operand.args : [operand]));
  return args.length > 1 ? { kind, type: BOOLEAN, args } : (args[0] ?? ofNone);
}

export function and(operands: readonly Expression[]): Expression {
  return logic('and', operands, TRUE);
}

export function or(operands: readonly Expression[]): Expression {
  return logic('or', operands, FALSE);
}

export function not(input: Expression): Expression {
  return { kind: 'not', type: BOOLEAN, args: [input] };
}

export function isNull(input: Expression): Expression {
  return { kind: 'isNull', type: BOOLEAN, args: [input] };
}

export function isTrue(input: Expression): Expression {
  return { kind: 'isTrue', type: BOOLEAN, args: [input] };
}

export function isIn(input: Expression, values: readonly Scalar[]): Expression {
  return { kind: 'in', type: BOOLEAN, args: [input], values };
}

/** Every result has the type of `otherwise`. */
export function caseOf(branches: readonly (readonly [Expression, Expression])[], otherwise: Expression): Expression {
  return branches.length === 0
    ? otherwise
    : { kind: 'case', type: otherwise.type, args: [...branches.flat(), otherwise] };
}

/** Tests each item of a list, or a scalar as if it were a list of one. */
export function anyItem(input: Expression, test: (item: Expression) => Expression): Expression {
  if (input.type.kind !== 'list') return test(input);
  const item = newColumn('item', input.type.item);
  return { kind: 'any', type: BOOLEAN, args: [input, test(item)], item };
}

/** Rebuilds a node over changed operands, or returns it as it is. */
export function mapArgs(expression: Expression, change: (arg: Expression) => Expression): Expression {
  const args = expression.args.map((arg) => change(arg));
  return args.every((arg, index) => arg === expression.args[index]) ? expression : { ...expression, args };
}

/** Puts values in place of the columns that have one. */
export function substitute(expression: Expression, values: ReadonlyMap<ColumnId, Expression>): Expression {
  if (expression.kind === 'column') return values.get(expression.id) ?? expression;
  return mapArgs(expression, (arg) => substitute(arg, values));
}

/** The distinct columns that the expressions read from their input. */
export function columnsOf(expressions: readonly Expression[]): Column[] {
  const found = new Map<ColumnId, Column>();
  const visit = (node: Expression): void => {
    if (node.kind === 'column') found.set(node.id, node);
    else if (node.kind === 'any') visit(node.args[0]);
    else node.args.forEach(visit);
  };
  expressions.forEach(visit);
  return [...found.values()];
}

/** The operands of an AND, or else the expression alone. */
export function conjunctsOf(expression: Expression | undefined): readonly Expression[] {
  if (!expression) return [];
  return expression.kind === 'and' ? expression.args : [expression];
}

/** Equal for expressions that are written alike. */
export function fingerprint(expression: Expression | undefined): string {
  if (!expression) return '';
  if (expression.kind === 'column') return `#${expression.id}`;
  const { args, type, ...own } = expression;
  return `${JSON.stringify(own, exactly)}${typeKey(type)}(${args.map(fingerprint)})`;
}

/** A replacer with which JSON tells apart all the values of a type. */
export function exactly(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' || typeof value === 'number' ? `${Object.is(value, -0) ? '-' : ''}${value}` : value;
}

/** Whether every column that it reads is one of these. */
export function readsOnly(expression: Expression, ids: ReadonlySet<ColumnId>): boolean {
  if (expression.kind === 'column') return ids.has(expression.id);
  if (expression.kind === 'any') return readsOnly(expression.args[0], ids);
  return expression.args.every((arg) => readsOnly(arg, ids));
}

export function readsAny(expression: Expression, ids: ReadonlySet<ColumnId>): boolean {
  return expression.kind === 'column' ? ids.has(expression.id) : expression.args.some((arg) => readsAny(arg, ids));
}
