/**
 * The loops that call a row function, generated as JavaScript.
 *
 * V8 keeps type feedback for each function literal, so one loop that served every function would call them all
 * through a slow path, with boxed numbers. A loop of its own for each function and form lets V8 inline the function
 * and keep its numbers in registers. The source is made from the fragments below and from nothing that a user wrote.
 */

import { compileFunction } from 'node:vm';

/** How a value passes between its vector and a row function. */
export type RowForm = 'boolean' | 'int32' | 'int64' | 'int128' | 'float' | 'double' | 'timestamp' | 'interval' | 'span';

export interface LoopShape {
  readonly args: readonly RowForm[];
  readonly result: RowForm;
  /** Whether the function's first parameter is a writer. */
  readonly writes: boolean;
}

export interface LoopData {
  readonly apply: unknown;
  /** For each argument a typed array, and the object that is reused for its values. */
  readonly inputs: readonly ArrayBufferView[];
  readonly cursors: readonly unknown[];
  readonly writer: unknown;
  /** Rows that are set are skipped. The loop sets those that come out NULL. */
  readonly nulls: Uint8Array;
  /** The loop sets the rows that it could not decide. */
  readonly undecided: Uint8Array;
  readonly results: ArrayBufferView;
  /** An integer argument of a greater size leaves its row undecided, as does a result outside the next two. */
  readonly largestArg: number;
  readonly least: number;
  readonly greatest: number;
}

export type RowLoop = (data: LoopData, from: number, to: number) => void;

const UNDECIDED = '{ undecided[row] = 1; continue; }';
/** A day is 2^13 times this many microseconds, so with 13 bits set aside a timestamp is exact in a double. */
const DAY_UNITS = 10_546_875;

/** Statements that make `value` of the array `input`. Small integers take a path on which V8 sees no double. */
const READERS: Record<RowForm, (input: string, value: string, cursor: string) => string> = {
  boolean: (input, value) => `const ${value} = ${input}[row];`,
  int32: (input, value) => `const ${value} = ${input}[row];`,
  float: (input, value) => `const ${value} = ${input}[row];`,
  double: (input, value) => `const ${value} = ${input}[row];`,
  int64: (input, value) => `let ${value} = ${input}[2 * row];
    if (${input}[2 * row + 1] !== ${value} >> 31) {
      ${value} = ${input}[2 * row + 1] * 2 ** 32 + (${value} >>> 0);
      if (Math.abs(${value}) > largestArg) ${UNDECIDED}
    }`,
  int128: (input, value) => `let ${value} = ${input}[4 * row + 3];
    for (let word = 2; word >= 0; word--) ${value} = ${value} * 2 ** 32 + (${input}[4 * row + word] >>> 0);
    if (Math.abs(${value}) > largestArg) ${UNDECIDED}`,
  timestamp: (input, value, cursor) => `const ${value} = ${cursor};
    {
      const units = ${input}[2 * row + 1] * 2 ** 19 + (${input}[2 * row] >>> 13);
      const days = Math.floor(units / ${DAY_UNITS});
      ${value}.days = days | 0;
      ${value}.micros = (units - days * ${DAY_UNITS}) * 2 ** 13 + (${input}[2 * row] & 8191);
    }`,
  // The words of an interval are its days, its months and its length, each of which has borrowed from the next if negative.
  interval: (input, value, cursor) => `const ${value} = ${cursor};
    {
      ${value}.days = ${input}[4 * row];
      ${value}.months = (${input}[4 * row + 1] + (${input}[4 * row] >>> 31)) | 0;
      const units = ${input}[4 * row + 3] * 2 ** 19 + (${input}[4 * row + 2] >>> 13);
      const whole = Math.floor(units / ${DAY_UNITS});
      const micros = (units - whole * ${DAY_UNITS}) * 2 ** 13 + (${input}[4 * row + 2] & 8191) + (${input}[4 * row + 1] >>> 31);
      const clockDays = whole - ${value}.months * 30 - ${value}.days;
      const carry = micros === 86400e6 || (clockDays < 0 && micros > 0) ? 1 : 0;
      ${value}.clockDays = (clockDays + carry) | 0;
      ${value}.micros = micros - carry * 86400e6;
    }`,
  span: (input, value, cursor) => `const ${value} = ${cursor};
    ${value}.start = ${input}[2 * row];
    ${value}.end = ${input}[2 * row] + ${input}[2 * row + 1];`,
};

const IN_RANGE = `if (!(result >= least && result <= greatest)) ${UNDECIDED}`;
const HIGH_WORD = '(result | 0) === result ? result >> 31 : Math.floor(result / 2 ** 32)';

/** Statements that store `result`. */
const WRITERS: Record<RowForm, string> = {
  boolean: 'results[row] = result ? 1 : 0;',
  int32: `${IN_RANGE} results[row] = result;`,
  int64: `${IN_RANGE} results[2 * row] = result; results[2 * row + 1] = ${HIGH_WORD};`,
  // Results are within 2^53, so the caller asks for 64 bits.
  int128: '',
  float: 'results[row] = Math.fround(result);',
  double: 'results[row] = result;',
  timestamp: `const part = Math.floor(result.micros / 2 ** 13);
    const units = result.days * ${DAY_UNITS} + part;
    if (!(Math.abs(units) < 2 ** 50)) ${UNDECIDED}
    const high = Math.floor(units / 2 ** 19);
    results[2 * row] = ((units - high * 2 ** 19) << 13) | (result.micros - part * 2 ** 13);
    results[2 * row + 1] = high;`,
  interval: `const months = result.months - (result.days < 0 ? 1 : 0);
    const micros = result.micros - (months < 0 ? 1 : 0);
    const part = Math.floor(micros / 2 ** 13);
    const units = (result.months * 30 + result.days + result.clockDays) * ${DAY_UNITS} + part;
    const fits = Math.abs(result.months) < 2 ** 31 && Math.abs(result.days) < 2 ** 31 && Math.abs(micros) < 2 ** 53;
    if (!(fits && Math.abs(units) < 2 ** 50)) ${UNDECIDED}
    const high = Math.floor(units / 2 ** 19);
    results[4 * row] = result.days;
    results[4 * row + 1] = months;
    results[4 * row + 2] = ((units - high * 2 ** 19) << 13) | (micros - part * 2 ** 13);
    results[4 * row + 3] = high;`,
  span: 'results[2 * row] = result.start; results[2 * row + 1] = result.end - result.start;',
};

function sourceOf({ args, result, writes }: LoopShape): string {
  const values = args.map((_, index) => `value${index}`);
  return `const { apply, inputs, cursors, writer, nulls, undecided, results, largestArg, least, greatest } = data;
    ${args.map((_, index) => `const input${index} = inputs[${index}], cursor${index} = cursors[${index}];`).join('\n')}
    for (let row = from; row < to; row++) {
      if (nulls[row] !== 0) continue;
      ${args.map((form, index) => READERS[form](`input${index}`, values[index], `cursor${index}`)).join('\n')}
      ${writes ? 'writer.start = writer.end;' : ''}
      const result = apply(${writes ? ['writer', ...values] : values});
      if (result === undefined) ${UNDECIDED}
      if (result === null) { nulls[row] = 1; continue; }
      ${WRITERS[result]}
    }`;
}

/** By the source text of a function, which its closures share as they share their feedback, and by shape. */
const loops = new Map<string, RowLoop>();

export function rowLoop(apply: (...args: never[]) => unknown, shape: LoopShape): RowLoop {
  const key = `${shape.args} ${shape.result} ${shape.writes} ${apply}`;
  let loop = loops.get(key);
  if (!loop) {
    loop = compileFunction(sourceOf(shape), ['data', 'from', 'to'], { filename: 'row-loop' }) as RowLoop;
    loops.set(key, loop);
  }
  return loop;
}
