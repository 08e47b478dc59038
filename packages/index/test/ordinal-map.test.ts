import { INTEGER, valuesOf, vectorOf } from '@ordinaldb/columns';
import { OwnedArena, withWorkspace } from '@ordinaldb/runtime';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { times } from '../../../test/support/databases.ts';
import { newHeap } from '../../runtime/test/support.ts';
import { freeMap, mapBytes, packMap, toGlobalIds } from '../src/ordinals/ordinal-map.ts';

const heap = newHeap(16);
const home = new OwnedArena(heap);

function withMap(ids, work) {
  withWorkspace(heap, (space) => {
    const map = packMap(space, vectorOf(space, ids, INTEGER), home);
    work(map, space);
    freeMap(home.freeable, map);
  });
}

test('a map gives the id of each ordinal, however far apart or out of order the ids are', () => {
  const ids = fc
    .constantFrom(255, 65_535, 2 ** 31 - 1)
    .chain((max) => fc.uniqueArray(fc.integer({ min: 1, max }), { maxLength: 100, size: 'max' }))
    .map((terms) => [0, ...terms]);
  fc.assert(
    fc.property(ids, fc.array(fc.nat(), { size: '+1' }), (ids, picks) => {
      const ordinals = picks.map((pick) => pick % ids.length);
      withMap(ids, (map, space) => {
        const mapped = toGlobalIds(space, map, vectorOf(space, ordinals, INTEGER));
        expect(valuesOf(space, mapped, INTEGER)).toEqual(ordinals.map((ordinal) => ids[ordinal]));
      });
    }),
  );
});

test('ids that ascend cost about 1.25 bytes each', () => {
  withMap(
    times(100_000, (n) => 7 * n),
    (map) => expect(mapBytes(map) / 100_000).toBeCloseTo(1.25, 2),
  );
});
