/** An ENUM's values are indexes into its labels, so as text it is a dictionary column already. */

import {
  between,
  coded,
  type DataType,
  EntryDictionary,
  type EnumType,
  type Flat,
  flat,
  flatten,
  INTEGER,
  Interner,
  listOf,
  nullsOf,
  repeat,
  type ScalarVector,
  unlessEmpty,
  VARCHAR,
  type Value,
  vectorOf,
  withNulls,
} from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import { define } from './define.ts';
import type { Functions, Implementation, Resolver, ScalarFunction } from './function.ts';

/** Adds `step` to integers, and makes those of NULLs 0. */
function shifted(space: Workspace, { lane, address, nulls, length }: Flat, step: number): Flat {
  const out = space.zeroed(length * 4);
  space.kernels.addressPart(lane, address, nulls, length, -step, 1, 0, out);
  return flat(I32, out, length);
}

function toText({ labels }: EnumType): Implementation {
  return () => {
    let dictionary: EntryDictionary | undefined;
    return (space, [vector]) => {
      dictionary ??= EntryDictionary.ofTerms(space.arena, vectorOf(space.arena, labels, VARCHAR) as Flat, true);
      const indexes = flatten(space, vector);
      return coded(shifted(space, indexes, 1), dictionary, indexes.nulls !== 0);
    };
  };
}

function fromText({ labels }: EnumType, orNull: boolean, byValue: Implementation): Implementation {
  return (call) => {
    const general = byValue(call);
    let known: Flat | undefined;
    return (space, [texts], length) => {
      known ??= vectorOf(space.arena, labels, VARCHAR) as Flat;
      const interner = new Interner(space, VARCHAR);
      interner.codesOf(known);
      const codes = interner.codesOf(texts as ScalarVector);
      const unknown = unlessEmpty(space, between(space, codes, BigInt(labels.length + 1), undefined), length);
      if (unknown && !orNull) return general(space, [texts], length);
      return withNulls(space, withNulls(space, shifted(space, codes, -1), nullsOf(space, texts)), unknown);
    };
  };
}

export function enumCast(
  from: DataType,
  to: DataType,
  orNull: boolean,
  byValue: Implementation,
): Implementation | undefined {
  if (from.kind === 'enum' && to.kind === 'varchar') return toText(from);
  return from.kind === 'varchar' && to.kind === 'enum' ? fromText(to, orNull, byValue) : undefined;
}

const takesEnum =
  (returns: DataType): Resolver =>
  (args) =>
    args.length === 1 && args[0].type.kind === 'enum' ? { parameters: [args[0].type], returns } : undefined;

/** A function of the type alone, as in `enum_range(NULL::mood)`. */
function ofLabels(returns: DataType, pick: (labels: readonly string[]) => Value | undefined): ScalarFunction {
  const implement: Implementation =
    ({ args }) =>
    (space, _, length) =>
      repeat(space, vectorOf(space, [pick((args[0].type as EnumType).labels) ?? null], returns), length);
  return define(takesEnum(returns), implement, { takesNulls: true });
}

export const ENUMS: Functions = {
  enum_code: define(
    takesEnum(INTEGER),
    () =>
      (space, [indexes]) =>
        flatten(space, indexes),
  ),
  enum_first: ofLabels(VARCHAR, (labels) => labels[0]),
  enum_last: ofLabels(VARCHAR, (labels) => labels.at(-1)),
  enum_range: ofLabels(listOf(VARCHAR), (labels) => labels),
};
