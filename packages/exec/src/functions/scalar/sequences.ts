/** The functions of a sequence. Its position is in memory that all threads share, so a call can carry it to any of them. */

import { BIGINT, flat } from '@ordinaldb/columns';
import { I64, OrdinalError } from '@ordinaldb/runtime';
import { CHANGE_COUNT, LAST_NUMBER, type Sequence, type SequencePosition } from '@ordinaldb/storage';
import type { Expression } from '../../plan/expression.ts';
import { boxed } from './boxed.ts';
import type { Functions, Implementation, ScalarFunction } from './function.ts';

export interface SequenceAccess {
  readonly sequence: Sequence;
  readonly position: SequencePosition;
  /** Where the session last left it. */
  readonly seen: SequencePosition;
}

const callOf = (name: string, settings: SequenceAccess, args: readonly Expression[] = []): Expression => ({
  kind: 'call',
  name,
  type: BIGINT,
  args,
  settings,
});

export const nextval = (access: SequenceAccess): Expression => callOf('nextval', access);
export const currval = (access: SequenceAccess): Expression => callOf('currval', access);
/** Takes a BIGINT, and a BOOLEAN that says whether that number counts as drawn. */
export const setval = (access: SequenceAccess, args: readonly Expression[]): Expression =>
  callOf('setval', access, args);

export const drawsNumbers = (expression: Expression): boolean =>
  (expression.kind === 'call' && expression.name in SEQUENCES) || expression.args.some(drawsNumbers);

function moveTo(position: SequencePosition, last: bigint): void {
  Atomics.store(position, LAST_NUMBER, last);
  Atomics.add(position, CHANGE_COUNT, 1n);
}

const draw: Implementation = ({ settings }) => {
  const { sequence, position, seen } = settings as SequenceAccess;
  const [increment, min, max] = [sequence.increment, sequence.min, sequence.max].map(BigInt);
  const wrapped = (): bigint => {
    if (sequence.cycles) return increment > 0 ? min : max;
    const bound = increment > 0 ? `maximum of ${max}` : `minimum of ${min}`;
    throw new OrdinalError('OVERFLOW', `Sequence "${sequence.name}" has reached its ${bound}.`);
  };
  return (space, _, length) => {
    const address = space.allocate(length * 8);
    const numbers = new BigInt64Array(space.heap.buffer, address, length);
    for (;;) {
      const before = Atomics.load(position, LAST_NUMBER);
      let last = before;
      for (let row = 0; row < length; row++) {
        last += increment;
        if (last < min || last > max) last = wrapped();
        numbers[row] = last;
      }
      if (Atomics.compareExchange(position, LAST_NUMBER, before, last) !== before) continue;
      Atomics.add(position, CHANGE_COUNT, 1n);
      moveTo(seen, last);
      return flat(I64, address, length);
    }
  };
};

const lastSeen = boxed(({ settings }) => () => {
  const { sequence, seen } = settings as SequenceAccess;
  if (Atomics.load(seen, CHANGE_COUNT) > 0) return Atomics.load(seen, LAST_NUMBER);
  throw new OrdinalError('BAD_ARGUMENT', `This session has not yet drawn a number from sequence "${sequence.name}".`);
});

const reposition = boxed(({ settings }) => (number: bigint, isDrawn: boolean) => {
  const { sequence, position, seen } = settings as SequenceAccess;
  const { name, min, max, increment } = sequence;
  const last = isDrawn ? number : number - BigInt(increment);
  if (number < BigInt(min) || number > BigInt(max) || BigInt.asIntN(64, last) !== last)
    throw new OrdinalError(
      'BAD_ARGUMENT',
      `Sequence "${name}" runs from ${min} to ${max}, and cannot be set to ${number}.`,
    );
  moveTo(position, last);
  if (isDrawn) moveTo(seen, last);
  return number;
});

/** SQL's calls name their sequence, which the binder looks up. */
const ofSequence = (implement: Implementation): ScalarFunction => ({
  resolve: () => undefined,
  implement,
  internal: true,
  volatile: true,
});

export const SEQUENCES: Functions = {
  nextval: ofSequence(draw),
  currval: ofSequence(lastSeen),
  setval: ofSequence(reposition),
};
