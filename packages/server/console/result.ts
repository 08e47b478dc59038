/** A result as the console holds it. Each value is the text that the command prints, so no digit is ever rounded. */

export interface Column {
  readonly name: string;
  readonly type: string;
}

export type Cell = string | null;
export type Row = readonly Cell[];

export interface Result {
  /** The kind of statement that gave it, such as `query` or `insert`. */
  readonly statement: string;
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  readonly truncated?: boolean;
}

export const isInteger = ({ type }: Column): boolean => /^((TINY|SMALL|BIG)INT|INTEGER|DECIMAL\(\d+, ?0\))$/.test(type);
export const isFloating = ({ type }: Column): boolean => type === 'FLOAT' || type === 'DOUBLE';
export const isNumeric = (column: Column): boolean =>
  isInteger(column) || isFloating(column) || /^DECIMAL.*\)$/.test(column.type);
export const isTemporal = ({ type }: Column): boolean => /^(DATE|TIMESTAMP[A-Z ]*)$/.test(type);
export const isList = ({ type }: Column): boolean => type.endsWith('[]');

/** A date or a timestamp as milliseconds since 1970. With no offset it is in UTC. */
export function toMillis(text: string): number {
  const [day, time = '00:00:00'] = text.split(' ');
  const [clock, offset = '+00'] = time.split(/(?=[+-])/);
  return Date.parse(`${day}T${clock.slice(0, 12)}${`${offset}:00`.slice(0, 6)}`);
}

/** The inverse of `toMillis`. Midnight is written as a date. */
export const fromMillis = (millis: number): string =>
  new Date(millis)
    .toISOString()
    .replace('T', ' ')
    .replace(/( 00:00:00)?\.000Z$|Z$/, '');
