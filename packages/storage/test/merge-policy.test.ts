import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isWasteful, pickMerge, runsWithin } from '../src/merge/policy.ts';

const LIMITS = { mergeFactor: 4, segmentRows: 100_000, segmentBytes: 1e9 };
const entryOf = (rowCount) => ({ rowCount, inputBytes: 8 * rowCount });
const rowsIn = (entries) => entries.reduce((sum, { rowCount }) => sum + rowCount, 0);

test.each([
  [[10, 10, 10], undefined],
  [
    [10, 10, 10, 10],
    [0, 4],
  ],
  [
    [5000, 10, 10, 10, 10],
    [1, 5],
  ],
  [
    [40_000, 40_000, 40_000],
    [0, 2],
  ],
  [[90_000, 5000, 90_000], undefined],
])('of segments with %j rows it merges %j', (sizes, run) => {
  expect(pickMerge(sizes.map(entryOf), LIMITS)).toEqual(run);
});

test('any commits leave few segments, and write each row a logarithmic number of times', () => {
  const commits = fc.array(fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 200 })), {
    minLength: 1,
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(commits, (sizes) => {
      const segments = [];
      let rewritten = 0;
      for (const size of sizes) {
        segments.push(entryOf(size));
        for (let run = pickMerge(segments, LIMITS); run; run = pickMerge(segments, LIMITS)) {
          const rowCount = rowsIn(segments.slice(...run));
          segments.splice(run[0], run[1] - run[0], entryOf(rowCount));
          rewritten += rowCount;
        }
      }
      const levels = 1 + Math.log(rowsIn(segments)) / Math.log(1.5);
      expect(segments.length).toBeLessThanOrEqual(LIMITS.mergeFactor + levels);
      expect(rewritten).toBeLessThanOrEqual(rowsIn(segments) * levels);
    }),
  );
});

test('runs keep the order of segments, and each fits one segment', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: LIMITS.segmentRows })), (sizes) => {
      const segments = sizes.map((size) => ({ entry: entryOf(size) }));
      const runs = runsWithin(segments, LIMITS);
      expect(runs.flat()).toEqual(segments);
      for (const run of runs) expect(rowsIn(run.map(({ entry }) => entry))).toBeLessThanOrEqual(LIMITS.segmentRows);
    }),
  );
});

test('a segment is written again once a quarter of its rows are deleted', () => {
  expect([76, 75].map((live) => isWasteful(100, live, LIMITS))).toEqual([false, true]);
});
