/** The work of global ordinals. Each task allocates what it returns in the arena of a generation. */

import { between, type Flat, flat, keyShape, scatter, select, sequence, slice, VARCHAR } from '@ordinaldb/columns';
import {
  Arena,
  defineTask,
  HashTable,
  type HashTableState,
  I32,
  type Resumable,
  type Workspace,
} from '@ordinaldb/runtime';
import {
  type ContainerSource,
  findTerms,
  mergeTerms,
  readerOf,
  readTerms,
  type SegmentDictionary,
  type SegmentHandle,
} from '@ordinaldb/storage';
import { freeMap, type OrdinalMap, packMap, toGlobalIds } from './ordinal-map.ts';
import { type Base, describeBase, encodeBase, encodeMap, readBase, readMap } from './saved.ts';

const STEP_TERMS = 16384;

interface Job {
  readonly arena: number;
  readonly column: number;
}

/** A map, and the file to save it in if it is to be saved. */
export interface Mapped {
  readonly map: OrdinalMap;
  readonly file?: Uint8Array<ArrayBuffer>;
}

function dictionaryOf(space: Workspace, segment: SegmentHandle, column: number): SegmentDictionary {
  return readerOf(space.heap, segment).column(column).dictionary as SegmentDictionary;
}

/** Merges the segments' dictionaries into a base. Time: all their terms. */
export const buildBaseTask = defineTask(
  'buildBase',
  function* (
    job: Job & { segments: readonly SegmentHandle[]; saves: boolean },
    space,
  ): Resumable<{ base: Base; file?: Uint8Array<ArrayBuffer>; maps: Mapped[] }> {
    const target = new Arena(space.heap, job.arena);
    const inputs: number[] = [];
    for (const segment of job.segments) {
      inputs.push(dictionaryOf(space, segment, job.column).terms(space));
      yield;
    }
    const { terms, ids } = yield* mergeTerms(space, inputs, target);
    const base = describeBase(space.heap, terms);
    const maps: Mapped[] = [];
    for (const [index, segment] of job.segments.entries()) {
      const reader = readerOf(space.heap, segment);
      const file = job.saves ? space.scope(() => encodeMap(space, ids[index], base, reader)) : undefined;
      maps.push({ map: packMap(space, ids[index], target), file });
      yield;
    }
    return { base, file: job.saves ? encodeBase(space.heap, base) : undefined, maps };
  },
  (built) => [built, ...built.maps].flatMap(({ file }) => file?.buffer ?? []),
);

export const loadBaseTask = defineTask(
  'loadBase',
  (job: { arena: number; source: ContainerSource }, space): Base | undefined =>
    readBase(job.source, new Arena(space.heap, job.arena)),
);

/** Maps a segment's terms to the base, and those that it lacks to 0: from a saved map, or else by galloping. */
export const matchBaseTask = defineTask(
  'matchBase',
  function* (
    job: Job & { segment: SegmentHandle; base: Base; saved?: ContainerSource; saves: boolean },
    space,
  ): Resumable<Mapped & { missing: number }> {
    const reader = readerOf(space.heap, job.segment);
    const dictionary = dictionaryOf(space, job.segment, job.column);
    const saved = job.saved && readMap(space, job.saved, job.base, reader, dictionary.size);
    const ids = saved ?? (yield* gallop(space, dictionary, job.base));
    return {
      map: packMap(space, ids, new Arena(space.heap, job.arena)),
      missing: space.kernels.countMask(between(space, ids, 0n, 0n), ids.length) - 1,
      file: job.saves && !saved ? encodeMap(space, ids, job.base, reader) : undefined,
    };
  },
  ({ file }) => (file ? [file.buffer] : []),
);

function* gallop(space: Workspace, dictionary: SegmentDictionary, base: Base): Resumable<Flat> {
  const ids = flat(I32, space.zeroed(dictionary.size * 4), dictionary.size);
  for (let first = 1; first < ids.length; first += STEP_TERMS) {
    space.scope(() => {
      const ordinals = sequence(space, first, Math.min(STEP_TERMS, ids.length - first));
      const found = findTerms(space, base.address, readTerms(space, dictionary.terms(space), ordinals));
      space.kernels.overwrite(4, found.address, between(space, found, undefined, 0n), found.length, 0n);
      scatter(space, found, ordinals, ids);
    });
    yield;
  }
  return ids;
}

/** Gives the terms that a map has as 0 their ids in the tail. One runs at a time for a generation. */
export const extendTailTask = defineTask(
  'extendTail',
  function* (
    job: Job & { segment: SegmentHandle; map: OrdinalMap; baseCount: number; tail?: HashTableState },
    space,
  ): Resumable<{ map: OrdinalMap; tail: HashTableState }> {
    const target = new Arena(space.heap, job.arena);
    const dictionary = dictionaryOf(space, job.segment, job.column);
    const tail = new HashTable(target, job.tail ?? keyShape(VARCHAR), { keepsOldRows: true });
    const ids = toGlobalIds(space, job.map, sequence(space, 0, dictionary.size));
    const missing = select(space, between(space, ids, 0n, 0n), ids.length);
    for (let first = 1; first < missing.length; first += STEP_TERMS) {
      space.scope(() => {
        const ordinals = slice(missing, first, Math.min(STEP_TERMS, missing.length - first));
        const terms = readTerms(space, dictionary.terms(space), ordinals);
        const added = tail.insert(space, terms.address, terms.length);
        space.kernels.offsetCodes(added, terms.length, job.baseCount, added);
        scatter(space, flat(I32, added, terms.length), ordinals, ids);
      });
      yield;
    }
    freeMap(target, job.map);
    return { map: packMap(space, ids, target), tail: tail.state };
  },
);
