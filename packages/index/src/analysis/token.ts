/** What the stages of analysis hand to each other. Offsets are in UTF-16 units of the text as it was given. */

export interface Token {
  readonly term: string;
  readonly position: number;
  readonly start: number;
  readonly end: number;
  readonly type: string;
  /** The positions that it covers, if more than one. Only the tokens of a query have it: see token-graph.ts. */
  readonly span?: number;
  /** Stemmers leave it alone. */
  readonly isKeyword?: boolean;
}

export type Emit = (term: string, position: number, start: number, end: number, type: string, span?: number) => void;

/** Emits a text's tokens in the order of their positions. */
export type Analyzer = (text: string, emit: Emit) => void;

/** Takes and gives tokens in the order of their positions. */
export type TokenFilter = (tokens: readonly Token[]) => readonly Token[];

export function tokensIn(analyzer: Analyzer, text: string): Token[] {
  const tokens: Token[] = [];
  analyzer(text, (term, position, start, end, type, span) =>
    tokens.push(span ? { term, position, start, end, type, span } : { term, position, start, end, type }),
  );
  return tokens;
}

export const byPosition = (left: Token, right: Token): number => left.position - right.position;
