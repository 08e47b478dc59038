/**
 * Aggregates that choose one row of a group by a key, and give its value. Only the rows that win have their values
 * decoded and copied.
 *
 *   state := standing:u8 isNull:u8 ... row:u32 key value
 */

import {
  BOOLEAN,
  between,
  type DataType,
  eitherNull,
  type Flat,
  flat,
  gather,
  INTEGER,
  invert,
  laneBytes,
  nullsOf,
  slice,
  unlessEmpty,
  type Vector,
} from '@ordinaldb/columns';
import { I32, I64, SPAN, U8 } from '@ordinaldb/runtime';
import { listsOfKeys } from '../../expression/list-keys.ts';
import { isNull, not } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { type AggregateFunction, choosing, type State } from './definition.ts';
import { bindBest } from './lists.ts';
import { anyNull, type GroupedRows, readField, readFlags, without } from './states.ts';
import { fieldBytes, ownTexts, stored, storedLane } from './stored-values.ts';

/** Where a row stands whose key is NULL: below or above those that have one, whose standing is 2. */
const [LOSES, WINS] = [1, 3];

/** A winner's state is visited several times. Where most rows win, so many are taken at once, and stay in the cache. */
const CACHED_GROUPS = 2048;

interface Rule {
  /** Without one, all rows tie. */
  readonly keyType: DataType | undefined;
  readonly prefersGreater: boolean;
  readonly laterWinsTies: boolean;
  /** Absent if a row with a NULL key or value is skipped. */
  readonly nullStanding?: number;
}

function choiceState({ name, argument }: AggregateCall, rule: Rule): State {
  const { keyType = INTEGER, laterWinsTies, nullStanding = LOSES } = rule;
  const valueType = argument?.type as DataType;
  const [keyLane, valueLane] = [storedLane(keyType), storedLane(valueType)];
  const sign = rule.prefersGreater ? 1 : -1;
  const bytes = 8 + fieldBytes(keyLane) + fieldBytes(valueLane);

  const open: State['open'] = (space, target, offset) => {
    const { kernels } = space;
    const [keyOffset, valueOffset] = [offset + 8, offset + 8 + fieldBytes(keyLane)];
    /** Gives the number of groups that changed. */
    const chooseAmong = (groups: number, values: Vector, keys: Flat): number => {
      const { length } = keys;
      const rows = space.allocate(length * 4);
      const candidates = [groups, offset, keyLane, keys.address, keys.nulls, length] as const;
      const count = kernels.findWinners(...candidates, sign, nullStanding, laterWinsTies, rows);
      if (count === 0) return 0;
      const winners = flat(I32, rows, count);
      const { address } = gather(space, flat(I32, groups, length), winners);
      const chosen = stored(space, gather(space, values, winners), valueLane);
      kernels.writeStates(address, valueOffset, laneBytes(valueLane), count, chosen.address);
      kernels.writeFlags(address, offset + 1, count, chosen.nulls);
      if (keyLane === SPAN) ownTexts(space, target, address, count, keyOffset);
      if (valueLane === SPAN) ownTexts(space, target, address, count, valueOffset);
      return count;
    };
    let changesMany = false;
    const choose = ({ groups, length, vectors: [values, given] }: GroupedRows): void => {
      const keys = given ? stored(space, given, keyLane) : flat(I64, space.zeroed(length * 8), length);
      for (let first = 0; first < length; ) {
        const count = changesMany ? Math.min(CACHED_GROUPS, length - first) : length - first;
        if (changesMany) kernels.touchGroups(groups + 4 * first, offset, bytes, count);
        const changed = chooseAmong(groups + 4 * first, slice(values, first, count), slice(keys, first, count));
        changesMany = changesMany ? 2 * changed > count : changed > 4 * CACHED_GROUPS;
        first += count;
      }
    };
    return {
      update: (groups, length, vectors) =>
        choose(without(space, { groups, length, vectors }, rule.nullStanding ? 0 : anyNull(space, vectors))),
      combine: (into, from, length) =>
        kernels.combineChoices(into, from, offset, bytes, keyLane, length, sign, laterWinsTies),
      read(groups, length) {
        const standings = readField(space, groups, length, offset, U8);
        const field = (at: number, type: DataType, nulls: number): Vector => {
          const values = {
            ...readField(space, groups, length, at, storedLane(type)),
            nulls: unlessEmpty(space, nulls, length),
          };
          return type.kind === 'list' ? listsOfKeys(space, values, type) : values;
        };
        const empty = between(space, standings, 0n, 0n);
        return [
          flat(U8, space.zeroed(length), length, unlessEmpty(space, empty, length)),
          field(valueOffset, valueType, eitherNull(space, empty, readFlags(space, groups, length, offset + 1), length)),
          field(keyOffset, keyType, invert(space, between(space, standings, 2n, 2n), length)),
        ];
      },
      merge: (groups, [marks, ...vectors]) =>
        choose(without(space, { groups, length: marks.length, vectors }, nullsOf(space, marks))),
    };
  };
  // The first column says only whether there is a row.
  return { name: `${name} ${sign} ${nullStanding}`, bytes, types: [BOOLEAN, valueType, keyType], open };
}

const finalize: AggregateFunction['finalize'] = (_, [, values]) => values;

function byKey(extreme: 'min' | 'max'): AggregateFunction {
  const name = `arg_${extreme}`;
  return {
    names: [name, `arg${extreme}`, `${extreme}_by`],
    signatures: [
      ['any', 'any'],
      ['any', 'any', 'count'],
    ],
    bind: (args, compute) => (args.length === 3 ? bindBest(extreme, args, compute) : choosing(name, 2)(args, compute)),
    state: (call) =>
      choiceState(call, { keyType: call.second?.type, prefersGreater: extreme === 'max', laterWinsTies: false }),
    finalize,
    order: 'breaks ties',
    ignoresRepeats: true,
  };
}

/** As `byKey`, but a row whose value is NULL can win. */
function byKeyWithNulls(extreme: 'min' | 'max'): AggregateFunction {
  const name = `arg_${extreme}_null`;
  return {
    names: [name],
    signatures: [['any', 'any']],
    bind: (args, compute) => choosing(name, 2)(args, (call) => compute({ ...call, filter: not(isNull(args[1])) })),
    state: (call) =>
      choiceState(call, {
        keyType: call.second?.type,
        prefersGreater: extreme === 'max',
        laterWinsTies: false,
        nullStanding: LOSES,
      }),
    finalize,
    order: 'breaks ties',
    keepsNulls: true,
    ignoresRepeats: true,
  };
}

function byPlace(...names: string[]): AggregateFunction {
  const isLast = names[0] === 'last';
  return {
    names,
    signatures: [['any']],
    bind: choosing(names[0], 1),
    state(call) {
      const key = call.order?.[0];
      return choiceState(call, {
        keyType: key?.value.type,
        prefersGreater: key?.descending !== isLast,
        laterWinsTies: isLast,
        nullStanding: key?.nullsFirst === isLast ? LOSES : WINS,
      });
    },
    finalize,
    order: 'decides',
    takesOrderKey: true,
    keepsNulls: true,
    ignoresRepeats: !isLast,
  };
}

export const CHOICES: readonly AggregateFunction[] = [
  byKey('min'),
  byKey('max'),
  byKeyWithNulls('min'),
  byKeyWithNulls('max'),
  byPlace('first', 'arbitrary'),
  byPlace('last'),
  {
    names: ['any_value'],
    signatures: [['any']],
    bind: (args, compute) => choosing('first', 1)(args, (call) => compute({ ...call, filter: not(isNull(args[0])) })),
  },
];
