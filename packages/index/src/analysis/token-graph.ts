/**
 * Tokens that can be read in several ways, as synonyms of several words make them.
 *
 * In a query, a token is an edge from its position to that plus its span, and each path is one reading. A document
 * stores no spans, so its readings are laid over each other.
 *
 *   "ny pizza"    query     0 -new-> 1 -york-> 2 -pizza-> 3      document    0 ny, new
 *                           0 -------ny------> 2                             1 york, pizza
 */

import { byPosition, type Token } from './token.ts';

/** Whether the text is a query or a document. */
export type Purpose = 'query' | 'document';

/** Tokens that follow each other. A document's may leave positions empty. */
export type Reading = readonly (Omit<Token, 'position' | 'span'> | undefined)[];

/** The readings that stand for `count` tokens of the input. */
export interface Rewrite {
  readonly count: number;
  readonly readings: readonly Reading[];
  /** The positions that they take in a document: by default as many as the longest has tokens. */
  readonly width?: number;
}

/** Replaces stretches of tokens by their readings, and moves the later tokens to make room. */
export function rewritten(
  tokens: readonly Token[],
  purpose: Purpose,
  rewriteAt: (index: number) => Rewrite | undefined,
): Token[] {
  const output: Token[] = [];
  let shift = 0;
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index];
    const first = token.position + shift;
    const rewrite = rewriteAt(index);
    index += rewrite?.count ?? 1;
    if (!rewrite) {
      output.push(shift === 0 ? token : { ...token, position: first });
      continue;
    }
    const lengths = rewrite.readings.map(({ length }) => length);
    const width =
      purpose === 'query'
        ? lengths.reduce((sum, length) => sum + length - 1, 1)
        : (rewrite.width ?? Math.max(1, ...lengths));
    let node = first;
    for (const reading of rewrite.readings) {
      for (const [step, part] of reading.entries()) {
        if (!part) continue;
        if (purpose === 'document') output.push({ ...part, position: first + step });
        else {
          const position = step === 0 ? first : node;
          const span = (step === reading.length - 1 ? first + width : ++node) - position;
          output.push({ ...part, position, span: span > 1 ? span : undefined });
        }
      }
    }
    // Tokens at one position stay together, so only the last of them makes room.
    const last = tokens[index - 1].position;
    if (tokens[index]?.position !== last) shift = first + width - last - 1;
  }
  return output.sort(byPosition);
}

/** For each position of a path, the terms of which any will do. With none, any word of the document will. */
export type Path = readonly (readonly string[])[];

/** A stretch of a query that every reading enters and leaves at the same place. */
export interface Stretch {
  /** The positions between it and the stretch before, which stop words have left. */
  readonly gap: number;
  readonly paths: readonly Path[];
}

const MOST_PATHS = 4096;

/** A token with no term only holds a position. */
export function stretchesOf(tokens: readonly Token[]): Stretch[] {
  const edges = new Map<number, Map<number, string[]>>();
  for (const { term, position, span = 1, type } of tokens) {
    const from = edges.get(position) ?? new Map<number, string[]>();
    const terms = from.get(position + span) ?? [];
    if (type !== HOLE && !terms.includes(term)) terms.push(term);
    edges.set(position, from.set(position + span, terms));
  }
  const pathsFrom = (node: number, end: number): Path[] =>
    node >= end
      ? [[]]
      : [...(edges.get(node) ?? [[end, []] as const])]
          .flatMap(([next, terms]) => pathsFrom(next, end).map((rest) => [terms, ...rest]))
          .slice(0, MOST_PATHS);
  const stretches: Stretch[] = [];
  let end = tokens[0]?.position;
  for (const start of edges.keys()) {
    if (start < end) continue;
    const gap = start - end;
    end = start + 1;
    for (let node = start; node < end; node++) end = Math.max(end, ...(edges.get(node)?.keys() ?? []));
    stretches.push({ gap, paths: pathsFrom(start, end) });
  }
  return stretches;
}

/** The type of a token that holds a position, at which a document may have any word. */
export const HOLE = '<HOLE>';
