/**
 * What an aggregate is. One definition serves groups, windows, search metrics and the aggregate cache.
 *
 * A definition has one of three implementations:
 *
 *   none        `bind` writes it with others: `stddev(x)` is `sqrt(var_samp(x))`
 *   `state`     some bytes for each group, which rows update and other states merge into
 *   `ofRanges`  it needs all of a group's values, so its state collects them
 */

import type { DataType, Flat, Vector } from '@ordinaldb/columns';
import { type Allocator, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { evaluateConstant } from '../../expression/constant.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { coerce, coercesTo } from '../coercion.ts';
import type { Ranges } from './arrays.ts';

/** What an argument may be. The last three are constants. */
export type ArgumentKind = 'any' | 'number' | 'integer' | 'boolean' | 'text' | 'fraction' | 'count' | 'separator';

export interface AggregateFunction {
  /** Plans use the first. */
  readonly names: readonly string[];
  /** For documents and benchmarks: `bind` is what decides. One with none cannot be called from SQL. */
  readonly signatures: readonly (readonly ArgumentKind[])[];
  readonly bind?: Bind;
  /** Writes a call with others once it is planned, so that another engine is still sent the call itself. */
  lower?(call: AggregateCall, part: (name: string, type: DataType) => Column): Expression;

  state?(call: AggregateCall): State;
  /** The results, from what the accumulator read. By default they are its first column. */
  finalize?(space: Workspace, states: readonly Vector[], call: AggregateCall): Vector;
  /** Where a state is no more than its result: the aggregate that makes one result of several. */
  combinedBy?(call: AggregateCall): string;

  /** The result for each range of the arguments' rows. Ranges may be empty, and may overlap. */
  ofRanges?(space: Workspace, args: readonly Vector[], ranges: Ranges, call: AggregateCall): Vector;
  /** A state in place of `collected`, which leaves out rows that cannot matter. Not used with DISTINCT or ORDER BY. */
  narrow?(call: AggregateCall, collected: State): State;
  /** Whether `ofRanges` needs ranges that either start together or do not overlap. */
  readonly needsFixedStarts?: boolean;
  /** The same call over distinct values, each with its number of rows. */
  ofCounts?(call: AggregateCall, value: Column, count: Column): AggregateCall;

  /** Whether it sees a row with a NULL argument. */
  readonly keepsNulls?: boolean;
  readonly ignoresRepeats?: boolean;
  /** How much the order of its rows matters. */
  readonly order?: 'decides' | 'breaks ties';
  /** Whether its state takes an ORDER BY of one key, as the operand after the argument. */
  readonly takesOrderKey?: boolean;
  /** Whether its second argument is a constant, and so is no operand. */
  readonly takesConstant?: boolean;
}

/** How a call's partial result is held. Invariant: zeros are the state of no rows. */
export interface State {
  /** Calls share a state if it has one name, and they have the same operands and filter. */
  readonly name: string;
  /** A multiple of 8. */
  readonly bytes: number;
  /** About what each row adds, if it grows. */
  readonly bytesPerRow?: number;
  /** Those of the columns that it is read as. */
  readonly types: readonly DataType[];
  /** Each group's state lies `offset` bytes into it. Whatever does not fit there goes to `target`. */
  open(space: Workspace, target: Allocator, offset: number): Accumulator;
}

/** A batch whose rows fall into few groups. Counts and sums have a value for each of those. */
export interface CodedRows {
  counts(): Flat;
  /** Of integers of at most 64 bits, none NULL. Nothing if a sum may not fit 64 bits. */
  sums(values: Flat): Flat | undefined;
  /** Gives each group so many zeroed bytes of scratch, and the addresses of those for each row and for each group. */
  scratch(bytes: number): { ofRows: number; ofGroups: Flat };
}

/** `groups`, `into` and `from` are each the address of an I32 for each row: the address of its group. */
export interface Accumulator {
  update(groups: number, length: number, operands: readonly Vector[]): void;
  /** What to `merge` in place of updating one group with all the rows, if that is quicker. */
  reduce?(length: number, operands: readonly Vector[]): readonly Vector[] | undefined;
  /** Likewise for rows in few groups: a state for each of those. */
  reduceByCode?(rows: CodedRows, operands: readonly Vector[]): readonly Vector[] | undefined;
  /** Merges states pair by pair, in turn, each as if its rows came later. What lies outside a state is not copied. */
  combine(into: number, from: number, length: number): void;
  read(groups: number, length: number): readonly Vector[];
  /** Merges what `read` gave. A row whose first column is NULL is a state of no rows. */
  merge(groups: number, states: readonly Vector[]): void;
}

/** A call that an operator computes. */
export interface BoundCall {
  readonly name: string;
  readonly args: readonly Expression[];
  readonly type: DataType;
  /** These two add to what the call was written with. */
  readonly distinct?: boolean;
  readonly filter?: Expression;
}

/** Gives the column that will hold a call's result. */
export type Compute = (call: BoundCall) => Expression;

/** Checks and casts the arguments, and gives the result as an expression: nothing if they do not suit. */
export type Bind = (args: readonly Expression[], compute: Compute) => Expression | undefined | false;

/** Casts all the arguments to fixed types first. */
export function taking(types: readonly DataType[], bind: Bind): Bind {
  return (args, compute) =>
    args.length === types.length &&
    args.every((arg, index) => coercesTo(arg, types[index])) &&
    bind(
      args.map((arg, index) => coerce(arg, types[index])),
      compute,
    );
}

/** Binds a call that gives one of the values of its first argument. */
export function choosing(name: string, argumentCount: number): Bind {
  return (args, compute) => args.length === argumentCount && compute({ name, args, type: args[0].type });
}

export function isConstant(value: Expression): boolean {
  if (value.kind === 'column' || value.kind === 'subquery') return false;
  return value.kind === 'any' ? isConstant(value.args[0]) : value.args.every(isConstant);
}

export function constantOf(value: Expression, type: DataType, what: string): unknown {
  if (!isConstant(value)) throw new OrdinalError('BAD_ARGUMENT', `${what} must be a constant.`);
  return evaluateConstant(coerce(value, type));
}
