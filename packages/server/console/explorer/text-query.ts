/**
 * Parses what is typed in the explorer's search box. Any text parses: what is not syntax is searched for.
 *
 *   query := terms {"OR" terms}
 *   terms := {["AND"] term}
 *   term  := ("-" | "NOT") term | [column operator] ("(" query ")" | text)
 */

import type { Column } from '../result.ts';

export interface Target {
  readonly column: Column;
  readonly operator: string;
}

export interface TextTerm {
  readonly kind: 'text';
  /** With none, the text may be in any column. */
  readonly target: Target | undefined;
  readonly text: string;
  /** In quotes, `*` and `NULL` stand for themselves. */
  readonly isQuoted: boolean;
}

export type TextQuery =
  | TextTerm
  | { readonly kind: 'not'; readonly part: TextQuery }
  | { readonly kind: 'and' | 'or'; readonly parts: readonly TextQuery[] };

const TARGET = /^(?:"([^"]*)"|([^\s"():<>=!]+))\s*(<>|:?[<>]=?|[!=]?=|:)\s*(?=\S)/;
const SPELLINGS: Record<string, string> = { '==': '=', '<>': '!=', ':>': '>', ':>=': '>=', ':<': '<', ':<=': '<=' };

export function parseTextQuery(search: string, findColumn: (name: string) => Column | undefined): TextQuery {
  let rest = search.trim();
  let depth = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(rest);
    if (match) rest = rest.slice(match[0].length).trimStart();
    return match;
  }

  function query(target?: Target): TextQuery {
    const groups: TextQuery[][] = [[]];
    while (rest !== '' && !(depth > 0 && take(/^\)/))) {
      if (groups[0].length > 0 && take(/^(AND|OR)\s(?=\s*[^\s)])/)?.[1] === 'OR') groups.push([]);
      groups[groups.length - 1].push(term(target));
    }
    const parts = groups.map((terms): TextQuery => ({ kind: 'and', parts: terms }));
    return parts.length === 1 ? parts[0] : { kind: 'or', parts };
  }

  function term(outer?: Target): TextQuery {
    if (take(/^(-(?=[^\s\d)])|NOT(?=\s+[^\s)]|\())/)) return { kind: 'not', part: term(outer) };
    const target = takeTarget() ?? outer;
    if (take(/^\((?=\s*[^\s)])/)) {
      depth++;
      const group = query(target);
      depth--;
      return group;
    }
    const quoted = take(/^"([^"]*)"?/);
    const word = quoted?.[1] ?? take(depth > 0 ? /^\S+?(?=\)*(\s|$))/ : /^\S+/)?.[0] ?? '';
    return { kind: 'text', target, text: word, isQuoted: quoted !== null };
  }

  /** What names no column is plain text, as 12:30 and http://host are. */
  function takeTarget(): Target | undefined {
    const match = TARGET.exec(rest);
    const column = match && findColumn(match[1] ?? match[2]);
    if (!column) return undefined;
    take(TARGET);
    return { column, operator: SPELLINGS[match[3]] ?? match[3] };
  }

  return query();
}
