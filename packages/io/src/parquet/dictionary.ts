/** The dictionary of a column chunk that is being written. */

import {
  concatFlat,
  type Flat,
  flat,
  gather,
  Interner,
  isFloating,
  laneBytes,
  type ScalarType,
  scatter,
  sequence,
  slice,
} from '@ordinaldb/columns';
import { I32, I64, SPAN, type Workspace } from '@ordinaldb/runtime';
import { integerBounds } from '../stored-values.ts';

/** A dictionary is kept if it has at most this share of the values, in a first trial and then in all. */
const MOST_TERM_SHARE = 0.5;
const TRIAL_VALUES = 8192;

interface Numbered {
  readonly terms: Flat;
  /** I32s, from 1. */
  readonly codes: Flat;
}

/** No value is NULL. Doubles have no dictionary, since equal ones can differ: 0 and -0. */
export function dictionaryOf(
  space: Workspace,
  values: Flat,
  type: ScalarType,
): (Numbered & { bits: number }) | undefined {
  if (type.kind === 'boolean' || isFloating(type) || values.length === 0) return undefined;
  const numbered = byOffset(space, values) ?? byHash(space, values, type);
  if (!numbered || numbered.terms.length > values.length * MOST_TERM_SHARE) return undefined;
  return { ...numbered, bits: Math.max(1, 32 - Math.clz32(numbered.terms.length - 1)) };
}

/** Integers whose range is no wider than their count find their codes in an array. */
function byOffset(space: Workspace, values: Flat): Numbered | undefined {
  const { lane, address, length } = values;
  if (lane > I64) return undefined;
  const [least, greatest] = integerBounds(space, values);
  if (greatest - least >= length) return undefined;
  const width = Number(greatest - least) + 1;
  const [offsets, used] = [space.zeroed(4 * length), space.allocate(4 * width + 4)];
  space.kernels.addressPart(lane, address, 0, length, Number(BigInt.asIntN(32, least)), 1, 0, offsets);
  const termCount = space.kernels.markUnseen(offsets, length, space.zeroed(width), used);
  const codeAt = flat(I32, space.allocate(4 * width), width);
  const valueAt = flat(lane, space.allocate(laneBytes(lane) * width), width);
  scatter(space, sequence(space, 1, termCount), flat(I32, used, termCount), codeAt);
  scatter(space, values, flat(I32, offsets, length), valueAt);
  return {
    terms: gather(space, valueAt, flat(I32, used, termCount)),
    codes: gather(space, codeAt, flat(I32, offsets, length)),
  };
}

function byHash(space: Workspace, values: Flat, type: ScalarType): Numbered | undefined {
  const interner = new Interner(space, type);
  const trial = slice(values, 0, Math.min(TRIAL_VALUES, values.length));
  const first = interner.codesOf(trial);
  // Text repays a dictionary even where a short trial finds few repeats.
  if (interner.termCount > trial.length * (values.lane === SPAN ? 0.95 : MOST_TERM_SHARE)) return undefined;
  const codes =
    trial === values
      ? first
      : concatFlat(space, [first, interner.codesOf(slice(values, trial.length, values.length - trial.length))]);
  return { terms: slice(interner.entries, 1, interner.termCount), codes };
}
