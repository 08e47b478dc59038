import {
  compact,
  converter,
  DOUBLE,
  type Flat,
  flat,
  flatten,
  isTimestamp,
  type ListVector,
  type ScalarType,
  type Vector,
  valuesOf,
  vectorOf,
  widen,
} from '@ordinaldb/columns';
import { F64, I64, I128, SPAN, type Workspace } from '@ordinaldb/runtime';

const MILLIS_PER_DAY = 86_400_000;

/** Numbers as doubles and dates as whole milliseconds, in a new vector. */
export function asDoubles(space: Workspace, values: Flat, type: ScalarType): Flat {
  const { length, nulls } = values;
  if (type.kind === 'decimal' || values.lane === I128) {
    const doubles = valuesOf(space, values, type).map((value) => converter(type, DOUBLE)(value) ?? null);
    return vectorOf(space, doubles, DOUBLE) as Flat;
  }
  if (values.lane === F64) return flat(F64, space.clone(values.address, length * 8), length, nulls);
  const result = flat(F64, space.allocate(length * 8), length, nulls);
  const doubles = new Float64Array(space.heap.buffer, result.address, length);
  const halves = new Int32Array(space.heap.buffer, widen(space, values, I64).address, 2 * length);
  const isMicros = isTimestamp(type);
  const factor = type.kind === 'date' ? MILLIS_PER_DAY : 1;
  for (let row = 0; row < length; row++) {
    const high = halves[2 * row + 1];
    const low = halves[2 * row] >>> 0;
    // 2^32 is 4,294,967 thousands and 296, which keeps every step exact where microseconds would pass 2^53.
    doubles[row] = isMicros
      ? high * 4_294_967 + Math.floor((high * 296 + low) / 1000)
      : (high * 2 ** 32 + low) * factor;
  }
  return result;
}

export function dropLongTexts(space: Workspace, texts: Flat, longest: number): Flat {
  const { length } = texts;
  const { u8, u32 } = space.heap;
  const spans = space.clone(texts.address, length * 8);
  const nulls = texts.nulls ? space.clone(texts.nulls, length) : space.zeroed(length);
  for (let row = 0, span = spans >>> 2; row < length; row++, span += 2) {
    if (u32[span + 1] <= longest || space.heap.bytes(u32[span], u32[span + 1]).toString().length <= longest) continue;
    u8[nulls + row] = 1;
    u32[span + 1] = 0;
  }
  return flat(SPAN, spans, length, nulls);
}

export type Summary = 'sum' | 'avg' | 'median';

export function summarizeLists(space: Workspace, lists: Vector, type: ScalarType, name: Summary): Vector {
  const { spans, items } = compact(space, lists as ListVector);
  const doubles = {
    form: 'list',
    length: spans.length,
    spans,
    items: asDoubles(space, flatten(space, items), type),
  } as const;
  const summaries = (valuesOf(space, doubles, { kind: 'list', item: DOUBLE }) as ((number | null)[] | null)[]).map(
    (row) => {
      const numbers = row?.filter((number) => number !== null) ?? [];
      const { length } = numbers;
      if (length === 0) return null;
      if (name !== 'median') return numbers.reduce((sum, number) => sum + number) / (name === 'avg' ? length : 1);
      numbers.sort((left, right) => left - right);
      return (numbers[(length - 1) >> 1] + numbers[length >> 1]) / 2;
    },
  );
  return vectorOf(space, summaries, DOUBLE);
}
