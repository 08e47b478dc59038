/** Names and values as SQL. Whatever the console puts in a statement goes through one of these. */

import { type Column, isNumeric } from './result.ts';

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const textLiteral = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const isNumberFor = (text: string, column: Column): boolean => isNumeric(column) && NUMBER.test(text);

/** A value to compare with a column. SQL reads a text literal as the type beside it. */
export const literal = (text: string, column: Column): string => (isNumberFor(text, column) ? text : textLiteral(text));
