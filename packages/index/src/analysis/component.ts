/** A tokenizer or a filter as settings describe it, and the reader of its options. */

import { OrdinalError, requireLater, suggest } from '@ordinaldb/runtime';
import type { RE2JS } from 're2js';

export interface Component {
  readonly type: string;
  readonly [option: string]: string | readonly string[];
}

const re2js = requireLater<typeof import('re2js')>('re2js');

/** Notes which options are asked for, so that `build` can refuse the others. */
export class Options {
  readonly #component: Component;
  readonly #noun: string;
  readonly #asked = ['type'];

  constructor(noun: string, component: Component) {
    this.#noun = noun;
    this.#component = component;
  }

  /** Makes a component with the one of `makers` that its type names. */
  static build<Made>(
    noun: string,
    component: Component,
    makers: Readonly<Record<string, (options: Options) => Made>>,
  ): Made {
    const { type } = component;
    if (!Object.hasOwn(makers, type)) throw unsupported(`The ${noun} "${type}"`, type, Object.keys(makers));
    const options = new Options(noun, component);
    const made = makers[type](options);
    const stray = Object.keys(component).find((key) => !options.#asked.includes(key));
    if (stray === undefined) return made;
    throw unsupported(`The option "${stray}" of the ${noun} "${type}"`, stray, options.#asked);
  }

  list(key: string): readonly string[] | undefined {
    this.#asked.push(key);
    const value = this.#component[key];
    return typeof value === 'string' ? [value] : value;
  }

  text(key: string, fallback?: string): string {
    const [value = fallback, other] = this.list(key) ?? [];
    if (value === undefined || other !== undefined) throw this.refuse(`needs one text as "${key}"`);
    return value;
  }

  flag(key: string, fallback = false): boolean {
    return this.choice(key, ['true', 'false'], String(fallback)) === 'true';
  }

  integer(key: string, fallback: number, least = 1): number {
    const text = this.text(key, String(fallback));
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw this.refuse(`needs a whole number of at least ${least} as "${key}", not "${text}"`);
  }

  choice(key: string, choices: readonly string[], fallback?: string): string {
    const text = this.text(key, fallback).toLowerCase();
    if (choices.includes(text)) return text;
    throw this.refuse(`takes ${choices.join(', ')} as "${key}", not "${text}"`);
  }

  /** The options `pattern` and `flags`. Matching takes time linear in the text. */
  pattern(fallback?: string): RE2JS {
    const { RE2JS } = re2js();
    const known = { CASE_INSENSITIVE: RE2JS.CASE_INSENSITIVE, DOTALL: RE2JS.DOTALL, MULTILINE: RE2JS.MULTILINE };
    const source = this.text('pattern', fallback);
    let flags = 0;
    for (const name of this.text('flags', '').split('|').filter(Boolean)) {
      if (!Object.hasOwn(known, name)) throw this.refuse(`has no flag "${name}"`);
      flags |= known[name as keyof typeof known];
    }
    return this.compile(source, flags);
  }

  compile(source: string, flags = 0): RE2JS {
    try {
      return re2js().RE2JS.compile(source, flags);
    } catch (error) {
      throw this.refuse(`cannot use the pattern "${source}": ${(error as Error).message}`);
    }
  }

  refuse(problem: string): OrdinalError {
    return new OrdinalError('BAD_VALUE', `The ${this.#noun} "${this.#component.type}" ${problem}.`);
  }
}

export function unsupported(what: string, name: string, known: readonly string[]): OrdinalError {
  const cure = suggest(name, known) || ` Supported here: ${known.join(', ')}.`;
  return new OrdinalError('UNSUPPORTED', `${what} is not supported.${cure}`);
}

/** Reads the escapes that Elasticsearch allows in rules and lists of characters, such as `\u0020` and `\n`. */
export function unescapeRule(text: string): string {
  const named: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gis, (_, code, char) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (named[char] ?? char),
  );
}
