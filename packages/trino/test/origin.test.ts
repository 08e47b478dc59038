import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../io/test/support.ts';
import { chooseStore, publisherOf } from '../src/origin.ts';
import { partName } from '../src/published.ts';

/** A database that has published its fifth commit. */
function published() {
  const root = folder({ 'db/lock': '' });
  const [path, elsewhere] = [join(root, 'db'), join(root, 'elsewhere')];
  const first = publisherOf(path, 'one', 5);
  const parts = [{ store: first.defaultStore, name: partName(1, 10, first) }];
  const storeOf = (at, identity, commit, latest = parts) => chooseStore(publisherOf(at, identity, commit), latest, 't');
  return { path, elsewhere, store: first.defaultStore, storeOf };
}

test('a database keeps its store when its folder is renamed', () => {
  const { path, elsewhere, store, storeOf } = published();
  expect(storeOf(path, 'one', 5)).toBe(store);
  renameSync(path, elsewhere);
  expect(storeOf(elsewhere, 'one', 6)).toBe(store);
});

test('a copy, a restored backup and another database at the same path must name their store', () => {
  const { path, elsewhere, store, storeOf } = published();
  cpSync(path, elsewhere, { recursive: true });
  expect(() => storeOf(elsewhere, 'one', 6)).toThrow(`Set the option store to '${store}'`);
  expect(() => storeOf(path, 'one', 4)).toThrow(/later state/);
  expect(() => storeOf(path, 'two', 9)).toThrow(/another database at this path/);
  rmSync(path, { recursive: true });
  renameSync(elsewhere, path);
  expect(() => storeOf(path, 'one', 9)).toThrow(/another copy/);
});

test('another database gets a store of its own', () => {
  const { store, storeOf } = published();
  expect(storeOf(folder({ lock: '' }), 'two', 1)).not.toBe(store);
});

test('a publish with no origin carries on from its path, and puts any other in doubt', () => {
  const { path, elsewhere, store, storeOf } = published();
  const parts = [{ store, name: '3-10' }];
  expect(storeOf(path, 'one', 1, parts)).toBe(store);
  renameSync(path, elsewhere);
  expect(() => storeOf(elsewhere, 'one', 1, parts)).toThrow(/no record of their database/);
});
