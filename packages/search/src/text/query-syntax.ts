/**
 * Lucene's classic query syntax, to a tree.
 *
 *   query  := ([AND | OR] [+ | - | NOT] clause)*
 *   clause := [field:] (word [~edits] | "phrase" [~slop] | /regexp/ | [low TO high] | >low | ( query )) [^boost]
 *
 * AND and OR have no precedence, as in Lucene: each only makes the clauses beside it required or optional.
 */

import type { Bound } from '../queries/clause.ts';
import { type Json, quote } from '../request/json.ts';
import { checkDepth, LIMITS, type Quota } from '../request/limits.ts';

export type Occurrence = 'must' | 'should' | 'mustNot';

export type Leaf =
  /** `written` still has its backslashes. */
  | { readonly kind: 'word'; readonly text: string; readonly written: string; readonly fuzziness?: string }
  /** Plain words with only spaces between, which are analyzed together. */
  | { readonly kind: 'words'; readonly text: string }
  | { readonly kind: 'phrase'; readonly text: string; readonly slop?: string }
  | { readonly kind: 'regexp'; readonly text: string }
  | { readonly kind: 'range'; readonly bounds: readonly (readonly [Bound, string])[] };

export interface Group {
  readonly kind: 'group';
  /** `makesPrevious` is what the AND or OR before a clause makes of the one before that, unless that is excluded. */
  readonly clauses: readonly {
    readonly occurrence: Occurrence;
    readonly makesPrevious?: Occurrence;
    readonly hasModifier?: boolean;
    readonly node: Node;
  }[];
}

export type Node = (Leaf | Group) & { readonly field?: string; readonly boost?: number };

const WORD = /(?:[^\s+\-!():^[\]"{}~\\/]|\\.)(?:[^\s!():^[\]"{}~\\/]|\\.)*/sy;
const QUOTED = /"((?:[^"\\]|\\.)*)"/sy;
const RANGE_END = /"((?:[^"\\]|\\.)*)"|([^\s\]}]+)/sy;
const CONJUNCTION = /(?:AND|OR)(?![^\s("])|&&|\|\|/y;
const MODIFIER = /NOT(?![^\s("])|[+\-!](?!\s)/y;
const BINDS_WORD = /[:~^]|\*(?!\S)|(?:AND|OR)(?![^\s("])|&&|\|\|/y;
const FIELD = new RegExp(`(${WORD.source})\\s*:`, 'sy');

export const unescaped = (text: string): string => text.replace(/\\(.)/gs, '$1');

export class QueryParser {
  readonly #json: Json;
  readonly #text: string;
  readonly #requiresAll: boolean;
  readonly #clauses: Quota;
  #position = 0;

  constructor(json: Json, requiresAll: boolean, clauses: Quota) {
    this.#json = json.as('search_phase_execution_exception');
    this.#text = json.text();
    this.#requiresAll = requiresAll;
    this.#clauses = clauses;
  }

  parse(): Group {
    const group = this.#group(1);
    if (this.#position < this.#text.length) throw this.#broken('")" closes nothing');
    return group;
  }

  #group(depth: number): Group {
    checkDepth(this.#json, depth, LIMITS.queryDepth);
    const clauses: Group['clauses'][number][] = [];
    while (!this.#take(/$|(?=\))/y)) {
      this.#clauses.take(this.#json);
      const words = this.#words();
      if (words) {
        clauses.push({ occurrence: this.#requiresAll ? 'must' : 'should', node: words });
        continue;
      }
      const conjunction = clauses.length > 0 ? this.#take(CONJUNCTION)?.[0] : undefined;
      const modifier = this.#take(MODIFIER)?.[0];
      const isAnd = conjunction === 'AND' || conjunction === '&&';
      const isOr = conjunction !== undefined && !isAnd;
      const makesPrevious = isAnd ? 'must' : isOr && this.#requiresAll ? 'should' : undefined;
      const isRequired = this.#requiresAll ? !isOr : isAnd || modifier === '+';
      const occurrence = modifier && modifier !== '+' ? 'mustNot' : isRequired ? 'must' : 'should';
      clauses.push({ occurrence, makesPrevious, hasModifier: modifier !== undefined, node: this.#clause(depth) });
    }
    return { kind: 'group', clauses };
  }

  #words(): Leaf | undefined {
    const start = this.#position;
    const words: string[] = [];
    for (let end = start; ; end = this.#position) {
      const word = this.#take(WORD)?.[0];
      const isPlain = word && !/^(AND|OR|NOT|&&|\|\|)$|^[<>]|[*?]/.test(word.replace(/\\./gs, '_'));
      if (isPlain && !this.#take(BINDS_WORD)) words.push(unescaped(word));
      else {
        this.#position = words.length > 1 ? end : start;
        return words.length > 1 ? { kind: 'words', text: words.join(' ') } : undefined;
      }
    }
  }

  #clause(depth: number): Node {
    const field = this.#take(FIELD)?.[1];
    const node = this.#operand(depth, field !== undefined);
    const boost = this.#take(/\^(\d+(?:\.\d+)?)/y)?.[1];
    return { ...node, field: field && unescaped(field), boost: boost === undefined ? undefined : Number(boost) };
  }

  #operand(depth: number, hasField: boolean): Leaf | Group {
    if (this.#take(/\(/y)) {
      const group = this.#group(depth + 1);
      if (group.clauses.length === 0 || !this.#take(/\)/y)) throw this.#broken('expected a query and then ")"');
      return group;
    }
    const opener = this.#take(/[[{]/y)?.[0];
    if (opener) return this.#range(opener);
    const comparison = this.#take(/[<>]=?(?=\S)/y)?.[0];
    if (comparison) {
      const [, quoted, bare] = this.#need(/"((?:[^"\\]|\\.)*)"|((?:[^\s)^\\]|\\.)+)/sy, 'a value');
      return { kind: 'range', bounds: [[comparison as Bound, unescaped(quoted ?? bare)]] };
    }
    const regexp = this.#take(/\/((?:[^/\\]|\\.)*)\//sy)?.[1];
    if (regexp !== undefined) return { kind: 'regexp', text: regexp };
    const phrase = this.#take(QUOTED)?.[1];
    if (phrase !== undefined)
      return { kind: 'phrase', text: unescaped(phrase), slop: this.#take(/~(\d*)/y)?.[1] || undefined };
    if (!hasField && this.#take(/(?=(?:AND|OR|NOT)(?![^\s()"]))/y))
      throw this.#broken('expected a word, but found an operator');
    const [written] = this.#take(/[+\-!](?=\s)/y) ?? this.#need(WORD, 'a word');
    const edits = this.#take(/~(\d*)/y)?.[1];
    return { kind: 'word', text: unescaped(written), written, fuzziness: edits };
  }

  #range(opener: string): Leaf {
    const low = this.#need(RANGE_END, 'a value');
    this.#need(/TO\b/y, '"TO"');
    const high = this.#need(RANGE_END, 'a value');
    const [closer] = this.#need(/[\]}]/y, '"]" or "}"');
    const ends = [
      [opener === '[' ? '>=' : '>', low],
      [closer === ']' ? '<=' : '<', high],
    ] as const;
    const given = ends.filter(([, [text]]) => text !== '*');
    return { kind: 'range', bounds: given.map(([bound, [, quoted, bare]]) => [bound, unescaped(quoted ?? bare)]) };
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(this.#text[this.#position] ?? '')) this.#position++;
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text);
    this.#position += match?.[0].length ?? 0;
    return match;
  }

  #need(pattern: RegExp, what: string): RegExpExecArray {
    const match = this.#take(pattern);
    if (!match) throw this.#broken(`expected ${what}`);
    return match;
  }

  #broken(problem: string): Error {
    return this.#json.refuse(
      `cannot read the query ${quote(this.#text)} at character ${this.#position + 1}: ${problem}.`,
    );
  }
}
