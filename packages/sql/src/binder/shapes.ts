/**
 * Tells equal expressions by a number, and measures them. An alias or a BETWEEN uses one node twice, so a short text
 * can stand for a vast tree. Each node is measured only once, which lets such a tree be refused before anything walks it.
 */

import { typeName, type Value } from '@ordinaldb/columns';
import { type Expression, exactly, mapArgs, NULL, scalarFunction } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { MAX_DEPTH, MAX_OPERATIONS, tooDeep } from '../limits.ts';

interface Shape {
  readonly id: number;
  /** Nodes, counting a shared one each time it is used. */
  readonly size: number;
  readonly depth: number;
  /** Those of its subqueries, as `MAX_PARTS` counts them. */
  readonly parts: number;
}

/** Casts and lowering add levels to those that were written. */
const MAX_BOUND_DEPTH = 2 * MAX_DEPTH;

function describeValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(describeValue)}]`;
  return typeof value === 'string' ? JSON.stringify(value) : Object.is(value, -0) ? '-0' : String(value);
}

/** What sets a node apart from others of its kind, type and operands. */
function describe(node: Expression): unknown {
  switch (node.kind) {
    case 'column':
      return node.id;
    case 'constant':
      return describeValue(node.value);
    case 'parameter':
      return node.index;
    case 'in':
      return describeValue(node.values);
    case 'call':
      return node.lambda || node.settings
        ? node.name + JSON.stringify([node.lambda, node.settings], exactly)
        : node.name;
    case 'cast':
      return node.orNull;
    case 'compare':
      return node.operator;
    default:
      return '';
  }
}

export class Shapes {
  readonly #ofNode = new Map<Expression, Shape>();
  readonly #ids = new Map<string, number>();
  readonly #subqueries = new Map<object, { readonly id: number; readonly parts: number }>();
  readonly #operationLimit: number;
  #operationCount = 0;

  constructor(textLength: number) {
    this.#operationLimit = Math.max(MAX_OPERATIONS, textLength);
  }

  of(node: Expression): Shape {
    let shape = this.#ofNode.get(node);
    if (!shape) {
      shape = this.#measure(node);
      this.#ofNode.set(node, shape);
    }
    return shape;
  }

  /** Equal for plain data that is equal, with equal expressions in it. */
  keyOf(data: object): string {
    return JSON.stringify(data, (_, value) => (value?.args && value.kind ? this.of(value).id : value));
  }

  /** Records how many parts a new subquery has. No other equals it. */
  weigh(node: Expression, parts: number): void {
    if (node.kind === 'subquery') this.#subqueries.set(node.plan, { id: this.#subqueries.size, parts });
  }

  /** Passes on a whole expression that is within the limits. */
  admit(expression: Expression): Expression {
    if (expression.args.length === 0) return expression;
    const { size, depth } = this.of(expression);
    if (depth > MAX_BOUND_DEPTH) throw tooDeep();
    this.#operationCount += size;
    if (this.#operationCount <= this.#operationLimit) return expression;
    throw new OrdinalError(
      'LIMIT_EXCEEDED',
      `With its repeated parts written out, the statement is past the limit of ${this.#operationLimit} operations.`,
    );
  }

  #measure(node: Expression): Shape {
    // Each `any` has an item column of its own, which must not tell two of them apart.
    const args =
      node.kind === 'any'
        ? [node.args[0], mapArgs(node.args[1], (arg) => (arg === node.item ? NULL : arg))]
        : node.args;
    const subquery = node.kind === 'subquery' ? this.#subqueries.get(node.plan) : undefined;
    const isVolatile = node.kind === 'call' && scalarFunction(node.name)?.volatile;
    let key = `${node.kind} ${typeName(node.type)} ${isVolatile ? this.#ids.size : (subquery?.id ?? describe(node))}`;
    let parts = subquery?.parts ?? 0;
    let size = 1;
    let depth = 1;
    for (const arg of args) {
      const shape = this.of(arg);
      key += ` ${shape.id}`;
      size += shape.size;
      parts += shape.parts;
      depth = Math.max(depth, shape.depth + 1);
    }
    const id = this.#ids.get(key) ?? this.#ids.size;
    this.#ids.set(key, id);
    return { id, size, depth, parts };
  }
}
