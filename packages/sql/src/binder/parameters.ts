/**
 * A statement's parameters, as the binder reads them.
 *
 * A parameter acts as its value would if it were written in the text, so its value can decide types and even the shape
 * of the plan. Binding for reuse therefore notes how each was used. One that is only compared with a column becomes a
 * placeholder, good for any value that gives the comparison the same type. Any other use pins the plan to its value.
 */

import { type DataType, sameType, type Value } from '@ordinaldb/columns';
import { type Constant, columnsOf, constant, type Expression, fingerprint, type Literal, NULL } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { parameterLiteral } from './literals.ts';

/** A parameter's value with its exact type, as a client of a wire protocol sends it. */
export class TypedParameter {
  readonly value: Value;
  readonly type: DataType;

  constructor(value: Value, type: DataType) {
    this.value = value;
    this.type = type;
  }
}

/** Stands for a parameter whose type is wanted. It takes the first type that the statement gives it. */
export class UntypedParameter {
  type: DataType | undefined;
}

/** A comparison with a parameter, given the parameter. */
type Comparing = (parameter: Expression) => Expression;

interface Placeholder {
  readonly position: number;
  readonly type: DataType;
  /** Which operand of the comparison it is. */
  readonly side: number;
  readonly comparing: Comparing;
}

function expressionOf(values: readonly unknown[], position: number): Expression {
  if (position > values.length) {
    throw new OrdinalError(
      'BAD_ARGUMENT',
      `Parameter $${position} has no value: ${values.length} ${values.length === 1 ? 'was' : 'were'} given.`,
    );
  }
  const value = values[position - 1];
  if (value instanceof TypedParameter) return constant(value.value, value.type);
  if (!(value instanceof UntypedParameter)) return parameterLiteral(value, `Parameter $${position}`);
  const onCoerce = (type: DataType): void => {
    value.type ??= type;
  };
  return { ...NULL, onCoerce } as Literal;
}

/** The constant that a comparison has on one side, if a placeholder can stand for it. */
function operandOf(test: Expression, side: number): Constant | undefined {
  const operand = test.kind === 'compare' ? test.args[side] : undefined;
  return operand?.kind === 'constant' && operand.value !== null && operand.type.kind !== 'list' ? operand : undefined;
}

const isSame = (a: Expression, b: Expression): boolean => fingerprint(a) === fingerprint(b) && sameType(a.type, b.type);

export class Parameters {
  readonly #values: readonly unknown[];
  readonly #isForReuse: boolean;
  readonly #pinned = new Map<number, Expression>();
  readonly #placeholders: Placeholder[] = [];
  #dependsOnTime = false;

  constructor(values: readonly unknown[], isForReuse = false) {
    this.#values = values;
    this.#isForReuse = isForReuse;
  }

  get count(): number {
    return this.#values.length;
  }

  /** Whether the plan can serve a later run. */
  get isReusable(): boolean {
    return !this.#dependsOnTime;
  }

  noteClock(): void {
    this.#dependsOnTime = true;
  }

  /** Refuses a value that is missing, or is of no SQL type. */
  check(position: number): void {
    expressionOf(this.#values, position);
  }

  value(position: number): Expression {
    const expression = expressionOf(this.#values, position);
    this.#pinned.set(position, expression);
    return expression;
  }

  /** The comparison of `other` with a parameter, which is its operand on `side`. */
  compared(position: number, side: number, other: Expression, comparing: Comparing): Expression {
    const test = comparing(expressionOf(this.#values, position));
    const operand = this.#isForReuse && columnsOf([other]).length > 0 && operandOf(test, side);
    if (!operand) return comparing(this.value(position));
    const { type } = operand;
    this.#placeholders.push({ position, type, side, comparing });
    // Equal uses are one expression, as GROUP BY needs them to be.
    const index = this.#placeholders.findIndex((each) => each.position === position && sameType(each.type, type));
    return { ...test, args: test.args.with(side, { kind: 'parameter', type, args: [], index }) };
  }

  /** The placeholders' constants for a run with these values, unless those call for another plan or are an error. */
  constantsFor(values: readonly unknown[]): Constant[] | undefined {
    if (values.length !== this.count) return undefined;
    try {
      for (const [position, pinned] of this.#pinned) {
        if (!isSame(pinned, expressionOf(values, position))) return undefined;
      }
      const constants = this.#placeholders.map(({ position, type, side, comparing }) => {
        const operand = operandOf(comparing(expressionOf(values, position)), side);
        return operand && sameType(operand.type, type) ? operand : undefined;
      });
      return constants.every((each) => each !== undefined) ? constants : undefined;
    } catch (error) {
      if (error instanceof OrdinalError) return undefined;
      throw error;
    }
  }
}
