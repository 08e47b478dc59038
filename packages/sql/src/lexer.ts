/** Cuts SQL into tokens, one at a time. A keyword is only a word here: the parser says where one is reserved. */

import { isUtf8 } from 'node:buffer';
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
    /[(),;[\]]|::|:=|<>|<=>|<->|<=|>=|<<|>>|!=|==|=>|\|\||\/\/|\*\*|[-#]>>?|&&|@>|<@|\^@|!?~~?\*?|[-+*/%^=<>:&|{}]|\.(?!\d)/y,
  ],
  ['number', /(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?/iy],
  ['word', /(?:[a-z_]|[^\0-\x7f])[^\0-#%-/:-@[-^`{-\x7f\s]*/iy],
  ['parameter', /\?|\$(?:\d+|[a-z_]\w*)/iy],
] as const;
const DOLLAR_QUOTE = /\$(?:[a-z_]\w*)?\$/iy;
const ESCAPE = /''|(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}))+|\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs;
const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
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
    if (/^e'/i.test(this.#text.slice(start, start + 2))) return this.#escaped();
    if (first === '$' && this.#skip(DOLLAR_QUOTE)) return this.#dollarQuoted(start);
    if (first === '"') return this.#quoted('quotedName', first);
    for (const [kind, pattern] of PATTERNS) {
      if (this.#skip(pattern)) return this.#bare(kind, start);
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
    return {
      kind,
      text,
      key: kind === 'word' ? text.toUpperCase() : kind === 'symbol' || text === '?' ? text : '',
      start,
      end,
    };
  }

  /** `$tag$...$tag$`, in which nothing is special. */
  #dollarQuoted(start: number): Token {
    const [quote, first] = [this.#text.slice(start, this.#at), this.#at];
    const last = this.#text.indexOf(quote, first);
    if (last < 0) throw this.#source.error({ start }, 'SYNTAX', `This ${quote} is never closed.`);
    this.#at = last + quote.length;
    return { kind: 'string', text: this.#text.slice(first, last).toWellFormed(), key: '', start, end: this.#at };
  }

  /** `E'...'`, in which a backslash escapes as it does in C. */
  #escaped(): Token {
    const start = this.#at;
    let at = start + 2;
    for (; this.#text[at] !== "'" || this.#text[at + 1] === "'"; at += /['\\]/.test(this.#text[at]) ? 2 : 1) {
      if (at >= this.#text.length) throw this.#source.error({ start }, 'SYNTAX', "This ' is never closed.");
    }
    this.#at = at + 1;
    const text = this.#text.slice(start + 2, at).replace(ESCAPE, (written) => {
      const meant = unescaped(written);
      if (meant === undefined) throw this.#source.error({ start }, 'SYNTAX', `${written} stands for no character.`);
      return meant;
    });
    return { kind: 'string', text: text.toWellFormed(), key: '', start, end: this.#at };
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

/** A run of octal and hex escapes is the bytes of UTF-8. */
function unescaped(written: string): string | undefined {
  const [, letter] = written;
  if (written.length > 2 && /u/i.test(letter)) {
    const codePoint = Number.parseInt(written.slice(2), 16);
    return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : undefined;
  }
  if (written.length === 2 && !/[0-7]/.test(letter)) return ESCAPED[letter] ?? letter;
  const codes = written.split('\\').slice(1);
  const bytes = Buffer.from(codes.map((code) => Number.parseInt(code.replace('x', ''), code[0] === 'x' ? 16 : 8)));
  return isUtf8(bytes) ? bytes.toString() : undefined;
}
