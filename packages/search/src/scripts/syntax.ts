/** The part of Painless that small scripts use, read into a tree. What lies outside it is refused by name. */

import { type Json, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';

/** A whole number is a `bigint`, and a double a `number`. */
export type Literal = string | number | bigint | boolean | null;

export type Node =
  | { readonly kind: 'literal'; readonly value: Literal }
  | { readonly kind: 'name'; readonly name: string }
  /** `a.b`, `a?.b` or `a['b']`. */
  | { readonly kind: 'member'; readonly target: Node; readonly key: Node; readonly isNullSafe?: boolean }
  /** `a.b(c)`, or with no target `b(c)`. */
  | {
      readonly kind: 'call';
      readonly target?: Node;
      readonly name: string;
      readonly args: readonly Node[];
      readonly isNullSafe?: boolean;
    }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Node }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Node; readonly right: Node }
  | { readonly kind: 'conditional'; readonly test: Node; readonly ifTrue: Node; readonly ifFalse: Node }
  /** `operator` is that of `+=` and the like. `a++` gives the value from before. */
  | {
      readonly kind: 'assign';
      readonly target: Node;
      readonly operator?: string;
      readonly value: Node;
      readonly givesOld?: boolean;
    }
  | { readonly kind: 'cast' | 'instanceof'; readonly type: string; readonly operand: Node }
  | { readonly kind: 'list'; readonly items: readonly Node[] }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [Node, Node])[] }
  | { readonly kind: 'lambda'; readonly parameter: string; readonly body: Node };

export type Statement =
  | { readonly kind: 'expression' | 'return'; readonly value: Node }
  | { readonly kind: 'declare'; readonly type: string; readonly name: string; readonly value: Node }
  | { readonly kind: 'if'; readonly test: Node; readonly ifTrue: Block; readonly ifFalse: Block }
  | { readonly kind: 'each'; readonly name: string; readonly list: Node; readonly body: Block }
  /** The condition and the step of a `for` or a `while`. What a `for` declares is a statement before it. */
  | { readonly kind: 'loop'; readonly test: Node; readonly step: Node; readonly body: Block }
  | { readonly kind: 'break' | 'continue' };

export type Block = readonly Statement[];

export const WHOLE_TYPES = ['int', 'long', 'short', 'byte', 'Integer', 'Long'];
/** The whole types of fewer than 64 bits, at which `+=` and its kin wrap around. */
export const BITS: Readonly<Record<string, number | undefined>> = { int: 32, Integer: 32, short: 16, byte: 8 };
export const REAL_TYPES = ['double', 'float', 'Double', 'Float'];
const TYPES = [
  ...WHOLE_TYPES,
  ...REAL_TYPES,
  ...'def boolean Boolean String Number Object List ArrayList Collection Map HashMap'.split(' '),
];
const REFUSED_WORDS = ['do', 'try', 'throw', 'switch', 'void', 'this'];
const PRECEDENCES = new Map(
  ['||', '&&', '== != === !==', '< <= > >= instanceof', '+ -', '* / %'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level + 1]),
  ),
);
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|(\d+(?:\.\d+)?(?:e[+-]?\d+)?[ldf]?|[a-z_]\w*|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|[=!]==?|[-+*/%<>]=|&&|\|\||\+\+|--|\?[.:]|->|\S)/gi;

export const literal = (value: Literal): Node => ({ kind: 'literal', value });

export function parseScript(source: Json): Block {
  if (source.string().length > LIMITS.queryLength)
    throw source.refuse(`the script is longer than the limit of ${LIMITS.queryLength} characters.`, 'LIMIT_EXCEEDED');
  return new Parser(source).script();
}

class Parser {
  readonly #source: Json;
  readonly #tokens: readonly RegExpExecArray[];
  #at = 0;
  #depth = 0;

  constructor(source: Json) {
    this.#source = source;
    this.#tokens = [...source.string().matchAll(TOKEN)].filter((match) => match[1] !== undefined);
  }

  script(): Block {
    const block: Statement[] = [];
    while (this.#peek() !== '') block.push(...this.#statement());
    return block;
  }

  #statement(): Block {
    return this.#nested(() => {
      if (this.#take(';')) return [];
      if (this.#take('{')) {
        const block: Statement[] = [];
        while (!this.#take('}')) block.push(...this.#statement());
        return block;
      }
      if (this.#take('if')) {
        const [test, ifTrue] = [this.#parenthesized(), this.#statement()];
        return [{ kind: 'if', test, ifTrue, ifFalse: this.#take('else') ? this.#statement() : [] }];
      }
      if (this.#take('while'))
        return [{ kind: 'loop', test: this.#parenthesized(), step: literal(null), body: this.#statement() }];
      if (this.#take('for')) return this.#for();
      const statement = this.#simple();
      if (!['}', ''].includes(this.#peek())) this.#need(';');
      return [statement];
    });
  }

  #simple(): Statement {
    if (this.#take('break')) return { kind: 'break' };
    if (this.#take('continue')) return { kind: 'continue' };
    if (this.#take('return'))
      return { kind: 'return', value: [';', '}', ''].includes(this.#peek()) ? literal(null) : this.#expression() };
    if (/^[A-Z]\w* (?!instanceof$)[a-z_]\w*$/.test(`${this.#peek()} ${this.#peek(1)}`) && !TYPES.includes(this.#peek()))
      throw this.#source.unknown('type', this.#peek(), TYPES);
    if (!TYPES.includes(this.#peek()) || this.#peek(1) === '.')
      return { kind: 'expression', value: this.#expression() };
    const [type, name] = [this.#next(), this.#word()];
    return { kind: 'declare', type, name, value: this.#take('=') ? this.#expression() : literal(null) };
  }

  #for(): Block {
    this.#need('(');
    if (this.#peek(1) === 'in' || this.#peek(2) === ':') {
      if (this.#peek(1) !== 'in') this.#next();
      const [name] = [this.#word(), this.#next()];
      return [{ kind: 'each', name, list: this.#closed(')'), body: this.#statement() }];
    }
    const [first] = [this.#simple(), this.#need(';')];
    return [first, { kind: 'loop', test: this.#closed(';'), step: this.#closed(')'), body: this.#statement() }];
  }

  #expression(): Node {
    return this.#nested(() => {
      this.#checkLambda();
      if (this.#peek(1) === '->') {
        const [parameter] = [this.#word(), this.#next()];
        return { kind: 'lambda', parameter, body: this.#expression() };
      }
      const left = this.#binary(1);
      if (this.#take('?'))
        return { kind: 'conditional', test: left, ifTrue: this.#closed(':'), ifFalse: this.#expression() };
      if (this.#take('?:')) return { kind: 'binary', operator: '?:', left, right: this.#expression() };
      if (!/^[-+*/%]?=$/.test(this.#peek())) return left;
      const operator = this.#next().slice(0, -1) || undefined;
      return { kind: 'assign', target: this.#assignable(left), operator, value: this.#expression() };
    });
  }

  /** Refuses the forms of a function other than `name -> expression`. */
  #checkLambda(): void {
    let end = 1;
    if (this.#peek() === '(') while (/^[a-z_,]/i.test(this.#peek(end))) end++;
    const form =
      this.#peek() === '(' && this.#peek(end) === ')' && this.#peek(end + 1) === '->'
        ? 'a lambda with its parameters in parentheses'
        : this.#peek(1) === '->' && this.#peek(2) === '{'
          ? 'a lambda with a block'
          : this.#peek(1) === ':' && this.#peek(2) === ':'
            ? 'a method reference'
            : undefined;
    if (form) throw this.#source.refuse(`${form} is not supported. A lambda must be like "x -> x > 1".`, 'UNSUPPORTED');
  }

  #binary(least: number): Node {
    let left = this.#unary();
    for (let count = 1; (PRECEDENCES.get(this.#peek()) ?? 0) >= least; count++) {
      checkDepth(this.#source, count, LIMITS.queryDepth);
      const operator = this.#next();
      left =
        operator === 'instanceof'
          ? { kind: 'instanceof', type: this.#type(), operand: left }
          : {
              kind: 'binary',
              operator: operator.slice(0, 2),
              left,
              right: this.#binary((PRECEDENCES.get(operator) as number) + 1),
            };
    }
    return left;
  }

  #unary(): Node {
    const operand = (): Node => this.#nested(() => this.#unary());
    const step = (operator: string, target: Node, givesOld: boolean): Node => ({
      kind: 'assign',
      target: this.#assignable(target),
      operator: operator[0],
      value: literal(1n),
      givesOld,
    });
    if (['!', '-', '+'].includes(this.#peek())) return { kind: 'unary', operator: this.#next(), operand: operand() };
    if (['++', '--'].includes(this.#peek())) return step(this.#next(), operand(), false);
    if (this.#peek() === '(' && TYPES.includes(this.#peek(1)) && this.#peek(2) === ')') {
      const [, type] = [this.#next(), this.#next(), this.#next()];
      return { kind: 'cast', type, operand: operand() };
    }
    const node = this.#postfix(this.#primary());
    return ['++', '--'].includes(this.#peek()) ? step(this.#next(), node, true) : node;
  }

  #postfix(target: Node): Node {
    if (!['[', '.', '?.'].includes(this.#peek())) return target;
    return this.#nested(() => {
      if (this.#take('[')) return this.#postfix({ kind: 'member', target, key: this.#closed(']') });
      const [isNullSafe, name] = [this.#next() === '?.', this.#word()];
      return this.#postfix(
        this.#take('(')
          ? { kind: 'call', target, name, args: this.#items(')'), isNullSafe }
          : { kind: 'member', target, key: literal(name), isNullSafe },
      );
    });
  }

  #primary(): Node {
    const token = this.#peek();
    if (token === '(') return this.#parenthesized();
    if (this.#take('[')) return this.#collection();
    if (/^(["']).*\1$/s.test(token)) return literal(this.#next().slice(1, -1).replace(/\\(.)/gs, '$1'));
    if (/^\d+l?$/i.test(token)) return literal(BigInt.asIntN(64, BigInt(this.#next().replace(/l/i, ''))));
    if (/^\d/.test(token)) return literal(Number.parseFloat(this.#next()));
    if (['true', 'false', 'null'].includes(token)) return literal(JSON.parse(this.#next()));
    if (REFUSED_WORDS.includes(token))
      throw this.#source.refuse(`"${token}" is not supported in scripts.`, 'UNSUPPORTED');
    const name = this.#take('new') ? `new ${this.#word()}` : this.#word();
    return this.#take('(') ? { kind: 'call', name, args: this.#items(')') } : { kind: 'name', name };
  }

  #collection(): Node {
    if (this.#take(':')) return this.#need(']') && { kind: 'map', entries: [] };
    if (this.#take(']')) return { kind: 'list', items: [] };
    let key = this.#expression();
    if (!this.#take(':'))
      return { kind: 'list', items: [key, ...(this.#take(',') ? this.#items(']') : this.#need(']') && [])] };
    const entries: [Node, Node][] = [[key, this.#expression()]];
    while (this.#take(',')) {
      key = this.#closed(':');
      entries.push([key, this.#expression()]);
    }
    return this.#need(']') && { kind: 'map', entries };
  }

  #items(closer: string): Node[] {
    const items: Node[] = [];
    if (this.#take(closer)) return items;
    do items.push(this.#expression());
    while (this.#take(','));
    return this.#need(closer) && items;
  }

  #parenthesized(): Node {
    return this.#need('(') && this.#closed(')');
  }

  #closed(closer: string): Node {
    const node = this.#expression();
    return this.#need(closer) && node;
  }

  #assignable(node: Node): Node {
    if (node.kind !== 'name' && node.kind !== 'member') throw this.#broken('a variable or a field to assign to');
    return node;
  }

  #type(): string {
    if (!TYPES.includes(this.#peek())) throw this.#source.unknown('type', this.#peek(), TYPES);
    return this.#next();
  }

  #word(): string {
    if (!/^[a-z_]/i.test(this.#peek())) throw this.#broken('a name or a value');
    return this.#next();
  }

  #nested<Result>(parse: () => Result): Result {
    checkDepth(this.#source, ++this.#depth, LIMITS.queryDepth);
    const result = parse();
    this.#depth--;
    return result;
  }

  #peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead]?.[1] ?? '';
  }

  #next(): string {
    return this.#tokens[this.#at++]?.[1] ?? '';
  }

  #take(token: string): boolean {
    return this.#peek() === token && Boolean(this.#next());
  }

  #need(token: string): true {
    if (!this.#take(token)) throw this.#broken(`"${token}"`);
    return true;
  }

  #broken(expected: string): Error {
    const token = this.#tokens[this.#at];
    const found = token ? `${quote(token[1])} at character ${token.index + 1}` : 'its end';
    return this.#source.refuse(`cannot read the script: expected ${expected}, but found ${found}.`, 'SYNTAX');
  }
}
