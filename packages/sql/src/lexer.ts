/** Cuts SQL into tokens, one at a time. A keyword is only a word here: the parser says where one is reserved. */

import { MAX_CHARACTERS, MAX_TOKENS } from './limits.ts';
import type { Source, Span } from './source.ts';

export interface Token extends Span {
  readonly kind: 'word' | 'quotedName' | 'string' | 'number' | 'parameter' | 'symbol' | 'end';
  /** Without quotes and escapes. */
  readonly text: string;
  /** What the grammar matches: a word in upper case, or a symbol. Empty for any other token. */
  readonly key: string;
}

const SPACE = /\s+|--[^\r\n]*/y;
const COMMENT_MARK = /\/\*|\*\//g;
const PATTERNS = [
  [
    'symbol',
    /[(),;[\]]|::|:=|<>|<=|>=|<<|>>|!=|==|=>|\|\||\/\/|\*\*|->>?|&&|@>|<@|\^@|!?~~?\*?|[-+*/%^=<>:&|{}]|\.(?!\d)/y,
  ],
  ['number', /(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?/iy],
  ['word', /(?:[a-z_]|[^\0-\x7f])[^\0-#%-/:-@[-^`{-\x7f\s]*/iy],
  ['parameter', /\?|\$\d+/y],
] as const;
const NAME_CHARACTER = /\w/;

export class Lexer {
  readonly #source: Source;
  readonly #text: string;
  #at = 0;
  #tokenCount = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#text = source.text;
    if (source.text.length > MAX_CHARACTERS) {
      throw source.error(
        { start: 0 },
        'LIMIT_EXCEEDED',
        `The SQL is longer than the limit of ${MAX_CHARACTERS} characters.`,
      );
    }
  }

  next(): Token {
    this.#skipSpace();
    const start = this.#at;
    if (++this.#tokenCount > MAX_TOKENS) {
      throw this.#source.error({ start }, 'LIMIT_EXCEEDED', `The SQL has more than the limit of ${MAX_TOKENS} tokens.`);
    }
    const first = this.#text[start];
    if (first === undefined) return { kind: 'end', text: '', key: '', start, end: start };
    if (first === "'") return this.#quoted('string', first);
    if (first === '"') return this.#quoted('quotedName', first);
    for (const [kind, pattern] of PATTERNS) {
      if (this.#skip(pattern)) return this.#bare(kind, start);
    }
    if (first === '$') {
      throw this.#source.error(
        { start },
        'UNSUPPORTED',
        'Named parameters and dollar quotes are not supported. Write $1 or ?.',
      );
    }
    const hint = first === '`' ? ' Put names in double quotes.' : '';
    throw this.#source.error({ start }, 'SYNTAX', `Unexpected character ${JSON.stringify(first)}.${hint}`);
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    const found = pattern.test(this.#text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #skipSpace(): void {
    do {
      while (this.#text.startsWith('/*', this.#at)) this.#skipComment();
    } while (this.#skip(SPACE));
  }

  /** Block comments nest. */
  #skipComment(): void {
    const start = this.#at;
    let depth = 0;
    do {
      if (!this.#skip(COMMENT_MARK)) throw this.#source.error({ start }, 'SYNTAX', 'This comment is never closed.');
      depth += this.#text[this.#at - 1] === '*' ? 1 : -1;
    } while (depth > 0);
  }

  #bare(kind: Token['kind'], start: number): Token {
    const end = this.#at;
    const text = this.#text.slice(start, end);
    if (kind === 'number' && (NAME_CHARACTER.test(this.#text.charAt(end)) || /_(?!\d)/.test(text))) {
      throw this.#source.error({ start }, 'SYNTAX', 'This is neither a number nor a name.');
    }
    return { kind, text, key: kind === 'word' ? text.toUpperCase() : kind === 'symbol' ? text : '', start, end };
  }

  /** A doubled quote stands for one. */
  #quoted(kind: 'string' | 'quotedName', quote: string): Token {
    const start = this.#at;
    do {
      this.#at = this.#text.indexOf(quote, this.#at + 1) + 1;
      if (this.#at === 0) throw this.#source.error({ start }, 'SYNTAX', `This ${quote} is never closed.`);
    } while (this.#text[this.#at] === quote);
    const text = this.#text
      .slice(start + 1, this.#at - 1)
      .replaceAll(quote + quote, quote)
      .toWellFormed();
    if (kind === 'quotedName' && text === '') throw this.#source.error({ start }, 'SYNTAX', 'A name cannot be empty.');
    return { kind, text, key: '', start, end: this.#at };
  }
}
