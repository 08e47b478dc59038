/** Callers need not be TypeScript, so the surface checks what it is given. */

import { inspect } from 'node:util';
import { OrdinalError, suggest } from '@ordinaldb/runtime';

/** What an argument must be, in words and as a test. */
export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

export const TEXT: Rule = ['a string', (value) => typeof value === 'string'];
export const NAME: Rule = ['a string that is not empty', (value) => typeof value === 'string' && value !== ''];
export const FLAG: Rule = ['true or false', (value) => typeof value === 'boolean'];
export const ARRAY: Rule = ['an array', Array.isArray];
export const CALLBACK: Rule = ['a function', (value) => typeof value === 'function'];
export const SIGNAL: Rule = ['an AbortSignal', (value) => value instanceof AbortSignal];
export const OBJECT: Rule = ['an object', (value) => typeof value === 'object' && !!value && !Array.isArray(value)];

export function oneOf(...choices: readonly string[]): Rule {
  return [choices.map((choice) => `'${choice}'`).join(' or '), (value) => choices.includes(value as string)];
}

export function between(least: number, most: number): Rule {
  return [
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  ];
}

export function check(what: string, value: unknown, [expected, accepts]: Rule): void {
  if (accepts(value)) return;
  const shown = inspect(value, { depth: 0, maxStringLength: 60, maxArrayLength: 5, breakLength: Infinity });
  throw new OrdinalError('BAD_ARGUMENT', `${what} must be ${expected}, not ${shown}.`);
}

/** An option that is `undefined` counts as left out. */
export function checkOptions(call: string, options: object, rules: Readonly<Record<string, Rule>>): void {
  check(`The options of ${call}`, options, OBJECT);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      throw new OrdinalError('BAD_ARGUMENT', `${call} has no option "${name}".${suggest(name, Object.keys(rules))}`);
    }
    if (value !== undefined) check(`The option ${name}`, value, rules[name]);
  }
}

export type Rules<Options> = Readonly<Record<keyof Options, Rule>>;
