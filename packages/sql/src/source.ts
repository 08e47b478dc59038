import { type ErrorCode, OrdinalError, suggest } from '@ordinaldb/runtime';

/** A stretch of SQL text, in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** How much of a long line is shown on each side of a fault. */
const CONTEXT_LENGTH = 60;

/** Where an error points, and its message without the pointer. `character` counts from 1. */
interface Position {
  readonly message: string;
  readonly character: number;
}

const located = new WeakMap<OrdinalError, Position>();

export const positionOf = (error: OrdinalError): Position | undefined => located.get(error);

/** Keeps control characters, which a terminal would obey, out of a message. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').toWellFormed();
}

/** What follows a URL's scheme, up to the end of its text. */
const URL_TEXT = /:\/\/[^'\s]*/g;

/** Stars in place of a user, a password and a query, which may be a signature. Every other character keeps its place. */
function withoutSecrets(url: string): string {
  const stars = (secret: string): string => '*'.repeat(secret.length);
  return url.replace(/(?<=^:\/\/)[^/]*(?=@)|(?<=\?).*/g, stars);
}

/** Some SQL text, and errors that point into it. */
export class Source {
  readonly text: string;
  /** The highest parameter number in any of its statements. */
  parameterCount = 0;
  /** Of parameters that are written `$name`, in the order of their numbers. */
  readonly parameterNames = new Map<string, number>();
  hasColumnPatterns = false;

  constructor(text: string) {
    this.text = text;
  }

  /** The text of a span, on one line. */
  excerpt({ start, end }: Span): string {
    return this.text.slice(start, end).replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
  }

  /**
   *   There is no column "orign". Did you mean "origin"?
   *   At line 1, column 8:
   *     SELECT orign FROM flights
   *            ^
   */
  error({ start }: Pick<Span, 'start'>, code: ErrorCode, message: string): OrdinalError {
    let line = 1;
    let lineStart = 0;
    let column = 1;
    let character = 1;
    for (let at = 0; at < start; at++, column++, character++) {
      const codePoint = this.text.codePointAt(at) as number;
      if (codePoint > 0xffff) at++;
      if (codePoint === 0x0a) [line, lineStart, column] = [line + 1, at + 1, 0];
    }
    const from = Math.max(lineStart, start - CONTEXT_LENGTH);
    const shown = this.text.replace(URL_TEXT, withoutSecrets);
    const before = (from > lineStart ? '...' : '') + shown.slice(from, start);
    const [after] = shown.slice(start, start + CONTEXT_LENGTH).split(/\r?\n/);
    const spot = `  ${printable(before + after)}\n  ${' '.repeat([...before].length)}^`;
    const error = new OrdinalError(code, `${printable(message)}\nAt line ${line}, column ${column}:\n${spot}`);
    located.set(error, { message, character });
    return error;
  }

  /** What to throw in place of a caught error: the same, but pointing at `span` unless it points somewhere already. */
  locate(error: unknown, span: Span): unknown {
    return error instanceof OrdinalError && !located.has(error) ? this.error(span, error.code, error.message) : error;
  }

  /** Runs `work`, and blames `span` for its errors. */
  blaming<Result>(span: Span, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.locate(error, span);
    }
  }
}

/** The values of a text's named parameters, in the order of their numbers. */
export function namedValues({ parameterNames }: Source, values: Readonly<Record<string, unknown>>): unknown[] {
  const names = [...parameterNames.keys()];
  const missing = names.find((name) => !Object.hasOwn(values, name));
  if (missing === undefined) return names.map((name) => values[name]);
  throw new OrdinalError('BAD_ARGUMENT', `Parameter $${missing} has no value.${suggest(missing, Object.keys(values))}`);
}
