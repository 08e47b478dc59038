import { type ErrorCode, type OrdinalError, suggest } from '@ordinaldb/runtime';
import type { Name } from '../ast.ts';
import { Lexer, type Token } from '../lexer.ts';
import { MAX_DEPTH, tooDeep } from '../limits.ts';
import type { Source, Span } from '../source.ts';
import { RESERVED } from './keywords.ts';

/** The keywords to suggest for a misspelt one. */
const COMMON_KEYWORDS =
  'SELECT INSERT UPDATE DELETE CREATE DROP EXPLAIN TABLE VALUES DISTINCT FROM WHERE GROUP HAVING ORDER LIMIT OFFSET BETWEEN'.split(
    ' ',
  );

/** Features by the token that starts them. */
export type Features = ReadonlyMap<string, string>;

/** Takes each feature's name, and the tokens that start it with spaces between. */
export function features(starts: Record<string, string>): Features {
  return new Map(Object.entries(starts).flatMap(([feature, keys]) => keys.split(' ').map((key) => [key, feature])));
}

/** Features that go by the name of their first word. */
export function byOwnName(keys: string, prefix = ''): Features {
  return new Map(keys.split(/\s+/).map((key) => [key, prefix + key]));
}

/** A place in a stream of tokens. The grammar is functions that move it forward, and never back. */
export class Cursor {
  readonly source: Source;
  /** The next token to be taken. */
  token: Token;
  #previous: Token;
  readonly #ahead: Token[] = [];
  readonly #lexer: Lexer;
  #depth = 0;
  #parameterMark: string | undefined;

  constructor(source: Source) {
    this.source = source;
    this.#lexer = new Lexer(source);
    this.token = this.#lexer.next();
    this.#previous = this.token;
  }

  /** The token that comes `distance` after the next. */
  peek(distance = 1): Token {
    while (this.#ahead.length < distance) this.#ahead.push(this.#lexer.next());
    return this.#ahead[distance - 1];
  }

  take(): Token {
    this.#previous = this.token;
    this.token = this.#ahead.shift() ?? this.#lexer.next();
    return this.#previous;
  }

  at(key: string): boolean {
    return this.token.key === key;
  }

  /** Takes a keyword or symbol if it is next. The rest of a phrase must then follow. */
  accept(key: string, ...rest: string[]): boolean {
    if (!this.at(key)) return false;
    this.take();
    for (const other of rest) this.expect(other);
    return true;
  }

  expect(key: string): void {
    if (!this.accept(key)) throw this.unexpected(/\w/.test(key) ? key : `"${key}"`);
  }

  atName(): boolean {
    return this.token.kind === 'quotedName' || (this.token.kind === 'word' && !RESERVED.has(this.token.key));
  }

  name(what: string): Name {
    if (this.atName()) return this.take();
    throw this.unexpected(
      what,
      RESERVED.has(this.token.key) ? ' To use a keyword as a name, put it in double quotes.' : undefined,
    );
  }

  /** A name in a place where no keyword could be meant. */
  label(what: string): Name {
    return this.token.kind === 'word' ? this.take() : this.name(what);
  }

  /** One item or more with commas between. A comma may also follow the last. */
  list<Item>(item: (cursor: Cursor) => Item): Item[] {
    const items = [item(this)];
    while (this.accept(',') && !this.#atEndOfList()) items.push(item(this));
    return items;
  }

  #atEndOfList(): boolean {
    return this.at(')') || this.at(']') || this.at(';') || this.at('FROM');
  }

  parenthesized<Inner>(inner: (cursor: Cursor) => Inner): Inner {
    this.expect('(');
    const result = inner(this);
    this.expect(')');
    return result;
  }

  /** Every cycle of the grammar passes through here. */
  nested<Inner>(inner: () => Inner): Inner {
    if (++this.#depth > MAX_DEPTH) throw this.source.locate(tooDeep(), this.token);
    const result = inner();
    this.#depth--;
    return result;
  }

  /** Takes a parameter and gives its number. Each `?` has the next one, and so has each new name. */
  parameter(): number {
    const { text } = this.token;
    const { parameterCount, parameterNames } = this.source;
    const mark = text === '?' ? text : /\d/.test(text[1]) ? '$1' : '$name';
    this.#parameterMark ??= mark;
    if (this.#parameterMark !== mark) {
      const [one, other] = [this.#parameterMark, mark].sort().reverse();
      throw this.error('SYNTAX', `Write parameters either as ${one} or as ${other}, not both.`);
    }
    const position = mark === '$1' ? Number(text.slice(1)) : (parameterNames.get(text.slice(1)) ?? parameterCount + 1);
    if (mark === '$name') parameterNames.set(text.slice(1), position);
    if (position === 0) throw this.error('SYNTAX', 'Parameters are numbered from $1.');
    this.source.parameterCount = Math.max(this.source.parameterCount, position);
    this.take();
    return position;
  }

  /** From the start of `first` to the end of the last token taken. */
  since(first: Span): Span {
    return { start: first.start, end: this.#previous.end };
  }

  /** Throws if the next token starts one of these features. */
  refuse(unsupported: Features): void {
    const feature = unsupported.get(this.token.key);
    if (feature) throw this.unsupported(feature);
  }

  unsupported(feature: string): OrdinalError {
    return this.error('UNSUPPORTED', `${feature} is not supported.`);
  }

  unexpected(expected: string, hint = this.#nearKeyword()): OrdinalError {
    const { kind, start, end } = this.token;
    const written = this.source.excerpt({ start, end: Math.min(end, start + 40) });
    const found =
      kind === 'end' ? 'the end of the text' : kind === 'string' || kind === 'quotedName' ? written : `"${written}"`;
    return this.error('SYNTAX', `Expected ${expected}, but found ${found}.${hint}`);
  }

  error(code: ErrorCode, message: string): OrdinalError {
    return this.source.error(this.token, code, message);
  }

  /** A misspelt keyword often passes for an alias, so that the fault shows only at the token after it. */
  #nearKeyword(): string {
    const words = [this.token, this.#previous].filter(
      ({ kind, key }) => kind === 'word' && key.length > 3 && !RESERVED.has(key) && !COMMON_KEYWORDS.includes(key),
    );
    return words.map(({ key }) => suggest(key, COMMON_KEYWORDS)).find(Boolean) ?? '';
  }
}
