/** The functions of text that work on its bytes, when their other arguments are constants. */

import { type Flat, flat, VARCHAR, vectorOf } from '@ordinaldb/columns';
import { I32, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { literalPieces } from '../functions/scalar/like.ts';
import type { Call, Constant } from '../plan/expression.ts';

type TextKernel = (args: readonly Flat[]) => Flat;

const ANY_LENGTH = 2n ** 31n - 1n;

export function textKernel(space: Workspace, { name, args: [text, ...others] }: Call): TextKernel | undefined {
  if (text?.type.kind !== 'varchar' || others.some((arg) => arg.kind !== 'constant' || arg.value === null))
    return undefined;
  const [first, second] = others.map((arg) => (arg as Constant).value);
  switch (name) {
    case 'length':
      return ([{ address, length, nulls }]) => {
        const lengths = space.allocate(length * 4);
        space.kernels.countCharacters(address, length, lengths);
        return flat(I32, lengths, length, nulls);
      };
    case 'like':
      return matching(space, literalPieces(first as string, (second as string | undefined) ?? ''));
    case 'contains':
      return matching(space, ['', first as string, '']);
    case 'starts_with':
      return matching(space, [first as string, '']);
    case 'ends_with':
      return matching(space, ['', first as string]);
    case 'substring':
      return slicing(space, (first as bigint) - 1n, (second as bigint | undefined) ?? ANY_LENGTH);
    case 'left':
      return slicing(space, 0n, first as bigint);
    default:
      return undefined;
  }
}

function matching(space: Workspace, pieces: readonly string[] | undefined): TextKernel | undefined {
  if (!pieces || pieces.length < 2) return undefined;
  const kept = pieces.filter((piece, index) => piece !== '' || index === 0 || index === pieces.length - 1);
  let stored: Flat | undefined;
  return ([{ address, length, nulls }]) => {
    stored ??= vectorOf(space.arena, kept, VARCHAR) as Flat;
    const mask = space.allocate(length);
    space.kernels.matchPieces(address, length, stored.address, stored.length, mask);
    return flat(U8, mask, length, nulls);
  };
}

function slicing(space: Workspace, skipped: bigint, count: bigint): TextKernel | undefined {
  if ([skipped, count].some((number) => number < 0n || number > ANY_LENGTH)) return undefined;
  return ([{ address, length, nulls }]) => {
    const spans = space.allocate(length * 8);
    space.kernels.sliceTexts(address, length, Number(skipped), Number(count), spans);
    return flat(SPAN, spans, length, nulls);
  };
}
