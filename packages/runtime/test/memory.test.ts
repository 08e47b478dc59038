import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OwnedArena, withWorkspace } from '../src/index.ts';
import { PAGE_BYTES, Pages } from '../src/memory/pages.ts';
import { newHeap } from './support.ts';

const PAGE_COUNT = 256;
/** One page has the header, one the tables, and the last is never handed out. */
const FIRST_PAGE = 2;
const USABLE_PAGES = PAGE_COUNT - 3;

function longestGap(runs) {
  const sorted = [...runs.toSorted((left, right) => left.page - right.page), { page: FIRST_PAGE + USABLE_PAGES }];
  const ends = [FIRST_PAGE, ...sorted.map(({ page, count }) => page + count)];
  return Math.max(...sorted.map(({ page }, index) => page - ends[index]));
}

test('pages are never given out twice, refused only when no gap is long enough, and all come back', () => {
  const step = fc.tuple(
    fc.constantFrom('start', 'add', 'add', 'free', 'end'),
    fc.nat(),
    fc.integer({ min: 1, max: 40 }),
  );
  const property = fc.property(fc.array(step, { maxLength: 120, size: 'max' }), (steps) => {
    const pages = new Pages(new SharedArrayBuffer(PAGE_COUNT * PAGE_BYTES));
    let runs = [];
    for (const [action, pick, count] of steps) {
      const picked = runs[pick % runs.length];
      if (action === 'start' || action === 'add' || !picked) {
        const owner = action === 'add' ? picked?.owner : undefined;
        const page = pages.take(count, owner);
        expect(page !== 0).toBe(longestGap(runs) >= count);
        if (page === 0) continue;
        expect(page >= FIRST_PAGE && page + count <= FIRST_PAGE + USABLE_PAGES).toBe(true);
        expect(runs.filter((run) => run.page < page + count && page < run.page + run.count)).toEqual([]);
        runs.push({ page, count, owner: owner ?? page });
      } else if (action === 'free' && picked.page !== picked.owner) {
        pages.free(picked.page);
        runs = runs.filter((run) => run !== picked);
      } else {
        pages.freeRing(picked.owner);
        runs = runs.filter(({ owner }) => owner !== picked.owner);
      }
      expect(pages.usedBytes).toBe(runs.reduce((sum, run) => sum + run.count * PAGE_BYTES, 0));
    }
    for (const owner of new Set(runs.map((run) => run.owner))) pages.freeRing(owner);
    expect(pages.take(USABLE_PAGES)).toBe(FIRST_PAGE);
  });
  fc.assert(property);
});

test('the allocations of an arena are aligned, and a write just past one spares the others', () => {
  const heap = newHeap(4);
  const property = fc.property(fc.array(fc.nat(9000), { maxLength: 40 }), (sizes) => {
    const arena = new OwnedArena(heap);
    const addresses = sizes.map((size) => arena.allocate(size));
    for (const [index, at] of addresses.entries()) heap.u8.fill(index, at, at + sizes[index] + 64);
    for (const [index, at] of addresses.entries()) {
      expect([at % 16, heap.bytes(at, sizes[index] + 64).every((byte) => byte === index)]).toEqual([0, true]);
    }
    arena.release();
    expect(heap.pages.usedBytes).toBe(0);
  });
  fc.assert(property);
});

test('the cache evicts what was used longest ago, and nothing that is pinned', () => {
  const heap = newHeap(4);
  const slots = new OwnedArena(heap).zeroed(16);
  const loads = [];
  const pin = (space, slot) =>
    space.cached(slots + 4 * slot, (arena) => {
      loads.push(slot);
      return [arena.allocate(2 ** 20)];
    });
  // Three entries fit.
  for (const slot of [0, 1, 2, 0, 3, 0, 2, 1]) withWorkspace(heap, (space) => pin(space, slot));
  expect(loads).toEqual([0, 1, 2, 3, 1]);
  expect(() => withWorkspace(heap, (space) => [0, 1, 2, 3].map((slot) => pin(space, slot)))).toThrow(/Out of memory/);
  heap.cache.drop(slots, 4);
  expect(heap.pages.usedBytes).toBe(PAGE_BYTES);
});

test('a large array finds room after small ones have been strewn through a full cache', () => {
  const heap = newHeap(16);
  const blockCount = 1000;
  const slots = new OwnedArena(heap).zeroed(4 * blockCount);
  const query = new OwnedArena(heap);
  for (let block = 0; block < blockCount; block++) {
    withWorkspace(heap, (space) => space.cached(slots + 4 * block, (arena) => [arena.allocate(50_000)]));
    if (block > blockCount / 2 && block % 4 === 0) query.allocate(10_000);
  }
  expect(query.allocate(3 * 2 ** 20)).toBeGreaterThan(0);
});
