/**
 * Turns a script's tree into closures over JSON values, for updates and for pipeline aggregations. Names and calls are
 * checked first, so a script that uses what we lack is refused before it has changed anything.
 */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Json } from '../request/json.ts';
import { CONSTANTS, FUNCTIONS, METHODS } from './library.ts';
import type { Block, Node, Statement } from './syntax.ts';
import {
  asBoolean,
  asList,
  castBack,
  converted,
  failure,
  fromJson,
  isInstance,
  operate,
  readMember,
  toJson,
  writeMember,
} from './values.ts';

/** Of one run, so that a script that loops for ever is stopped. A call counts the items of its lists too. */
const MOST_STEPS = 1_000_000;

interface Frame {
  readonly variables: Map<string, unknown>;
  steps: number;
  result: unknown;
}

type Evaluate = (frame: Frame) => unknown;
type Execute = (frame: Frame) => 'return' | 'break' | 'continue' | undefined;

/** The result is that of a `return`, or else of the last expression. */
export function interpret(block: Block, names: readonly string[], source: Json): (variables: object) => unknown {
  const execute = new Compiler(names, source).block(block);
  return (variables) => {
    const frame: Frame = { variables: new Map(Object.entries(variables)), steps: 0, result: null };
    try {
      execute(frame);
    } catch (error) {
      const cause = error instanceof RangeError ? failure('a value holds itself, or is too large') : error;
      throw cause instanceof OrdinalError ? source.refuse(`the script failed: ${cause.message}.`, 'BAD_VALUE') : cause;
    }
    return frame.result;
  };
}

function count(frame: Frame, steps = 1): void {
  frame.steps += steps;
  if (frame.steps > MOST_STEPS) throw failure(`it takes more than the limit of ${MOST_STEPS} steps`);
}

/** Such as `Math.max`, of a target that is no variable. */
export const staticName = (target: Node | undefined, name: unknown): string =>
  target?.kind === 'name' ? `${target.name}.${name}` : target ? '' : String(name);

class Compiler {
  /** The variables, with their declared types. */
  readonly #types: Map<string, string>;
  readonly #source: Json;

  constructor(names: readonly string[], source: Json) {
    this.#types = new Map(names.map((name) => [name, 'def']));
    this.#source = source;
  }

  block(block: Block): Execute {
    const statements = block.map((statement) => this.#statement(statement));
    return (frame) => {
      count(frame, 1 + statements.length);
      for (const execute of statements) {
        const exit = execute(frame);
        if (exit) return exit;
      }
      return undefined;
    };
  }

  #statement(statement: Statement): Execute {
    switch (statement.kind) {
      case 'expression':
      case 'return': {
        const value = this.#node(statement.value);
        return (frame) => {
          frame.result = value(frame);
          return statement.kind === 'return' ? 'return' : undefined;
        };
      }
      case 'declare': {
        const { name, type } = statement;
        const value = this.#node(statement.value);
        this.#types.set(name, type);
        return (frame) => void frame.variables.set(name, converted(value(frame), type));
      }
      case 'if': {
        const [test, ifTrue, ifFalse] = [
          this.#node(statement.test),
          this.block(statement.ifTrue),
          this.block(statement.ifFalse),
        ];
        return (frame) => (asBoolean(test(frame)) ? ifTrue : ifFalse)(frame);
      }
      case 'each': {
        const list = this.#node(statement.list);
        this.#types.set(statement.name, 'def');
        return this.#loop(statement.body, function* (frame) {
          for (const item of asList(list(frame))) yield frame.variables.set(statement.name, fromJson(item));
        });
      }
      case 'loop': {
        const [test, step] = [this.#node(statement.test), this.#node(statement.step)];
        return this.#loop(statement.body, function* (frame) {
          for (; asBoolean(test(frame)); step(frame)) yield;
        });
      }
      default:
        return () => statement.kind;
    }
  }

  #loop(block: Block, turns: (frame: Frame) => Iterable<unknown>): Execute {
    const body = this.block(block);
    return (frame) => {
      for (const _ of turns(frame)) {
        const exit = body(frame);
        if (exit === 'return') return exit;
        if (exit === 'break') break;
      }
      return undefined;
    };
  }

  #node(node: Node): Evaluate {
    switch (node.kind) {
      case 'literal':
        return () => node.value;
      case 'name':
        if (!this.#types.has(node.name)) throw this.#source.unknown('variable', node.name, [...this.#types.keys()]);
        return ({ variables }) => variables.get(node.name) ?? null;
      case 'member': {
        const fixed = node.key.kind === 'literal' ? CONSTANTS.get(staticName(node.target, node.key.value)) : undefined;
        if (fixed !== undefined) return () => fixed;
        const [target, key] = [this.#node(node.target), this.#node(node.key)];
        return (frame) => {
          const owner = target(frame);
          return owner === null && node.isNullSafe ? null : readMember(owner, key(frame));
        };
      }
      case 'call':
        return this.#call(node);
      case 'unary': {
        const operand = this.#node(node.operand);
        if (node.operator === '!') return (frame) => !asBoolean(operand(frame));
        return (frame) => operate('*', operand(frame), node.operator === '-' ? -1n : 1n);
      }
      case 'binary': {
        const [left, right] = [this.#node(node.left), this.#node(node.right)];
        if (node.operator === '?:') return (frame) => left(frame) ?? right(frame);
        if (node.operator === '&&') return (frame) => asBoolean(left(frame)) && asBoolean(right(frame));
        if (node.operator === '||') return (frame) => asBoolean(left(frame)) || asBoolean(right(frame));
        return (frame) => operate(node.operator, left(frame), right(frame));
      }
      case 'conditional': {
        const [test, ifTrue, ifFalse] = [node.test, node.ifTrue, node.ifFalse].map((part) => this.#node(part));
        return (frame) => (asBoolean(test(frame)) ? ifTrue : ifFalse)(frame);
      }
      case 'assign':
        return this.#assign(node);
      case 'cast':
      case 'instanceof': {
        const operand = this.#node(node.operand);
        return (frame) => (node.kind === 'cast' ? converted : isInstance)(operand(frame), node.type);
      }
      case 'list': {
        const items = node.items.map((item) => this.#node(item));
        return (frame) => items.map((item) => toJson(item(frame)));
      }
      case 'map': {
        const entries = node.entries.map((entry) => entry.map((part) => this.#node(part)));
        return (frame) => {
          const map = {};
          for (const [key, value] of entries) writeMember(map, key(frame), value(frame));
          return map;
        };
      }
      case 'lambda': {
        this.#types.set(node.parameter, 'def');
        const body = this.#node(node.body);
        return (frame) => (argument: unknown) => {
          frame.variables.set(node.parameter, argument);
          return body(frame);
        };
      }
    }
  }

  #call({ target, name, args: given, isNullSafe }: Node & { kind: 'call' }): Evaluate {
    const isMethod = target !== undefined && (target.kind !== 'name' || this.#types.has(target.name));
    const [known, fullName] = isMethod ? [METHODS, name] : [FUNCTIONS, staticName(target, name)];
    const apply = known.get(fullName);
    if (!apply) throw this.#source.unknown(isMethod ? 'method' : 'function', fullName, [...known.keys()]);
    const args = (isMethod ? [target, ...given] : given).map((arg) => this.#node(arg));
    return (frame) => {
      const values = args.map((arg) => arg(frame));
      if (isMethod && values[0] === null) {
        if (isNullSafe) return null;
        throw failure(`cannot call ${name} on null`);
      }
      for (const value of values)
        count(frame, Array.isArray(value) || typeof value === 'string' ? value.length / 64 : 0);
      return apply(...values);
    };
  }

  #assign({ target, operator, value: given, givesOld }: Node & { kind: 'assign' }): Evaluate {
    const value = this.#node(given);
    const type = (target.kind === 'name' && this.#types.get(target.name)) || 'def';
    const update = (frame: Frame, read: () => unknown, write: (value: unknown) => void): unknown => {
      const old = operator && read();
      const next = converted(operator ? castBack(operate(operator, old, value(frame)), old, type) : value(frame), type);
      write(next);
      return givesOld ? old : next;
    };
    if (target.kind === 'member') {
      const [ownerOf, keyOf] = [this.#node(target.target), this.#node(target.key)];
      return (frame) => {
        const [owner, key] = [ownerOf(frame), keyOf(frame)];
        return update(
          frame,
          () => readMember(owner, key),
          (next) => writeMember(owner, key, next),
        );
      };
    }
    const { name } = target as Node & { kind: 'name' };
    const read = this.#node(target);
    return (frame) =>
      update(
        frame,
        () => read(frame),
        (next) => frame.variables.set(name, next),
      );
  }
}
